"""A Shopify order as one of ours."""

from datetime import date, datetime
from zoneinfo import ZoneInfo

from app.orders.backends.backend import Item, Order
from app.orders.backends.shopify.client import Data

_STATUSES = {
    "UNFULFILLED": "received",
    "PARTIALLY_FULFILLED": "partly_dispatched",
    "FULFILLED": "dispatched",
    **dict.fromkeys(("IN_PROGRESS", "OPEN", "PENDING_FULFILLMENT", "SCHEDULED"), "preparing"),
}
_ARRIVED = {"DELIVERED", "PICKED_UP"}
# With any other, no carrier is reporting, and the shop will never hear that it has arrived.
_MOVING = {
    "IN_TRANSIT",
    "OUT_FOR_DELIVERY",
    "DELAYED",
    "ATTEMPTED_DELIVERY",
    "CARRIER_PICKED_UP",
    "CONFIRMED",
}
_TROUBLED = {"FAILURE", "NOT_DELIVERED", "READY_FOR_PICKUP", "ATTEMPTED_DELIVERY", "DELAYED"}


def sku_of(line: Data) -> str:
    return str(line["sku"] or line["id"].rpartition("/")[2])


def as_order(node: Data, timezone: str) -> Order:
    def day(moment: str | None) -> date | None:
        return datetime.fromisoformat(moment).astimezone(ZoneInfo(timezone)).date() if moment else None

    parcels = [one for one in node["fulfillments"] if one["status"] == "SUCCESS"]
    waiting = [one for one in parcels if one["displayStatus"] not in _ARRIVED]
    status, money = _status(node, parcels, waiting), node["currentTotalPriceSet"]["presentmentMoney"]
    tracking: Data = next((info for one in waiting or parcels for info in one["trackingInfo"]), {})
    # Nothing is left of a cancelled or refunded order, which is still known by what it held.
    lines = node["lineItems"]["nodes"]
    count = "currentQuantity" if any(line["currentQuantity"] for line in lines) else "quantity"
    arrivals = [one["deliveredAt"] for one in parcels if status == "delivered"]
    return Order.model_validate(
        {
            "number": node["name"],
            "email": node["email"],
            "status": status,
            "placed_on": day(node["createdAt"]),
            "items": [_item(line, line[count]) for line in lines if line[count]],
            "dispatched_on": day(min((one["createdAt"] for one in parcels), default=None)),
            "delivered_on": day(max(arrivals)) if arrivals and all(arrivals) else None,
            "expected_on": day(max((one["estimatedDeliveryAt"] or "" for one in waiting), default=None)),
            "carrier": tracking.get("company"),
            "tracking_number": tracking.get("number"),
            "tracking_url": tracking.get("url"),
            "tracks_delivery": bool(waiting) and all(one["displayStatus"] in _MOVING for one in parcels),
            "is_member": None,
            "total": money["amount"],
            "currency": money["currencyCode"],
        }
    )


def _status(node: Data, parcels: list[Data], waiting: list[Data]) -> str:
    if node["cancelledAt"] or node["displayFinancialStatus"] == "REFUNDED":
        return "cancelled" if node["cancelledAt"] else "refunded"
    own = node["displayFulfillmentStatus"]
    if own == "FULFILLED" and parcels and not waiting:
        return "delivered"
    own = next((one["displayStatus"] for one in waiting if one["displayStatus"] in _TROUBLED), own)
    return _STATUSES.get(own, str(own).lower().replace("_", " "))


def _item(line: Data, quantity: int) -> Item:
    category = line["product"] and line["product"]["productType"]
    return Item(sku=sku_of(line), name=line["name"], quantity=quantity, category=category)
