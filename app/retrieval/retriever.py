"""From a question to ranked passages, in stages that each cost more and see fewer."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from app.inference.embedder import Vectors
from app.inference.judge_network import Pair, in_conversation
from app.inference.models import Models
from app.knowledge.document import Passage
from app.language.detection import Language
from app.retrieval.codes import Code, contradicts, find_codes
from app.retrieval.index import Index

_POOL = 30
_RERANKED = 10
_JUDGED = 4
_JUDGED_WITHOUT_RERANKER = 8
_RUNNERS_UP_PER_PAGE = 2

# Scores are blended, not ranks: a rank hides how far ahead a passage is. All are in reranker logits.
_SIMILARITY_WEIGHT = 15.0
_LEXICAL_WEIGHT = 2.0
_JUDGE_WEIGHT = 1.5
# Earlier messages count only as far as they resemble the question, or a change of topic would suffer.
_RESEMBLANCES, _BACKGROUND_WEIGHTS = (0.25, 0.45), (0.0, 0.8)
_ANSWERS = 0.5
# The early exits: a stage skips a passage that trails the best by more than it could plausibly make up.
_RERANKER_REACH = 4.0
_JUDGE_REACH = 7.0
# "Do you deliver to X?" is seldom answered by documents that never mention X.
_AFTER_PREPOSITION = re.compile(r"\b(?:to|in|with|from) (?=(\w+)(?: (\w+))?)")
_ODDS_WITH_AN_UNKNOWN_NAME = 0.5


@dataclass(frozen=True)
class Query:
    text: str
    language: Language
    # The earlier question that a follow-up leans on.
    subject: str | None = None
    # Earlier messages, latest last. They pull the search towards the conversation's topic.
    background: tuple[str, ...] = ()

    @property
    def whole(self) -> str:
        return f"{self.subject} {self.text}" if self.subject else self.text


@dataclass(frozen=True)
class Hit:
    passage: Passage
    score: float
    similarity: float
    bm25: float
    # The pool's score, with the earlier messages counting as much as the question.
    topic_score: float = 0.0
    reranker_logit: float = 0.0
    # These three are set on the few passages that the judge reads.
    judge_logit: float | None = None
    confidence: float = 0.0
    sentence_scores: tuple[float, ...] = ()


class Search:
    """One question against one index."""

    def __init__(self, models: Models, index: Index, query: Query) -> None:
        self._index, self._query = index, query
        self._tools = models.english if query.language == index.language == "en" else models.multilingual

    def run(self) -> list[Hit]:
        hits = self.judge(self.rerank(self.pool()))
        return _varied(_by_topic(hits) if self._query.background else hits)

    def pool(self) -> list[Hit]:
        """The best of BM25 and of the dense index together."""
        index, query = self._index, self._query
        if not index.passages:
            return []
        dense = index.dense[self._tools.embedder.name]
        question, leaning = self._vectors()
        bm25 = index.lexical.scores(query.text)
        if query.subject:
            bm25 += index.lexical.scores(query.whole)
        by_words = [int(row) for row in np.argsort(-bm25, kind="stable")[:_POOL] if bm25[row] > 0]
        asked = self._asked_codes()
        rows = [
            row
            for row in dict.fromkeys(
                [*dense.nearest(question, _POOL), *dense.nearest(question + leaning, _POOL), *by_words]
            )
            if not contradicts(asked, index.codes[row])
        ]
        if not rows:
            return []
        similarity = dense.similarity(question, rows)
        own = _SIMILARITY_WEIGHT * similarity + _LEXICAL_WEIGHT * bm25[rows] / max(bm25.max(), 1.0)
        pull = _SIMILARITY_WEIGHT * dense.similarity(leaning, rows)
        resemblance = question @ leaning / max(float(np.linalg.norm(leaning)), 1e-6)
        weight = np.interp(resemblance, _RESEMBLANCES, _BACKGROUND_WEIGHTS)
        table = np.column_stack([own + weight * pull, similarity, bm25[rows], own + pull])
        columns = zip(rows, table.tolist(), strict=True)
        return _best_first([Hit(index.passages[row], *values) for row, values in columns])

    def rerank(self, hits: Sequence[Hit]) -> list[Hit]:
        in_reach = sum(hit.score + _RERANKER_REACH >= hits[0].score for hit in hits[:_RERANKED])
        top = hits[: max(in_reach, _JUDGED)]
        if not (top and self._tools.reranker):
            return list(hits)
        logits = self._tools.reranker.score(self._query.whole, [hit.passage.text_in_context for hit in top])
        scored = [
            replace(hit, score=hit.score + logit, reranker_logit=logit)
            for hit, logit in zip(top, logits, strict=True)
        ]
        return _ahead_of(scored, hits[len(top) :])

    def judge(self, hits: Sequence[Hit]) -> list[Hit]:
        depth = _JUDGED if self._tools.reranker else _JUDGED_WITHOUT_RERANKER
        judged: list[Hit] = []
        for hit in hits[:depth]:
            if any(hit.score + _JUDGE_REACH < other.score for other in judged):
                break
            judged.append(self._judged(hit))
        return _ahead_of(judged, hits[len(judged) :]) if judged else []

    def _judged(self, hit: Hit) -> Hit:
        question = in_conversation(self._query.subject, self._query.text)
        sentences = tuple(sentence.text for sentence in hit.passage.sentences)
        (verdict,) = self._tools.judge.judge([Pair(question, hit.passage.context, sentences)])
        confidence = self._tools.calibration.probability(verdict.logit, hit.reranker_logit, hit.similarity)
        if self._asks_about_an_unknown_name():
            confidence /= confidence + (1 - confidence) / _ODDS_WITH_AN_UNKNOWN_NAME
        return replace(
            hit,
            score=hit.score + _JUDGE_WEIGHT * verdict.logit,
            judge_logit=verdict.logit,
            confidence=confidence,
            sentence_scores=verdict.sentences,
        )

    def _asks_about_an_unknown_name(self) -> bool:
        words = {word for pair in _AFTER_PREPOSITION.findall(self._query.text) for word in pair if word}
        unknown = (word for word in words if word not in self._index.reader.vocabulary)
        return self._query.language == self._index.language and any(map(self._tools.judge.is_name, unknown))

    def _vectors(self) -> tuple[Vectors, Vectors]:
        """The question's direction, and the pull of the conversation before it."""
        embed, query = self._tools.embedder.embed_message, self._query
        question = embed(query.whole)
        if query.subject:
            question = question + 0.3 * embed(query.text)
            question /= np.linalg.norm(question)
        # The subject is in the question already. Counted twice, it would drown "and to Malta?".
        earlier = [embed(message) for message in query.background if message not in (query.subject or "")]
        return question, np.mean(earlier, axis=0) if earlier else np.zeros_like(question)

    def _asked_codes(self) -> set[Code]:
        """A follow-up's own code replaces the subject's code from the same series."""
        own = find_codes(self._query.text)
        families = {code.family for code in own}
        return own | {code for code in find_codes(self._query.subject or "") if code.family not in families}


