"""A message on its way in, and messages as they are stored."""

from dataclasses import dataclass, field
from datetime import date, datetime
from typing import Literal, Self

from app.domain.order_state import OrderDialogState
from app.domain.reply import Choice, Citation, Link, OrderCard, Outcome, Reason, Reply, SentReply, Suggestion

Role = Literal["user", "assistant", "staff"]
ChannelName = Literal["chat", "email", "chatwoot"]


@dataclass(frozen=True)
class Visitor:
    # What tells this one from others, for the limit on wrong order details; if anything does.
    client: str | None = None
    # From the storefront's token.
    signed_in_as: str | None = None


@dataclass(frozen=True)
class Exchange:
    """A customer's message and the assistant's reply, as a language model is told of them."""

    message: str
    reply: str | None = None
    asks_to_clarify: bool = False
    # It is no subject for a follow-up.
    is_aside: bool = False


@dataclass(frozen=True)
class Trial:
    """What stands in for a stored conversation when staff try a message out."""

    earlier: tuple[Exchange, ...] = ()
    order_state: OrderDialogState | None = None
    day: date | None = None
    person_was_offered: bool = False
    # So that the hour at which a test is run does not change its reply.
    ignores_hours: bool = False


@dataclass(frozen=True)
class IncomingMessage:
    text: str
    conversation_id: str | None = None
    # Sent again with the same key, a message gets the same reply and is stored once.
    key: str | None = None
    visitor: Visitor = field(default_factory=Visitor)
    # Staff are asking, so draft mode does not hold the reply.
    is_from_staff: bool = False
    # A trial goes through the whole turn, and its transaction is then rolled back.
    trial: Trial | None = None
    channel: ChannelName = "chat"
    # Of a thread's first mail, if the text does not hold it already.
    subject: str = ""
    # Their names. The files stay where they arrived.
    attachments: tuple[str, ...] = ()
    # What waits for staff whatever the rollout mode: what does in draft mode, or every reply.
    holds: Literal["answers", "everything"] | None = None


@dataclass(frozen=True)
class CustomerDetails:
    # It is no subject for a follow-up: thanks, a request for a person, or a detail that was asked for.
    is_aside: bool = False
    # Kept here because a customer's message is stored even while its reply waits for approval.
    order_state: OrderDialogState | None = None
    # The digest of the address that they were signed in with.
    customer: str | None = None
    # The idempotency key, and the reply to give if it comes again.
    key: str | None = None
    sent_reply: SentReply | None = None
    attachments: tuple[str, ...] = ()


@dataclass(frozen=True)
class ReplyDetails:
    # These are a Reply's fields. What staff write has only citations.
    outcome: Outcome | None = None
    confidence: float = 0.0
    reason: Reason | None = None
    citations: tuple[Citation, ...] = ()
    offers_person: bool = False
    is_frustrated: bool = False
    is_venting: bool = False
    is_partial: bool = False
    suggestions: tuple[Suggestion, ...] = ()
    choices: tuple[Choice, ...] = ()
    order: OrderCard | None = None
    product_links: tuple[Link, ...] = ()
    ticket_id: str | None = None
    language: str | None = None
    author: str | None = None
    # It confirms a button or tells of a ticket, and answers no question.
    is_notice: bool = False
    # Staff have dealt with all that came before.
    starts_afresh: bool = False
    # Of a reply that was a draft: what it was asked, and whether the documents failed to answer that.
    question: str | None = None
    was_unanswered: bool = False

    @classmethod
    def of(cls, reply: Reply, ticket_id: str | None, language: str, is_notice: bool = False) -> Self:
        facts = {name: value for name, value in vars(reply).items() if name != "answer"}
        return cls(**facts, ticket_id=ticket_id, language=language, is_notice=is_notice)


@dataclass(frozen=True)
class _Message:
    id: str
    conversation_id: str
    role: Role
    content: str
    created_at: datetime


@dataclass(frozen=True)
class CustomerMessage(_Message):
    details: CustomerDetails


@dataclass(frozen=True)
class ReplyMessage(_Message):
    """From the assistant or from staff."""

    details: ReplyDetails
    is_helpful: bool | None
    is_right: bool | None
    eval_case: str | None

    @property
    def is_marked_down(self) -> bool:
        """By the customer, or by staff."""
        return False in (self.is_helpful, self.is_right)


StoredMessage = CustomerMessage | ReplyMessage
