"""What an order action is, and what it has to work with."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from functools import partial
from typing import ClassVar, Protocol

from app.answering.answerer import Answer
from app.domain.message import Visitor
from app.domain.order_state import ANOTHER, Line, Mention, OrderDialogState, Slot
from app.domain.reply import OFFERS, Choice, Citation, OrderCard, Outcome, Reason, Reply
from app.inference.models import Models
from app.language.wording import Wording
from app.orders import parsing
from app.orders.backends.backend import Order
from app.orders.mentions import MentionReader, Products, applied
from app.orders.slots import Slots
from app.retrieval.index import Index
from app.storage.approvals import Approval
from app.storage.audit import AuditEntry


@dataclass
class OrderTurn:
    """One turn of an order dialog. It writes nothing: what it did is stored with the reply."""

    wording: Wording
    models: Models
    visitor: Visitor
    conversation_id: str | None
    index: Index
    # What the documents answer to a question, if they do.
    look_up: Callable[[str], Awaitable[Answer | None]]
    day: date
    state: OrderDialogState
    slots: Slots
    audit: list[AuditEntry] = field(default_factory=list)
    requested: list[Approval] = field(default_factory=list)
    withdrawn: list[Approval] = field(default_factory=list)
    # An email address, and the code to send to it.
    code: tuple[str, str] | None = None
    ticket_subject: str = ""

    def remember(self, **facts: object) -> None:
        self.state = self.state.but(**facts)

    def log(self, actor: str, action: str, order_number: str | None, detail: str | None = None) -> None:
        self.audit.append(AuditEntry(actor, action, None, detail, order_number))

    def say(self, key: str, **values: object) -> str:
        return self.wording.say(key, self.state.language, **values)

    def is_verified_for(self, order: Order) -> bool:
        """A number and an email address are not enough, since others may know both."""
        return order.email.lower() in (self.visitor.signed_in_as, self.state.verified_email)

    async def chosen(self, products: Products, *, is_withdrawing: bool = False) -> list[Line]:
        """Which of these the customer means, by all that they have said so far."""
        state, keys = self.state, [key for key, _ in products]
        reader = MentionReader(self.models, products, state.language, is_withdrawing, not is_withdrawing)
        lines, left = [line for line in state.lines if line.key in ("", ANOTHER, *keys)], keys
        for statement in state.unread:
            mentions = await self.models.executor.run(partial(reader.read, statement))
            adds = parsing.adds(statement.text) or (statement.mentions is not None and bool(mentions))
            had_any, dropped = any(line.key for line in lines), {m.key for m in mentions if m.role == "drop"}
            lines = applied(lines, mentions, state.asked_about, adds)
            if not had_any and len(keys) > 1:
                left = [key for key in left if key not in dropped]
            elif had_any and dropped and not is_withdrawing:
                left = []  # They may have given up.
        if len(left) == 1 and not any(line.key for line in lines):
            lines = applied(lines, [Mention(key=left[0])], None, adds=True)
        self.remember(products=tuple(products), lines=tuple(lines), unread=(), asked_about=None)
        return [] if any(line.key == ANOTHER for line in lines) else [line for line in lines if line.key]

    def ask(self, slot: Slot, question: str, replies: Sequence[str] = ()) -> Reply:
        self.remember(awaiting=slot, question=question, choices=(), has_just_asked=True)
        choices = tuple(Choice(label=text[0].upper() + text[1:], message=text) for text in replies)
        return Reply(Outcome.CLARIFY, question, choices=choices)

    def ask_which(self, slot: Slot, phrase: str, options: Products, **values: object) -> Reply:
        labels = [f"{key}: {name}" if slot == "order" else name for key, name in options]
        listed = "\n".join(f"{n}. {label}" for n, label in enumerate(labels, 1))
        reply = self.ask(slot, self.say(phrase, choices=listed, **values))
        self.remember(choices=tuple(options))
        # Two may have the same name, or one that reads as a question.
        sent = [key if slot == "order" else f"{n}. {name}" for n, (key, name) in enumerate(options, 1)]
        return replace(
            reply, choices=tuple(Choice(label=a, message=b) for a, b in zip(labels, sent, strict=True))
        )

    def confirm(self, question: str, grounds: str = "", citations: tuple[Citation, ...] = ()) -> Reply | None:
        """None once the customer has said yes, straight after this very question."""
        state = self.state
        if (
            self.slots.consent
            and state.awaiting == "confirm"
            and state.has_just_asked
            and question == state.question
        ):
            return None
        reply = self.ask("confirm", question, [self.say("choice_yes"), self.say("choice_no")])
        return replace(reply, answer=f"{grounds}\n\n{question}".lstrip(), citations=citations)

    def tell(self, text: str, citations: tuple[Citation, ...] = (), order: OrderCard | None = None) -> Reply:
        return self.close(Reply(Outcome.ANSWERED, text, 1.0, citations=citations, order=order))

    def hand_over(self, text: str, reason: Reason = Reason.UNAVAILABLE) -> Reply:
        return self.close(Reply(Outcome.HANDOFF, text, reason=reason, offers_person=reason in OFFERS))

    def close(self, reply: Reply) -> Reply:
        self.remember(awaiting=None, question="", choices=(), has_just_asked=False, unread=(), address=None)
        return reply


class OrderAction(Protocol):
    # The local classifier's label for it, and a language model's name for it.
    name: ClassVar[str]
    # For a language model.
    description: ClassVar[str]

    async def run(self, turn: OrderTurn, order: Order) -> Reply:
        """The order is one that the customer has proved to be theirs."""
        ...

    def suits(self, order: Order) -> bool:
        """Whether a customer who is signed in, and names no order, may well mean this one."""
        return True
