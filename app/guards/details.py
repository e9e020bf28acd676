"""Finds the personal details that have a shape: emails, phones, identity and order numbers, addresses."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum

from app.guards.cues import cue_before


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
_EMAIL = re.compile(
    rf"(?<!{_MAILBOX}){_MAILBOX}+(?:@| ?[(\[]at[)\]] ?| @ (?=[\w-]+\.[a-z]))[\w-]+(?:\.[\w-]+)*", re.I
)
# By shape and not by check letter, so that a mistyped one is hidden too.
_IDENTITY = re.compile(
    r"(?<![\w-])(?:(?:\d{2}\.?\d{3}\.?\d{3}|[XYZxyz][- ]?\d\.?\d{3}\.?\d{3})(?:-?[A-Za-z]| [A-Z])"
    r"|\d{3}-\d\d-\d{4})(?![\w-])"
)
_ANNOUNCED_IDENTITY = re.compile(
    r"\b(?:dni|nie|nif|passport|pasaporte)\b[^\d\n]{0,16}?\b([a-z]{0,3}-?\d[\d. ]{4,10}\d(?:[- ]?[a-z]\b)?)",
    re.I,
)
_ORDER_SHAPE = re.compile(
    r"(?<![\w-])(?:#?[A-Za-z]{2,3}-?\d{5,8}|[A-Z]{2,3} \d{5,8}|#\d{4,}|\d{3}-\d{7}-\d{7})(?![\w-])"
)
_ANNOUNCED_ORDER = re.compile(
    r"\b(?:order|invoice|booking|pedido|factura)\b"
    r"(?:[\s:.,(#º°]+(?:number|num|no|nr|n|id|ref|reference|n[uú]mero|is|was|es|el)(?![a-z]))*[\s:.(º°]*"
    r"(#?(?:[a-z]{1,4}[-/]?|(?!of|de|in|en|on|to|at|by|for|por|del)[a-z]{2,3} )?\d{4,}(?:[-/]?[a-z]*\d+)*[a-z]*)"
    r"(?![\w€$£]|[.,]\d| ?(?:€|euros?\b|units\b|unidades\b))",
    re.I,
)
_DIGITS = re.compile(
    r"(?<![\w€$£#])(?<!\d[.,/])(?<!\w-)\+?(?:\d|\(\+?\d{1,5}\))(?:[ .-]?(?:\d|\(\d{1,5}\))){4,}"
    r"(?: ?(?:x|ext\.? ?)\d+)?(?!\w)"
)
_DATE_OR_AMOUNT = re.compile(
    r"\d{4}[-.]\d\d?[-.]\d\d?(?: \d\d?)?|\d\d?[-.]\d\d?[-.]\d{2,4}(?: \d\d?)?"
    r"|\d+(?:\.\d\d)? ?[- ] ?\d+\.\d\d|\d+\.\d\d"
)
_CURRENCY = re.compile(r" ?(?:[€$£]|eur|usd|gbp|dollar|pound)", re.I)

_CAPITALISED = r"[^\W\d_a-zß-ÿ][\w'.-]*"
_JOINING = r"(?:de|del|dels|la|las|los|el|da|do|dos|du|des|di|della|d')"
_SMALL_WORD = (
    r"(?:the|a|an|on|off|in|of|to|for|per|by|and|or|my|is|y|en|por|que|con|sin|para|no|es|desde|hace)"
)
_ANY_WORD = rf"(?!(?i:{_SMALL_WORD})\b)[^\W\d_][\w'.-]*"
_HOUSE = r"\d{1,5}(?:-\d{1,3})?[A-Za-z]?\b"
_NUMBERED = rf",? (?:(?i:n[.º°o]{{0,2}}|n[uú]mero) ?)?(?:{_HOUSE}|s/n)"
_FLAT = (
    r"(?i:(?:flat|apt|apartment|suite|unit|floor|piso|puerta|portal|esc|escalera|planta)\.? ?#?\d+\w?\b"
    r"|bajo\b|\d{1,2} ?(?:\.?[ºª°]|o\b)(?: ?(?:izq\w*|dcha|derecha|[a-h]|\d[ªa]?)\b)?|\d{1,2}[a-h]\b)"
)
_STREETS = (
    rf"{_HOUSE},? (?:{_CAPITALISED} ){{1,4}}(?i:street|st|road|rd|avenue|ave|lane|ln|drive|dr|boulevard|blvd|close"
    r"|way|place|square|court|crescent|terrace|gardens|grove|row|hill|walk|parkway|highway|mews)\b",
    rf"(?:(?<=at )|(?<=to )|(?<=is )|(?<=[,:] )){_HOUSE} (?:{_ANY_WORD} ){{1,3}}(?i:street|st|road|rd|avenue|ave|lane)\b",
    rf"(?i:calle |c/ ?|avenida |avda\.? |av\. |carrer |rua |carretera )(?:{_ANY_WORD} ){{0,4}}{_ANY_WORD}{_NUMBERED}",
    r"(?:(?i:plaza|pza\.?|paseo|camino|ronda|traves[ií]a|passeig|plaça|rambla|praça|piazza|viale|rue|ul\.)|V[ií]a|Corso)"
    rf" (?:{_JOINING} ){{0,2}}{_CAPITALISED}(?: (?:{_JOINING} ){{0,2}}{_CAPITALISED}){{0,3}}{_NUMBERED}",
    rf"{_HOUSE},? (?i:rue|avenue|boulevard|chemin|calle) (?:{_JOINING} ){{0,2}}{_ANY_WORD}(?: {_CAPITALISED}){{0,2}}",
    rf"(?:{_CAPITALISED} )?\w*(?i:stra(?:ß|ss)e|str\.|straat|laan|weg|gatan?|vägen|vej|veien|katu|gasse|platz) {_HOUSE}",
    r"(?i:p\.? ?o\.? box|apartado(?: de correos)?) \d+",
    # With no word for street: "I live at Gran Vía 28".
    r"(?i:(?<=live at )|(?<=address is )|(?<=vivo en )|(?<=dirección es ))"
    rf"(?:(?:{_CAPITALISED} |{_JOINING} ){{0,3}}{_CAPITALISED},? \d{{1,4}}\b|{_HOUSE}(?: {_CAPITALISED}){{1,3}})",
)
_POSTCODE = r"(?:,? (?:\d{5}|\d{4}-\d{3}|[A-Z]{1,2}\d[A-Z\d]? ?\d[A-Z]{2})\b)?"
# The town is left, because delivery terms depend on it.
_ADDRESS = re.compile(rf"(?<!\w)(?:{_FLAT},? )?(?:{'|'.join(_STREETS)})(?:,? {_FLAT}){{0,3}}{_POSTCODE}")


def find_details(text: str) -> Iterator[Detail]:
    """Surest first. They may overlap."""
    for kind, pattern in (
        (Kind.EMAIL, _EMAIL),
        (Kind.IDENTITY, _ANNOUNCED_IDENTITY),
        (Kind.ORDER, _ANNOUNCED_ORDER),
        (Kind.IDENTITY, _IDENTITY),
        (Kind.ADDRESS, _ADDRESS),
        (Kind.ORDER, _ORDER_SHAPE),
        (Kind.PHONE, _DIGITS),
    ):
        for match in pattern.finditer(text):
            start, end = match.span(pattern.groups)
            may_be_a_code = pattern in (_ORDER_SHAPE, _DIGITS, _ANNOUNCED_ORDER)
            if may_be_a_code and cue_before(text, start) == "product":
                continue
            if kind is not Kind.PHONE or _is_phone(match):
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
