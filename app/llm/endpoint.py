"""What the HTTP providers share: one streamed request, its events and its errors."""

import json
import math
import re
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from typing import Any

import httpx

from app.http_body import read_at_most
from app.llm.client import ModelFailure, ProviderDown

_CONNECT_SECONDS = 5
_MAX_EVENT_BYTES, _MAX_ERROR_BYTES = 1_000_000, 64_000
_WORTH_RETRYING = (408, 409, 429)
_ABOUT_THE_ACCOUNT = (401, 402, 403, 404)
_OUT_OF_CREDIT = re.compile(r"insufficient_quota|billing_error|credit balance is too low")


@dataclass
class Endpoint:
    http: httpx.AsyncClient
    url: str
    headers: Mapping[str, str] = field(repr=False)
    temperature: float | None

    @asynccontextmanager
    async def events(self, body: Mapping[str, Any]) -> AsyncIterator[AsyncIterator[str]]:
        """The data of each server-sent event. Leaving the block closes the connection."""
        try:
            response = await self._open(body)
            try:
                yield _event_data(response)
            finally:
                await response.aclose()
        except httpx.HTTPError as error:
            raise ProviderDown(f"the request failed ({type(error).__name__})") from None

    async def _open(self, body: Mapping[str, Any]) -> httpx.Response:
        sampling = {} if self.temperature is None else {"temperature": self.temperature}
        timeout = httpx.Timeout(None, connect=_CONNECT_SECONDS)
        request = self.http.build_request(
            "POST", self.url, json={**body, **sampling}, headers=self.headers, timeout=timeout
        )
        response = await self.http.send(request, stream=True)
        if response.status_code == 200:
            return response
        try:
            text = (await read_at_most(response, _MAX_ERROR_BYTES)).decode(errors="replace")
        finally:
            await response.aclose()
        if sampling and response.status_code == 400 and "temperature" in text:
            self.temperature = None  # Reasoning models refuse any temperature.
            return await self._open(body)
        raise _refusal(response, text)


def failure_in_stream(error: object) -> ModelFailure:
    is_out_of_credit = bool(_OUT_OF_CREDIT.search(json.dumps(error)))
    return ProviderDown("the stream ended in an error", may_retry=not is_out_of_credit)


def _refusal(response: httpx.Response, text: str) -> ModelFailure:
    # The body is left out of the message, because providers echo keys and prompts in it.
    status, advice = response.status_code, response.headers.get("x-should-retry")
    cause = f"the server answered HTTP {status}"
    if _OUT_OF_CREDIT.search(text):
        return ProviderDown("the account is out of credit", may_retry=False)
    if advice == "true" or status in _WORTH_RETRYING or status >= 500:
        return ProviderDown(cause, may_retry=advice != "false", retry_after=_retry_after(response.headers))
    return ProviderDown(cause, may_retry=False) if status in _ABOUT_THE_ACCOUNT else ModelFailure(cause)


def _retry_after(headers: httpx.Headers) -> float | None:
    for name, seconds in (("retry-after-ms", 0.001), ("retry-after", 1)):
        with suppress(KeyError, ValueError):
            if math.isfinite(wait := float(headers[name]) * seconds):
                return max(0.0, wait)
    with suppress(KeyError, ValueError, TypeError):
        return max(0.0, (parsedate_to_datetime(headers["retry-after"]) - datetime.now(UTC)).total_seconds())
    return None


async def _event_data(response: httpx.Response) -> AsyncIterator[str]:
    """Lines are split as bytes, because httpx also splits at U+2028, which a JSON string may hold."""
    pending = b""
    data: list[bytes] = []
    async for chunk in response.aiter_bytes():
        lines = (pending + chunk).splitlines(keepends=True)
        # A last CR may be half of a CRLF.
        pending = lines.pop() if lines and not lines[-1].endswith(b"\n") else b""
        if len(pending) + sum(map(len, data)) > _MAX_EVENT_BYTES:
            raise ModelFailure("the reply is not an event stream")
        for line in lines:
            if line.startswith(b"data:"):
                data.append(line[5:].strip())
            elif data and not line.strip():
                yield b"\n".join(data).decode(errors="replace")
                data = []
    if data:
        yield b"\n".join(data).decode(errors="replace")
