"""Removes payment details from a customer's message, and spares an order number that looks like one."""

import re
from contextlib import suppress
from dataclasses import dataclass

from anyio import to_thread

from app.assistant.errands.errand import Errand
from app.assistant.errands.typed import email_in, number_in
from app.guards.cues import cue_before
from app.guards.payment import without_payment_details
from app.orders.backend import BackendDown, Order
from app.orders.identity import Gate, NoMatch, TooManyAttempts, Visitor

_ORDER = re.compile(r"\b(?:order|pedido)\b", re.I)


@dataclass(frozen=True)
class Screened:
    text: str
    # The phrase that tells the customer what was removed, if anything was.
    notice: str | None = None


async def screen(message: str, errand: Errand | None, visitor: Visitor, gate: Gate | None) -> Screened:
    is_asked = errand is not None and errand.awaiting in ("order", "order_and_email")

    def without(order_number: str = "") -> str:
        return without_payment_details(message, asked_for_order=is_asked, order_number=order_number)

    if (text := await to_thread.run_sync(without)) == message:
        return Screened(message)
    number, email = number_in(message, is_asked), email_in(message) or (errand.email if errand else None)
    if not (gate and number) or number in text:
        return Screened(text, "payment_removed")
    # Some order numbers pass every test of a card's. Only the order system can tell, and it is not sent it.
    known = await _orders_numbered(gate, visitor, number, email)
    if known and number in (text := await to_thread.run_sync(without, known[0].number)):
        return Screened(text, None if text == message else "payment_removed")
    is_called_a_card = cue_before(message, message.find(number)) == "card" and not _ORDER.search(message)
    return Screened(text, "payment_removed" if is_called_a_card else "payment_or_order_removed")


async def _orders_numbered(gate: Gate, visitor: Visitor, number: str, email: str | None) -> list[Order]:
    with suppress(NoMatch, TooManyAttempts, BackendDown):
        if own := [order for order in await gate.own_orders(visitor) if order.is_numbered(number)]:
            return own
        if email:
            return [await gate.order(visitor, number, email, is_proven=False, may_be_a_card=True)]
    return []
