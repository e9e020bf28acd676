"""A cell's value as its number format shows it."""

import operator
import re
from datetime import date, datetime, time, timedelta
from fractions import Fraction

from openpyxl.utils.datetime import to_excel
from rustypyxl import format_value

# Text in quotes, an escaped or padding character, or a bracket is no digit's place.
_LITERAL = r'"[^"]*"|[\\_*].|\[[^\]]*\]'
_DIGITS = re.compile(rf"{_LITERAL}|([0#]+)")
_GENERAL = re.compile(rf"{_LITERAL}|(General)", re.I)
_FRACTION = re.compile(rf"{_LITERAL}|((?:[#0]+\\? )?[?#]+/([?#]+|\d+))")
_SECTION = re.compile(rf"(?:{_LITERAL}|[^;])+")
_CONDITION = re.compile(r"\[([<>=]{1,2})(-?[\d.]+)\]")
_COMPARISONS = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "=": operator.eq,
    "<>": operator.ne,
}


def shown(value: float | str | date | time | timedelta, number_format: str) -> str:
    if isinstance(value, str):
        return str(format_value(value, number_format)) if re.search("[;@]", number_format) else value
    if isinstance(value, date) and _is_read_two_ways(number_format):
        return f"{value:%Y-%m-%d %H:%M}".removesuffix(" 00:00")
    number = float(to_excel(value)) if isinstance(value, datetime | date | time | timedelta) else value
    number_format = _meeting_its_condition(number, number_format)
    text = _in_digit_groups(number, number_format) or format_value(number, _spelt_out(number, number_format))
    return " ".join(text.split())


def _is_read_two_ways(number_format: str) -> bool:
    """The order of 03/04/2026 is the reader's computer's, which is not known here."""
    plain = re.sub(_LITERAL, "", number_format).lower()
    return all(part in plain for part in "ymd") and "mmm" not in plain


def _meeting_its_condition(number: float, number_format: str) -> str:
    if not _CONDITION.search(number_format):
        return number_format
    for section in _SECTION.findall(number_format):
        if not (test := _CONDITION.search(section)) or _COMPARISONS[test[1]](number, float(test[2])):
            return _CONDITION.sub("", section)
    return "General"


def _in_digit_groups(number: float, number_format: str) -> str | None:
    """As for a telephone number, which the library runs together."""
    section = next(iter(_SECTION.findall(number_format)), "")
    groups = [match for match in _DIGITS.finditer(section) if match[1]]
    if len(groups) < 2 or number <= 0 or re.search(r"[,/%E?]|^[^.]*\.[^.]*$", re.sub(_LITERAL, "", section)):
        return None
    digits = str(round(number))
    for group in reversed(groups):
        size = len(digits) if group is groups[0] else len(group[1])
        own, digits = digits[-size:] if size else "", digits[:-size]
        section = (
            f'{section[: group.start()]}"{own.zfill(len(group[1].lstrip("#")))}"{section[group.end() :]}'
        )
    return re.sub(r'"([^"]*)"|\\(.)|[_*].|\[[^\]]*\]', lambda match: match[1] or match[2] or "", section)


def _spelt_out(number: float, number_format: str) -> str:
    """With what the library does not know put in other terms: General beside a word, and fractions."""
    places = f"0.{'#' * max(1, 11 - len(str(int(abs(number)))))}"
    general = _GENERAL.sub(lambda match: places if match[1] else match[0], number_format)

    def fraction(match: re.Match[str]) -> str:
        if not match[1]:
            return match[0]
        largest = int(match[2]) if match[2].isdecimal() else 10 ** len(match[2]) - 1
        whole, part = divmod(Fraction(abs(number)).limit_denominator(largest), 1)
        return '"' + (" ".join(str(one) for one in (whole, part) if one) or "0") + '"'

    return _FRACTION.sub(fraction, general)
