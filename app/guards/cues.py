"""What the words just before a number say that it is."""

import re
from typing import Literal, cast

from app.locales import cue

Cue = Literal["card", "phone", "product", "order"]

_REACH = 45
# This one lets a number through unmasked, so it must stand right before it. A parcel's counts as a product's.
_PRODUCT = re.compile(
    rf"\b(?:{cue('product_code')}|awb|dhl|ups|fedex|gls|dpd|seur|mrw|correos|imei|ean|gtin|isbn|barcode|sku)"
    rf"(?:\W+(?:number|no|nr|n[º°]|id|code|ref|reference|{cue('is')}|shows|says"
    r"|(?:of|for) my (?:order|parcel)))*\W*$",
    re.I,
)
_ORDER = re.compile(
    rf"\b(?:{cue('order')}|{cue('invoice')}|{cue('purchase')})"
    rf"(?:\W+(?:{cue('number_is')}|n[º°]|{cue('was')}))*\W*$",
    re.I,
)
_PRIVATE = re.compile(
    rf"\b(?:(?P<card>{cue('card')}|visa|mastercard|amex|maestro)|(?P<phone>{cue('phone')}))\b", re.I
)
_ENDS_ITS_REACH = re.compile(r"^.*(?:\d{4}|\w{4}[.?!]\s)", re.S)


def cue_before(text: str, position: int) -> Cue | None:
    """The nearest cue in the same sentence, unless it belongs to an earlier number."""
    before = _ENDS_ITS_REACH.sub("", text[max(0, position - _REACH) : position])
    if _PRODUCT.search(before):
        return "product"
    found = [match.lastgroup for match in _PRIVATE.finditer(before)]
    if _ORDER.search(before) and "card" not in found:
        return "order"
    return cast(Cue, found[-1]) if found else None
