"""Chat completions as OpenAI, Ollama, vLLM and llama.cpp stream them."""

from collections.abc import AsyncIterator
from dataclasses import dataclass
from typing import Any

from pydantic import BaseModel, NonNegativeInt, ValidationError

from app.llm.client import ModelFailure, Piece, Prompt, ProviderDown, ToolCall, Usage
from app.llm.endpoint import Endpoint, failure_in_stream


class _Function(BaseModel):
    name: str | None = None
    arguments: str | None = None


class _CallPart(BaseModel):
    index: int = 0
    function: _Function | None = None


class _Delta(BaseModel):
    # Reasoning comes in other fields, which are never read.
    content: str | None = None
    refusal: str | None = None
    tool_calls: list[_CallPart] | None = None


class _Choice(BaseModel):
    delta: _Delta | None = None
    finish_reason: str | None = None


class _Usage(BaseModel):
    prompt_tokens: NonNegativeInt | None = None
    completion_tokens: NonNegativeInt | None = None


class _Chunk(BaseModel):
    choices: list[_Choice] | None = None
    usage: _Usage | None = None
    error: Any = None


@dataclass
class OpenAICompatible:
    endpoint: Endpoint
    model: str
    max_tokens: int
    # Ollama reads only max_tokens, which OpenAI's reasoning models refuse.
    max_tokens_field: str

    async def stream(self, prompt: Prompt) -> AsyncIterator[Piece]:
        tools = [{"type": "function", "function": vars(tool)} for tool in prompt.tools]
        said = {"system": prompt.system, "user": prompt.user}
        body = {
            "model": self.model,
            "messages": [{"role": role, "content": text} for role, text in said.items()],
            self.max_tokens_field: self.max_tokens,
            "stream": True,
            "stream_options": {"include_usage": True},
            **({"tools": tools} if tools else {}),
        }
        finish_reason = None
        calls: dict[int, ToolCall] = {}
        async with self.endpoint.events(body) as events:
            async for data in events:
                if data == "[DONE]":
                    break
                chunk = _parse(data)
                if chunk.usage and chunk.usage.prompt_tokens:
                    yield Usage(chunk.usage.prompt_tokens, chunk.usage.completion_tokens or 0)
                for choice in (chunk.choices or [])[:1]:
                    finish_reason = choice.finish_reason or finish_reason
                    if text := _read(choice.delta or _Delta(), calls):
                        yield text
        if finish_reason is None:
            raise ProviderDown("the stream ended before the reply did")
        if finish_reason != "stop" and not (tools and finish_reason == "tool_calls"):
            raise ModelFailure(f"the reply was cut off ({finish_reason[:40]})")
        for call in calls.values():
            yield call


def _read(delta: _Delta, calls: dict[int, ToolCall]) -> str | None:
    """Its text. Any part of a tool call is added to the call that it belongs to."""
    if delta.refusal:
        raise ModelFailure("the model refused")
    for part in delta.tool_calls or []:
        so_far, more = calls.get(part.index, ToolCall("", "")), part.function or _Function()
        calls[part.index] = ToolCall(more.name or so_far.name, so_far.arguments + (more.arguments or ""))
    return delta.content


def _parse(data: str) -> _Chunk:
    try:
        chunk = _Chunk.model_validate_json(data or "{}")
    except ValidationError:
        raise ModelFailure("the reply is not a chat completion") from None
    if chunk.error:
        raise failure_in_stream(chunk.error)
    return chunk
