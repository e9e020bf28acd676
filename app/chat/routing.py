"""Route: which part of the assistant replies."""

from enum import Enum, auto

from app.chat.context import TurnContext
from app.chat.order_routing import OrderRouter
from app.domain.reply import SERIOUS
from app.guards.messages import email_given


class Route(Enum):
    # It is added to the open ticket, and the assistant seeks no answer.
    TICKET = auto()
    ORDER_DIALOG = auto()
    DOCUMENTS = auto()
    FIXED_REPLY = auto()


async def route(turn: TurnContext, orders: OrderRouter) -> Route:
    if turn.ticket and (turn.ticket.is_with_staff or _gives_email_for_the_ticket(turn)):
        return Route.TICKET
    if turn.is_other_language:
        return Route.FIXED_REPLY
    if await orders.is_about_an_order(turn):
        return Route.ORDER_DIALOG
    return Route.FIXED_REPLY if turn.intent.is_sure else Route.DOCUMENTS


def _gives_email_for_the_ticket(turn: TurnContext) -> bool:
    is_for_an_order = turn.history.order_state and turn.history.order_state.has_just_asked
    return bool(email_given(turn.text)) and not is_for_an_order and turn.urgency not in SERIOUS
