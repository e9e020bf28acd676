"""The passages found for a question, and their order. Scores always fall down the list."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from app.domain.trace import TracedPassage
from app.knowledge.document import Passage, Sentence

_RUNNERS_UP_PER_PAGE = 2


@dataclass(frozen=True)
class Hit:
    passage: Passage
    score: float
    similarity: float
    bm25: float
    # The pool's score, with the earlier messages counting as much as the question.
    topic_score: float = 0.0
    # These are set on the few passages that the judge reads.
    judge_logit: float | None = None
    confidence: float = 0.0
    sentence_scores: tuple[float, ...] = ()
    # Staff have said that it answers this very question.
    is_staff_answer: bool = False
    # The question asks for its page as a whole.
    opens_the_page: bool = False
    # Its place before other pages were moved ahead of it, for variety.
    rank: int = 0

    @property
    def best_sentence(self) -> Sentence:
        return self.passage.sentences[self.sentence_scores.index(max(self.sentence_scores))]

    def answers(self, min_confidence: float) -> bool:
        return self.judge_logit is not None and self.confidence >= min_confidence

    def traced(self) -> TracedPassage:
        return TracedPassage(
            document=self.passage.document.name,
            section=self.passage.section,
            text=self.passage.text,
            score=round(self.score, 2),
            similarity=round(self.similarity, 3),
            bm25=round(self.bm25, 2),
            reranker=round(self.judge_logit or 0.0, 2),
            confidence=None if self.judge_logit is None else round(self.confidence, 3),
        )


def best_first(hits: Sequence[Hit]) -> list[Hit]:
    return sorted(hits, key=lambda hit: -hit.score)


def ahead_of(rescored: Sequence[Hit], rest: Sequence[Hit]) -> list[Hit]:
    """Passages that a stage did not see stay behind those it did."""
    ranked = best_first(rescored)
    drop = max(0.0, rest[0].score - ranked[-1].score) if rest and ranked else 0.0
    return [*ranked, *(replace(hit, score=hit.score - drop) for hit in rest)]


def by_topic(hits: Sequence[Hit], min_confidence: float) -> list[Hit]:
    """If the best passage answers, those that do keep their places. The conversation orders the rest."""
    is_answered = bool(hits) and hits[0].answers(min_confidence)
    answers = [hit for hit in hits if is_answered and hit.answers(min_confidence)]
    rest = [replace(hit, score=hit.topic_score) for hit in hits if hit not in answers]
    return ahead_of(answers, best_first(rest))


def varied(hits: Sequence[Hit], min_confidence: float) -> list[Hit]:
    """Below the passages that answer, one long page may not crowd out all the others."""
    shown: Counter[str] = Counter()
    ahead: list[Hit] = []
    behind: list[Hit] = []
    for rank, hit in enumerate(hits):
        shown[hit.passage.document.name] += 1
        steps = not hit.answers(min_confidence) and shown[hit.passage.document.name] > _RUNNERS_UP_PER_PAGE
        (behind if steps else ahead).append(replace(hit, rank=rank))
    return ahead_of(ahead, behind)
