"""The chat API's way in: the bodies of its request and response, and who sent them."""

from dataclasses import dataclass, field
from typing import Annotated, Self

from fastapi import Request
from pydantic import AfterValidator, BaseModel, ConfigDict, Field

from app.auth.clients import GuestIdentifier
from app.domain.message import IncomingMessage, Visitor
from app.domain.order_state import Slot
from app.domain.reply import Choice, Citation, Link, OrderCard, Outcome, Reason, SentReply, Suggestion
from app.errors import Invalid
from app.guards.messages import MAX_MESSAGE_CHARACTERS, check_message
from app.orders.identity import email_in_token

_UNGUESSABLE_CHARACTERS = 16
Message = Annotated[
    str, Field(min_length=1, max_length=MAX_MESSAGE_CHARACTERS), AfterValidator(check_message)
]


class Strict(BaseModel):
    # A misspelt field, such as conversation_id, would otherwise be ignored without a word.
    model_config = ConfigDict(extra="forbid")


class ChatRequest(Strict):
    message: Message
    conversation_id: str | None = Field(
        None, min_length=1, max_length=200, description="From an earlier reply; none starts a conversation."
    )
    customer_token: str | None = Field(
        None, max_length=8000, description="Signed by the storefront, for a customer who is signed in."
    )


class HandoffStatus(BaseModel):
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
    links: list[Link] = Field(description="The links in the quoted text, or to the products that it names.")
    suggestions: list[Suggestion] = Field(
        description="Up to three other sections that are near the question."
    )
    handoff: HandoffStatus
    awaiting: Slot | None = Field(description="What the reply asks the customer for, about an order.")
    choices: list[Choice] = Field(description="Replies to that, for buttons. Typing works too.")
    order: OrderCard | None = Field(description="The order that the reply tells of.")
    confidence: float = Field(
        ge=0, le=1, description="The probability that the best passage answers; 1 for an order; else 0."
    )

    @classmethod
    def of(cls, reply: SentReply) -> Self:
        handoff = {**vars(reply), "required": reply.reason is not None, "offered": reply.offers_person}
        return cls.model_validate(
            {
                **vars(reply),
                "links": reply.links,
                "handoff": handoff,
                "confidence": round(reply.confidence, 3),
            }
        )


@dataclass(frozen=True)
class HttpMessage:
    request: Request
    body: ChatRequest
    idempotency_key: str | None


@dataclass(frozen=True)
class HttpChannel:
    guests: GuestIdentifier
    token_secret: str | None = field(repr=False)

    async def receive(self, raw: HttpMessage) -> IncomingMessage:
        body, key, needed = raw.body, raw.idempotency_key or None, _UNGUESSABLE_CHARACTERS
        if key and not body.conversation_id and len(key) < needed:
            raise Invalid(f"A first message's key opens the conversation, so use {needed} characters.")
        email = email_in_token(body.customer_token, self.token_secret) if body.customer_token else None
        visitor = Visitor(await self.guests.identify(raw.request) or body.conversation_id, email)
        return IncomingMessage(body.message, body.conversation_id, key, visitor)

    async def deliver(self, reply: SentReply) -> ChatResponse:
        return ChatResponse.of(reply)
