"""The bodies of requests and responses."""

from datetime import date
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, BaseModel, ConfigDict, Field

from app.assistant.message import MAX_MESSAGE_CHARACTERS, check_message
from app.assistant.reply import Outcome, Reason, Reply
from app.storage.conversations import StoredTurn

Message = Annotated[
    str, Field(min_length=1, max_length=MAX_MESSAGE_CHARACTERS), AfterValidator(check_message)
]


class ChatRequest(BaseModel):
    # A misspelt conversation_id would otherwise start a new conversation without a word.
    model_config = ConfigDict(extra="forbid")

    message: Message
    conversation_id: str | None = Field(
        None,
        min_length=1,
        max_length=200,
        description="From an earlier reply. Leave it out to start a conversation.",
    )


class Citation(BaseModel):
    model_config = ConfigDict(from_attributes=True)

    number: int = Field(description="The [n] marker in the answer.")
    document: str = Field(description="The file's path under the documents folder.")
    title: str
    section: str
    quote: str = Field(description="One unbroken stretch of the document's own text.")
    url: str | None
    effective_date: date | None


class Handoff(BaseModel):
    required: bool
    reason: Reason | None
    ticket_id: str | None = Field(
        None, description="Always null: handoffs are flagged, and no ticket is opened."
    )


class ChatResponse(BaseModel):
    conversation_id: str
    message_id: str
    outcome: Outcome
    answer: str = Field(description="Plain text. Escape it before putting it in a page.")
    citations: list[Citation]
    handoff: Handoff
    confidence: float = Field(
        ge=0,
        le=1,
        description="The probability that the best passage found answers the question; 0 if none was sought.",
    )

    @classmethod
    def of(cls, turn: StoredTurn, reply: Reply) -> Self:
        return cls(
            conversation_id=turn.conversation_id,
            message_id=turn.message_id,
            outcome=reply.outcome,
            answer=reply.answer,
            citations=[Citation.model_validate(citation) for citation in reply.citations],
            handoff=Handoff(required=reply.reason is not None, reason=reply.reason, ticket_id=None),
            confidence=round(reply.confidence, 3),
        )


class TranscriptMessage(BaseModel):
    id: str
    role: str
    content: str
    citations: list[Citation]


class Transcript(BaseModel):
    messages: list[TranscriptMessage]


class HistoryMessage(BaseModel):
    role: Literal["user", "assistant"]
    content: str = Field(max_length=MAX_MESSAGE_CHARACTERS)


class SearchRequest(BaseModel):
    model_config = ConfigDict(extra="forbid")

    query: Message
    history: list[HistoryMessage] = Field(
        [], max_length=100, description="The conversation so far, oldest first."
    )
    limit: int = Field(5, ge=1, le=50)


class SearchResult(BaseModel):
    document: str
    section: str
    text: str
    score: float = Field(description="Orders the results of one search; not comparable between searches.")
    confidence: float | None = Field(description="The probability that it answers, if the judge read it.")


class SearchResponse(BaseModel):
    results: list[SearchResult]


class Status(BaseModel):
    status: Literal["ok"] = "ok"