def _best_first(hits: Sequence[Hit]) -> list[Hit]:
    return sorted(hits, key=lambda hit: -hit.score)


def _by_topic(hits: Sequence[Hit]) -> list[Hit]:
    """Passages that answer keep their places. The conversation's topic orders the rest."""
    answers = (
        [hit for hit in hits if hit.confidence >= _ANSWERS] if hits and hits[0].confidence >= _ANSWERS else []
    )
    rest = _best_first([replace(hit, score=hit.topic_score) for hit in hits if hit not in answers])
    return _ahead_of(answers, rest) if answers else rest


def _varied(hits: Sequence[Hit]) -> list[Hit]:
    """Below the passages that answer, one long page may not crowd out all the others."""
    shown: Counter[str] = Counter()
    ahead: list[Hit] = []
    behind: list[Hit] = []
    for hit in hits:
        shown[hit.passage.document.name] += 1
        crowds = hit.confidence < _ANSWERS and shown[hit.passage.document.name] > _RUNNERS_UP_PER_PAGE
        (behind if crowds else ahead).append(hit)
    return _ahead_of(ahead, behind)


def _ahead_of(rescored: Sequence[Hit], rest: Sequence[Hit]) -> list[Hit]:
    """Passages that a stage did not see stay behind those it did, in score as well as in order."""
    ranked = _best_first(rescored)
    drop = max(0.0, rest[0].score - ranked[-1].score) if rest else 0.0
    return [*ranked, *(replace(hit, score=hit.score - drop) for hit in rest)]
