"""The routes by which a customer follows a conversation, asks for a person, and rates a reply."""

from collections.abc import AsyncIterator
from contextlib import suppress
from typing import Annotated

from anyio import to_thread
from fastapi import APIRouter, Request
from pydantic import AfterValidator, BaseModel, Field
from sse_starlette import EventSourceResponse, ServerSentEvent

from app.api.events import EVENT_STREAM, ConversationWatcher, event_stream
from app.api.problems import documented
from app.channels.http import ChatResponse, Strict
from app.chat.conversations import ConversationService, Transcript
from app.guards.emails import check_email
from app.locales import Language
from app.privacy.eraser import Eraser
from app.storage.audit import CUSTOMER
from app.storage.conversations import UnknownConversation
from app.storage.keys import StaffRole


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


def handoff_routes(conversations: ConversationService) -> APIRouter:
    routes = APIRouter(tags=["Customers"], responses=documented(404, 422, 429, 503))

    @routes.post("/conversations", status_code=201)
    def start_conversation() -> NewConversation:
        """An empty conversation, for a customer who wants a person before writing anything."""
        return NewConversation(conversation_id=conversations.start())

    @routes.post("/conversations/{conversation_id}/handoff", responses=documented(400, 413))
    def hand_over(conversation_id: str, body: HandoffRequest | None = None) -> ChatResponse:
        """Open the conversation's ticket, or add an email address to the one that is open."""
        body = body or HandoffRequest()
        return ChatResponse.of(conversations.request_person(conversation_id, body.email, body.language))

    return routes


def conversation_routes(
    conversations: ConversationService, eraser: Eraser, watcher: ConversationWatcher
) -> APIRouter:
    routes = APIRouter(tags=["Customers"], responses=documented(404, 422, 429, 503))

    @routes.get("/conversations/{conversation_id}")
    def read_conversation(conversation_id: str) -> Transcript:
        """The transcript, oldest first. Whoever holds the id can read it."""
        return conversations.read(conversation_id)

    @routes.delete("/conversations/{conversation_id}", status_code=204, responses=documented(403))
    async def erase_conversation(conversation_id: str, request: Request) -> None:
        """Erase it, and cancel any return that waits. Its tickets and audit entries stay, with no text."""
        if staff := request.state.member:
            staff.require(StaffRole.ADMIN)
        await eraser.erase_conversation(conversation_id, staff.actor if staff else CUSTOMER)

    @routes.get(
        "/conversations/{conversation_id}/events", response_class=EventSourceResponse, responses=EVENT_STREAM
    )
    async def follow_conversation(conversation_id: str) -> EventSourceResponse:
        """A `transcript` event now, and another after every change, such as a reply from staff."""
        await conversations.require(conversation_id)
        watcher.check_room(conversation_id)

        async def transcripts() -> AsyncIterator[ServerSentEvent]:
            with watcher.watching(conversation_id) as changed, suppress(UnknownConversation):
                while await changed.wait():
                    changed.clear()
                    transcript = await to_thread.run_sync(read_conversation, conversation_id)
                    yield ServerSentEvent(
                        transcript.model_dump_json(ensure_ascii=True), event="transcript", sep="\n"
                    )

        return event_stream(transcripts())

    @routes.post("/conversations/{conversation_id}/seen", status_code=204, responses=documented(400, 413))
    def mark_seen(conversation_id: str, body: Seen) -> None:
        """The customer has been shown the messages up to this one, so they need not be emailed."""
        conversations.mark_seen(conversation_id, body.message_id)

    @routes.post("/messages/{message_id}/feedback", responses=documented(400, 413))
    def rate(message_id: str, body: Feedback) -> Feedback:
        """Rate one of the assistant's replies. A later rating replaces an earlier."""
        conversations.rate(message_id, body.helpful)
        return body

    return routes
