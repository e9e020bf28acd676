"""What the assistant needs from a language model. A shop's own class implements `LanguageModel`."""

import json
from collections.abc import AsyncIterator, Mapping
from dataclasses import dataclass, field
from typing import Any, Protocol

# Each provider has its own tokenizer. Three bytes a token overcounts English and Spanish on all of them.
_BYTES_PER_TOKEN = 3


def estimate_tokens(text: str) -> int:
    return -(-len(text.encode(errors="replace")) // _BYTES_PER_TOKEN)


@dataclass(frozen=True)
class ToolSpec:
    name: str
    description: str
    # A JSON schema.
    parameters: Mapping[str, Any]


@dataclass(frozen=True)
class ToolCall:
    name: str
    # JSON, as the model wrote it, so it may be broken.
    arguments: str


@dataclass(frozen=True)
class Prompt:
    system: str
    user: str
    # Always empty, since an order action is asked for in the reply. A shop's own class may read it.
    tools: tuple[ToolSpec, ...] = ()
    # Of the JSON that the prompt asks for, for a provider that can hold its model to one.
    schema: Mapping[str, Any] | None = field(default=None, compare=False)

    @property
    def tokens(self) -> int:
        schema = json.dumps(self.schema, separators=(",", ":")) if self.schema else ""
        return estimate_tokens(self.system + self.user + schema)


@dataclass(frozen=True)
class Usage:
    """The call's totals so far; a later one replaces an earlier."""

    input_tokens: int
    output_tokens: int


Piece = str | Usage | ToolCall


class ModelFailure(Exception):
    """The model gave no whole reply. The message never holds a key or a customer's words."""


class UnfinishedReply(ModelFailure):
    """The model was reached, but refused, or did not stop within its cap."""


class ProviderDown(ModelFailure):
    """The fault lies with the provider or the account, so the next prompt would fare no better."""

    def __init__(self, cause: str, *, may_retry: bool = True, retry_after: float | None = None) -> None:
        super().__init__(cause)
        self.may_retry, self.retry_after = may_retry, retry_after


class LanguageModel(Protocol):
    def stream(self, prompt: Prompt) -> AsyncIterator[Piece]:
        """Pieces of the reply. Raises ModelFailure unless the reply came whole."""
        ...
