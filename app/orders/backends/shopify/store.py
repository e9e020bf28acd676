"""What the store publishes: its products and its policies."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal

from app.orders.backends.catalogue import Product, Stock, Variant
from app.orders.backends.shopify.client import Data, ShopifyClient, as_documented


@dataclass(frozen=True)
class ShopifyStore:
    client: ShopifyClient

    async def products(self, words: Sequence[str]) -> list[Product]:
        terms = " OR ".join(f"title:{word}*" for word in words)
        data = await self.client.run("Products", query=f"status:active AND ({terms})")
        with as_documented():
            published = (one for one in data["products"]["nodes"] if one["status"] == "ACTIVE")
            return [_product(one, data["shop"]["currencyCode"]) for one in published if one["onlineStoreUrl"]]

    async def policies(self) -> list[tuple[str, str, str]]:
        """The address, title and HTML of each."""
        data = await self.client.run("Policies")
        with as_documented():
            return [(one["url"], one["title"], one["body"]) for one in data["shop"]["shopPolicies"]]


def _product(node: Data, currency: str) -> Product:
    variants = [
        Variant(
            "" if node["hasOnlyDefaultVariant"] else one["title"], Decimal(one["price"]), _stock(node, one)
        )
        for one in node["variants"]["nodes"]
    ]
    has_more = node["variants"]["pageInfo"]["hasNextPage"]
    return Product(node["title"], node["onlineStoreUrl"], currency, variants, has_more)


def _stock(product: Data, variant: Data) -> Stock:
    if not variant["availableForSale"]:
        return "out_of_stock"
    is_oversold = variant["inventoryPolicy"] == "CONTINUE" and (variant["inventoryQuantity"] or 0) <= 0
    return "on_backorder" if product["tracksInventory"] and is_oversold else "in_stock"
