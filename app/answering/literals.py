"""What must be in a source to the letter, because an entailment model lets near misses through."""

import re

from rapidfuzz import fuzz
from wordfreq import zipf_frequency

from app import thresholds
from app.answering.quantities import Quantity, given_quantities, stated_quantities
from app.language.words import WORD, without_accents
from app.locales import ENGLISH, LANGUAGES, Language
from app.retrieval.codes import with_plain_codes

_ADDRESS = re.compile(
    r"[\w.+-]+@[\w.-]+\w|(?:[a-z][a-z+]*://|mailto:|javascript:|data:)\S*[\w/]"
    r"|(?:[\w-]+\.)+[^\W\d_]{2,}\b(?:[/?#:]\S*\w)?",
    re.I,
)
_PHONE = re.compile(r"(?<![\d.,])\d(?:[ -]?\d){8,}")
_CODE = re.compile(r"\b[^\W\d_]+-?\d[\w-]*|\b[A-Z]{3,}(?:-[A-Z\d]+)+\b")
_SAME_NAME_TRANSLATED = 65
_EVERYDAY_CAPITALS = ("TV", "OK", "ID", "PC", "AM", "PM")


def unsupported_literal(sentence: str, language: Language, source: str) -> str | None:
    """The first link, phone, code, figure or name of the sentence that the source does not give."""
    text = sentence
    for pattern, forms in ((_ADDRESS, _addresses), (_PHONE, _phones), (_CODE, _codes)):
        given = forms(source)
        for literal in pattern.findall(text):
            if not forms(literal) & given:
                return str(literal)
        text = pattern.sub("", text)
    prose = _CODE.sub("", _ADDRESS.sub("", source))
    figures = _in_any_language(prose)
    for quantity in stated_quantities(text, language):
        if not any(quantity.agrees_with(figure) for figure in figures):
            return str(quantity.number)
    return next((name for name in names_in(text) if not mentions(source, name, language)), None)


def figures_missing(source_sentence: str, answer: str) -> bool:
    """Whether the source's sentence turns on figures, and the answer has none of them."""
    wanted = stated_quantities(_CODE.sub("", source_sentence), ENGLISH)
    given = _in_any_language(answer)
    return bool(wanted) and not any(figure.agrees_with(other) for figure in wanted for other in given)


def names_in(text: str) -> list[str]:
    """Words with a capital that their place in the sentence does not explain."""
    names = []
    for match in WORD.finditer(text):
        word = match[0].split("'")[0]
        opens = re.search(r"(?:^|[.!?:¿¡\"“«(])\s*$", text[max(0, match.start() - 3) : match.start()])
        if len(word) > 1 and not word.islower() and not (opens and word.istitle()):
            names.append(word)
    return names


def mentions(source: str, name: str, language: Language) -> bool:
    wanted = without_accents(name).lower()
    words = WORD.findall(without_accents(source).lower())
    # A language has its own word for many a place. Whether it is the right one is left to entailment.
    if zipf_frequency(name, language) - zipf_frequency(name, ENGLISH) > thresholds.TRANSLATED_NAME_LEAD:
        return True
    if name.isupper() and (name in _EVERYDAY_CAPITALS or wanted in "".join(word[0] for word in words)):
        return True
    if language != ENGLISH:
        return any(fuzz.ratio(wanted, word) >= _SAME_NAME_TRANSLATED for word in words)
    # Only the ending may differ: Islands for Island, or Monday for Mon.
    stem = wanted[: max(4, len(wanted) - 2)]
    is_day = wanted.endswith("day")
    return any(
        (word.startswith(stem) and len(word) <= len(wanted) + 1) or (is_day and word == wanted[:3])
        for word in words
    )


def _in_any_language(text: str) -> list[Quantity]:
    return [quantity for language in LANGUAGES for quantity in given_quantities(text, language)]


def _addresses(text: str) -> set[str]:
    return {re.sub(r"^https?://(?:www\.)?|^www\.|^mailto:|/$", "", a.lower()) for a in _ADDRESS.findall(text)}


def _phones(text: str) -> set[str]:
    """The last nine digits, so that the country code may be left out."""
    return {re.sub(r"\D", "", number)[-9:] for number in _PHONE.findall(re.sub(r"[()]", "", text))}


def _codes(text: str) -> set[str]:
    return {with_plain_codes(code).lower().replace("-", "") for code in _CODE.findall(text)}
