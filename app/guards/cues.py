"""What the words just before a number say that it is."""

import re
from typing import Literal, cast

Cue = Literal["card", "phone", "product", "order"]

_REACH = 45
# This one lets a number through unmasked, so it must stand right before it. A parcel's counts as a product's.
_PRODUCT = re.compile(
    r"\b(?:tracking|seguimiento|localizador|awb|dhl|ups|fedex|gls|dpd|seur|mrw|correos"
    r"|serial|serie|imei|ean|gtin|isbn|barcode|sku|model|modelo"
    r"|(?:parcel|shipment|consignment|part|item|product|promo|discount|error) (?:number|no|id|code))"
    r"(?:\W+(?:number|no|nr|n[º°]|id|code|ref|reference|is|was|es|shows|says|(?:of|for)"
    r" my (?:order|parcel)))*\W*$",
    re.I,
)
_ORDER = re.compile(
    r"\b(?:order|invoice|booking|purchase|pedido|factura|compra)"
    r"(?:\W+(?:number|num|no|nr|n[º°]?|n[uú]mero|id|code|ref|reference|is|was|es|era|el))*\W*$",
    re.I,
)
_PRIVATE = re.compile(
    r"\b(?:(?P<card>card|cc|visa|mastercard|amex|maestro|tarjeta)|(?P<phone>phone|telephone|tel|mobile|cell|fax"
    r"|call|ring|text|whatsapp|tel[eé]fono|m[oó]vil|tlf|ll[aá]m\w+))\b",
    re.I,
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
