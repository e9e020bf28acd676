"""Screen: removes payment details from the message, but spares an order number that looks like one."""

import re
from contextlib import suppress

from anyio import to_thread

from app.chat.context import TurnContext
from app.domain.message import Visitor
from app.domain.order_state import OrderDialogState
from app.errors import Invalid
from app.guards.cues import cue_before
from app.guards.messages import check_message
from app.guards.payment import without_payment_details
from app.locales import cue
from app.orders.backends.backend import BackendDown, Order
from app.orders.identity import NoMatch, OrderAccess, TooManyAttempts
from app.orders.parsing import email_in, number_in

_ORDER = re.compile(rf"\b{cue('order')}\b", re.I)


async def screen(turn: TurnContext, access: OrderAccess | None) -> None:
    try:
        message = check_message(turn.message.text)
    except ValueError as error:
        raise Invalid(f"Cannot answer: {error}.") from None
    turn.text, turn.notice = await _screened(message, turn.history.order_state, turn.message.visitor, access)


async def _screened(
    message: str, state: OrderDialogState | None, visitor: Visitor, access: OrderAccess | None
) -> tuple[str, str | None]:
    is_asked = state is not None and state.awaiting in ("order", "order_and_email")

    def without(order_number: str = "") -> str:
        return without_payment_details(message, asked_for_order=is_asked, order_number=order_number)

    if (text := await to_thread.run_sync(without)) == message:
        return message, None
    number, email = number_in(message, is_asked), email_in(message) or (state.email if state else None)
    if not (access and number) or number in text:
        return text, "payment_removed"
    # Some order numbers pass every test of a card's. Only the order system can tell, and it is not sent it.
    known = await _orders_numbered(access, visitor, number, email)
    if known and number in (text := await to_thread.run_sync(without, known[0].number)):
        return text, None if text == message else "payment_removed"
    is_called_a_card = cue_before(message, message.find(number)) == "card" and not _ORDER.search(message)
    return text, "payment_removed" if is_called_a_card else "payment_or_order_removed"


async def _orders_numbered(
    access: OrderAccess, visitor: Visitor, number: str, email: str | None
) -> list[Order]:
    with suppress(NoMatch, TooManyAttempts, BackendDown):
        if own := [order for order in await access.own_orders(visitor) if order.is_numbered(number)]:
            return own
        if email:
            return [await access.order(visitor, number, email, is_proven=False, may_be_a_card=True)]
    return []
