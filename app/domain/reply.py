"""What the assistant says."""

from dataclasses import dataclass, field
from datetime import date
from enum import StrEnum
from typing import Annotated, Self
from urllib.parse import urljoin

from pydantic import BaseModel, Field

from app.domain.order_state import OrderDialogState, Slot
from app.domain.trace import Trace

_LINK = r"^(https?://|mailto:|tel:)\S+$"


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
    MISSING_ITEM = "missing_item"
    RULE = "rule"


# These offer a person. An approval has its own queue, and the other reasons open a ticket at once.
OFFERS = (Reason.NOT_COVERED, Reason.FRUSTRATION, Reason.UNAVAILABLE)
# Most pressing first. A ticket keeps the most pressing reason that it has been given.
SERIOUS = (Reason.SAFETY, Reason.FRAUD, Reason.LEGAL)


class Link(BaseModel, frozen=True):
    text: str
    url: str = Field(pattern=_LINK)

    @classmethod
    def resolved(cls, text: str, url: str, page: str | None) -> Self | None:
        """None unless it leads to the web, a mailbox or a telephone."""
        try:
            space = "" if url.startswith("tel:") else "%20"
            return cls(text=text, url=urljoin(page or "", url).replace("%20", " ").replace(" ", space))
        except ValueError:
            return None


class Suggestion(BaseModel, frozen=True):
    label: str
    message: str = Field(description="Send it as the next message to get that section.")


class Choice(BaseModel, frozen=True):
    label: str
    message: str = Field(description="Send it as the next message to choose this.")


class OrderCard(BaseModel, frozen=True):
    number: str
    status: str = Field(description="In the customer's language.")
    items: tuple[str, ...]
    tracking: Link | None = None


class Citation(BaseModel, frozen=True):
    number: int = Field(description="The [n] marker in the answer.")
    document: str = Field(description="The file's path under the documents folder.")
    title: str
    section: str
    quote: str = Field(description="One unbroken stretch of the document's own text.")
    text: str | None = Field(None, description="The quoted sentences as plain text, laid out as in `answer`.")
    links: tuple[Link, ...] = ()
    url: str | None
    effective_date: date | None
    page: int | None = Field(None, description="In a PDF, the page on which the quote starts.")
    version: str | None = Field(None, description="Staff can open the document as it then was.")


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
    # The customer is angry, and asked nothing.
    is_venting: bool = False
    is_partial: bool = False
    suggestions: tuple[Suggestion, ...] = ()
    choices: tuple[Choice, ...] = ()
    order: OrderCard | None = None
    product_links: tuple[Link, ...] = ()

    @property
    def links(self) -> list[Link]:
        cited = (link for citation in self.citations for link in citation.links)
        return list(dict.fromkeys([*cited, *self.product_links]))


@dataclass(frozen=True, kw_only=True)
class SentReply(Reply):
    """A reply once it has been stored."""

    conversation_id: str
    message_id: str
    ticket_id: str | None = None
    awaiting: Slot | None = None
    # These two are for staff and the evals. No channel shows them to a customer.
    trace: Annotated[Trace, Field(exclude=True)] = field(default_factory=Trace)
    order_state: Annotated[OrderDialogState | None, Field(exclude=True)] = None
