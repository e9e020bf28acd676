"""Chat completions as OpenAI, Azure, Gemini, Mistral, Ollama, vLLM and llama.cpp stream them."""

from collections.abc import AsyncIterator
from dataclasses import dataclass
from typing import Any

from pydantic import BaseModel, NonNegativeInt, ValidationError

from app.llm.client import ModelFailure, Piece, Prompt, ProviderDown, UnfinishedReply, Usage
from app.llm.endpoint import Endpoint
from app.llm.quirks import QUIRKS
from app.llm.reading import without_reasoning


class _Part(BaseModel):
    # A part that is thinking has none.
    text: str | None = None


class _Delta(BaseModel):
    # Reasoning comes in other fields, which are never read.
    content: str | list[_Part] | None = None
    refusal: str | None = None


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
    # What every request has, such as the model and the cap on tokens.
    fields: dict[str, Any]
    # No effort is asked for, so a server that refuses `none` is left as it was.
    may_turn_reasoning_off: bool

    async def stream(self, prompt: Prompt) -> AsyncIterator[Piece]:
        said, schema = {"system": prompt.system, "user": prompt.user}, {"name": "reply", "strict": True}
        body = {
            **self.fields,
            "messages": [{"role": role, "content": text} for role, text in said.items()],
            "stream": True,
            "stream_options": {"include_usage": True},
            "response_format": prompt.schema
            and {"type": "json_schema", "json_schema": {**schema, "schema": prompt.schema}},
        }
        finish_reason, written = None, ""
        async with self.endpoint.events(body, prompt) as events:
            async for data in events:
                if data == "[DONE]":
                    break
                if (chunk := _parse(data)).error:
                    raise self.endpoint.failure_in_stream(data, prompt)
                if chunk.usage and chunk.usage.prompt_tokens:
                    yield Usage(chunk.usage.prompt_tokens, chunk.usage.completion_tokens or 0)
                for choice in (chunk.choices or [])[:1]:
                    finish_reason = choice.finish_reason or finish_reason
                    if text := _text(choice.delta or _Delta()):
                        written += text
                        yield text
        if finish_reason is None:
            raise ProviderDown("the stream ended before the reply did")
        if finish_reason == "length" and not without_reasoning(written):
            raise self._spent_on_reasoning(body)
        if finish_reason != "stop":
            raise UnfinishedReply(f"the reply was cut off ({finish_reason[:40]})")

    def _spent_on_reasoning(self, body: dict[str, Any]) -> ModelFailure:
        cause = "reasoning used up NOVA_LLM_MAX_TOKENS; raise that, or lower NOVA_LLM_REASONING_EFFORT"
        if not self.may_turn_reasoning_off or QUIRKS.no_reasoning.items() <= body.items():
            return ModelFailure(cause)
        self.fields |= QUIRKS.no_reasoning
        return ProviderDown(cause)  # Which is tried again.


def _text(delta: _Delta) -> str | None:
    if delta.refusal:
        raise UnfinishedReply("the model refused")
    if isinstance(delta.content, list):
        return "".join(part.text or "" for part in delta.content)
    return delta.content


def _parse(data: str) -> _Chunk:
    try:
        return _Chunk.model_validate_json(data or "{}")
    except ValidationError:
        raise ModelFailure("the reply is not a chat completion") from None
