"""Dates as people write them in front matter."""

import re
from datetime import date, datetime
from itertools import chain

from dateutil import parser

from app.locales import entries


class _AnyLanguage(parser.parserinfo):
    JUMP = [*parser.parserinfo.JUMP, *chain(*entries("date_words", "formats"))]  # noqa: RUF012
    MONTHS = [  # noqa: RUF012
        (*english, *chain(*(names[n].split("|") for names in entries("months", "formats"))))
        for n, english in enumerate(parser.parserinfo.MONTHS)
    ]


def parse_date(text: str) -> date:
    """Read a whole, unambiguous date, or raise ValueError with the cause."""
    first, second = readings(text)
    if first != second or not re.search(r"\d{4}", text):
        raise ValueError(f"'{text}' could mean more than one date; write it as YYYY-MM-DD")
    return first


def readings(text: str) -> tuple[date, date]:
    year_first = bool(re.match(r"\d{4}", text))
    try:
        # The parser guesses at order and fills in gaps. Readings that differ in both expose any guess.
        first, second = (
            parser.parse(text, _AnyLanguage(), dayfirst=day_first, default=default, ignoretz=True).date()
            for day_first, default in ((False, datetime(2000, 1, 1)), (not year_first, datetime(2004, 3, 3)))
        )
    except (ValueError, OverflowError):
        raise ValueError(f"'{text}' is not a date; write it as YYYY-MM-DD") from None
    return first, second
