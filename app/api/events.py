"""Server-sent events, and knowing when a conversation has changed."""

import asyncio
from collections.abc import AsyncIterator, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from fastapi import HTTPException
from sse_starlette import EventSourceResponse, ServerSentEvent

from app.chat.conversations import ConversationService

_DATA = {"type": "string", "contentMediaType": "application/json"}
_NAMES = {"enum": ["status", "delta", "done", "error", "transcript"]}
_EVENT = {"type": "object", "properties": {"event": _NAMES, "data": _DATA}}
EVENT_STREAM: dict[int | str, dict[str, Any]] = {
    200: {"description": "Server-sent events", "content": {"text/event-stream": {"schema": _EVENT}}}
}
_WATCHERS_PER_CONVERSATION = 10
_SEND_SECONDS = 30
DRAIN_SECONDS = 60


def event_stream(events: AsyncIterator[ServerSentEvent], finishes: bool = False) -> EventSourceResponse:
    """When the server stops, a stream that `finishes` is allowed to, and any other is closed."""
    # The response also tells nginx not to buffer it, and keeps an idle connection open with comments.
    return EventSourceResponse(
        events, sep="\n", send_timeout=_SEND_SECONDS, shutdown_grace_period=DRAIN_SECONDS * finishes
    )


@dataclass(eq=False)
class _Subscriber:
    conversation_id: str
    changed: asyncio.Event = field(default_factory=asyncio.Event)
    revision: int | None = -1


class ConversationWatcher:
    """One query serves every open widget, and sees the changes that other processes make too."""

    def __init__(self, conversations: ConversationService) -> None:
        self._conversations = conversations
        self._subscribers: set[_Subscriber] = set()

    def check_room(self, conversation_id: str) -> None:
        if sum(w.conversation_id == conversation_id for w in self._subscribers) >= _WATCHERS_PER_CONVERSATION:
            detail = f"A conversation can be followed from {_WATCHERS_PER_CONVERSATION} places at once."
            raise HTTPException(429, detail, {"Retry-After": "30"})

    @contextmanager
    def watching(self, conversation_id: str) -> Iterator[asyncio.Event]:
        subscriber = _Subscriber(conversation_id)
        self._subscribers.add(subscriber)
        try:
            yield subscriber.changed
        finally:
            self._subscribers.discard(subscriber)

    async def poll(self) -> None:
        if subscribers := list(self._subscribers):
            revisions = await self._conversations.revisions([w.conversation_id for w in subscribers])
            for subscriber in subscribers:
                if subscriber.revision != (revision := revisions.get(subscriber.conversation_id)):
                    subscriber.revision = revision
                    subscriber.changed.set()
