"""The figures in a text, in a form that does not depend on how they were written."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal

from text_to_num import alpha2digit

from app.language.detection import Language

_NUMBER = re.compile(r"(?<![\d])(?:\d{1,3}(?:[.,]\d{3})+(?!\d)(?:[.,]\d\d?)?|\d+(?:[.,]\d+)?)")
_TIME = re.compile(r"\b(\d\d?)(?::(\d\d)(?: ?([ap])\.?m\b)?|(?:\.(\d\d))? ?([ap])\.?m\b)", re.I)
_NAMED_TIMES = {r"\b(?:noon|midday|mediod[ií]a)\b": "12:00", r"\b(?:midnight|medianoche)\b": "0:00"}
# These are as often a pronoun or an article as a figure.
_SELDOM_A_FIGURE = (
    r"\b(?:ones?|first|second|third|both|un|un[oa]s?|primer[oa]?|segund[oa]|tercer[oa]?|cuarto)\b"
)
_PERIOD = r"(?=(?:hour|day|week|month|year|hora|d[ií]a|semana|mes|año)\b)"
# "£69 a year" states its period as surely as "one year" does.
_ONE_PERIOD = (
    rf"(?<!twice )(?<!times )(?<!veces )(?<!half )\b(?:an?|per|each|every|una?|al|cada|por) {_PERIOD}"
)
_IMPLIED = {
    rf"{_ONE_PERIOD}|\b(?:next|same|following|the|any|one) {_PERIOD}": "1 ",
    r"\b(?:annual\w*|yearly|anual\w*)\b": "1 year",
    r"\b(?:monthly|mensual\w*)\b": "1 month",
    r"\b(?:weekly|semanal\w*)\b": "1 week",
    r"\b(?:daily|diari\w+|each morning|overnight)\b": "1 day",
    r"\b(?:twice|both|double|ambos|ambas)\b": "2",
    r"\bfortnight\b": "2 weeks",
    r"\b(?:half|mitad)\b": "50%",
    r"\b(?:free|gratis|gratuit[oa])\b": "€0 $0 £0",
}
_QUALIFIER = r"(?:(?:working|business|calendar|full|clear|more|extra|further|additional|consecutive)[ -])?"
# Each unit, as a multiple of the one that it converts to exactly.
_UNITS: tuple[tuple[str, str, int], ...] = (
    (r"€|euros?|eur", "euro", 100),
    (r"£|pounds? sterling|gbp", "pound", 100),
    (r"\$|dollars?|d[oó]lar(?:es)?|usd", "dollar", 100),
    (r"cents?|c[eé]ntimos?|centavos?|pence|p", "cent", 1),
    (r"%|per ?cent|por ciento", "percent", 1),
    (r"seconds?|secs?|segundos?", "second", 1),
    (r"minutes?|mins?|minutos?", "second", 60),
    (r"hours?|hrs?|h|horas?", "second", 3600),
    (r"days?|d[ií]as?", "second", 86400),
    (r"weeks?|semanas?", "second", 7 * 86400),
    (r"months?|mes(?:es)?", "month", 1),
    (r"years?|años?", "month", 12),
    (r"g|grams?|gramos?", "gram", 1),
    (r"kg|kilos?|kilograms?|kilogramos?", "gram", 1000),
    (r"ml|millilit(?:re|er)s?|mililitros?", "millilitre", 1),
    (r"l|lit(?:re|er)s?|litros?", "millilitre", 1000),
    (r"mm|millimet(?:re|er)s?|mil[ií]metros?", "millimetre", 1),
    (r"cm|centimet(?:re|er)s?|cent[ií]metros?", "millimetre", 10),
    (r"m|met(?:re|er)s?|metros?", "millimetre", 1000),
    (r"km|kilomet(?:re|er)s?|kil[oó]metros?", "millimetre", 1_000_000),
    (r"lbs?", "pound of weight", 1),
    (r"oz|ounces?|onzas?", "ounce", 1),
    (r"miles?|millas?", "mile", 1),
    (r"inch(?:es)?|pulgadas?", "inch", 1),
    (r"[°º] ?c", "celsius", 1),
    (r"[°º] ?f", "fahrenheit", 1),
    (r"mb|megabytes?", "megabyte", 1),
    (r"gb|gigabytes?", "megabyte", 1000),
)
_REST_OF_A_RANGE = r"(?: ?(?:-|–|to|and|or|a|y|o) ?\d[\d.,]*)?"
_KIND_OF_DAY = re.compile(
    rf"{_REST_OF_A_RANGE} (?:(?P<working>working|business|d[ií]as (?:laborables|hábiles))"
    r"|calendar|d[ií]as naturales)",
    re.I,
)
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


def stated_quantities(text: str, language: Language) -> list[Quantity]:
    """Those that a sentence plainly states, and so must have from its source."""
    plain = re.sub(
        rf"{_SELDOM_A_FIGURE}(?![ -](?:hundred|thousand|(?:{_unit_words()})\b))", "", text, flags=re.I
    )
    return list(_quantities(alpha2digit(re.sub(_ONE_PERIOD, "1 ", plain, flags=re.I), language, 0)))


def given_quantities(text: str, language: Language) -> list[Quantity]:
    """Every one that a source can be read as giving."""
    implied = text
    for pattern, figure in (_IMPLIED | _NAMED_TIMES).items():
        implied = re.sub(pattern, figure, implied, flags=re.I)
    spelt = re.sub(rf"\b(?:un[oa]?)\b(?! (?:{_unit_words()})\b)", "", text, flags=re.I)
    found = [*_quantities(alpha2digit(spelt, language, 0)), *_quantities(implied)]
    # "From 9 to 5" gives times, and "14:00" gives the hour.
    hours = [q.number for q in found if q.unit == "clock" and q.number % 1 == 0]
    return [*found, *(Quantity(hour, "second", 3600) for hour in hours)]


def _unit_words() -> str:
    return "|".join(pattern for pattern, _, _ in _UNITS)


def _quantities(text: str) -> Iterator[Quantity]:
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
