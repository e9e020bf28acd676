"""The routes by which a customer asks."""

import asyncio
import json
import re
from collections.abc import AsyncIterator
from typing import Annotated

from fastapi import APIRouter, Body, Depends, Header, Request
from fastapi.openapi.models import Example
from sse_starlette import EventSourceResponse, ServerSentEvent

from app.api.events import EVENT_STREAM, event_stream
from app.api.problems import documented, problem_for
from app.channels.channel import exchange
from app.channels.http import ChatRequest, ChatResponse, HttpChannel, HttpMessage
from app.chat.conversations import ConversationService
from app.chat.service import ChatService
from app.domain.reply import SentReply
from app.domain.trace import Stopwatch


def _example(summary: str, message: str, description: str = "", **more: str) -> Example:
    return Example(summary=summary, description=description, value={"message": message, **more})


_CONTINUE = "Ask the first question, then paste the `conversation_id` from its reply."
_DEMO = "With the demo's orders, as `make run` has them."
_CONFIRM = "Then answer `unused` and `yes` in the same conversation, and see `/v1/approvals`."
_EXAMPLES = {
    "question": _example("A first question", "How much is shipping to the Balearic Islands?"),
    "follow_up": _example("A follow-up", "and to Portugal?", _CONTINUE, conversation_id="paste it here"),
    "uncovered": _example("Something the documents do not cover", "Do you rent out projectors?"),
    "person": _example("Asking for a person", "Could I speak to someone on your team?"),
    "order": _example(
        "Where is my order?", "Where is my order NM-10234? My email is ana.garcia@example.com", _DEMO
    ),
    "return": _example("A return", "I want to return order NM-10235, ana.garcia@example.com", _CONFIRM),
    "spanish": _example("In Spanish", "¿Cuánto tarda el envío a Baleares?"),
}
_KEY = Header(
    max_length=200, description="A fresh UUID for each message. Sent again, it gets the same reply."
)


async def _http_message(
    request: Request,
    body: Annotated[ChatRequest, Body(openapi_examples=_EXAMPLES)],
    idempotency_key: Annotated[str | None, _KEY] = None,
) -> HttpMessage:
    return HttpMessage(request, body, idempotency_key)


def chat_routes(service: ChatService, conversations: ConversationService, channel: HttpChannel) -> APIRouter:
    routes = APIRouter(tags=["Customers"], responses=documented(400, 401, 404, 409, 413, 422, 429, 503))

    @routes.post("/chat")
    async def chat(raw: Annotated[HttpMessage, Depends(_http_message)]) -> ChatResponse:
        """Answer a customer's message. To continue, send the reply's `conversation_id` with the next one."""
        return await exchange(service, channel, raw)

    @routes.post("/chat/stream", response_class=EventSourceResponse, responses=EVENT_STREAM)
    async def chat_stream(raw: Annotated[HttpMessage, Depends(_http_message)]) -> EventSourceResponse:
        """The same as events: `status` while it works, `delta` with checked and stored text, then `done`."""
        if conversation_id := (message := await channel.receive(raw)).conversation_id:
            await conversations.require(conversation_id)
        loop, stages = asyncio.get_running_loop(), asyncio.Queue[str | None]()
        watch = Stopwatch(lambda stage: loop.call_soon_threadsafe(stages.put_nowait, stage))
        turn = asyncio.create_task(service.respond(message, watch))
        turn.add_done_callback(lambda _: stages.put_nowait(None))
        # It is admitted or refused in its first step, while a status can still be sent.
        await asyncio.sleep(0)
        if turn.done():
            turn.result()
        return event_stream(_turn_events(turn, stages), finishes=True)

    return routes


async def _turn_events(
    turn: asyncio.Task[SentReply], stages: asyncio.Queue[str | None]
) -> AsyncIterator[ServerSentEvent]:
    try:
        yield _event("status", {"stage": "received"})
        while stage := await stages.get():
            yield _event("status", {"stage": stage})
        reply = ChatResponse.of(turn.result())
    except Exception as error:  # The status line has gone, so the problem travels as an event.
        yield _event("error", problem_for(error).model_dump())
        return
    finally:
        turn.cancel()  # If the customer has left, so that the model stops writing.
    for piece in re.findall(r"(?:\s*\S+){1,6}|\s+", reply.answer):
        yield _event("delta", {"text": piece})
    yield _event("done", reply.model_dump(mode="json"))


def _event(name: str, data: object) -> ServerSentEvent:
    return ServerSentEvent(json.dumps(data), event=name, sep="\n")
