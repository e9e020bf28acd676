"""The figures in a text, in a form that does not depend on how they were written."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal

from text_to_num import alpha2digit

from app.locales import Language, cue, entries, not_after

_NUMBER = re.compile(r"(?<![\d])(?:\d{1,3}(?:[.,]\d{3})+(?!\d)(?:[.,]\d\d?)?|\d+(?:[.,]\d+)?)")
_TIME = re.compile(r"\b(\d\d?)(?::(\d\d)(?: ?([ap])\.?m\b)?|(?:\.(\d\d))? ?([ap])\.?m\b)", re.I)
_TIME_WITH_AN_H = re.compile(r"\b([01]?\d|2[0-4]) ?h ?([0-5]\d)\b", re.I)
# These are as often a pronoun or an article as a figure.
_SELDOM_A_FIGURE = rf"\b{cue('seldom_a_figure', 'numbers')}\b"
_PERIOD = rf"(?={cue('period', 'numbers')}\b)"
# "£69 a year" states its period as surely as "one year" does.
_ONE_PERIOD = rf"{not_after('times', 'numbers')}\b{cue('per', 'numbers')} {_PERIOD}"
_IMPLIED = {rf"{_ONE_PERIOD}|\b{cue('one_period', 'numbers')} {_PERIOD}": "1 "} | {
    rf"\b(?:{words})\b": figure
    for implied in entries("implied", "numbers")
    for words, figure in implied.items()
}
_QUALIFIER = rf"(?:{cue('qualifier', 'numbers')}[ -])?"
# Each unit, as a multiple of the one that it converts to exactly.
_SCALES = {
    **{currency: {currency: 100} for currency in ("euro", "pound", "dollar")},
    **{unit: {unit: 1} for unit in ("cent", "percent")},
    "second": {"second": 1, "minute": 60, "hour": 3600, "day": 86400, "week": 7 * 86400},
    "month": {"month": 1, "year": 12},
    "gram": {"g": 1, "kg": 1000},
    "millilitre": {"ml": 1, "l": 1000},
    "millimetre": {"mm": 1, "cm": 10, "m": 1000, "km": 1_000_000},
    **{unit: {unit: 1} for unit in ("lb", "oz", "mile", "inch", "celsius", "fahrenheit")},
    "megabyte": {"mb": 1, "gb": 1000},
}
_UNITS = [
    ("|".join(words[name] for words in entries("units", "numbers") if name in words), unit, scale)
    for unit, scales in _SCALES.items()
    for name, scale in scales.items()
]
_REST_OF_A_RANGE = rf"(?: ?(?:-|–|{cue('range', 'numbers')}) ?\d[\d.,]*)?"
_WORKING, _CALENDAR = cue("working_days", "numbers"), cue("calendar_days", "numbers")
_KIND_OF_DAY = re.compile(rf"{_REST_OF_A_RANGE} (?:(?P<working>{_WORKING})|{_CALENDAR})", re.I)
_UNIT_REACH = 40


@dataclass(frozen=True)
class Quantity:
    number: Decimal
    unit: str | None = None
    scale: int = 1
    # Of days, where the text says which kind.
    are_working: bool | None = None

    def agrees_with(self, other: "Quantity") -> bool:
        """A table often gives the unit in its heading, so a bare number agrees with any."""
        if self.unit is None or other.unit is None:
            return self.number == other.number
        if {self.are_working, other.are_working} == {True, False}:
            return False
        units = {self.unit, other.unit}
        is_comparable = len(units) == 1 or ("cent" in units and bool(units & {"euro", "pound", "dollar"}))
        return is_comparable and self.number * self.scale == other.number * other.scale


def without_rates(text: str) -> str:
    """Less the "a" of "€34 a month", which a source may give in other words than a figure."""
    return re.sub(_ONE_PERIOD, "", text, flags=re.I)


def stated_quantities(text: str, language: Language) -> list[Quantity]:
    """Those that a sentence plainly states, and so must have from its source."""
    plain = re.sub(
        rf"{_SELDOM_A_FIGURE}(?![ -](?:hundred|thousand|(?:{_unit_words()})\b))", "", text, flags=re.I
    )
    return list(_quantities(alpha2digit(re.sub(_ONE_PERIOD, "1 ", plain, flags=re.I), language, 0)))


def given_quantities(text: str, language: Language) -> list[Quantity]:
    """Every one that a source can be read as giving."""
    implied = text
    for pattern, figure in _IMPLIED.items():
        implied = re.sub(pattern, figure, implied, flags=re.I)
    spelt = re.sub(rf"\b{cue('article', 'numbers')}\b(?! (?:{_unit_words()})\b)", "", text, flags=re.I)
    found = [*_quantities(alpha2digit(spelt, language, 0)), *_quantities(implied)]
    # "From 9 to 5" gives times, and "14:00" gives the hour.
    hours = [q.number for q in found if q.unit == "clock" and q.number % 1 == 0]
    return [*found, *(Quantity(hour, "second", 3600) for hour in hours)]


def _unit_words() -> str:
    return "|".join(pattern for pattern, _, _ in _UNITS)


def _quantities(text: str) -> Iterator[Quantity]:
    text = _TIME_WITH_AN_H.sub(r"\1:\2", text)
    for hour, minutes, half, dotted_minutes, other_half in _TIME.findall(text):
        half = (half or other_half).lower()
        hours = int(hour) % 12 + 12 * (half == "p") if half else int(hour) % 24
        yield Quantity(hours + Decimal(minutes or dotted_minutes or 0) / 100, "clock")
    text = _TIME.sub(" ", text)
    for match in _NUMBER.finditer(text):
        after = text[match.end() : match.end() + _UNIT_REACH]
        kind = _KIND_OF_DAY.match(after)
        yield Quantity(
            _value(match[0]), *_unit(text[: match.start()], after), bool(kind["working"]) if kind else None
        )


def _value(written: str) -> Decimal:
    """Either mark may be the decimal one. Before exactly three digits, it groups thousands."""
    whole = written if written.startswith("0") else re.sub(r"[.,](?=\d{3}(?!\d))", "", written)
    return Decimal(re.sub(r"[.,](?=.*[.,])", "", whole).replace(",", "."))


def _unit(before: str, after: str) -> tuple[str | None, int]:
    sign = re.search(r"([€£$]) ?$", before[-2:])
    for pattern, unit, scale in _UNITS:
        follows = re.match(rf"{_REST_OF_A_RANGE}[ -]?{_QUALIFIER}(?:{pattern})(?![\w²])", after, re.I)
        if re.fullmatch(pattern, sign[1]) if sign else follows:
            return unit, scale
    return None, 1
