"""What a message says about an order, read with the local models."""

import re
from dataclasses import dataclass
from functools import cached_property
from typing import cast

from app.assistant.errands import cues
from app.assistant.errands.errand import Errand, Tool
from app.assistant.errands.typed import (
    choose,
    count_in,
    email_in,
    number_in,
    without_details,
    without_what_stays,
)
from app.assistant.understanding import Understanding
from app.guards.payment import REMOVED
from app.inference.models import Models
from app.language.parts import is_question, shorten
from app.language.words import WORD, for_model, tidy
from app.orders.backend import Condition

LIKELY, SURE = 0.5, 0.85

_TOOLS = {"track": Tool.SHIPPING_STATUS, "details": Tool.LOOK_UP_ORDER, "return": Tool.CREATE_RETURN}
_IN_REPLY, _UNASKED, _CONSENTS = 0.5, 0.75, 0.75
_FEW_WORDS = 4
# Enough, from somebody who also gives an order's number and address.
_WITH_PROOF = 0.35


@dataclass(frozen=True)
class Heard:
    wish: str
    tool: Tool
    # That the message asks for any of the tools.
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

    def continues(self, errand: Errand | None) -> bool:
        """Whether it gives what was asked for, corrects what was given, or calls it off."""
        if errand is None:
            return False
        if self.asks_after_it or self.withdraws_it:
            return True
        if self.number or self.email:
            is_wanted = errand.awaiting in ("order", "email", "order_and_email")
            if (self.is_bare and (self.number or errand.awaiting)) or (is_wanted and not self.is_question):
                return True
        is_open = errand.tool is Tool.CREATE_RETURN and (errand.awaiting or errand.condition)
        if (
            is_open
            and (self.choice or self.condition not in (None, errand.condition))
            and not self.is_question
        ):
            return True
        if self.consent and errand.awaiting not in ("seal", "confirm"):
            return self.choice is not None or self.quantity is not None
        replies = (
            self.choice,
            self.quantity,
            self.consent,
            self.is_opened if errand.awaiting == "seal" else None,
        )
        return errand.awaiting is not None and any(reply is not None for reply in replies)


@dataclass
class Hearing:
    models: Models
    understood: Understanding
    errand: Errand | None

    def heard(self) -> Heard:
        wishes = self.models.order_wishes.classify(self._text)
        tool, likelihood = _TOOLS[max(_TOOLS, key=wishes.__getitem__)], self._in_context(1 - wishes["other"])
        is_returning = tool is Tool.CREATE_RETURN or (self.errand and self.errand.tool is Tool.CREATE_RETURN)
        may_matter = is_returning and (self.errand or likelihood > 0.1)
        has_requested = bool(self.errand and self.errand.request_id and not self.errand.awaiting)
        return Heard(
            self._text,
            tool,
            likelihood,
            self._number,
            email_in(self._message),
            self._condition() if may_matter else None,
            self._is_opened(),
            self._choice(),
            self._quantity(),
            self._consent(),
            self._is_question,
            self._is_bare(),
            has_requested and bool(cues.ASKS_AFTER.search(self._text)),
            has_requested and not self._is_question and bool(cues.WITHDRAWS.search(self._text)),
        )

    def _is_bare(self) -> bool:
        room = _FEW_WORDS if self.errand else _FEW_WORDS // 2
        gives_details = self._number or email_in(self._message)
        return (
            bool(gives_details)
            and len(WORD.findall(self._text)) <= room
            and not cues.CANCELS.search(self._text)
        )

    def _in_context(self, likelihood: float) -> float:
        """The classifier reads the words alone, and cannot tell whose thing is meant."""
        if cues.CANCELS.search(self._text) or not WORD.search(self._text):
            return 0.0
        if self._number:
            return (
                max(likelihood, SURE) if email_in(self._message) and likelihood >= _WITH_PROOF else likelihood
            )
        if self.errand or likelihood < LIKELY:
            return likelihood
        if self._is_question and self.understood.language == "en" and not cues.OWN.search(self._text):
            return 0.0
        # The documents get their say on how a thing is done, and on a follow-up to what they said.
        is_general = cues.ASKS_HOW.search(self._text) or (
            self._is_question and (cues.ABOUT_ANY.search(self._text) or self.understood.query().subject)
        )
        return LIKELY if is_general else likelihood

    @cached_property
    def _message(self) -> str:
        return tidy(REMOVED.sub("", self.understood.message))

    @property
    def _awaiting(self) -> str | None:
        return self.errand.awaiting if self.errand else None

    @cached_property
    def _is_question(self) -> bool:
        return is_question(self._message) and len(self._message.split()) > _FEW_WORDS - 1

    @cached_property
    def _number(self) -> str | None:
        return number_in(
            self._message, self._awaiting in ("order", "order_and_email") and not self._is_question
        )

    @cached_property
    def _text(self) -> str:
        plain = without_details(self._message, self._number)
        # The gist has been embedded already, but it has lost any order number.
        return self.understood.gist if plain == self._message else for_model(shorten(plain))

    def _condition(self) -> Condition | None:
        clauses = map(for_model, re.split("[,.;]", self._message))
        if len(named := {cues.CONDITIONS[clause] for clause in clauses if clause in cues.CONDITIONS}) == 1:
            return named.pop()
        # A broken seal is no fault.
        shares = self.models.conditions.classify(
            re.sub(r"\bseal(s| is| was)? broken\b", "opened", self._text)
        )
        label = max(shares, key=shares.__getitem__)
        needed = _IN_REPLY if self._awaiting == "condition" else _UNASKED
        is_stated = label != "unstated" and shares[label] >= needed and self._awaiting != "seal"
        return cast(Condition, label) if is_stated else None

    def _is_opened(self) -> bool | None:
        if self._is_question:
            return None
        # Clause by clause, and an opening wins: "it was sealed, but I opened it".
        clauses = [for_model(clause) for clause in re.split(r"[,.;]|\b(?:but|pero)\b", self._message)]
        found = {said for clause in clauses if (said := cues.says_opened(clause)) is not None}
        if found:
            return True in found
        opening = re.match(r"(?:(y[ea]\w*|s[ií])|no(?:pe)?)\b(?! (?:idea|s[eé]))", for_model(self._message))
        return not opening[1] if opening and self._awaiting == "seal" else None

    def _choice(self) -> str | None:
        if not self.errand or self._is_question or self._number:
            return None
        is_offered = bool(self.errand.choices)
        if len(options := self.errand.choices or self.errand.products) < 2 - is_offered:
            return None
        keys, names = zip(*options, strict=True)
        text = without_what_stays(self._message) or self._text
        position = choose(text, names, self.models.multilingual.embedder, is_offered)
        return None if position is None or keys[position] == self.errand.sku else str(keys[position])

    def _quantity(self) -> int | None:
        if (
            not self.errand
            or self._awaiting not in ("quantity", "confirm")
            or self._is_question
            or self.errand.most < 2
        ):
            return None
        return count_in(self._message, self.errand.language, self.errand.most)

    def _consent(self) -> bool | None:
        if not self._awaiting or self._is_question or self._number or "?" in self._message:
            return None
        shares = self.models.consent.classify(for_model(shorten(self._message)))
        return True if shares["yes"] >= _CONSENTS else False if shares["no"] >= _IN_REPLY else None
