"""What an order action is, and what it has to work with."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import ClassVar, Protocol

from app.domain.message import Visitor
from app.domain.order_state import OrderDialogState, Slot
from app.domain.reply import OFFERS, Citation, Outcome, Reason, Reply
from app.language.wording import Wording
from app.orders.backends.backend import Order
from app.orders.slots import Slots
from app.retrieval.index import Index
from app.storage.approvals import Approval
from app.storage.audit import AuditEntry


@dataclass
class OrderTurn:
    """One turn of an order dialog. It writes nothing: what it did is stored with the reply."""

    wording: Wording
    visitor: Visitor
    index: Index
    day: date
    state: OrderDialogState
    slots: Slots
    # The customer has just said yes to the request as it was put to them.
    is_confirmed: bool = False
    audit: list[AuditEntry] = field(default_factory=list)
    requested: Approval | None = None
    withdrawn: Approval | None = None

    def remember(self, **facts: object) -> None:
        self.state = self.state.but(**facts)

    def log(self, actor: str, action: str, order_number: str | None, detail: str | None = None) -> None:
        self.audit.append(AuditEntry(actor, action, None, detail, order_number))

    def say(self, key: str, **values: object) -> str:
        return self.wording.say(key, self.state.language, **values)

    def ask(self, slot: Slot, question: str, choices: Sequence[tuple[str, str]] = ()) -> Reply:
        self.remember(awaiting=slot, question=question, choices=tuple(choices), has_just_asked=True)
        return Reply(Outcome.CLARIFY, question)

    def tell(self, text: str, citations: tuple[Citation, ...] = ()) -> Reply:
        return self.close(Reply(Outcome.ANSWERED, text, 1.0, citations=citations))

    def hand_over(self, text: str, reason: Reason = Reason.UNAVAILABLE) -> Reply:
        return self.close(Reply(Outcome.HANDOFF, text, reason=reason, offers_person=reason in OFFERS))

    def close(self, reply: Reply) -> Reply:
        self.remember(awaiting=None, question="", choices=(), has_just_asked=False)
        return reply


class OrderAction(Protocol):
    # The local classifier's label for it, and a language model's name for it.
    name: ClassVar[str]
    # For a language model.
    description: ClassVar[str]

    async def run(self, turn: OrderTurn, order: Order) -> Reply:
        """The order is one that the customer has proved to be theirs."""
        ...
