"""Decides whether a message is about the customer's own order, and passes it to the order dialog."""

import re
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial

from app import thresholds
from app.chat.context import TurnContext
from app.chat.intent import ESCALATIONS
from app.chat.search import look_up, retrieve
from app.domain.order_state import OrderDialogState
from app.domain.reply import Outcome, Reason, Reply
from app.inference.models import Models
from app.inference.router import Intent
from app.locales import locale_data
from app.orders import parsing
from app.orders.actions.action import OrderTurn
from app.orders.backends.backend import BackendDown
from app.orders.dialog.dialog import OrderDialog
from app.orders.dialog.transitions import advanced
from app.orders.model_reader import ModelSlotReader, OrderMessage
from app.orders.products import ProductAnswerer
from app.orders.slots import CANCEL, IDENTITY_SLOTS, LOOK_UP, MISSING, PRODUCT, REDIRECT, RETURN, TRACK, Slots

# How many times the dialog's question is put again after the customer has spoken of something else.
MAX_REMINDERS = 2
_PLAIN_REPLY_WORDS = 1


@dataclass(frozen=True)
class OrderRouter:
    models: Models
    dialog: OrderDialog
    reader: ModelSlotReader | None = None
    products: ProductAnswerer | None = None

    async def is_about_an_order(self, turn: TurnContext, model_leads: bool) -> bool:
        state, has_backend = turn.history.order_state, self.dialog.access is not None
        if _something_else_comes_first(turn):
            return model_leads and await self._is_a_false_alarm(turn)
        if model_leads and ((state and state.awaiting) or _may_be_about_an_order(turn.slots, state)):
            await self.read_with_the_model(turn)
        opens_with_a_detail = has_backend and turn.slots.is_bare and not turn.exchanges
        if (
            _is_certain(turn.slots, has_backend)
            or opens_with_a_detail
            or await self._beats_the_documents(turn)
        ):
            return True
        slots, is_waiting = turn.slots, _is_waiting(state)
        if is_waiting and state and state.awaiting in IDENTITY_SLOTS and parsing.says("asks_why", turn.text):
            turn.slots = replace(slots, is_remark=not (await retrieve(turn, self.models)).answers)
        elif is_waiting and not (slots.is_question or turn.is_angry or turn.is_other_language):
            confidence = (await retrieve(turn, self.models)).confidence
            turn.slots = replace(slots, is_remark=confidence < thresholds.INTERRUPTS_AN_ORDER_DIALOG)
        return turn.slots.is_remark

    async def _is_a_false_alarm(self, turn: TurnContext) -> bool:
        """A model that leads may overrule the router, unless that is all but certain."""
        is_doubtful = (
            turn.intent.kind in ESCALATIONS and turn.intent.probability < thresholds.PLAINLY_NEEDS_A_PERSON
        )
        if is_doubtful and turn.slots.likelihood >= thresholds.ORDER_POSSIBLE:
            await self.read_with_the_model(turn)
        return turn.has_model_read and _is_certain(turn.slots, has_backend=True)

    async def _beats_the_documents(self, turn: TurnContext) -> bool:
        slots, has_backend = turn.slots, self.dialog.access is not None
        if slots.tool == PRODUCT or not (has_backend or slots.tool in (TRACK, LOOK_UP, RETURN)):
            return False
        if slots.likelihood < thresholds.ORDER_LIKELY:
            # A look at the order is a better try than a person.
            if (
                has_backend
                and _may_be_about_a_purchase(turn)
                and not (await retrieve(turn, self.models)).answers
            ):
                turn.slots = replace(slots, likelihood=thresholds.ORDER_LIKELY)
                return True
            return False
        # These actions cite the policy too, and a customer who is signed in need be asked for nothing.
        is_request, is_signed_in = has_backend and not slots.is_question, turn.message.visitor.signed_in_as
        is_request |= has_backend and slots.tool == TRACK and parsing.says("bought", turn.text)
        if slots.tool == MISSING and (is_request or is_signed_in):
            return True
        if slots.tool in (CANCEL, REDIRECT) and is_request and is_signed_in:
            return True
        # A question gets what the documents say. A request gets that only if they are very sure.
        evidence = await retrieve(turn, self.models)
        return (
            evidence.confidence < thresholds.OVERRULES_AN_ORDER_REQUEST
            if is_request
            else not evidence.answers
        )

    async def read_with_the_model(self, turn: TurnContext) -> None:
        """A detail, a button or a single word that the local models have understood needs none."""
        slots, index = turn.slots, turn.analysis.index
        is_plain = slots.continues and (len(turn.text.split()) <= _PLAIN_REPLY_WORDS or slots.choice)
        if (
            not (self.reader and self.dialog.access)
            or turn.has_model_read
            or slots.is_bare
            or slots.code
            or is_plain
        ):
            return
        earlier = [exchange.message for exchange in turn.exchanges]
        message = OrderMessage(turn.text, earlier, turn.history.order_state, index.masker, index.language)
        actions = {name: action.description for name, action in self.dialog.actions.items()}
        with turn.watch.stage("writing"):
            read = await self.reader.read(message, actions, slots, turn.trace)
        turn.slots, turn.has_model_read = read or slots, read is not None

    async def reply(self, turn: TurnContext) -> Reply:
        before, slots = turn.history.order_state, turn.slots
        state = before if before and slots.is_remark else advanced(before, slots, turn.language)
        turn.order = self._order_turn(turn, state)
        turn.is_aside = slots.is_remark or slots.continues
        turn.trace.language = turn.language = state.language  # A bare number is in no language.
        if slots.is_remark:
            reply = self.dialog.ask_again(turn.order)
        else:
            with turn.watch.stage("looking_up"):
                reply = await self.dialog.reply(turn.order, before)
            turn.trace.tool = turn.order.state.tool
        turn.order_state = turn.order.state if self.dialog.access else None
        return reply

    async def product_reply(self, turn: TurnContext) -> Reply | None:
        if not self.products or turn.asked_action != PRODUCT or turn.intent.kind in ESCALATIONS:
            return None
        turn.is_live = True
        with turn.watch.stage("looking_up"), suppress(BackendDown):  # The documents may still answer.
            if reply := await self.products.reply(turn.text, turn.earlier, turn.language):
                turn.trace.tool = PRODUCT
                return reply
        return None

    def after_an_answer(self, turn: TurnContext) -> None:
        state, reply = turn.history.order_state, turn.reply
        if turn.order or not reply or turn.is_angry or turn.trace.guidance:
            return
        if reply.outcome is Outcome.ANSWERED and self.dialog.access and not state:
            self._offer_to_act(turn)
        elif reply.reason is Reason.NOT_COVERED and _is_waiting(state) and not turn.is_other_language:
            # The dialog's question is put again, and a yes could not be told from a yes to a person.
            text = self.dialog.wording.say("aside_not_covered", turn.language)
            turn.reply, turn.is_live = replace(reply, answer=text, offers_person=False), True

    def _offer_to_act(self, turn: TurnContext) -> None:
        """Somebody who asks whether their order can be cancelled, and gets the policy, may want it done."""
        is_own = any(parsing.says(name, turn.text) for name in ("my", "bought", "pronoun"))
        if turn.asked_action in (CANCEL, REDIRECT, MISSING, RETURN) and (
            is_own or not turn.slots.is_question
        ):
            slots = replace(turn.slots, tool=turn.asked_action, likelihood=1.0)
            question = self.dialog.wording.say("offer_to_act", turn.language)
            state = advanced(None, slots, turn.language).but(awaiting="order", question=question)
            turn.order_state, turn.is_live = state.but(has_just_asked=True, detours=MAX_REMINDERS), True

    def _order_turn(self, turn: TurnContext, state: OrderDialogState) -> OrderTurn:
        message, search = turn.message, partial(look_up, turn, self.models)
        return OrderTurn(
            self.dialog.wording,
            self.models,
            message.visitor,
            message.conversation_id,
            turn.analysis.index,
            search,
            turn.day,
            state,
            turn.slots,
        )


