"""Reads what a message says about an order, and how likely it is to mean the customer's own."""

import re
from dataclasses import replace

from app import thresholds
from app.chat.analysis import MessageAnalysis
from app.chat.context import TurnContext
from app.inference.models import Models
from app.locales import locale_data
from app.orders import parsing
from app.orders.asked_action import CUES
from app.orders.extractor import SlotExtractor
from app.orders.slots import CANCEL, LOOK_UP, MISSING, REDIRECT, RETURN, STATUS, TRACK, WITHDRAW, Slots
from app.orders.typed_message import TypedMessage

_GIVES_AN_ADDRESS_WORDS = 6


def read_slots(turn: TurnContext, models: Models) -> None:
    analysis, state = turn.analysis, turn.history.order_state
    message = TypedMessage(analysis.message, analysis.gist, state)
    slots, is_signed_in = (
        SlotExtractor(models, message).slots(),
        turn.message.visitor.signed_in_as is not None,
    )
    if not (state or slots.email):  # Some open with their address alone.
        given = (
            parsing.email_in(text) for text in turn.earlier if len(text.split()) <= _GIVES_AN_ADDRESS_WORDS
        )
        slots = replace(slots, email=next(filter(None, given), None))
    is_named = slots.tool not in CUES or parsing.says(CUES[slots.tool], message.words)
    if not (state or slots.number or is_signed_in or slots.tool in (TRACK, LOOK_UP)):
        # Such a guest may only want the rule. If the documents give it, the action is offered beside it.
        asks = parsing.says("asks_within", message.words) or ("?" in message.words and not is_named)
        slots = replace(slots, is_question=slots.is_question or asks)
    if turn.is_angry and not (state or slots.number or is_named) and slots.tool != MISSING:
        slots = replace(slots, likelihood=0)  # Anger reads a little like a wish to have one's money back.
    turn.asked_action = slots.tool if slots.likelihood >= thresholds.ORDER_LIKELY else None
    turn.slots = replace(slots, likelihood=_in_context(slots, message, analysis, is_signed_in))


def _in_context(slots: Slots, message: TypedMessage, analysis: MessageAnalysis, is_signed_in: bool) -> float:
    """The classifier reads the words alone, and cannot tell whose thing is meant."""
    likelihood = slots.likelihood
    if slots.number:
        is_backed = slots.email and likelihood >= thresholds.ORDER_WITH_PROOF
        return max(likelihood, thresholds.ORDER_SURE) if is_backed else likelihood
    if message.state or likelihood < thresholds.ORDER_LIKELY:
        return likelihood
    if slots.tool in (STATUS, WITHDRAW) and parsing.OWN_REQUEST.search(message.text):
        return likelihood
    own = locale_data(analysis.language, "cues").get("own_order")
    is_own = not own or re.search(rf"\b(?:{own})\b", message.text) or parsing.says("bought", message.text)
    if slots.is_question and not is_own:
        return 0.0
    # The documents get their say on how a thing is done, on a whole topic, and on a follow-up.
    query, asks_how = analysis.query(), parsing.ASKS_HOW.search(message.text)
    is_about_any = slots.is_question and (parsing.ABOUT_ANY.search(message.text) or query.subject)
    asks_the_rule = (
        slots.is_question and slots.tool in (RETURN, CANCEL, REDIRECT, MISSING) and not is_signed_in
    )
    is_general = (asks_how and not is_signed_in) or query.is_broad or is_about_any or asks_the_rule
    return thresholds.ORDER_LIKELY if is_general else likelihood
