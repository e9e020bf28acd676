"""Puts an order's status and contents into words."""

from decimal import Decimal

from babel.numbers import format_currency, format_decimal

from app.domain.reply import Link, OrderCard
from app.locales import Language
from app.orders.actions.action import OrderTurn
from app.orders.backends.backend import FINISHED, NOT_YET_SENT, SENT, Order
from app.orders.requests import counted

_STATUSES = (*NOT_YET_SENT, *SENT, *FINISHED)


def amount(value: Decimal, currency: str | None, language: Language) -> str:
    if currency:
        return format_currency(value, currency.upper(), locale=language)
    return format_decimal(value, "#,##0.00", language)


def contents_of(order: Order) -> str:
    return ", ".join(counted(item.name, item.quantity) for item in order.items)


def card_of(turn: OrderTurn, order: Order) -> OrderCard:
    status = turn.say(f"label_{order.status}") if order.status in _STATUSES else order.status
    address = "" if order.is_finished else order.tracking_url or ""
    tracking = Link.resolved(turn.say("track_parcel"), address, None)
    items = tuple(counted(item.name, item.quantity) for item in order.items)
    return OrderCard(number=order.number, status=status, items=items, tracking=tracking)


def status_of(turn: OrderTurn, order: Order, subject: str = "order_named") -> str:
    named = turn.say(subject, order=order.number, items=contents_of(order))
    day = {"dispatched": order.dispatched_on, "delivered": order.delivered_on}.get(order.status)
    if order.status not in _STATUSES:
        return turn.say("status_other", subject=named, status=order.status)
    return turn.say(f"status_{order.status}{'_on' if day else ''}", subject=named, day=day)


def delivery_details(turn: OrderTurn, order: Order) -> list[str]:
    if order.is_finished:
        return []
    lines = []
    if order.expected_on and (order.is_under_way or order.expected_on >= turn.day):
        lines.append(
            turn.say("order_due" if order.expected_on >= turn.day else "order_late", day=order.expected_on)
        )
    if order.tracking_number:
        carrier = f" ({order.carrier})" if order.carrier else ""
        lines.append(turn.say("order_tracking", tracking=order.tracking_number + carrier))
    return [*lines, *filter(None, [order.tracking_url])]
