"""Answer: puts the message to the answerer, and says what is then left to do."""

from dataclasses import replace
from typing import get_args

from app import thresholds
from app.answering.answerer import Answerer, Evidence, OrderRequest, Question, Referral
from app.chat.context import TurnContext
from app.chat.intent import ESCALATIONS, DetectedIntent
from app.chat.order_routing import OrderRouter
from app.chat.routing import Route
from app.chat.search import question_of, retrieve
from app.domain.order_state import Condition
from app.domain.reply import Reason, Reply
from app.inference.router import Intent

_PRODUCT_CHARACTERS = 100


async def seek_answer(turn: TurnContext, route: Route, answerer: Answerer, orders: OrderRouter) -> Route:
    """`route` is the local models' choice. It stands wherever a language model has no say, or fails."""
    leads = answerer.leads and _is_open_to_a_model(turn, route)
    if not (leads or route is Route.DOCUMENTS):
        return route
    evidence = await retrieve(turn, orders.models, even_if_sure=leads)
    if ESCALATIONS.get(turn.intent.kind) is Reason.SAFETY and not evidence.answers:
        return Route.FIXED_REPLY
    match await answerer.answer(_question(turn, route, evidence, orders)):
        case Reply() as reply:
            turn.reply = reply
            return Route.DOCUMENTS
        case OrderRequest() as request:
            _take_up(turn, request)
            return Route.ORDER_DIALOG
        case Referral() as referral if (
            referral.intent is not Intent.QUESTION or route is not Route.ORDER_DIALOG
        ):
            _refer(turn, referral, evidence)
            return Route.FIXED_REPLY
    return Route.FIXED_REPLY if route is Route.DOCUMENTS else route


def _is_open_to_a_model(turn: TurnContext, route: Route) -> bool:
    if route is Route.ORDER_DIALOG:
        slots = turn.slots
        return not (slots.is_bare or slots.is_remark or slots.continues(turn.history.order_state))
    if route is not Route.FIXED_REPLY:
        return route is Route.DOCUMENTS
    if turn.intent.is_sure and (turn.intent.kind in ESCALATIONS or turn.intent.kind is Intent.OVERRIDE):
        return False
    # The router model cannot read other languages, and takes "yes" to a question for small talk.
    return turn.is_other_language or any(one.asks_to_clarify for one in turn.history.exchanges[-1:])


def _question(turn: TurnContext, route: Route, evidence: Evidence, orders: OrderRouter) -> Question:
    # If the model fails, a message that was routed elsewhere is not answered with a quote.
    evidence = evidence if route is Route.DOCUMENTS else replace(evidence, answers=())
    actions = orders.dialog.actions if orders.dialog.access else {}
    number = turn.slots.number if turn.slots.likelihood >= thresholds.ORDER_POSSIBLE else None
    return replace(
        question_of(turn, evidence, orders.models),
        order_actions={name: action.description for name, action in actions.items()},
        order_numbers=[*filter(None, [number, *(one.order_number for one in turn.history.exchanges)])],
        is_for_the_order_dialog=route is Route.ORDER_DIALOG and bool(turn.slots.number),
    )


def _take_up(turn: TurnContext, request: OrderRequest) -> None:
    """The order's number and the address come only from the customer's own words."""
    slots = turn.slots
    condition = next((one for one in get_args(Condition) if one == request.condition.lower()), None)
    turn.slots = replace(
        slots,
        tool=request.action,
        likelihood=1.0,
        request_text=f"{slots.request_text} {request.product[:_PRODUCT_CHARACTERS]}".strip(),
        condition=slots.condition or condition,
    )


def _refer(turn: TurnContext, referral: Referral, evidence: Evidence) -> None:
    # Where the router model suspected a need for a person, only an answer removes it.
    if referral.intent in ESCALATIONS or turn.intent.kind not in ESCALATIONS or evidence.answers:
        turn.intent = DetectedIntent(referral.intent, is_sure=True, probability=1.0)
        turn.evidence, turn.model_words = replace(evidence, answers=()), referral.text
    turn.is_other_language = False
