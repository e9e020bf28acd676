"""Anthropic's Messages API."""

from collections.abc import AsyncIterator
from dataclasses import dataclass
from typing import Any

from pydantic import AliasChoices, AliasPath, BaseModel, Field, NonNegativeInt, ValidationError

from app.llm.client import ModelFailure, Piece, Prompt, ProviderDown, UnfinishedReply, Usage
from app.llm.endpoint import Endpoint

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
    stop_reason: str | None = Field(None, validation_alias=AliasPath("delta", "stop_reason"))
    usage: _Usage | None = Field(None, validation_alias=AliasChoices("usage", AliasPath("message", "usage")))


@dataclass
class Anthropic:
    endpoint: Endpoint
    # What every request has, such as the model and the cap on tokens.
    fields: dict[str, Any]
    effort: str | None

    async def stream(self, prompt: Prompt) -> AsyncIterator[Piece]:
        output = {
            "effort": self.effort,
            "format": prompt.schema and {"type": "json_schema", "schema": prompt.schema},
        }
        body = {
            **self.fields,
            "system": [{"type": "text", "text": prompt.system, "cache_control": {"type": "ephemeral"}}],
            "messages": [{"role": "user", "content": prompt.user}],
            "stream": True,
            "output_config": {name: value for name, value in output.items() if value} or None,
        }
        stop_reason = None
        counts: dict[str, int] = {}
        async with self.endpoint.events(body, prompt) as events:
            async for data in events:
                if (event := _parse(data)).type == "error":
                    raise self.endpoint.failure_in_stream(data, prompt)
                if event.type == "message_stop":
                    break
                stop_reason = event.stop_reason or stop_reason
                if event.usage:
                    counts |= event.usage.model_dump(exclude_none=True)  # Running totals, not increments.
                    written = counts.get("output_tokens", 0)
                    yield Usage(sum(counts.values()) - written, written)
                if event.text and event.type in ("content_block_start", "content_block_delta"):
                    yield event.text
        if stop_reason is None:
            raise ProviderDown("the stream ended before the reply did")
        if stop_reason not in ("end_turn", "stop_sequence"):
            raise UnfinishedReply(f"the reply was cut off ({stop_reason[:40]})")


def _parse(data: str) -> _Event:
    try:
        return _Event.model_validate_json(data)
    except ValidationError:
        raise ModelFailure("the reply is not a stream of message events") from None
