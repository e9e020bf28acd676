"""The shop's published products."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from decimal import Decimal
from typing import Annotated

from pydantic import BeforeValidator

from app.orders.backends.backend import BackendDown
from app.orders.backends.catalogue import Product, Stock, Variant
from app.orders.backends.woocommerce.client import PER_PAGE, Record, Text, WooClient

_STOCK: dict[str, Stock] = {
    "instock": "in_stock",
    "outofstock": "out_of_stock",
    "onbackorder": "on_backorder",
}
_PRODUCTS = 4


class _Attribute(Record):
    option: Text = ""


class _Variation(Record):
    status: str
    price: Annotated[Decimal | None, BeforeValidator(lambda value: value or None)]
    stock_status: str
    attributes: tuple[_Attribute, ...] = ()


class _Product(_Variation):
    id: int
    name: Text
    permalink: str
    catalog_visibility: str = "visible"
    post_password: str = ""
    variations: tuple[int, ...] = ()


class _Setting(Record):
    id: str
    value: object = None


@dataclass(frozen=True)
class WooProducts:
    client: WooClient

    async def products(self, words: Sequence[str]) -> list[Product]:
        # Its search wants every word, and a colour or a size is seldom in a product's name.
        searches = (
            self.client.get("products", list[_Product], search=text, status="publish", per_page=20)
            for text in dict.fromkeys([" ".join(words), *words])
        )
        found = {one.id: one for page in await asyncio.gather(*searches) for one in page if _is_public(one)}
        named = sorted(
            found.values(), key=lambda one: (-sum(w in one.name.lower() for w in words), len(one.name))
        )
        currency = await self._currency() if named else None
        return list(await asyncio.gather(*(self._product(one, currency) for one in named[:_PRODUCTS])))

    async def _currency(self) -> str | None:
        with suppress(BackendDown):
            return str((await self.client.get("settings/general/woocommerce_currency", _Setting)).value)
        return None

    async def _product(self, product: _Product, currency: str | None) -> Product:
        variations: list[_Variation] = [product]
        if product.variations:
            path = f"products/{product.id}/variations"
            variations = await self.client.get(path, list[_Variation], status="publish", per_page=PER_PAGE)
        variants = [
            Variant(
                " / ".join(filter(None, (a.option for a in one.attributes))),
                one.price,
                _STOCK.get(one.stock_status),
            )
            for one in variations
            if one.status == "publish"
        ]
        return Product(
            product.name, product.permalink, currency, variants, len(product.variations) > PER_PAGE
        )


def _is_public(product: _Product) -> bool:
    return (
        product.status == "publish" and product.catalog_visibility != "hidden" and not product.post_password
    )
