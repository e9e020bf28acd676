"""What must be in a source to the letter, because an entailment model lets near misses through."""

import re

from rapidfuzz import fuzz
from wordfreq import zipf_frequency

from app import thresholds
from app.answering.quantities import Quantity, given_quantities, stated_quantities, without_rates
from app.answering.sums import first_unexplained
from app.language.words import WORD, without_accents
from app.locales import ENGLISH, LANGUAGES, Language
from app.retrieval.codes import with_plain_codes

_ADDRESS = re.compile(
    r"[\w.+-]+@[\w.-]+\w|(?:[a-z][a-z+]*://|mailto:|javascript:|data:)\S*[\w/]"
    r"|(?:[\w-]+\.)+[^\W\d_]{2,}\b(?:[/?#:]\S*\w)?",
    re.I,
)
_PHONE = re.compile(r"(?<![\d.,])\d(?:[ -]?\d){8,}")
_CODE = re.compile(r"\b[A-Za-z]+-?\d[\w-]*|\b[A-Z]{3,}(?:-[A-Z\d]+)+\b", re.ASCII)
# As in "top-10", which is no code.
_WORD_AND_NUMBER = re.compile(r"(?<![\w./@-])([a-z]+)-(\d+)\b(?![./@-]\w)")
_GROUPING_SPACE = re.compile(r"(?<=\d) (?=\d{3}\b)")
_SAME_NAME_TRANSLATED = 65
_EVERYDAY_CAPITALS = ("TV", "OK", "ID", "PC", "AM", "PM")


def unquoted_literal(sentence: str, language: Language, source: str) -> str | None:
    """The first link, phone, code, figure or name of the sentence that the source does not give as such."""
    if literal := _unknown_identifier(sentence, source, _codes(source)):
        return literal
    text, figures = _without_identifiers(sentence), _in_any_language(_CODE.sub("", _ADDRESS.sub("", source)))
    for quantity in stated_quantities(text, language):
        if not any(quantity.agrees_with(figure) for figure in figures):
            return str(quantity.number)
    return next((name for name in names_in(text) if not mentions(source, name, language)), None)


def invented_literal(sentence: str, language: Language, source: str, said: str) -> str | None:
    """The first that follows neither from the source nor from what has been said, even by a sum.

    A link or a phone number must be the source's, or a message could plant one.
    """
    given = f"{source}\n{said}"
    # A code may be typed with a space.
    codes = _codes(given) | _codes(re.sub(r" (?=\d)", "", given))
    sentence = _WORD_AND_NUMBER.sub(lambda m: m[0] if _codes(m[0]) & codes else f"{m[1]} {m[2]}", sentence)
    if literal := _unknown_identifier(sentence, source, codes):
        return literal
    text, figures = (
        without_rates(_without_identifiers(sentence)),
        _in_any_language(f"{given}\n{_GROUPING_SPACE.sub('', given)}"),
    )
    spaced, grouped = (
        first_unexplained(stated_quantities(one, language), figures)
        for one in (text, _GROUPING_SPACE.sub("", text))
    )
    return str(grouped.number) if spaced and grouped else None


def _unknown_identifier(sentence: str, source: str, codes: set[str]) -> str | None:
    for pattern, forms, known in (
        (_ADDRESS, _addresses, _addresses(source)),
        (_PHONE, _phones, _phones(source)),
        (_CODE, _codes, codes),
    ):
        if literal := next((one for one in pattern.findall(sentence) if not forms(one) & known), None):
            return str(literal)
        sentence = pattern.sub("", sentence)
    return None


def _without_identifiers(text: str) -> str:
    return _CODE.sub("", _PHONE.sub("", _ADDRESS.sub("", text)))


def figures_missing(source_sentence: str, answer: str) -> bool:
    """Whether the source's sentence has a figure that the answer lacks."""
    wanted = stated_quantities(_CODE.sub("", source_sentence), ENGLISH)
    given = _in_any_language(answer)
    return not all(any(map(figure.agrees_with, given)) for figure in wanted)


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
