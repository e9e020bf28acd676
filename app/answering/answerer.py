"""What an answerer is given, and what it gives back."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from typing import Protocol

from app.domain.reply import Citation, Outcome, Reply
from app.domain.trace import Stopwatch, Trace
from app.knowledge.document import Passage
from app.locales import Language
from app.retrieval.hit import Hit
from app.retrieval.index import Index


@dataclass(frozen=True)
class Answer:
    text: str
    citations: tuple[Citation, ...]
    # What each citation stands for, in the same order.
    passages: tuple[Passage, ...]


@dataclass(frozen=True)
class Evidence:
    """What a search of the documents found."""

    hits: tuple[Hit, ...] = ()
    # For each question of the message that the documents answer, the passages that do, best first.
    answers: tuple[tuple[Hit, ...], ...] = ()
    has_unanswered_part: bool = False
    query: str | None = None
    is_follow_up: bool = False

    @property
    def confidence(self) -> float:
        """In the least sure of its answers."""
        return min((hits[0].confidence for hits in self.answers), default=0.0)


@dataclass(frozen=True)
class Question:
    text: str
    earlier: Sequence[str]
    language: Language
    index: Index
    evidence: Evidence
    # Searches for the question in other words, and gives whichever evidence is the better.
    search_again: Callable[[str], Awaitable[Evidence]]
    watch: Stopwatch
    trace: Trace

    def answered(self, answer: Answer) -> Reply:
        self.trace.sources = [passage.text_in_context for passage in answer.passages]
        confidence, is_partial = self.evidence.confidence, self.evidence.has_unanswered_part
        return Reply(Outcome.ANSWERED, answer.text, confidence, None, answer.citations, is_partial=is_partial)


class Answerer(Protocol):
    async def answer(self, question: Question) -> Reply | None:
        """A reply that its citations bear out, or None if the documents do not answer."""
        ...
