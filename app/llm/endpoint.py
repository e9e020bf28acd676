"""What the HTTP providers share: one streamed request, in a form that the server accepts, and its events."""

import re
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from typing import Any

import httpx

from app.http_body import read_at_most
from app.llm import errors
from app.llm.client import ModelFailure, Prompt, ProviderDown
from app.llm.quirks import QUIRKS

_CONNECT_SECONDS = 5
_MAX_EVENT_BYTES, _MAX_ERROR_BYTES = 1_000_000, 64_000
_ABOUT_THE_REQUEST = (400, 422)


@dataclass
class Endpoint:
    http: httpx.AsyncClient
    url: str
    headers: Mapping[str, str] = field(repr=False)
    key: str | None = field(default=None, repr=False)
    # The shop's own, which win over ours.
    extra_fields: Mapping[str, Any] = field(default_factory=dict)
    _refused_fields: set[str] = field(default_factory=set)

    @asynccontextmanager
    async def events(self, body: Mapping[str, Any], prompt: Prompt) -> AsyncIterator[AsyncIterator[str]]:
        """The data of each server-sent event. A field of None is not sent. Leaving closes the connection."""
        try:
            response = await self._open(_given(body), prompt)
            try:
                yield _event_data(response)
            finally:
                await response.aclose()
        except httpx.HTTPError as error:
            raise ProviderDown(f"the request failed ({type(error).__name__})") from None

    def failure_in_stream(self, event: str, prompt: Prompt) -> ModelFailure:
        return errors.failure_in_stream(event, self._reason(event, prompt))

    async def _open(self, body: Mapping[str, Any], prompt: Prompt) -> httpx.Response:
        refused, timeout = set(self._refused_fields), httpx.Timeout(None, connect=_CONNECT_SECONDS)
        while True:
            fields = _given({**QUIRKS.without(refused, body), **self.extra_fields})
            request = self.http.build_request(
                "POST", self.url, json=fields, headers=self.headers, timeout=timeout
            )
            response = await self.http.send(request, stream=True)
            if response.status_code == 200:
                self._refused_fields |= refused  # Only now is it known that they were the cause.
                return response
            try:
                error = (await read_at_most(response, _MAX_ERROR_BYTES)).decode(errors="replace")
            finally:
                await response.aclose()
            ours = body.keys() - refused - self.extra_fields.keys()
            at_fault = QUIRKS.field_at_fault(ours, errors.reason_in(error))
            if (
                not at_fault
                or response.status_code not in _ABOUT_THE_REQUEST
                or errors.is_out_of_credit(error)
            ):
                raise errors.refusal(response, error, self._reason(error, prompt))
            refused.add(at_fault)

    def _reason(self, error: str, prompt: Prompt) -> str:
        return errors.for_the_log(errors.reason_in(error), self.key, prompt.user)


def _given(fields: Mapping[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if value is not None}


async def _event_data(response: httpx.Response) -> AsyncIterator[str]:
    """Lines are split as bytes, because httpx also splits at U+2028, which a JSON string may hold."""
    pending, has_events = b"", False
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
                data, has_events = [], True
    if data:
        yield b"\n".join(data).decode(errors="replace")
    elif not has_events and (kind := re.search("html|json", response.headers.get("content-type", ""))):
        raise ProviderDown(f"the server sent {kind[0].upper()}, and not a stream of events", may_retry=False)
