"""Around every request: an id, a report to the log, metrics and traces, and a limit on the body."""

import logging
import re
import secrets
import time
from dataclasses import dataclass
from http import HTTPMethod

from opentelemetry.trace import StatusCode
from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from app.knowledge.reading import MAX_FILE_BYTES
from app.observability.logs import request_id
from app.observability.metrics import Monitor

logger = logging.getLogger("app.requests")

_PROBES = ("/healthz", "/readyz", "/metrics")
MAX_BODY_BYTES = 256_000


@dataclass
class MonitoringMiddleware:
    """It reports a route's pattern and never its path, which may hold a conversation's id."""

    app: ASGIApp
    monitor: Monitor

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self.app(scope, receive, send)
        headers, start, status = Headers(scope=scope), time.perf_counter(), 500
        given = headers.get("x-request-id", "")
        request_id.set(own_id := given if re.fullmatch(r"[\w-]{8,64}", given, re.A) else secrets.token_hex(8))

        async def send_with_id(message: Message) -> None:
            nonlocal status
            if message["type"] == "http.response.start":
                status = message["status"]
                MutableHeaders(scope=message)["X-Request-ID"] = own_id
            await send(message)

        with self.monitor.tracing.request(headers) as span:
            try:
                await self.app(scope, receive, send_with_id)
            finally:
                method = scope["method"] if scope["method"] in HTTPMethod.__members__ else "other"
                route, seconds = _pattern(scope), time.perf_counter() - start
                self.monitor.metrics.count_request(method, route, status, seconds)
                span.update_name(f"{method} {route}")
                span.set_attributes(
                    {"http.route": route, "http.response.status_code": status, "request.id": own_id}
                )
                span.set_status(StatusCode.ERROR if status >= 500 else StatusCode.UNSET)
                if route not in _PROBES or status != 200:
                    fields = {"method": method, "route": route, "status": status, "ms": round(1000 * seconds)}
                    logger.info("request", extra={"fields": fields})
        return None


def _pattern(scope: Scope) -> str:
    if not (pattern := getattr(scope.get("route"), "path_format", None)):
        return "other"
    # A route that was included under a prefix does not know it.
    lacks_prefix = scope["path"].startswith("/v1/") and not pattern.startswith("/v1/")
    return f"/v1{pattern}" if lacks_prefix else str(pattern)


@dataclass
class BodyLimit:
    """Refuses an oversized body before reading it. Starlette's own limit cannot answer in problem details."""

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
