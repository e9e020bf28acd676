"""Answer: puts the message to the answerer, and says what is then left to do."""

from dataclasses import replace
from itertools import takewhile

from app import thresholds
from app.answering.answerer import Answerer, Decision, Evidence, OrderRequest, Question, Referral
from app.chat.context import TurnContext
from app.chat.intent import ESCALATIONS, DetectedIntent
from app.chat.order_routing import OrderRouter
from app.chat.routing import Route
from app.chat.search import question_of, retrieve
from app.domain.reply import Outcome, Reason, Reply
from app.inference.router import Intent
from app.language.words import tidy
from app.orders.parsing import number_in

# After a reply, these are as often a reaction to it: "yes", or "what do you mean?".
_MAY_LEAN_ON_A_REPLY = (Intent.AGREEMENT, Intent.SMALL_TALK)


async def seek_answer(turn: TurnContext, route: Route, answerer: Answerer, orders: OrderRouter) -> Route:
    """`route` is the local models' choice. It stands wherever a language model has no say, or fails."""
    leads = answerer.leads and _is_open_to_a_model(turn, route)
    if not (leads or route is Route.DOCUMENTS):
        return route
    evidence = await retrieve(turn, orders.models, even_if_sure=leads)
    unchanged = Route.FIXED_REPLY if route is Route.DOCUMENTS else route
    # The local models alone would call a person.
    suspicion = (
        ESCALATIONS.get(turn.intent.kind) if unchanged is Route.FIXED_REPLY and not evidence.answers else None
    )
    if suspicion is Reason.SAFETY:
        return unchanged
    decision = await answerer.answer(_question(turn, route, evidence, orders))
    if suspicion and not turn.is_other_language and not _outweighs(decision, turn.intent.kind):
        return unchanged
    match decision:
        case Reply():
            turn.reply = decision
            return Route.DOCUMENTS
        case OrderRequest():
            await orders.read_with_the_model(turn)
            if not (turn.has_model_read and turn.slots.likelihood):
                turn.slots = replace(turn.slots, tool=decision.action, likelihood=1.0)
            return Route.ORDER_DIALOG
        case Referral() if route is not Route.ORDER_DIALOG or decision.intent in ESCALATIONS:
            turn.intent, turn.referral = DetectedIntent(decision.intent, True, 1.0), decision
            return Route.FIXED_REPLY
    return unchanged


def _is_open_to_a_model(turn: TurnContext, route: Route) -> bool:
    kind, exchanges = turn.intent.kind, turn.history.exchanges
    if route is Route.ORDER_DIALOG:
        slots = turn.slots
        return not (turn.has_model_read or slots.is_bare or slots.is_remark or slots.continues)
    if route is not Route.FIXED_REPLY:
        return route is Route.DOCUMENTS
    if turn.is_other_language:  # The router model only guesses at these, so just its sense of danger stands.
        return turn.urgency is not Reason.SAFETY
    if kind in ESCALATIONS or kind is Intent.OVERRIDE or not exchanges:
        return False
    return kind in _MAY_LEAN_ON_A_REPLY or exchanges[-1].asks_to_clarify


def _outweighs(decision: Decision, suspected: Intent) -> bool:
    """Only an answer does, or a more pressing need for a person."""
    if isinstance(decision, Referral):
        return decision.intent in takewhile(lambda intent: intent is not suspected, ESCALATIONS)
    return isinstance(decision, Reply) and decision.outcome is Outcome.ANSWERED


def _question(turn: TurnContext, route: Route, evidence: Evidence, orders: OrderRouter) -> Question:
    slots, access = turn.slots, orders.dialog.access
    if route is not Route.DOCUMENTS:  # If the model fails, it is then not answered with a quote.
        by_staff = (
            one for one in evidence.answers if one.best.is_staff_answer and route is Route.FIXED_REPLY
        )
        evidence = replace(evidence, answers=tuple(by_staff))
    is_a_request = bool(access) and not slots.is_question and slots.likelihood >= thresholds.ORDER_SURE
    numbers = (number_in(tidy(one.message), was_asked_for=one.is_aside) for one in turn.exchanges)
    return replace(
        question_of(turn, evidence, orders.models),
        order_actions={name: action.description for name, action in orders.dialog.actions.items() if access},
        order_numbers=[
            number
            for number in (slots.number, *numbers)
            if number and not turn.analysis.index.masker.is_published_code(number)
        ],
        is_for_the_order_dialog=route is Route.ORDER_DIALOG and bool(slots.number or is_a_request),
    )
