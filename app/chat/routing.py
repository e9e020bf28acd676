"""Route: which part of the assistant replies."""

from enum import Enum, auto

from app.chat.context import TurnContext
from app.chat.guidance import StaffGuidance
from app.chat.order_routing import OrderRouter
from app.domain.reply import SERIOUS
from app.guards.messages import email_given
from app.inference.router import Intent


class Route(Enum):
    # It is added to the open ticket, and the assistant seeks no answer.
    TICKET = auto()
    # One of staff's answers or rules has given the reply.
    GUIDANCE = auto()
    ORDER_DIALOG = auto()
    # The shop's catalogue has answered it.
    PRODUCT = auto()
    DOCUMENTS = auto()
    FIXED_REPLY = auto()
    # A fixed reply, with what the documents say about the matter.
    INCIDENT = auto()


async def route(turn: TurnContext, guidance: StaffGuidance, orders: OrderRouter, model_leads: bool) -> Route:
    if turn.ticket and (
        turn.ticket.is_with_staff or _gives_email_for_the_ticket(turn) or _adds_by_email(turn)
    ):
        return Route.TICKET
    if reply := await guidance.reply(turn, model_leads):
        turn.reply = reply
        return Route.GUIDANCE
    if turn.analysis.section:
        return Route.DOCUMENTS
    if turn.is_other_language:
        return Route.FIXED_REPLY
    if await orders.is_about_an_order(turn, model_leads):
        return Route.ORDER_DIALOG
    if reply := await orders.product_reply(turn):
        turn.reply = reply
        return Route.PRODUCT
    if not turn.intent.is_sure:
        return Route.DOCUMENTS
    return Route.INCIDENT if turn.intent.kind in (Intent.SAFETY, Intent.FRAUD) else Route.FIXED_REPLY


def _gives_email_for_the_ticket(turn: TurnContext) -> bool:
    is_for_an_order = turn.history.order_state and turn.history.order_state.has_just_asked
    is_given = turn.message.channel == "chat" and bool(email_given(turn.text))
    return is_given and not is_for_an_order and turn.urgency not in SERIOUS


def _adds_by_email(turn: TurnContext) -> bool:
    """One who has been promised a person, and writes again, is writing to them."""
    return turn.message.channel == "email" and not turn.slots.continues
