"""Orders, and the changes to them. Nothing here calls the route that moves money."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from html import escape
from typing import ClassVar

from app.orders.backends.backend import (
    REQUESTS,
    AddressChange,
    Day,
    InDoubt,
    Item,
    Order,
    OrderBackend,
    OrderRequest,
    Refused,
    ReturnRequest,
    region_for,
)
from app.orders.backends.woocommerce.client import PER_PAGE, Record, Text, WooClient

_STATUSES = {"pending": "received", "on-hold": "received", "processing": "preparing"}
_NOT_PLACED = ("trash", "checkout-draft", "auto-draft")
_PAGES = 3


class _Line(Record):
    id: str
    product_id: str
    variation_id: int = 0
    sku: str | None = None
    name: Text
    quantity: int


class _Order(Record):
    id: int
    number: str
    status: str
    date_created: Day
    date_completed: Day | None = None
    total: Decimal
    currency: str
    billing: dict[str, object]
    shipping: dict[str, object]
    line_items: list[_Line]


class _Note(Record):
    id: int
    note: str


class _Category(Record):
    name: Text


class _Categorised(Record):
    id: str
    categories: list[_Category]


@dataclass(frozen=True)
class WooOrders(OrderBackend):
    makes: ClassVar = tuple(REQUESTS)
    client: WooClient

    @property
    def leaves_refunds_to_staff(self) -> bool:
        return True

    async def orders_of(self, email: str) -> list[Order]:
        orders = await self._search(email)
        ids = list(dict.fromkeys(line.product_id for order in orders for line in order.line_items))[:PER_PAGE]
        query = {"include": ",".join(ids), "per_page": PER_PAGE, "_fields": "id,categories"}
        products = await self.client.get("products", list[_Categorised], **query) if ids else []
        categories = {one.id: [category.name for category in one.categories] for one in products}
        return [_as_order(order, categories) for order in orders]

    async def make(self, request: OrderRequest, key: str) -> str:
        order = await self._order(request)
        if isinstance(request, ReturnRequest):
            what = f"{request.quantity} × {request.name} ({request.sku}), {request.condition}"
            body = {"note": escape(f"Return approved: {what}. Request {key}."), "customer_note": False}
            note = await self.client.change("POST", f"orders/{order.id}/notes", body, _Note)
            return f"{order.number}-{note.id}"
        change = (
            {"shipping": _whole_address(order, request)}
            if isinstance(request, AddressChange)
            else {"status": "cancelled"}
        )
        if not _shows(await self.client.change("PUT", f"orders/{order.id}", change, _Order), request):
            raise InDoubt("WooCommerce took the change, but the order does not show it")
        return order.number

    async def find_made(self, request: OrderRequest, key: str) -> str | None:
        order = await self._order(request)
        if isinstance(request, ReturnRequest):
            notes = await self.client.get(f"orders/{order.id}/notes", list[_Note])
            return next((f"{order.number}-{one.id}" for one in notes if key in one.note), None)
        return order.number if _shows(order, request) else None

    async def faults(self) -> list[str]:
        await self.client.get("orders", list[_Order], per_page=1)
        # An empty batch changes nothing.
        if (await self.client.request("POST", "orders/batch", {}, {})).status_code in (401, 403):
            return [
                "The key can only read. Give it Read/Write, for returns, cancelling and changing an address."
            ]
        return []

    async def _search(self, email: str) -> list[_Order]:
        """The search is loose, and there is no other."""
        found: list[_Order] = []
        for page in range(1, _PAGES + 1):
            orders = await self.client.get("orders", list[_Order], search=email, per_page=PER_PAGE, page=page)
            found += [one for one in orders if str(one.billing.get("email")).lower() == email.lower()]
            if len(orders) < PER_PAGE:
                break
        return [order for order in found if order.status not in _NOT_PLACED]

    async def _order(self, request: OrderRequest) -> _Order:
        found = [order for order in await self._search(request.email) if order.number == request.order_number]
        if len(found) != 1:
            raise Refused("WooCommerce no longer has this order under this address")
        return found[0]


def _as_order(order: _Order, categories: Mapping[str, Sequence[str]]) -> Order:
    items = [
        Item(
            sku=line.sku or line.id,
            name=line.name,
            quantity=line.quantity,
            category=next(iter(names), None),
            other_categories=tuple(names[1:]),
        )
        for line in order.line_items
        for names in [categories.get(line.product_id, [])]
    ]
    return Order(
        number=order.number,
        email=str(order.billing["email"]),
        status=_STATUSES.get(order.status, order.status),
        placed_on=order.date_created,
        # A shop completes an order when it sends it.
        dispatched_on=order.date_completed,
        items=tuple(items),
        is_member=None,
        total=order.total,
        currency=order.currency,
    )


def _whole_address(order: _Order, request: AddressChange) -> dict[str, object]:
    old, new = order.shipping, request.address
    if not old.get("address_1"):
        raise Refused("the order is not to be shipped to an address")
    return old | {
        "address_1": new.street,
        "address_2": "",
        "city": new.town,
        "postcode": new.postcode,
        "state": region_for(new, str(old.get("postcode")), str(old.get("state", ""))) or "",
        "country": new.country or old.get("country"),
    }


def _shows(order: _Order, request: OrderRequest) -> bool:
    if not isinstance(request, AddressChange):
        return order.status == "cancelled"
    wanted, now = request.address, order.shipping
    return (now.get("address_1"), now.get("postcode")) == (wanted.street, wanted.postcode)
