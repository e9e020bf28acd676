"""What an answerer is given, and what it gives back."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, replace
from typing import Protocol

from app import thresholds
from app.domain.reply import Citation, Outcome, Reply, Suggestion
from app.domain.trace import Stopwatch, Trace
from app.knowledge.document import Passage
from app.locales import Language
from app.retrieval.hit import Hit
from app.retrieval.index import Index
from app.retrieval.query import Query

_MAX_SUGGESTIONS = 3


@dataclass(frozen=True)
class Answer:
    text: str
    citations: tuple[Citation, ...]
    # What each citation stands for, in the same order.
    passages: tuple[Passage, ...]


@dataclass(frozen=True)
class Finding:
    """A question that the documents answer."""

    query: Query
    # Best first. The first one answers.
    hits: tuple[Hit, ...]

    @property
    def best(self) -> Hit:
        return self.hits[0]


@dataclass(frozen=True)
class Evidence:
    """What a search of the documents found."""

    hits: tuple[Hit, ...] = ()
    answers: tuple[Finding, ...] = ()
    has_unanswered_part: bool = False
    query: str | None = None
    is_follow_up: bool = False

    @property
    def confidence(self) -> float:
        """In the least sure of its answers."""
        return min((finding.best.confidence for finding in self.answers), default=0.0)

    def suggestions(self, index: Index, cited: Sequence[Passage] = ()) -> tuple[Suggestion, ...]:
        """The nearest sections that the reply does not cite."""
        nearest = max((hit.similarity for hit in self.hits), default=0.0)
        needed = max(thresholds.WORTH_SUGGESTING, nearest - thresholds.SUGGESTION_TRAILS)
        near = (
            hit.passage for hit in self.hits if hit.similarity >= needed and not _only_introduces(hit, index)
        )
        used = {index.sections.of(passage) for passage in cited}
        sections = [section for section in dict.fromkeys(map(index.sections.of, near)) if section not in used]
        return tuple(section.suggestion for section in sections[:_MAX_SUGGESTIONS])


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
        reply = Reply(
            Outcome.ANSWERED, answer.text, confidence, None, answer.citations, is_partial=is_partial
        )
        return replace(reply, suggestions=self.evidence.suggestions(self.index, answer.passages))


def _only_introduces(hit: Hit, index: Index) -> bool:
    return index.pages.is_introduction(index.rows[hit.passage]) and not hit.answers(
        thresholds.INTRODUCTION_ANSWERS
    )


class Answerer(Protocol):
    async def answer(self, question: Question) -> Reply | None:
        """A reply that its citations bear out, or None if the documents do not answer."""
        ...
