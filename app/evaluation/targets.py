"""What an eval sees of an assistant, and how it reaches one: in this process, or behind a URL."""

import asyncio
import time
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, Protocol
from urllib.parse import quote

import httpx
from pydantic import TypeAdapter

from app.domain.message import IncomingMessage
from app.domain.trace import Trace
from app.errors import SetupError
from app.knowledge.document import Document

if TYPE_CHECKING:
    from app.chat.service import ChatService

RETRIEVED = 5
_DOCUMENT = TypeAdapter(Document)


@dataclass(frozen=True)
class Source:
    document: str
    text: str


@dataclass(frozen=True)
class Observation:
    """The reply to a case's last turn."""

    outcome: str
    answer: str
    reason: str | None
    confidence: float
    citations: list[Source]
    # None when the target does not show what it retrieved.
    retrieved: list[Source] | None
    milliseconds: float
    # The rest come from the traces, so the cost is None when the target does not show them.
    cost: float | None = None
    is_written: bool = False
    sources: list[str] = field(default_factory=list)
    # No sentence that was sent had failed the checks.
    is_supported: bool = True
    calls: int = 0
    input_tokens: int = 0

    def with_traces(self, traces: Sequence[Trace]) -> "Observation":
        cost, last = sum(trace.cost for trace in traces), traces[-1]
        is_supported = not (last.is_written and last.drafts[-1].dropped)
        seen = replace(self, cost=cost, is_written=last.is_written, is_supported=is_supported)
        return replace(seen, sources=last.sources, calls=last.calls, input_tokens=last.input_tokens)


class Target(Protocol):
    async def play(self, turns: Sequence[str]) -> Observation: ...


@dataclass(frozen=True)
class Remote:
    http: httpx.AsyncClient
    url: str
    staff_key: str | None = field(default=None, repr=False)

    async def play(self, turns: Sequence[str]) -> Observation:
        conversation: dict[str, str] = {}
        traces: list[Trace] = []
        for message in turns:
            reply, milliseconds = await self._post("/v1/chat", {"message": message, **conversation})
            conversation = {"conversation_id": reply["conversation_id"]}
            traces += await self._trace(reply["message_id"]) if self.staff_key else []
        citations = [Source(citation["document"], citation["quote"]) for citation in reply["citations"]]
        reason, confidence = reply["handoff"].get("reason"), reply.get("confidence", 0.0)
        retrieved = await self._search(turns) if self.staff_key else None
        seen = Observation(
            reply["outcome"], reply["answer"], reason, confidence, citations, retrieved, milliseconds
        )
        return seen.with_traces(traces) if traces else seen

    async def own_documents(self, names: Iterable[str]) -> list[Document]:
        """Those that the server has from staff or a site, which no folder holds. It needs a staff key."""
        found = []
        for name in names if self.staff_key else ():
            if (view := await self._get(f"documents/{quote(name)}")) and view["source"] != "folder":
                for one in (*view["earlier"], view):
                    if version := await self._get(f"document-versions/{one['version']}"):
                        found.append(_DOCUMENT.validate_python({**version, "body": version["text"]}))
        return found

    async def _get(self, path: str) -> Any:
        url = f"{self.url.rstrip('/')}/v1/{path}"
        response = await self.http.get(url, headers={"Authorization": f"Bearer {self.staff_key}"})
        return response.json() if response.is_success else None

    async def _trace(self, message_id: str) -> list[Trace]:
        trace = await self._get(f"messages/{message_id}/trace")
        return [Trace.model_validate(trace)] if trace else []

    async def _search(self, turns: Sequence[str]) -> list[Source]:
        history = [{"role": "user", "content": message} for message in turns[:-1]]
        found, _ = await self._post(
            "/v1/search", {"query": turns[-1], "history": history, "limit": RETRIEVED}
        )
        return [Source(result["document"], result["text"]) for result in found["results"]]

    async def _post(self, path: str, body: dict[str, Any]) -> tuple[Any, float]:
        url = self.url.rstrip("/") + path
        headers = {"Authorization": f"Bearer {self.staff_key}"} if self.staff_key else {}
        try:
            for _ in range(5):
                start = time.perf_counter()
                response = await self.http.post(url, json=body, headers=headers, timeout=180)
                if response.status_code != 429:
                    break
                await asyncio.sleep(min(60.0, float(response.headers.get("Retry-After", 5))))
            if response.status_code != 200:
                raise SetupError(
                    f"{url} answered HTTP {response.status_code}: {' '.join(response.text.split())[:200]}"
                )
            return response.json(), 1000 * (time.perf_counter() - start)
        except (httpx.HTTPError, httpx.InvalidURL, ValueError) as error:
            raise SetupError(f"No usable answer from {url} ({error or type(error).__name__}).") from None


@dataclass(frozen=True)
class InProcess:
    """Each message takes the whole turn, into a throwaway database."""

    chat: "ChatService"

    async def play(self, turns: Sequence[str]) -> Observation:
        conversation_id, traces = None, []
        for text in turns:
            start = time.perf_counter()
            reply = await self.chat.respond(IncomingMessage(text, conversation_id, is_from_staff=True))
            milliseconds, conversation_id = 1000 * (time.perf_counter() - start), reply.conversation_id
            traces.append(reply.trace)
        citations = [Source(citation.document, citation.quote) for citation in reply.citations]
        retrieved = [Source(passage.document, passage.text) for passage in reply.trace.passages[:RETRIEVED]]
        return Observation(
            reply.outcome, reply.answer, reply.reason, reply.confidence, citations, retrieved, milliseconds
        ).with_traces(traces)
