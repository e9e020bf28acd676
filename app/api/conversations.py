"""The routes by which a customer follows a conversation, asks for a person, and rates a reply."""

from collections.abc import AsyncIterator
from contextlib import suppress

from anyio import to_thread
from fastapi import APIRouter, Request
from sse_starlette import EventSourceResponse, ServerSentEvent

from app.api.events import EVENT_STREAM, Changes, event_stream
from app.api.problems import documented
from app.api.schemas import ChatResponse, Feedback, HandoffRequest, NewConversation, Seen, Transcript
from app.assistant.dialogue import Dialogue
from app.privacy.eraser import Eraser
from app.storage.audit import CUSTOMER
from app.storage.conversations import UnknownConversation


def handoff_routes(dialogue: Dialogue) -> APIRouter:
    routes = APIRouter(tags=["Customers"], responses=documented(404, 422, 429, 503))

    @routes.post("/conversations", status_code=201)
    def start_conversation() -> NewConversation:
        """An empty conversation, for a customer who wants a person before writing anything."""
        with dialogue.store.writing() as records:
            return NewConversation(conversation_id=records.conversations.start())

    @routes.post("/conversations/{conversation_id}/handoff", responses=documented(400, 413))
    def hand_over(conversation_id: str, body: HandoffRequest | None = None) -> ChatResponse:
        """Open the conversation's ticket, or add an email address to the one that is open."""
        body = body or HandoffRequest()
        return ChatResponse.of(dialogue.hand_over(conversation_id, body.email, body.language))

    return routes


def conversation_routes(dialogue: Dialogue, eraser: Eraser, changes: Changes) -> APIRouter:
    routes = APIRouter(tags=["Customers"], responses=documented(404, 422, 429, 503))
    store = dialogue.store

    @routes.get("/conversations/{conversation_id}")
    def read_conversation(conversation_id: str) -> Transcript:
        """The transcript, oldest first. Whoever holds the id can read it."""
        with store.reading() as records:
            return Transcript.read(records, conversation_id)

    @routes.delete("/conversations/{conversation_id}", status_code=204)
    async def erase_conversation(conversation_id: str, request: Request) -> None:
        """Erase it, and cancel any return that waits. Its tickets and audit entries stay, with no text."""
        staff = request.state.member
        await eraser.erase_conversation(conversation_id, staff.actor if staff else CUSTOMER)

    @routes.get(
        "/conversations/{conversation_id}/events", response_class=EventSourceResponse, responses=EVENT_STREAM
    )
    async def follow_conversation(conversation_id: str) -> EventSourceResponse:
        """A `transcript` event now, and another after every change, such as a reply from staff."""
        await to_thread.run_sync(store.require_conversation, conversation_id)
        changes.check_room(conversation_id)

        async def transcripts() -> AsyncIterator[ServerSentEvent]:
            with changes.watching(conversation_id) as changed, suppress(UnknownConversation):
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
        with store.writing() as records:
            ids = [message.id for message in records.conversations.transcript(conversation_id)]
            seen = ids[: ids.index(body.message_id) + 1] if body.message_id in ids else []
            records.outbox.withdraw_emails(conversation_id, seen)

    @routes.post("/messages/{message_id}/feedback", responses=documented(400, 413))
    def rate(message_id: str, body: Feedback) -> Feedback:
        """Rate one of the assistant's replies. A later rating replaces an earlier."""
        dialogue.rate(message_id, body.helpful)
        return body

    return routes
