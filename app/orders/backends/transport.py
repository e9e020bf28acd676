"""One HTTP call to an order system, within limits, and what its failure says about what was done."""

import asyncio
from typing import Any, TypeVar

import httpx
from pydantic import TypeAdapter, ValidationError

from app.http_body import read_at_most
from app.orders.backends.backend import BackendDown, InDoubt

TIMEOUT_SECONDS = 10
MAX_BYTES = 10_000_000
_NEVER_SENT = (httpx.ConnectError, httpx.ConnectTimeout, httpx.PoolTimeout)

Shape = TypeVar("Shape")


async def call(
    http: httpx.AsyncClient, method: str, url: str, *, changes: bool = False, **options: Any
) -> httpx.Response:
    """Any response under 500."""
    unanswered = InDoubt if changes else BackendDown
    try:
        async with (
            asyncio.timeout(TIMEOUT_SECONDS),
            http.stream(method, url, timeout=None, **options) as sent,
        ):
            content = await read_at_most(sent, MAX_BYTES + 1)
    except (httpx.HTTPError, TimeoutError) as error:
        failure = BackendDown if isinstance(error, _NEVER_SENT) else unanswered
        raise failure(f"the request failed ({type(error).__name__})") from None
    if len(content) > MAX_BYTES:
        raise unanswered(f"its answer is over {MAX_BYTES // 1_000_000} MB")
    if sent.is_server_error:
        raise unanswered(f"it answered HTTP {sent.status_code}")
    headers = {name: value for name, value in sent.headers.items() if name != "content-encoding"}
    return httpx.Response(sent.status_code, headers=headers, content=content)


def read(response: httpx.Response, shape: TypeAdapter[Shape], *, changes: bool = False) -> Shape:
    if not response.is_success:
        raise BackendDown(f"it answered HTTP {response.status_code}")
    try:
        return shape.validate_json(response.content.removeprefix(b"\xef\xbb\xbf"))
    except ValidationError as error:
        raise (InDoubt if changes else BackendDown).of(error) from None