def _may_be_about_an_order(slots: Slots, state: OrderDialogState | None) -> bool:
    is_likely = slots.likelihood >= thresholds.ORDER_SURE and slots.tool != PRODUCT
    return is_likely or slots.continues or bool(slots.number) or bool(state and not state.detours)


def _something_else_comes_first(turn: TurnContext) -> bool:
    """A need for a person does. But the router model knows nothing of orders, or of what was just asked."""
    intent, slots, state = turn.intent, turn.slots, turn.history.order_state
    is_reply = slots.is_bare or (state is not None and state.has_just_asked and not slots.is_question)
    if intent.kind not in ESCALATIONS:
        return intent.kind is Intent.OVERRIDE and intent.is_sure and not is_reply
    if (
        intent.kind is Intent.PERSON
        and slots.likelihood >= thresholds.ORDER_LIKELY
        and _names_no_person(turn)
    ):
        return False
    if intent.probability >= thresholds.PLAINLY_NEEDS_A_PERSON:
        return True
    if ESCALATIONS[intent.kind] is Reason.SAFETY and intent.is_sure and not slots.continues:
        return True
    if is_reply:
        return False
    return slots.likelihood < thresholds.ORDER_SURE or slots.likelihood <= intent.probability


def _names_no_person(turn: TurnContext) -> bool:
    """In a language whose words for one are not listed, it may."""
    words = locale_data(turn.language, "cues").get("a_person")
    return bool(words) and not re.search(rf"\b(?:{words})\b", turn.text, re.I)


def _may_be_about_a_purchase(turn: TurnContext) -> bool:
    is_possible = turn.slots.likelihood >= thresholds.ORDER_POSSIBLE
    return is_possible and not turn.history.order_state and parsing.says("bought", turn.text)


def _is_waiting(state: OrderDialogState | None) -> bool:
    return state is not None and state.has_just_asked and state.detours < MAX_REMINDERS


def _is_certain(slots: Slots, has_backend: bool) -> bool:
    if slots.continues or (slots.is_bare and slots.number and has_backend):
        return True
    # With no order to look at, the page on how it is done is the best that can be given.
    can_help = has_backend or slots.tool in (TRACK, LOOK_UP) or (slots.tool == RETURN and bool(slots.number))
    return slots.likelihood >= thresholds.ORDER_SURE and slots.tool != PRODUCT and can_help
