"""What the assistant needs from a shop's list of products."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Literal, Protocol

Stock = Literal["in_stock", "out_of_stock", "on_backorder"]


@dataclass(frozen=True)
class Variant:
    # Such as "Blue / Large". Empty for a product that has only one.
    name: str
    price: Decimal | None
    stock: Stock | None


@dataclass(frozen=True)
class Product:
    name: str
    url: str
    currency: str | None
    variants: Sequence[Variant]
    # It has more variants than were read.
    has_more: bool = False


class Catalogue(Protocol):
    async def products(self, words: Sequence[str]) -> list[Product]:
        """Published ones that may have some of these words in their name. A word is letters and digits."""
        ...
