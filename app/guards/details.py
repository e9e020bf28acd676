"""Finds the personal details that have a shape: emails, phones, identity and order numbers, addresses."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum

from app.guards.addresses import find_addresses
from app.guards.cues import cue_before
from app.locales import cue


class Kind(StrEnum):
    NAME = "NAME"
    EMAIL = "EMAIL"
    PHONE = "PHONE"
    ADDRESS = "ADDRESS"
    IDENTITY = "ID"
    ORDER = "ORDER"


@dataclass(frozen=True)
class Detail:
    kind: Kind
    start: int
    end: int


_MAILBOX = r"[\w.!#$%&'*+/=?^`{|}~-]"
_AT = r"(?:@| ?[(\[]at[)\]] ?| ?@ ?(?=[\w-]+\.[a-z]))"
_EMAIL = re.compile(rf"(?<!{_MAILBOX}){_MAILBOX}++{_AT}[\w-]+(?:\.[\w-]+)*", re.I)
# By shape and not by check letter, so that a mistyped one is hidden too.
_IDENTITY = re.compile(
    r"(?<![\w-])(?:(?:\d{2}\.?\d{3}\.?\d{3}|[XYZxyz][- ]?\d\.?\d{3}\.?\d{3})(?:-?[A-Za-z]| [A-Zb-hj-np-xz])"
    r"|\d{3}-\d\d-\d{4})(?![\w-])"
)
_ANNOUNCED_IDENTITY = re.compile(
    rf"\b(?:dni|nie|nif|{cue('passport')})\b"
    r"[^\d\n]{0,16}?\b([a-z]{0,3}-?\d[\d. ]{4,10}\d(?:[- ]?[a-z]\b)?)",
    re.I,
)
_NOT_AFTER_AN_ARTICLE = r"(?i:(?<!\bthe )(?<!\ba )(?<!\ban ))"
_ORDER_SHAPE = re.compile(
    rf"(?<![\w-])(?:#?{_NOT_AFTER_AN_ARTICLE}[A-Za-z]{{2,3}}-?\d{{5,8}}|[A-Z]{{2,3}} \d{{5,8}}|#\d{{4,}}"
    r"|\d{3}-\d{7}-\d{7})(?![\w-])"
)
_ANNOUNCED_ORDER = re.compile(
    # After "I" or "we" it is the verb, and a product or a quantity follows.
    rf"(?<!\bi )(?<!\bwe )(?<!want to )(?<!like to )\b(?:{cue('order')}|{cue('invoice')})\b"
    rf"(?:[\s:.,(#º°]++{cue('number_is')}(?![a-zú]))*+"
    rf"[\s:.(º°]*+(#?(?:[a-z]{{1,4}}[-/]?|(?!{cue('preposition')})[a-z]{{2,3}} )?"
    r"(?:\d{4}(?: \d{4}){2,3}|\d{4,}+(?:[-/]?[a-z]*+\d++)*+[a-z]*+))"
    rf"(?![\w€$£]|[.,]\d| ?(?:€|euros?\b|{cue('units')}\b))",
    re.I,
)
_DIGITS = re.compile(
    r"(?<![\w€$£#])(?:(?<=\d{6}[,/])|(?<!\d[.,/]))(?:(?i:(?<=tel-))|(?<!\w-))"
    r"(?:\d{3}/\d{3}/\d{3}|\+?(?:\d|\(\+?\d{1,5}\))(?:[ .-]?(?:\d|\(\d{1,5}\))){4,})"
    r"(?: ?(?:x|ext\.? ?)\d+)?(?!\w)"
)
_DATE_OR_AMOUNT = re.compile(
    r"\d{4}[-.]\d\d?[-.]\d\d?(?: \d\d?)?|\d\d?[-.]\d\d?[-.]\d{2,4}(?: \d\d?)?"
    r"|\d+(?:\.\d\d)? ?[- ] ?\d+\.\d\d|\d+\.\d\d"
)
_CURRENCY = re.compile(r" ?(?:[€$£]|eur|usd|gbp|dollar|pound)", re.I)


def find_details(text: str) -> Iterator[Detail]:
    """Surest first. They may overlap."""
    yield from _matching(text, Kind.EMAIL, _EMAIL)
    yield from _matching(text, Kind.IDENTITY, _ANNOUNCED_IDENTITY)
    yield from (orders := list(_matching(text, Kind.ORDER, _ANNOUNCED_ORDER)))
    yield from _matching(text, Kind.IDENTITY, _IDENTITY)
    for start, end in find_addresses(text):
        # An order's number is no house number, whatever follows it.
        if not any(order.start <= start < order.end for order in orders):
            yield Detail(Kind.ADDRESS, start, end)
    yield from _matching(text, Kind.ORDER, _ORDER_SHAPE)
    yield from _matching(text, Kind.PHONE, _DIGITS)


def _matching(text: str, kind: Kind, pattern: re.Pattern[str]) -> Iterator[Detail]:
    may_be_a_code = kind in (Kind.ORDER, Kind.PHONE)
    for match in pattern.finditer(text):
        start, end = match.span(pattern.groups)
        if not (may_be_a_code and cue_before(text, start) == "product") and (
            kind is not Kind.PHONE or _is_phone(match)
        ):
            yield Detail(kind, start, end)


def _is_phone(match: re.Match[str]) -> bool:
    number = re.split("[xe]", match[0])[0]
    digits, groups = sum(map(str.isdigit, number)), len(re.findall(r"\d+", number))
    is_announced = cue_before(match.string, match.start()) == "phone"
    if digits < 7 or _CURRENCY.match(match.string, match.end()) or _DATE_OR_AMOUNT.fullmatch(number):
        return False
    if is_announced or number.startswith(("+", "(")):
        return True
    # A longer unbroken number is a parcel's, and a shorter one in two halves is a range.
    return digits <= 11 and (digits >= 9 or groups >= 3) if groups < 3 else digits <= 24
