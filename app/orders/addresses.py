"""A delivery address as a customer types it, and their corrections to it."""

import re
from functools import cache

from babel import Locale

from app.domain.order_state import Address
from app.guards.addresses import POSTCODE, find_addresses
from app.guards.details import Kind, find_details
from app.locales import LANGUAGES, cue
from app.orders.parsing import says

_POSTCODE = re.compile(rf"(?<![\w#-])(?:(?i:[a-z]{{1,2}}\d[a-z\d]? ?\d[a-z]{{2}})\b|{POSTCODE})")
# A full stop after a short word is an abbreviation's.
_LEAD_IN = re.compile(
    rf"(?i:\b{cue('before_an_address')}\b)[ ,:]+|[!?;|]+ *|: +|(?<=[^\W\d]{{5}})(?<!str)\. +|(?<=\d{{4}})\. +"
    rf"|(?<= )(?:an?|al|à|en|em) (?=[A-Z]\w|(?i:{cue('street')}))"
)
_END = re.compile(rf"[.!?;:|]|\s[-–—]\s|(?i:\b{cue('after_an_address')}\b)")
_TOKEN = r"\d+[ºª°]?[^\W\d]{0,2}\b"
_SWAP = re.compile(rf"({_TOKEN})\W+(?i:{cue('rules_out')}) (?:\w+ )?({_TOKEN})")
_FLAT = re.compile(rf"(?i)\b{cue('flat')}\.? ?\d+ ?[ºª°]? ?[a-z]?\b|\b\d+ ?[ºª°] ?[a-z]{{0,4}}\b")
_TOWN_WORDS, _STREET_CHARACTERS = 5, 120


def address_in(message: str) -> Address | None:
    """The last whole one: a street, a postcode and a town."""
    text = _without_other_details(message)
    found = (_around(text, postcode) for postcode in reversed(list(_POSTCODE.finditer(text))))
    return next(filter(None, found), None)


def corrected(address: Address, message: str) -> Address | None:
    """As in "241, not 214", "the postcode is 18005" or "add flat 3"."""
    text = _without_other_details(message)
    if swap := _SWAP.search(text):
        for part in ("postcode", "street"):
            value, count = re.subn(rf"(?i)\b{re.escape(swap[2])}\b", swap[1], getattr(address, part), count=1)
            if count:
                return address.model_copy(update={part: value})
    if postcode := _POSTCODE.search(text):
        return address.model_copy(update={"postcode": postcode[0].upper()})
    if flats := _FLAT.findall(text):
        street = _FLAT.sub("", address.street).strip(" ,").replace(", ,", ",")
        return address.model_copy(update={"street": f"{street}, {flats[0].strip()}"})
    if says("house_number", text) and (number := re.search(_TOKEN, text)):
        return address.model_copy(update={"street": re.sub(_TOKEN, number[0], address.street, count=1)})
    return None


def _without_other_details(message: str) -> str:
    for detail in reversed([d for d in find_details(message) if d.kind in (Kind.EMAIL, Kind.ORDER)]):
        # A postcode after a country's or a state's two letters has the shape of an order's number.
        if not re.fullmatch(r"[A-Z]{2} \d{5}", message[detail.start : detail.end]):
            message = (
                f"{message[: detail.start]}|{' ' * (detail.end - detail.start - 1)}{message[detail.end :]}"
            )
    return message


def _around(text: str, postcode: re.Match[str]) -> Address | None:
    lead_ins = list(_LEAD_IN.finditer(text, 0, postcode.start()))
    starts = [0, *(one.end() for one in lead_ins)]
    start = next(
        (n for n in reversed(starts) if re.search(r"\d|s/n", text[n : postcode.start()])), starts[-1]
    )
    if says("is_not_there", re.split(r"[,.;]", text[:start])[-1]):
        return None
    before = _parts(re.sub(rf"(?i)\b{cue('postcode')}\W*$", "", text[start : postcode.start()]))
    # "Sorry, I moved, 12 Mill Lane": what stands before the street is talk.
    first = next((n for n, part in enumerate(before) if _is_part_of_a_street(part, before[n + 1 :])), None)
    if first is None:
        return None
    if re.match(rf"(?i){cue('rules_out')} ", before[first]):
        return None
    before, after = before[first:], _parts(_END.split(text[postcode.end() :])[0])
    # Granada is a town too.
    has_its_town = bool(re.match(r"\d", before[0])) and len(before) > 1 and not re.search(r"\d", before[-1])
    named = [part for part in after[0 if has_its_town else 1 :] if part.casefold() in _countries()]
    country, after = (
        _countries()[named[0].casefold()] if named else None,
        [p for p in after if p not in named],
    )
    region = None
    if state := re.fullmatch(r"(?:(.*) )?([A-Z]{2,3})", before[-1]) if not after else None:
        before, region = [*before[:-1], *filter(None, [state[1]])], state[2]
    if after and len(after[0].split()) <= _TOWN_WORDS and not re.search(r"\d", after[0]):
        town, region = after[0], next((one for one in after[1:2] if one.istitle() or one.isupper()), None)
    elif len(before) > 1 and not re.search(r"\d", before[-1]):
        town = before.pop()
    else:
        return None
    if len(street := ", ".join(before)) > _STREET_CHARACTERS:
        return None
    return Address(street=street, postcode=postcode[0].upper(), town=town, region=region, country=country)


def _is_part_of_a_street(part: str, later: list[str]) -> bool:
    has_its_number = bool(re.search(r"\d|s/n", part)) or any(
        re.match(r"(n\W* ?)?\d{1,4}\w?$", one) for one in later[:1]
    )
    return has_its_number or bool(re.match(rf"(?i){cue('street')}", part)) or any(find_addresses(part))


def _parts(text: str) -> list[str]:
    return [part for piece in re.split(r"[,()]", text) if (part := piece.strip(" -–"))]


@cache
def _countries() -> dict[str, str]:
    names = (pair for language in LANGUAGES for pair in Locale(language).territories.items())
    return {"uk": "GB", "usa": "US"} | {name.casefold(): code for code, name in names if code.isalpha()}
