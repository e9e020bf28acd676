"""What an answerer is given, and what it gives back."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain
from typing import Protocol

from app import thresholds
from app.domain.message import Exchange
from app.domain.reply import Citation, Outcome, Reply, Suggestion
from app.domain.trace import Stopwatch, Trace
from app.inference.router import Intent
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

    # One for each question in the message.
    rankings: tuple[tuple[Hit, ...], ...] = ()
    answers: tuple[Finding, ...] = ()
    has_unanswered_part: bool = False
    query: str | None = None

    @cached_property
    def hits(self) -> tuple[Hit, ...]:
        """Those that the judge read come first."""
        return tuple(sorted(chain(*self.rankings), key=lambda hit: hit.judge_logit is None))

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
    earlier: Sequence[Exchange]
    language: Language
    index: Index
    evidence: Evidence
    search: Callable[[str], Awaitable[Sequence[Hit]]]
    watch: Stopwatch
    trace: Trace
    # It is in none of the assistant's languages, so `language` is only that of its own phrases.
    is_other_language: bool = False
    # What each does, by its name.
    order_actions: Mapping[str, str] = field(default_factory=dict)
    # As they were typed, which the masker may not know for such.
    order_numbers: Sequence[str] = ()
    # The rules on orders decide it, and all that is left open is which action it asks for.
    is_for_the_order_dialog: bool = False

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


@dataclass(frozen=True)
class Referral:
    """The message gets the fixed reply to this kind. A question is one that the documents do not cover."""

    intent: Intent
    # What to say, in a language that has no fixed replies.
    text: str | None = None


@dataclass(frozen=True)
class OrderRequest:
    action: str


Decision = Reply | Referral | OrderRequest | None


class Answerer(Protocol):
    @property
    def leads(self) -> bool:
        """Whether it decides what the documents cover, in place of the local models."""
        ...

    async def answer(self, question: Question) -> Decision:
        """A reply is one that its citations bear out. None leaves the message to the local models."""
        ...
