"""Orders, and the changes to them. None of these mutations takes an idempotency key."""

import asyncio
import json
from contextlib import suppress
from dataclasses import dataclass
from typing import ClassVar

from app.domain.order_state import Address
from app.orders.backends.backend import (
    REQUESTS,
    AddressChange,
    BackendDown,
    InDoubt,
    Order,
    OrderBackend,
    OrderRequest,
    Refused,
    ReturnRequest,
    region_for,
)
from app.orders.backends.shopify.client import Data, ShopifyClient, as_documented
from app.orders.backends.shopify.reading import as_order, sku_of

_PAGES, _POLLS, _POLL_SECONDS = 5, 6, 0.5
# What each is needed for. A right to write includes the right to read.
_SCOPES = {
    "read_orders": "looking orders up",
    "read_products": "looking orders and products up",
    "read_all_orders": "orders over 60 days old",
    "write_orders": "cancelling and changing an address",
    "write_returns": "returns",
    "read_legal_policies": "importing the store's policies",
}


@dataclass(frozen=True)
class ShopifyOrders(OrderBackend):
    makes: ClassVar = tuple(REQUESTS)
    client: ShopifyClient
    refunds: bool

    @property
    def leaves_refunds_to_staff(self) -> bool:
        return not self.refunds

    async def orders_of(self, email: str) -> list[Order]:
        with as_documented():
            nodes, timezone = await self._nodes(email)
            return [as_order(node, timezone) for node in nodes]

    async def make(self, request: OrderRequest, key: str) -> str:
        node = await self._node(request)
        if isinstance(request, ReturnRequest):
            return await self._create_return(node, request, key)
        if isinstance(request, AddressChange):
            change = {"id": node["id"], "shippingAddress": _whole_address(node, request.address)}
            changed = await self.client.run("ChangeAddress", input=change)
            if not (changed.get("result") or {}).get("order"):
                raise InDoubt("Shopify did not confirm the address")
            return request.order_number
        return await self._cancel(node, request, key)

    async def find_made(self, request: OrderRequest, key: str) -> str | None:
        node = await self._node(request)
        with as_documented():
            if isinstance(request, ReturnRequest):
                returns = (await self.client.run("Returns", id=node["id"]))["order"]["returns"]["nodes"]
                return next((one["name"] for one in returns if key in json.dumps(one)), None)
            if isinstance(request, AddressChange):
                now, wanted = node["shippingAddress"] or {}, request.address
                is_made = (now.get("address1"), now.get("city")) == (wanted.street, wanted.town)
                is_made &= str(now.get("zip")).replace(" ", "") == wanted.postcode.replace(" ", "")
                return request.order_number if is_made else None
            return request.order_number if node["cancelledAt"] else None

    async def faults(self) -> list[str]:
        with as_documented():
            installation = (await self.client.run("Scopes"))["currentAppInstallation"]
            held = {scope["handle"] for scope in installation["accessScopes"]}
        held |= {scope.replace("write_", "read_") for scope in held}
        return [f"The app lacks the scope {s}, for {use}." for s, use in _SCOPES.items() if s not in held]

    async def _nodes(self, email: str) -> tuple[list[Data], str]:
        nodes, after = list[Data](), None
        for _ in range(_PAGES):
            # Quoted, so that an address cannot add a term to the search.
            data = await self.client.run(
                "Orders", query=f"email:{json.dumps(email, ensure_ascii=False)}", after=after
            )
            nodes += [
                node for node in data["orders"]["nodes"] if (node["email"] or "").lower() == email.lower()
            ]
            if not (page := data["orders"]["pageInfo"])["hasNextPage"]:
                break
            after = page["endCursor"]
        for node in (node for node in nodes if node["lineItems"]["pageInfo"]["hasNextPage"]):
            node |= (await self.client.run("LineItems", id=node["id"]))["order"]
        return nodes, data["shop"]["ianaTimezone"]

    async def _node(self, request: OrderRequest) -> Data:
        with as_documented():
            found = [
                one for one in (await self._nodes(request.email))[0] if one["name"] == request.order_number
            ]
        if len(found) != 1:
            raise Refused("Shopify no longer has this order under this address")
        return found[0]

    async def _create_return(self, node: Data, request: ReturnRequest, key: str) -> str:
        lines, left, note = [], request.quantity, f"The customer says: {request.condition}. Request {key}."
        with as_documented():
            parcels = (await self.client.run("Returnable", id=node["id"]))["returnableFulfillments"]["nodes"]
            for line in (line for one in parcels for line in one["returnableFulfillmentLineItems"]["nodes"]):
                sent, quantity = line["fulfillmentLineItem"], min(left, line["quantity"])
                if quantity and sku_of(sent["lineItem"]) == request.sku:
                    lines.append(
                        {"fulfillmentLineItemId": sent["id"], "quantity": quantity, "returnReasonNote": note}
                    )
                    left -= quantity
        if left:
            raise Refused("Shopify does not have that many of the product left to return")
        made = await self.client.run("CreateReturn", input={"orderId": node["id"], "returnLineItems": lines})
        with as_documented(InDoubt):
            return str(made["result"]["return"]["name"])

    async def _cancel(self, node: Data, request: OrderRequest, key: str) -> str:
        refund = {"originalPaymentMethodsRefund": True} if self.refunds else None
        started = await self.client.run("Cancel", id=node["id"], refund=refund, note=f"Request {key}")
        # A job that is done has only run, so the order itself must show it.
        with suppress(BackendDown, Refused), as_documented():
            job = started["result"]["job"]
            for _ in range(_POLLS):
                if job["done"]:
                    break
                await asyncio.sleep(_POLL_SECONDS)
                job = (await self.client.run("Job", id=job["id"]))["job"]
            if reference := await self.find_made(request, key):
                return reference
        raise InDoubt("Shopify took the cancellation, but the order does not show it")


def _whole_address(node: Data, new: Address) -> Data:
    """An update overwrites every field."""
    if not (old := node["shippingAddress"]):
        raise Refused("the order is not to be shipped to an address")
    return {
        **{name: old[name] for name in ("firstName", "lastName", "company", "phone")},
        "address1": new.street,
        "address2": "",
        "city": new.town,
        "zip": new.postcode,
        "provinceCode": region_for(new, old["zip"], old["provinceCode"]),
        "countryCode": new.country or old["countryCodeV2"],
    }
