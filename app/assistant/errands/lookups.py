"""The two tools that only read: what is in an order, and where it is."""

from babel.numbers import format_currency, format_decimal

from app.assistant.errands.visit import Visit, contents_of
from app.assistant.reply import Reason, Reply
from app.orders.backend import Order

_STATUSES = ("received", "preparing", "dispatched", "delivered", "cancelled")


def look_up_order(visit: Visit, order: Order) -> Reply:
    lines = [visit.say("order_contents", order=order.number, day=order.placed_on, items=contents_of(order))]
    if order.total is not None:
        language = visit.errand.language
        total = (
            format_currency(order.total, order.currency.upper(), locale=language)
            if order.currency
            else format_decimal(order.total, "#,##0.00", language)
        )
        lines.append(visit.say("order_total", total=total))
    return visit.tell(" ".join([*lines, status_of(visit, order, "order_it"), *_on_its_way(visit, order)]))


def shipping_status(visit: Visit, order: Order) -> Reply:
    if order.status != "delivered":
        return visit.tell(" ".join([status_of(visit, order), *_on_its_way(visit, order)]))
    # Somebody who asks again has not got it, and telling them again would not help.
    if visit.errand.has_told_of_delivery and not visit.heard.is_bare:
        return visit.hand_over(f"{status_of(visit, order)} {visit.say('parcel_missing')}", Reason.FRUSTRATION)
    visit.learn(has_told_of_delivery=True)
    return visit.tell(f"{status_of(visit, order)} {visit.say('if_missing')}")


def _on_its_way(visit: Visit, order: Order) -> list[str]:
    if not order.is_under_way:
        return []
    lines = []
    if order.expected_on:
        lines.append(
            visit.say("order_due" if order.expected_on >= visit.day else "order_late", day=order.expected_on)
        )
    if order.tracking_number:
        carrier = f" ({order.carrier})" if order.carrier else ""
        lines.append(visit.say("order_tracking", tracking=order.tracking_number + carrier))
    return [*lines, *filter(None, [order.tracking_url])]


def status_of(visit: Visit, order: Order, subject: str = "order_named") -> str:
    named = visit.say(subject, order=order.number, items=contents_of(order))
    day = {"dispatched": order.dispatched_on, "delivered": order.delivered_on}.get(order.status)
    if order.status not in _STATUSES:
        return visit.say("status_other", subject=named, status=order.status)
    return visit.say(f"status_{order.status}{'_on' if day else ''}", subject=named, day=day)
