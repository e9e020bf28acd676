"""When staff are at the desk."""

import re
from datetime import datetime, tzinfo

from babel.dates import format_datetime
from opening_hours import OpeningHours, ParserError  # type: ignore[attr-defined]

from app.locales import cue, entries, locale_data

_DAYS = ("Mo", "Tu", "We", "Th", "Fr", "Sa", "Su")
_TIME = r"(\d\d?)(?:[:.](\d\d))? ?([ap]m)?"


class BusinessHours:
    def __init__(self, text: str, timezone: tzinfo | None = None) -> None:
        """Takes OpenStreetMap's opening_hours notation, and the usual ways of typing days and times."""
        self._timezone = timezone
        try:
            self._hours = OpeningHours(_in_notation(text))
        except ParserError:
            raise ValueError("write hours such as Mon-Fri 9:00-18:00; Sat 10:00-14:00; Dec 25 off") from None
        if not (self._hours.is_open(datetime.now()) or self._hours.next_change(datetime.now())):
            raise ValueError("these hours never open")

    def next_opening(self, moment: datetime, language: str) -> str | None:
        """In words, with the shop's time zone. None while the desk is open."""
        local = moment.astimezone(self._timezone).replace(tzinfo=None)
        opening = None if self._hours.is_open(local) else self._hours.next_change(local)
        if not opening:
            return None
        zone = (opening.replace(tzinfo=self._timezone) if self._timezone else opening.astimezone()).tzname()
        pattern = locale_data(language, "formats")["opening"]
        return f"{format_datetime(opening, pattern, locale=language)} ({zone})"


def _in_notation(text: str) -> str:
    for short, *spellings in zip(_DAYS, *entries("weekdays", "formats"), strict=True):
        text = re.sub(rf"\b(?:{short}|{'|'.join(spellings)})\b", short, text, flags=re.I)
    text = re.sub(rf"\s*(?:[-–—]|\b{cue('until', 'files')}\b)\s*", "-", text.strip(" ;"))
    text = re.sub(rf"\b{cue('closed', 'files')}\b", "off", text, flags=re.I)
    return re.sub(rf"(?<![\d:]){_TIME}-{_TIME}(?![\d:]| ?off)", _time_range, text, flags=re.I)


def _time_range(match: re.Match[str]) -> str:
    start, end = (_hour(match[n], match[n + 2]) for n in (1, 4))
    if end < start <= 12 and not (match[6] or match[4].startswith("0")):
        raise ValueError(f"'{match[0]}' could end in the morning or the evening; use the 24-hour clock")
    return f"{start:02}:{match[2] or '00'}-{end:02}:{match[5] or '00'} "


def _hour(hour: str, half: str | None) -> int:
    return int(hour) % 12 + 12 * (half.lower() == "pm") if half else int(hour)
