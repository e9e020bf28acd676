"""How a reply came about. It is kept for staff, and never sent to a customer."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Self

from pydantic import BaseModel, Field

from app.locales import ENGLISH


class TracedPassage(BaseModel):
    document: str
    section: str
    text: str
    score: float
    similarity: float
    bm25: float
    reranker: float = Field(description="The judge's raw score, or 0 if it did not read the passage.")
    confidence: float | None = Field(description="The probability that it answers, if the judge read it.")


class DroppedSentence(BaseModel):
    text: str
    fate: str = Field(description="`unsupported`, but for some replies from before 0.4.0.")
    cause: str | None


class TracedDraft(BaseModel):
    text: str
    supported: int = Field(description="How many of its sentences passed.")
    dropped: list[DroppedSentence]
    rejection: str | None = Field(description="Why it was not sent. A draft goes whole or not at all.")


class Trace(BaseModel):
    route: str = Field("", description="The kind of message that the router took it for.")
    tool: str | None = Field(None, description="The order tool that it was given to.")
    guidance: str | None = Field(None, description="The answer or rule of staff's that it matched.")
    language: str = ENGLISH
    is_angry: bool = False
    query: str | None = Field(None, description="What was searched for, with a follow-up's subject.")
    rewritten_query: str | None = Field(None, description="What the language model then searched for.")
    passages: list[TracedPassage] = []
    sources: list[str] = Field([], description="The cited passages, in the order of their numbers.")
    min_confidence: float = 0
    model: str | None = None
    model_leads: bool = False
    calls: int = Field(0, description="To the language model.")
    prompt_version: str | None = None
    drafts: list[TracedDraft] = []
    fallback: str | None = Field(None, description="Why the documents were quoted though a model is set.")
    is_cached: bool = False
    stage_ms: dict[str, int] = {}
    total_ms: int = 0
    first_token_ms: int | None = None
    input_tokens: int = 0
    output_tokens: int = 0
    cost: float = Field(0, description="From the configured prices.")

    @property
    def is_written(self) -> bool:
        """Whether a language model's words were sent."""
        return bool(self.drafts and self.sources) and not self.fallback

    def served_again(self) -> Self:
        spent = {"first_token_ms": None, "calls": 0, "input_tokens": 0, "output_tokens": 0, "cost": 0}
        return self.model_copy(update={"is_cached": True, **spent})


@dataclass
class Stopwatch:
    """Times the stages of a turn, and announces each as it starts."""

    announce: Callable[[str], object] = lambda _: None
    stage_ms: dict[str, int] = field(default_factory=dict)
    # Each with its start and end, in nanoseconds since the epoch.
    stages: list[tuple[str, int, int]] = field(default_factory=list)
    _start: float = field(default_factory=time.perf_counter)

    @property
    def total_ms(self) -> int:
        return round(1000 * (time.perf_counter() - self._start))

    @contextmanager
    def stage(self, name: str) -> Iterator[None]:
        self.announce(name)
        start, began = self.total_ms, time.time_ns()
        try:
            yield
        finally:
            self.stage_ms[name] = self.stage_ms.get(name, 0) + self.total_ms - start
            self.stages.append((name, began, time.time_ns()))
