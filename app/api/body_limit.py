"""Refuses an oversized body before reading it. Starlette's own limit cannot answer in problem details."""

from dataclasses import dataclass

from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from app.knowledge.reading import MAX_FILE_BYTES

MAX_BODY_BYTES = 256_000


@dataclass
class BodyLimit:
    app: ASGIApp

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self.app(scope, receive, send)
        declared, received = int(Headers(scope=scope).get("content-length", 0)), 0
        limit = MAX_FILE_BYTES if scope["method"] == "PUT" else MAX_BODY_BYTES

        async def receive_within_limit() -> Message:
            nonlocal received
            _check(declared, limit)
            message = await receive()
            received += len(message.get("body", b""))
            _check(received, limit)
            return message

        return await self.app(scope, receive_within_limit, send)


def _check(size: int, limit: int) -> None:
    if size > limit:
        raise HTTPException(413, f"The body is over {limit:,} bytes.")
