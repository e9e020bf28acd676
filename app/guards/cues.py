"""What the words just before a number say that it is."""

import re
from typing import Literal

Cue = Literal["card", "phone", "order", "product"]

_REACH = 40
_CUES = re.compile(
    # A parcel's number is no secret, and is kept like a product's.
    r"\b(?:(?P<product>track\w*|seguimiento|localizador|(?:parcel|shipment|consignment) (?:number|no|id)|awb"
    r"|serial|serie|imei|ean|gtin|isbn|barcode|sku|model|modelo|code|c[oó]digo"
    r"|(?:part|item|product) (?:number|no))"
    r"|(?P<card>card|cc|visa|mastercard|amex|maestro|tarjeta)"
    r"|(?P<phone>phone|telephone|tel|mobile|cell|fax|call|ring|text|whatsapp|tel[eé]fono|m[oó]vil|tlf|ll[aá]m\w+)"
    r"|(?P<order>orders?|invoice|purchase|booking|pedidos?|factura|compra))\b",
    re.I,
)
_ENDS_ITS_REACH = re.compile(r".*(?:\d{4}|\w{4}[.?!]\s)", re.S)


def cue_before(text: str, position: int) -> Cue | None:
    """The nearest cue in the same sentence, unless it belongs to an earlier number."""
    before = _ENDS_ITS_REACH.sub("", text[max(0, position - _REACH) : position])
    found = [match.lastgroup for match in _CUES.finditer(before)]
    # In "the tracking number of my order is", the last noun is not the one meant.
    if found[-2:] == ["product", "order"] and re.search(r"\b(?:is|es)\W*$", before):
        return "product"
    return found[-1] if found else None  # type: ignore[return-value]
