"""The bodies of the customers' requests and responses."""

from datetime import date, datetime
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, BaseModel, ConfigDict, Field

from app.assistant.delivery import Turn
from app.assistant.errands.errand import Slot
from app.assistant.memory import offers_person
from app.assistant.message import MAX_MESSAGE_CHARACTERS, check_message
from app.assistant.reply import History, Outcome, Reason
from app.guards.emails import check_email
from app.language.detection import Language
from app.storage.conversations import StoredMessage
from app.storage.store import Records

Message = Annotated[
    str, Field(min_length=1, max_length=MAX_MESSAGE_CHARACTERS), AfterValidator(check_message)
]


class Strict(BaseModel):
    # A misspelt field, such as conversation_id, would otherwise be ignored without a word.
    model_config = ConfigDict(extra="forbid")


class ChatRequest(Strict):
    message: Message
    conversation_id: str | None = Field(
        None,
        min_length=1,
        max_length=200,
        description="From an earlier reply. Leave it out to start a conversation.",
    )
    customer_token: str | None = Field(
        None, max_length=8000, description="Signed by the storefront, for a customer who is signed in."
    )


class HandoffRequest(Strict):
    email: Annotated[str, Field(max_length=254), AfterValidator(check_email)] | None = None
    language: Language | None = Field(
        None, description="For the confirmation, if the customer has yet to write."
    )


class Feedback(Strict):
    helpful: bool


class Seen(Strict):
    message_id: str = Field(
        max_length=200, description="The latest message that the customer has been shown."
    )


class NewConversation(BaseModel):
    conversation_id: str


class Citation(BaseModel):
    model_config = ConfigDict(from_attributes=True)

    number: int = Field(description="The [n] marker in the answer.")
    document: str = Field(description="The file's path under the documents folder.")
    title: str
    section: str
    quote: str = Field(description="One unbroken stretch of the document's own text.")
    url: str | None
    effective_date: date | None
    page: int | None = Field(None, description="In a PDF, the page on which the quote starts.")
    version: str | None = Field(None, description="Staff can open the document as it then was.")


class Handoff(BaseModel):
    required: bool
    reason: Reason | None
    ticket_id: str | None = Field(description="Null until a ticket has been opened.")
    offered: bool = Field(
        description="The reply offers a person. Accept through the conversation's handoff route."
    )


class ChatResponse(BaseModel):
    conversation_id: str
    message_id: str = Field(description="The reply's; for `with_staff`, that of the customer's message.")
    outcome: Outcome
    answer: str = Field(description="Plain text. Escape it before putting it in a page.")
    citations: list[Citation]
    handoff: Handoff
    awaiting: Slot | None = Field(description="What the reply asks the customer for, about an order.")
    confidence: float = Field(
        ge=0,
        le=1,
        description="The probability that the best passage answers the question; 1 for an order; else 0.",
    )

    @classmethod
    def of(cls, turn: Turn) -> Self:
        return cls(
            conversation_id=turn.conversation_id,
            message_id=turn.message_id,
            outcome=turn.outcome,
            answer=turn.answer,
            citations=[Citation.model_validate(citation) for citation in turn.citations],
            handoff=Handoff(
                required=turn.reason is not None,
                reason=turn.reason,
                ticket_id=turn.ticket_id,
                offered=turn.offers_person,
            ),
            awaiting=turn.awaiting,
            confidence=round(turn.confidence, 3),
        )


class TranscriptMessage(BaseModel):
    id: str
    role: Literal["user", "assistant", "staff"]
    content: str
    citations: list[Citation]
    created_at: datetime
    outcome: Outcome | None
    offers_person: bool
    helpful: bool | None
    author: str | None = Field(description="The member of staff, if they gave a name.")
    idempotency_key: str | None

    @classmethod
    def of(cls, message: StoredMessage) -> Self:
        details = message.details
        return cls(
            id=message.id,
            role=message.role,
            content=message.content,
            citations=details.get("citations", []),
            created_at=message.created_at,
            outcome=details.get("outcome"),
            offers_person=offers_person(message),
            helpful=message.is_helpful,
            author=details.get("author"),
            idempotency_key=details.get("key"),
        )


class OpenTicket(BaseModel):
    id: str
    has_email: bool
    with_staff: bool


class Transcript(BaseModel):
    messages: list[TranscriptMessage]
    ticket: OpenTicket | None
    awaiting_approval: bool
    has_waiting_return: bool = Field(description="Erasing the conversation would cancel it.")

    @classmethod
    def read(cls, records: Records, conversation_id: str) -> Self:
        messages = records.conversations.transcript(conversation_id)
        ticket = records.tickets.open_in(conversation_id)
        has_waiting_return = records.approvals.any_open_in(conversation_id)
        return cls(
            messages=[TranscriptMessage.of(message) for message in messages],
            ticket=OpenTicket(id=ticket.id, has_email=bool(ticket.email), with_staff=ticket.is_with_staff)
            if ticket
            else None,
            awaiting_approval=records.drafts.any_pending_in(conversation_id) or has_waiting_return,
            has_waiting_return=has_waiting_return,
        )


class HistoryMessage(BaseModel):
    role: Literal["user", "assistant", "staff"]
    content: str = Field(max_length=MAX_MESSAGE_CHARACTERS)


class WithHistory(Strict):
    history: list[HistoryMessage] = Field(
        [], max_length=100, description="The conversation so far, oldest first."
    )

    def remembered(self) -> History:
        return History(tuple(message.content for message in self.history if message.role == "user"))


class Status(BaseModel):
    status: Literal["ok"] = "ok"
