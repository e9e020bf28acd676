"""The details that a message gives, in the light of what the order dialog has just asked."""

import re
from dataclasses import dataclass
from functools import cached_property

from app.domain.order_state import Address, OrderDialogState, Statement
from app.guards.payment import REMOVED
from app.language.parts import is_question, shorten
from app.language.words import WORD, for_model, tidy
from app.orders import parsing
from app.orders.addresses import address_in, corrected
from app.orders.parsing import says
from app.orders.slots import REDIRECT

_FEW_WORDS, _STATEMENT_CHARACTERS = 4, 600
_VERBS = ("returning", "undoes", "address", "missing")


@dataclass
class TypedMessage:
    raw: str
    # The message as the models read it.
    gist: str
    state: OrderDialogState | None

    @cached_property
    def words(self) -> str:
        return tidy(re.sub(r"(?<=\w)\s*\n", ", ", REMOVED.sub("", self.raw)))

    @property
    def awaiting(self) -> str | None:
        return self.state.awaiting if self.state else None

    @cached_property
    def is_question(self) -> bool:
        text = self.words
        if self.awaiting and "?" not in text:
            # In a reply, a clause that opens with a verb has only lost its subject: "it leaks, did at once".
            text = "" if self.awaiting == "item" else re.split(r"[,.;!]", text)[0]
        return len(text.split()) >= _FEW_WORDS and is_question(text) and not says("asks_us", self.words)

    @cached_property
    def number(self) -> str | None:
        message = self.words
        for taken in filter(None, [self.address.postcode if self.address else None, self.code]):
            message = re.sub(rf"(?<![\w#-]){re.escape(taken)}\b", "", message)
        was_asked_for = self.awaiting in ("order", "order_and_email") and not self.is_question
        number = parsing.number_in(message, was_asked_for)
        # The rest of an address, or a slip in a code, is no order's number.
        return None if number and number.isdigit() and self.awaiting in ("address", "code") else number

    @property
    def names_another_order(self) -> bool:
        typed, known = (
            re.sub(r"\D", "", one or "") for one in (self.number, self.state and self.state.order)
        )
        return bool(self.number) and not (typed and typed == known)

    @cached_property
    def email(self) -> str | None:
        return parsing.email_in(self.words)

    @cached_property
    def code(self) -> str | None:
        return parsing.code_in(self.words) if self.awaiting == "code" else None

    @cached_property
    def address(self) -> Address | None:
        # As it was typed, since tidying would turn "2º" into "2o".
        message = " ".join(re.sub(r"(?<=\w)\s*\n", ", ", self.raw).split())
        if (whole := address_in(message)) or not (self.state and self.state.tool == REDIRECT):
            return whole
        if self.state.address and self.awaiting == "confirm" and not self.is_question:
            return corrected(self.state.address, message)
        # The street may have come in one message, and the town in the next.
        earlier = [one.text for one in self.state.unread[-1:] if one.awaiting == self.awaiting == "address"]
        return address_in(", ".join([*earlier, message])) if earlier else None

    @cached_property
    def statement(self) -> Statement:
        text = shorten(parsing.without_details(self.words, None))
        for number in parsing.numbers_in(text) if self.awaiting != "address" else ():
            text = text.replace(number, ",")
        asked = self.state.awaiting if self.state else None
        return Statement(text=text[:_STATEMENT_CHARACTERS], awaiting=asked)

    @cached_property
    def text(self) -> str:
        plain = parsing.without_details(self.words, self.number)
        # The gist has been embedded already, but it has lost any order number.
        return self.gist if plain == self.words else for_model(shorten(plain))

    @cached_property
    def is_bare(self) -> bool:
        room = _FEW_WORDS if self.state else _FEW_WORDS // 2
        words = WORD.findall(parsing.without_details(self.words, self.number))
        has_a_verb = any(says(name, self.words) for name in _VERBS)
        return bool(self.number or self.email) and len(words) <= room and not has_a_verb
