"""Product and error codes, which match exactly however they are typed."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise

from app.locales import cue, cue_words

# Documents write codes without a space; after a word, a space and a number is just prose.
_WRITTEN = re.compile(r"(?<![\w-])([a-z]{1,4})[-‐‑–]?(\d{1,6})((?:[a-z]{1,2}\d?)?)(?!\w|[.,]\d)", re.I)
_TYPED = re.compile(r"(?<![\w-])([a-z]{1,4})([-‐‑– ]?)(\d{1,6})((?:[a-z]{1,2}\d?)?)(?!\w|[.,]\d)", re.I)
_SPACED = re.compile(r"\b([A-Z]{2,4}) (\d)")
_RANGE = re.compile(rf" ?({cue('code_range')}|[-–]) ?")
_ONWARDS = re.compile(rf"\+| {cue('code_onwards')}")
_MAX_MODEL_DIGITS = 4


@dataclass(frozen=True, order=True)
class Code:
    family: str
    number: int
    suffix: str

    def __str__(self) -> str:
        return f"{self.family}{self.number}{self.suffix}"


def _code(family: str, number: str, suffix: str) -> Code:
    return Code(family.lower(), int(number), suffix.lower())


def find_codes(text: str) -> set[Code]:
    """Long numbers are left out: they name an order or a parcel, of which documents give only examples."""
    return {_code(*match.groups()) for match in _WRITTEN.finditer(text) if len(match[2]) <= _MAX_MODEL_DIGITS}


def codes_covered(text: str) -> set[Code]:
    """The codes that a passage speaks for, ranges included. An open-ended series limits it to none."""
    codes = find_codes(_SPACED.sub(r"\1\2", text))
    for first, second in pairwise(_WRITTEN.finditer(text)):
        low, high = _code(*first.groups()), _code(*second.groups())
        if low.family == high.family and _RANGE.fullmatch(text[first.end() : second.start()]):
            codes |= {
                Code(low.family, number, "")
                for number in range(low.number, min(high.number, low.number + 999))
            }
    open_ended = {match[1].lower() for match in _WRITTEN.finditer(text) if _ONWARDS.match(text, match.end())}
    return {code for code in codes if code.family not in open_ended}


def with_plain_codes(text: str) -> str:
    """The text with each code as one word: AB-030 becomes ab30."""
    return _WRITTEN.sub(lambda match: str(_code(*match.groups())), text)


class KnownCodes:
    """The codes that a set of documents mentions."""

    def __init__(self, texts: Iterable[str]) -> None:
        self._spellings: dict[Code, str] = {}
        self._families: dict[str, set[Code]] = defaultdict(set)
        for text in texts:
            for match in _WRITTEN.finditer(text):
                code = _code(*match.groups())
                self._spellings.setdefault(code, match[0])
                self._families[code.family].add(code)

    def respell(self, message: str) -> str:
        """Write each known code as the documents do, so that the models see the same word twice."""

        def spell(match: re.Match[str]) -> str:
            family, separator, number, suffix = match.groups()
            code = _code(family, number, suffix)
            # These letters are words too: "a 4 person tent".
            if separator == " " and family.lower() in cue_words("one_letter_word"):
                return match[0]
            if separator == " " and code not in self._spellings and self._is_series(code.family):
                return f"{family}{number}{suffix}" if len(number) > 1 else match[0]
            singular = _code(family, number, suffix.lower().removesuffix("s"))
            return self._spellings.get(code) or self._spellings.get(singular, match[0])

        return _TYPED.sub(spell, message)

    def _is_series(self, family: str) -> bool:
        return len(self._families.get(family, ())) > 1


def contradicts(asked: set[Code], passage: set[Code]) -> bool:
    """Whether a passage is about other members of an asked-about series, and not the one asked."""
    families = {code.family for code in asked} & {code.family for code in passage}
    return bool(families - {code.family for code in asked & passage})
