"""What goes into a turn and what comes out."""

from dataclasses import dataclass
from enum import StrEnum

from app.answering.quoting import Citation
from app.retrieval.retriever import Hit


class Outcome(StrEnum):
    ANSWERED = "answered"
    HANDOFF = "handoff"
    DECLINED = "declined"
    CHAT = "chat"


class Reason(StrEnum):
    NOT_COVERED = "not_covered"
    CUSTOMER_REQUEST = "customer_request"
    SAFETY = "safety"
    LEGAL = "legal"
    FRAUD = "fraud"


@dataclass(frozen=True)
class History:
    """What the assistant remembers. Its own earlier answers are left out, so none outlives its document."""

    customer_messages: tuple[str, ...] = ()
    person_was_offered: bool = False

    def after(self, message: str, reason: str | None) -> "History":
        """The history once this message has had a reply with that handoff reason."""
        return History((*self.customer_messages, message), reason == Reason.NOT_COVERED)


@dataclass(frozen=True)
class Reply:
    outcome: Outcome
    answer: str
    # The probability that the best passage answers; 0 when the reply does not turn on the documents.
    confidence: float
    reason: Reason | None = None
    citations: tuple[Citation, ...] = ()
    # For evaluation; never sent to a customer.
    retrieved: tuple[Hit, ...] = ()
