"""What a message says about an order, read with the local models."""

import re
from dataclasses import dataclass
from functools import cached_property
from typing import cast

from app import thresholds
from app.domain.order_state import Condition, OrderDialogState
from app.guards.payment import REMOVED
from app.inference.models import Models
from app.language.parts import is_question, shorten
from app.language.words import WORD, for_model, tidy
from app.orders import parsing

# The two actions that the dialog knows by name: the usual one, and the one that asks about a product.
TRACK, RETURN = "shipping_status", "create_return"
_FEW_WORDS = 4


@dataclass(frozen=True)
class Slots:
    request_text: str
    # The likeliest action, and the probability that the message asks for any.
    tool: str
    likelihood: float
    number: str | None = None
    email: str | None = None
    condition: Condition | None = None
    is_opened: bool | None = None
    choice: str | None = None
    quantity: int | None = None
    consent: bool | None = None
    is_question: bool = False
    # It gives a number or an address, and little else.
    is_bare: bool = False
    # Of a return that has been requested.
    asks_after_it: bool = False
    withdraws_it: bool = False
    # It neither gives what was asked for nor asks anything itself.
    is_remark: bool = False

    def continues(self, state: OrderDialogState | None) -> bool:
        """Whether it gives what was asked for, corrects what was given, or calls it off."""
        if state is None:
            return False
        if self.asks_after_it or self.withdraws_it:
            return True
        if self.number or self.email:
            is_wanted = state.awaiting in ("order", "email", "order_and_email")
            if (self.is_bare and (self.number or state.awaiting)) or (is_wanted and not self.is_question):
                return True
        is_open = state.tool == RETURN and (state.awaiting or state.condition)
        if (
            is_open
            and (self.choice or self.condition not in (None, state.condition))
            and not self.is_question
        ):
            return True
        if self.consent and state.awaiting not in ("seal", "confirm"):
            return self.choice is not None or self.quantity is not None
        is_opened = self.is_opened if state.awaiting == "seal" else None
        replies = self.choice, self.quantity, self.consent, is_opened
        return state.awaiting is not None and any(reply is not None for reply in replies)


@dataclass
class SlotExtractor:
    models: Models
    message: str
    # The message as the models read it.
    gist: str
    state: OrderDialogState | None

    def slots(self, tool: str, likelihood: float) -> Slots:
        is_returning = tool == RETURN or (self.state and self.state.tool == RETURN)
        may_matter = is_returning and (self.state or likelihood > 0.1)
        has_requested = bool(self.state and self.state.request_id and not self.state.awaiting)
        return Slots(
            self.text,
            tool,
            likelihood,
            self.number,
            self.email,
            self._condition() if may_matter else None,
            self._is_opened(),
            self._choice(),
            self._quantity(),
            self._consent(),
            self.is_question,
            self._is_bare(),
            has_requested and bool(parsing.ASKS_AFTER.search(self.text)),
            has_requested and not self.is_question and bool(parsing.WITHDRAWS.search(self.text)),
        )

    def _is_bare(self) -> bool:
        room = _FEW_WORDS if self.state else _FEW_WORDS // 2
        gives_details = self.number or self.email
        is_short = len(WORD.findall(self.text)) <= room
        return bool(gives_details) and is_short and not parsing.CANCELS.search(self.text)

    @cached_property
    def _message(self) -> str:
        return tidy(REMOVED.sub("", self.message))

    @property
    def _awaiting(self) -> str | None:
        return self.state.awaiting if self.state else None

    @cached_property
    def is_question(self) -> bool:
        return is_question(self._message) and len(self._message.split()) > _FEW_WORDS - 1

    @cached_property
    def number(self) -> str | None:
        return parsing.number_in(
            self._message, self._awaiting in ("order", "order_and_email") and not self.is_question
        )

    @cached_property
    def email(self) -> str | None:
        return parsing.email_in(self._message)

    @cached_property
    def text(self) -> str:
        plain = parsing.without_details(self._message, self.number)
        # The gist has been embedded already, but it has lost any order number.
        return self.gist if plain == self._message else for_model(shorten(plain))

    def _condition(self) -> Condition | None:
        clauses = [*map(for_model, re.split("[,.;]", self._message))]
        if (
            len(named := {parsing.CONDITIONS[clause] for clause in clauses if clause in parsing.CONDITIONS})
            == 1
        ):
            return named.pop()
        # A broken seal is no fault.
        shares = self.models.conditions.classify(re.sub(r"\bseal(s| is| was)? broken\b", "opened", self.text))
        label = max(shares, key=shares.__getitem__)
        needed = thresholds.SLOT_IN_REPLY if self._awaiting == "condition" else thresholds.SLOT_UNASKED
        if label == "unstated" or self._awaiting == "seal":
            return None
        # The rest of a request dilutes the clause that says it.
        alone = (self.models.conditions.classify(clause)[label] for clause in clauses if clause)
        return cast(Condition, label) if shares[label] >= needed or max(alone, default=0) >= needed else None

    def _is_opened(self) -> bool | None:
        if self.is_question:
            return None
        # Clause by clause, and an opening wins: "it was sealed, but I opened it".
        clauses = [for_model(clause) for clause in re.split(parsing.CLAUSE_BREAK, self._message)]
        found = {said for clause in clauses if (said := parsing.says_opened(clause)) is not None}
        if found:
            return True in found
        opening = parsing.YES_OR_NO.match(for_model(self._message))
        return not opening[1] if opening and self._awaiting == "seal" else None

    def _choice(self) -> str | None:
        if not self.state or self.is_question or self.number:
            return None
        is_offered = bool(self.state.choices)
        if len(options := self.state.choices or self.state.products) < 2 - is_offered:
            return None
        keys, names = zip(*options, strict=True)
        text = parsing.without_what_stays(self._message) or self.text
        position = parsing.choose(text, names, self.models.embedder, is_offered)
        return None if position is None or keys[position] == self.state.sku else str(keys[position])

    def _quantity(self) -> int | None:
        if (
            not self.state
            or self._awaiting not in ("quantity", "confirm")
            or self.is_question
            or self.state.max_quantity < 2
        ):
            return None
        return parsing.count_in(self._message, self.state.language, self.state.max_quantity)

    def _consent(self) -> bool | None:
        if not self._awaiting or self.is_question or self.number or "?" in self._message:
            return None
        shares = self.models.consent.classify(for_model(shorten(self._message)))
        if shares["yes"] >= thresholds.CONSENTS:
            return True
        return False if shares["no"] >= thresholds.SLOT_IN_REPLY else None
