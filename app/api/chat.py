"""The routes by which a customer asks."""

import asyncio
import json
import re
from collections.abc import AsyncIterator
from typing import Annotated

from anyio import to_thread
from fastapi import APIRouter, Body, Depends, Header, HTTPException
from fastapi import Request as HttpRequest
from fastapi.openapi.models import Example
from sse_starlette import EventSourceResponse, ServerSentEvent

from app.api.clients import Guests
from app.api.events import EVENT_STREAM, event_stream
from app.api.problems import documented, problem_for
from app.api.schemas import ChatRequest, ChatResponse
from app.assistant.delivery import Turn
from app.assistant.dialogue import Dialogue, Request
from app.assistant.trace import Stopwatch
from app.orders.identity import BadToken, Visitor, email_in

_EXAMPLES = {
    "question": Example(
        summary="A first question", value={"message": "How much is shipping to the Balearic Islands?"}
    ),
    "follow_up": Example(
        summary="A follow-up",
        description="Ask the first question, then paste the `conversation_id` from its reply.",
        value={"message": "and to Portugal?", "conversation_id": "paste it here"},
    ),
    "uncovered": Example(
        summary="Something the documents do not cover", value={"message": "Do you rent out projectors?"}
    ),
    "person": Example(
        summary="Asking for a person", value={"message": "Could I speak to someone on your team?"}
    ),
    "order": Example(
        summary="Where is my order?",
        description="With the demo's orders, as `make run` has them.",
        value={"message": "Where is my order NM-10234? My email is ana.garcia@example.com"},
    ),
    "return": Example(
        summary="A return",
        description="Then answer `unused` and `yes` in the same conversation, and see `/v1/approvals`.",
        value={"message": "I want to return order NM-10235, ana.garcia@example.com"},
    ),
    "spanish": Example(summary="In Spanish", value={"message": "¿Cuánto tarda el envío a Baleares?"}),
}
_UNGUESSABLE_CHARACTERS = 16


def chat_routes(dialogue: Dialogue, guests: Guests, token_secret: str | None) -> APIRouter:
    routes = APIRouter(tags=["Customers"], responses=documented(400, 401, 404, 409, 413, 422, 429, 503))

    async def read_request(
        http: HttpRequest,
        body: Annotated[ChatRequest, Body(openapi_examples=_EXAMPLES)],
        idempotency_key: Annotated[
            str | None,
            Header(
                max_length=200,
                description="A fresh UUID for each message. Sent again, it gets the same reply.",
            ),
        ] = None,
    ) -> Request:
        if idempotency_key and not body.conversation_id and len(idempotency_key) < _UNGUESSABLE_CHARACTERS:
            raise HTTPException(
                422,
                f"A first message's key opens the conversation, so use {_UNGUESSABLE_CHARACTERS} characters.",
            )
        try:
            email = email_in(body.customer_token, token_secret) if body.customer_token else None
        except BadToken as error:
            raise HTTPException(401, str(error)) from None
        visitor = Visitor(await guests.identify(http) or body.conversation_id, email)
        return Request(body.message, body.conversation_id, idempotency_key or None, visitor)

    @routes.post("/chat")
    async def chat(request: Annotated[Request, Depends(read_request)]) -> ChatResponse:
        """Answer a customer's message. To continue, send the reply's `conversation_id` with the next one."""
        return ChatResponse.of(await dialogue.respond(request))

    @routes.post("/chat/stream", response_class=EventSourceResponse, responses=EVENT_STREAM)
    async def chat_stream(request: Annotated[Request, Depends(read_request)]) -> EventSourceResponse:
        """The same as events: `status` while it works, `delta` with checked and stored text, then `done`."""
        if conversation_id := request.conversation_id:
            await to_thread.run_sync(dialogue.store.require_conversation, conversation_id)
        loop, stages = asyncio.get_running_loop(), asyncio.Queue[str | None]()
        watch = Stopwatch(lambda stage: loop.call_soon_threadsafe(stages.put_nowait, stage))
        turn = asyncio.create_task(dialogue.respond(request, watch))
        turn.add_done_callback(lambda _: stages.put_nowait(None))
        await asyncio.sleep(
            0
        )  # It is admitted or refused in its first step, while a status can still be sent.
        if turn.done():
            turn.result()
        return event_stream(_turn_events(turn, stages), finishes=True)

    return routes


async def _turn_events(
    turn: asyncio.Task[Turn], stages: asyncio.Queue[str | None]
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
