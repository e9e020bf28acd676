"""Fills the slots with the local models, and tells an answer to the dialog from a new request."""

import re
from dataclasses import dataclass
from functools import cached_property

from app import thresholds
from app.domain.order_state import Mention
from app.inference.models import Models
from app.orders import parsing
from app.orders.asked_action import CUES, ActionReader
from app.orders.consent import ConsentReader
from app.orders.mentions import MentionReader, applied
from app.orders.parsing import says
from app.orders.slots import (
    CANCEL,
    IDENTITY_SLOTS,
    LOOK_UP,
    MISSING,
    PRODUCT,
    REDIRECT,
    RETURN,
    STATUS,
    TRACK,
    WITHDRAW,
    Slots,
)
from app.orders.typed_message import TypedMessage


@dataclass
class SlotExtractor:
    models: Models
    message: TypedMessage

    def slots(self) -> Slots:
        message = self.message
        consents = ConsentReader(self.models.consent, self.message)
        tool, likelihood = self._actions.read()
        turns = bool(message.state and tool != message.state.tool and likelihood >= thresholds.ORDER_SURE)
        turns = turns and self._may_turn_to(tool)
        consent = None if turns else consents.read()
        is_asked_again = (
            bool(message.awaiting) and likelihood >= thresholds.ORDER_SURE and not message.is_question
        )
        continues = not turns and (is_asked_again or self._continues(consent))
        if message.state and not turns and (message.awaiting or likelihood >= thresholds.ORDER_SURE):
            tool = message.state.tool
        if message.awaiting and not (turns or continues or message.number):
            likelihood = 0  # It is an aside, and must not start the action afresh.
        return Slots(
            message.statement,
            message.state.tool if message.state and continues else tool,
            likelihood,
            message.number,
            message.email,
            message.code,
            message.address,
            self._choice,
            consent,
            consents.leaning_to_yes,
            message.is_question,
            message.is_bare,
            continues,
        )

    @cached_property
    def _actions(self) -> ActionReader:
        return ActionReader(self.models.order_intents, self.message)

    def _may_turn_to(self, tool: str) -> bool:
        """An answer can read like a request: "it's broken", "yes, cancel it", "I'll keep the fan"."""
        message = self.message
        assert message.state
        own, awaiting = message.state.tool, message.state.awaiting
        if not awaiting:
            return not (self._mentions and own == RETURN and parsing.adds(message.words) and tool != MISSING)
        has_its_cue = self._actions.has_its_cue(tool)
        if message.is_question and tool in CUES and not (message.number or says("corrects", message.words)):
            return False
        if awaiting in IDENTITY_SLOTS:
            asks = message.is_question or says("asks_where", message.words)
            return (
                has_its_cue
                if tool in CUES
                else asks and not (message.number or message.email or self._choice)
            )
        if tool in (CANCEL, WITHDRAW):
            return has_its_cue and tool == CANCEL and own == REDIRECT and says("order", message.words)
        if tool in (TRACK, LOOK_UP, STATUS, PRODUCT):
            return (
                message.is_question and not self._mentions and (awaiting != "confirm" or bool(message.number))
            )
        return has_its_cue and own != WITHDRAW

    def _continues(self, consent: bool | None) -> bool:
        message = self.message
        if not (state := message.state):
            return False
        if message.code or self._choice or (message.address and state.tool == REDIRECT):
            return True
        if message.number or message.email:
            is_a_correction = state.awaiting and (not message.is_question or says("corrects", message.words))
            if is_a_correction or (message.is_bare and (message.number or state.awaiting)):
                return True
        if not state.awaiting:
            # After a refusal they may correct themselves, and after a request add to it.
            is_more = parsing.adds(message.words) or (state.lines and not message.is_question)
            return state.tool == RETURN and self._changes_the_lines and bool(is_more)
        if message.is_question and consent is None:
            return self._changes_the_lines and any(says(name, message.words) for name in ("adds", "only"))
        is_about_the_address = state.awaiting == "address" and re.search(r"\d", message.words)
        is_about_the_code = state.awaiting == "code" and (
            says("resend", message.words) or message.text.isdigit()
        )
        return bool(consent is not None or self._mentions or is_about_the_address or is_about_the_code)

    @cached_property
    def _mentions(self) -> list[Mention]:
        state = self.message.state
        if (
            not (state and state.products and state.tool in (RETURN, WITHDRAW, CANCEL))
            or state.awaiting in IDENTITY_SLOTS
        ):
            return []
        is_withdrawing = state.tool == WITHDRAW
        reader = MentionReader(
            self.models, state.products, state.language, is_withdrawing, not is_withdrawing
        )
        return reader.read(self.message.statement)

    @property
    def _changes_the_lines(self) -> bool:
        lines = list(self.message.state.lines) if self.message.state else []
        return applied(lines, self._mentions, None, adds=True) != lines

    @cached_property
    def _choice(self) -> str | None:
        message = self.message
        if (
            not (message.state and message.awaiting == "order" and message.state.choices)
            or message.is_question
            or message.number
        ):
            return None
        reader = MentionReader(self.models, message.state.choices, message.state.language, reads_facts=False)
        keys = [mention.key for mention in reader.read(message.statement) if mention.role != "drop"]
        return keys[0] if len(keys) == 1 else None
