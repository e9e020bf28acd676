"""Decides whether a message is about the customer's own order, and passes it to the order dialog."""

import re
from dataclasses import dataclass, replace

from app import thresholds
from app.chat.analysis import MessageAnalysis
from app.chat.context import TurnContext
from app.chat.intent import ESCALATIONS, DetectedIntent
from app.chat.search import retrieve
from app.domain.order_state import OrderDialogState
from app.domain.reply import Reason, Reply
from app.inference.models import Models
from app.inference.router import Intent
from app.language.parts import is_question
from app.language.sentences import split_sentences
from app.language.words import WORD, for_model
from app.locales import locale_data
from app.orders import parsing
from app.orders.actions.action import OrderTurn
from app.orders.dialog.dialog import OrderDialog
from app.orders.dialog.transitions import advanced
from app.orders.slots import RETURN, SlotExtractor, Slots

# How many times the dialog's question is put again after the customer has spoken of something else.
MAX_REMINDERS = 2
_SENTENCES_READ = 4


@dataclass(frozen=True)
class OrderRouter:
    models: Models
    dialog: OrderDialog

    async def is_about_an_order(self, turn: TurnContext) -> bool:
        state, has_backend = turn.history.order_state, self.dialog.access is not None
        if _something_else_comes_first(turn.intent, turn.slots, state):
            return False
        if _is_certain(slots := turn.slots, state, has_backend):
            return True
        if slots.likelihood >= thresholds.ORDER_LIKELY:
            # A question gets what the documents say. A request gets that only if they are very sure.
            evidence, is_request = await retrieve(turn, self.models), has_backend and not slots.is_question
            are_very_sure = evidence.confidence >= thresholds.OVERRULES_AN_ORDER_REQUEST
            documents_win = are_very_sure if is_request else bool(evidence.answers)
            if not documents_win:
                return True
        is_waiting = state is not None and state.has_just_asked and state.detours < MAX_REMINDERS
        if is_waiting and not (slots.is_question or turn.is_angry):
            confidence = (await retrieve(turn, self.models)).confidence
            turn.slots = replace(slots, is_remark=confidence < thresholds.INTERRUPTS_AN_ORDER_DIALOG)
        return turn.slots.is_remark

    async def reply(self, turn: TurnContext) -> Reply:
        before, slots, visitor = turn.history.order_state, turn.slots, turn.message.visitor
        state = before if before and slots.is_remark else advanced(before, slots, turn.language)
        turn.order = OrderTurn(self.dialog.wording, visitor, turn.analysis.index, turn.day, state, slots)
        turn.is_aside = slots.is_remark or slots.continues(before)
        turn.trace.language = turn.language = state.language  # A bare number is in no language.
        if slots.is_remark:
            reply = self.dialog.ask_again(turn.order)
        else:
            turn.trace.tool = state.tool
            with turn.watch.stage("looking_up"):
                reply = await self.dialog.reply(turn.order, before)
        turn.order_state = turn.order.state if self.dialog.access else None
        return reply


def read_slots(analysis: MessageAnalysis, state: OrderDialogState | None, models: Models) -> Slots:
    extractor = SlotExtractor(models, analysis.message, analysis.gist, state)
    actions = _likeliest_actions(extractor, analysis, models)
    likelihood = _in_context(1 - actions.pop("other"), extractor, analysis)
    return extractor.slots(max(actions, key=actions.__getitem__), likelihood)


def _likeliest_actions(whole: SlotExtractor, analysis: MessageAnalysis, models: Models) -> dict[str, float]:
    """A request is lost in the story around it, so each sentence is also read alone."""
    readings, sentences = [models.order_intents.classify(whole.text)], split_sentences(analysis.message)
    if 1 < len(sentences) <= _SENTENCES_READ:
        # A question says what the customer wants now, whatever they said before it.
        asked = [sentence for sentence in sentences if is_question(sentence)] or sentences
        texts = (for_model(parsing.without_details(sentence, whole.number)) for sentence in asked)
        readings += [models.order_intents.classify(text) for text in texts if len(text.split()) > 1]
    return min(readings, key=lambda actions: actions["other"])


def _in_context(likelihood: float, message: SlotExtractor, analysis: MessageAnalysis) -> float:
    """The classifier reads the words alone, and cannot tell whose thing is meant."""
    # No action cancels an order, and the documents say how to.
    if parsing.CANCELS.search(message.text) or not WORD.search(message.text):
        return 0.0
    if message.number:
        is_backed = message.email and likelihood >= thresholds.ORDER_WITH_PROOF
        return max(likelihood, thresholds.ORDER_SURE) if is_backed else likelihood
    if message.state or likelihood < thresholds.ORDER_LIKELY:
        return likelihood
    own = locale_data(analysis.language, "cues").get("own_order")
    if message.is_question and own and not re.search(rf"\b(?:{own})\b", message.text):
        return 0.0
    # The documents get their say on how a thing is done, on a whole topic, and on a follow-up.
    query = analysis.query()
    is_about_any = message.is_question and (parsing.ABOUT_ANY.search(message.text) or query.subject)
    is_general = parsing.ASKS_HOW.search(message.text) or query.is_broad or is_about_any
    return thresholds.ORDER_LIKELY if is_general else likelihood


def _something_else_comes_first(intent: DetectedIntent, slots: Slots, state: OrderDialogState | None) -> bool:
    """A need for a person does. But the router model knows nothing of orders, or of what was just asked."""
    is_reply = slots.is_bare or (state is not None and state.has_just_asked and not slots.is_question)
    if intent.kind not in ESCALATIONS:
        return intent.kind is Intent.OVERRIDE and intent.is_sure and not is_reply
    if intent.probability >= thresholds.PLAINLY_NEEDS_A_PERSON:
        return True
    if ESCALATIONS[intent.kind] is Reason.SAFETY and intent.is_sure and not slots.continues(state):
        return True
    if is_reply:
        return False
    return slots.likelihood < thresholds.ORDER_SURE or slots.likelihood <= intent.probability


def _is_certain(slots: Slots, state: OrderDialogState | None, has_backend: bool) -> bool:
    if slots.continues(state) or (slots.is_bare and slots.number and has_backend):
        return True
    # With no order to look at, the page on how to make a return is the best that can be given.
    can_help = has_backend or slots.tool != RETURN or bool(slots.number)
    return slots.likelihood >= thresholds.ORDER_SURE and can_help
