"""Puts hits in order. Scores always fall down the list, whatever decided the order."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from app.retrieval.hit import Hit

_RUNNERS_UP_PER_PAGE = 2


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
    for hit in hits:
        shown[hit.passage.document.name] += 1
        crowds = not hit.answers(min_confidence) and shown[hit.passage.document.name] > _RUNNERS_UP_PER_PAGE
        (behind if crowds else ahead).append(hit)
    return ahead_of(ahead, behind)
