"""Removes the hello, the signature and names from a question, so that a name cannot sway the answer."""

import re
from collections.abc import Container

from app.locales import LANGUAGES, cue, locale_data

_PARTICLES = r"(?:de|del|la|las|los|da|dos|di|van|von|der|den|al|el|bin|bint|ibn|ben|le)"
_CAPITALISED = r"[^\W\d_a-zß-ÿ](?:[^\W\d_]|['-])*[a-zß-ɏḀ-ỿ]"
_TITLE = rf"(?:{cue('title')}\.? )?"
_NAME = rf"(?P<name>{_TITLE}{_CAPITALISED}(?: (?:{_PARTICLES}[ -]){{0,2}}{_CAPITALISED}){{0,3}})"
_BREAK = rf"(?:\s*[,.;:!–—]+\s*|\s+-\s+|\s+{cue('and')}\s+)"
_HELLO = rf"(?i:{cue('hello')})(?i: there)?\b[\s,.!]*"
_FAREWELL = rf"(?i:{cue('farewell')})"
_I_AM = rf"(?i:{cue('i_am')})"
_MY_NAME_IS = rf"\b(?i:{cue('my_name_is')})"

_COURTESIES = [
    re.compile(pattern)
    for pattern in (
        rf"^¡?{_HELLO}(?:{_I_AM} {_NAME}(?: here)?{_BREAK})?",
        rf"{_MY_NAME_IS} {_NAME}(?:{_BREAK}|$)",
        # With no hello, one word and a comma is as often a fact: "I'm Irish, do I pay duty?"
        rf"^{_I_AM} (?!\w+(?:,| {cue('and')}) ){_NAME}(?: here)?{_BREAK}",
        rf"^(?!\w+ here){_NAME} here{_BREAK}",
        rf"(?<=[.?!,])\s*{_FAREWELL}[\s,.!]*(?:{_NAME})?[\s.!]*$",
        rf"\s{_FAREWELL}[,.!]+\s*{_NAME}[\s.!]*$",
        rf"(?<=[.?!])\s*[-–—]+\s*{_NAME}[\s.]*$",
    )
]
# Only as a clause of its own: "I don't want anyone to see my address" declines nobody.
_DECLINES_A_PERSON = re.compile(
    rf"\b{cue('declines_a_person')}(?:\s*[,.;:!–—-]+|\s*$|\s+(?={cue('asks')}\b))", re.I
)
# Somebody else's name, and what stands in for it.
_THIRD_PARTIES = [
    *(
        (re.compile(rf"\b((?i:{phrase})) {_NAME}"), rf"\1 {locale_data(language, 'formats')['someone']}")
        for language in LANGUAGES
        if (phrase := locale_data(language, "cues").get("on_behalf_of"))
    ),
    (re.compile(rf"\b((?i:{cue('my')} (?:{cue('relative')}|{cue('other_relative')}))) {_NAME}"), r"\1"),
]


def without_courtesies(message: str, known: Container[str] = ()) -> str:
    """The message less its courtesies, or the whole message when they are all it holds.

    A "name" made of words that the documents use is a place or a product, and stays.
    """

    def remove(match: re.Match[str]) -> str:
        return (
            match[0] if match["name"] and all(word in known for word in match["name"].lower().split()) else ""
        )

    text = message
    for pattern in _COURTESIES:
        text = pattern.sub(remove, text, count=1).strip()
    for pattern, stand_in in _THIRD_PARTIES:
        text = pattern.sub(stand_in, text)
    return text if re.search(r"\w", text) else message


def without_declining_a_person(message: str) -> str:
    """A small model hears "a person" in "I don't need a person", so that clause is not shown to it."""
    return _DECLINES_A_PERSON.sub("", message).strip()
