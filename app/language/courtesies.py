"""Removes the hello, the signature and names from a question, so that a name cannot sway the answer."""

import re
from collections.abc import Container

_PARTICLES = r"(?:de|del|la|las|los|da|dos|di|van|von|der|den|al|el|bin|bint|ibn|ben|le)"
_CAPITALISED = r"[^\W\d_a-zß-ÿ](?:[^\W\d_]|['-])*[a-zß-ɏḀ-ỿ]"
_TITLE = r"(?:(?:Mr|Mrs|Ms|Miss|Dr|Sr|Sra)\.? )?"
_NAME = rf"(?P<name>{_TITLE}{_CAPITALISED}(?: (?:{_PARTICLES}[ -]){{0,2}}{_CAPITALISED}){{0,3}})"
_BREAK = r"(?:\s*[,.;:!–—]+\s*|\s+-\s+|\s+(?:and|y)\s+)"
_HELLO = (
    r"(?i:hi|hiya|hello|hey|good (?:morning|afternoon|evening)|hola|buen[oa]s(?: d[ií]as| tardes| noches)?)"
    r"(?i: there)?\b[\s,.!]*"
)
_FAREWELL = (
    r"(?i:many thanks|thanks|thank you|cheers|(?:kind |best )?regards|best wishes|sincerely"
    r"|(?:muchas )?gracias|(?:un )?saludos?)"
)
_I_AM = r"(?i:i am|i'm|im|this is|soy)"
_MY_NAME_IS = r"\b(?i:my name is|my name's|me llamo|mi nombre es)"

_COURTESIES = [
    re.compile(pattern)
    for pattern in (
        rf"^¡?{_HELLO}(?:{_I_AM} {_NAME}(?: here)?{_BREAK})?",
        rf"{_MY_NAME_IS} {_NAME}(?:{_BREAK}|$)",
        # With no hello, one word and a comma is as often a fact: "I'm Irish, do I pay duty?"
        rf"^{_I_AM} (?!\w+(?:,| and| y) ){_NAME}(?: here)?{_BREAK}",
        rf"^(?!\w+ here){_NAME} here{_BREAK}",
        rf"(?<=[.?!,])\s*{_FAREWELL}[\s,.!]*(?:{_NAME})?[\s.!]*$",
        rf"\s{_FAREWELL}[,.!]+\s*{_NAME}[\s.!]*$",
        rf"(?<=[.?!])\s*[-–—]+\s*{_NAME}[\s.]*$",
    )
]
_RELATION = (
    r"(?:wife|husband|partner|mum|mom|mother|dad|father|son|daughter|sister|brother|aunt|uncle|friend"
    r"|neighbou?r|colleague|mujer|marido|pareja|madre|padre|hij[oa]|herman[oa]|t[ií][oa]|amig[oa]|vecin[oa])"
)
# Somebody else's name, and what stands in for it.
_THIRD_PARTIES = [
    (re.compile(rf"\b((?i:on behalf of|in the name of)) {_NAME}"), r"\1 someone"),
    (re.compile(rf"\b((?i:en nombre de|de parte de|a nombre de)) {_NAME}"), r"\1 alguien"),
    (re.compile(rf"\b((?i:(?:my|our|mi) {_RELATION})) {_NAME}"), r"\1"),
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
