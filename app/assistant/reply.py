"""What goes into a turn and what comes out."""

from dataclasses import dataclass, field, replace
from enum import StrEnum

from app.answering.quoting import Citation
from app.assistant.errands.errand import Errand
from app.assistant.trace import Trace
from app.retrieval.hit import Hit
from app.storage.approvals import Approval
from app.storage.audit import AuditEntry

REMEMBERED_MESSAGES = 4


class Outcome(StrEnum):
    ANSWERED = "answered"
    HANDOFF = "handoff"
    CLARIFY = "clarify"
    DECLINED = "declined"
    CHAT = "chat"
    WITH_STAFF = "with_staff"


class Reason(StrEnum):
    NOT_COVERED = "not_covered"
    CUSTOMER_REQUEST = "customer_request"
    SAFETY = "safety"
    LEGAL = "legal"
    FRAUD = "fraud"
    FRUSTRATION = "frustration"
    APPROVAL = "approval"
    UNAVAILABLE = "unavailable"


# These offer a person. An approval has its own queue, and the other reasons open a ticket at once.
OFFERS = (Reason.NOT_COVERED, Reason.FRUSTRATION, Reason.UNAVAILABLE)


@dataclass(frozen=True)
class Reply:
    outcome: Outcome
    answer: str
    # The probability that the best passage answers; 0 when the reply does not turn on the documents.
    confidence: float = 0.0
    reason: Reason | None = None
    citations: tuple[Citation, ...] = ()
    offers_person: bool = False
    is_frustrated: bool = False
    # Angry, and asking nothing.
    is_venting: bool = False
    is_partial: bool = False
    # The message only gave a detail that was asked for, so it is no subject for a follow-up.
    is_aside: bool = False
    # These four are stored with the turn.
    errand: Errand | None = None
    approval: Approval | None = None
    withdrawn: Approval | None = None
    steps: tuple[AuditEntry, ...] = ()
    # For staff and evaluation; never sent to a customer.
    retrieved: tuple[Hit, ...] = ()
    sources: tuple[str, ...] = ()
    trace: Trace = field(default_factory=Trace)


@dataclass(frozen=True)
class History:
    """What the assistant remembers. Its own earlier answers are left out, so none outlives its document."""

    customer_messages: tuple[str, ...] = ()
    person_was_offered: bool = False
    # Whether the last attempt at an answer found none, or was marked as not helpful.
    has_just_failed: bool = False
    marked_down: int = 0
    errand: Errand | None = None

    def before(self, message: str) -> "History":
        """What bears on this message. Asking again is no follow-up."""
        earlier = tuple(text for text in self.customer_messages if text != message)
        return replace(self, customer_messages=earlier[-REMEMBERED_MESSAGES:])

    def after(self, message: str, reply: Reply, was_unhelpful: bool = False) -> "History":
        # A request for a person is no subject for a follow-up.
        said = () if reply.reason == Reason.CUSTOMER_REQUEST or reply.is_aside else (message,)
        has_failed = was_unhelpful or reply.reason in OFFERS
        still_failing = self.has_just_failed and reply.outcome != Outcome.ANSWERED
        return History(
            (*self.customer_messages, *said),
            reply.offers_person,
            has_failed or still_failing,
            self.marked_down + was_unhelpful,
            reply.errand,
        )
