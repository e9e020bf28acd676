"""What the assistant needs from a language model."""

from dataclasses import dataclass
from typing import Protocol


@dataclass(frozen=True)
class Prompt:
    system: str
    user: str


class ModelFailure(Exception):
    """The model gave no whole reply. The message never holds a key or a customer's words."""


class LanguageModel(Protocol):
    async def complete(self, prompt: Prompt) -> str:
        """The model's whole reply, or ModelFailure."""
        ...
