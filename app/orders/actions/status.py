"""Puts an order's status and contents into words."""

from app.orders.actions.action import OrderTurn
from app.orders.backends.backend import Order

_STATUSES = ("received", "preparing", "dispatched", "delivered", "cancelled")


def contents_of(order: Order) -> str:
    return ", ".join(
        f"{item.quantity} × {item.name}" if item.quantity > 1 else item.name for item in order.items
    )


def status_of(turn: OrderTurn, order: Order, subject: str = "order_named") -> str:
    named = turn.say(subject, order=order.number, items=contents_of(order))
    day = {"dispatched": order.dispatched_on, "delivered": order.delivered_on}.get(order.status)
    if order.status not in _STATUSES:
        return turn.say("status_other", subject=named, status=order.status)
    return turn.say(f"status_{order.status}{'_on' if day else ''}", subject=named, day=day)


def delivery_details(turn: OrderTurn, order: Order) -> list[str]:
    if not order.is_under_way:
        return []
    lines = []
    if order.expected_on:
        lines.append(
            turn.say("order_due" if order.expected_on >= turn.day else "order_late", day=order.expected_on)
        )
    if order.tracking_number:
        carrier = f" ({order.carrier})" if order.carrier else ""
        lines.append(turn.say("order_tracking", tracking=order.tracking_number + carrier))
    return [*lines, *filter(None, [order.tracking_url])]
