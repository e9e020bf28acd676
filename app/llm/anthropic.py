"""Anthropic's Messages API."""

from collections.abc import AsyncIterator
from dataclasses import dataclass
from typing import Any

from pydantic import AliasChoices, AliasPath, BaseModel, Field, NonNegativeInt, ValidationError

from app.llm.client import ModelFailure, Piece, Prompt, ProviderDown, ToolCall, Usage
from app.llm.endpoint import Endpoint, failure_in_stream

API_VERSION = "2023-06-01"


class _Usage(BaseModel):
    input_tokens: NonNegativeInt | None = None
    cache_creation_input_tokens: NonNegativeInt | None = None
    cache_read_input_tokens: NonNegativeInt | None = None
    output_tokens: NonNegativeInt | None = None


class _Event(BaseModel):
    type: str
    # Thinking comes in another field, which is never read.
    text: str | None = Field(
        None, validation_alias=AliasChoices(AliasPath("delta", "text"), AliasPath("content_block", "text"))
    )
    index: int = 0
    tool: str | None = Field(None, validation_alias=AliasPath("content_block", "name"))
    arguments: str = Field("", validation_alias=AliasPath("delta", "partial_json"))
    stop_reason: str | None = Field(None, validation_alias=AliasPath("delta", "stop_reason"))
    usage: _Usage | None = Field(None, validation_alias=AliasChoices("usage", AliasPath("message", "usage")))
    error: Any = None


@dataclass
class Anthropic:
    endpoint: Endpoint
    model: str
    max_tokens: int

    async def stream(self, prompt: Prompt) -> AsyncIterator[Piece]:
        tools = [
            {"name": t.name, "description": t.description, "input_schema": t.parameters} for t in prompt.tools
        ]
        body = {
            "model": self.model,
            "system": prompt.system,
            "messages": [{"role": "user", "content": prompt.user}],
            "max_tokens": self.max_tokens,
            "stream": True,
            **({"tools": tools} if tools else {}),
        }
        stop_reason = None
        counts: dict[str, int] = {}
        calls: dict[int, ToolCall] = {}
        async with self.endpoint.events(body) as events:
            async for data in events:
                event = _parse(data)
                if event.type == "message_stop":
                    break
                stop_reason = event.stop_reason or stop_reason
                if event.usage:
                    counts |= event.usage.model_dump(exclude_none=True)  # Running totals, not increments.
                    written = counts.get("output_tokens", 0)
                    yield Usage(sum(counts.values()) - written, written)
                if event.text and event.type in ("content_block_start", "content_block_delta"):
                    yield event.text
                if call := ToolCall(event.tool, "") if event.tool else calls.get(event.index):
                    calls[event.index] = ToolCall(call.name, call.arguments + event.arguments)
        if stop_reason is None:
            raise ProviderDown("the stream ended before the reply did")
        if stop_reason not in ("end_turn", "stop_sequence", *(["tool_use"] if tools else [])):
            raise ModelFailure(f"the reply was cut off ({stop_reason[:40]})")
        for call in calls.values():
            yield call


def _parse(data: str) -> _Event:
    try:
        event = _Event.model_validate_json(data)
    except ValidationError:
        raise ModelFailure("the reply is not a stream of message events") from None
    if event.type == "error":
        raise failure_in_stream(event.error)
    return event
