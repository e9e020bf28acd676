"""From a question to ranked passages, in stages that each cost more and see fewer."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from app import thresholds
from app.inference.embedder import Vectors
from app.inference.judge_input import Pair, in_conversation
from app.inference.models import Models
from app.inference.reranker import Reranker
from app.locales import ENGLISH, Language
from app.retrieval.codes import Code, contradicts, find_codes
from app.retrieval.examples import asks_the_same
from app.retrieval.hit import Hit, ahead_of, best_first, by_topic, varied
from app.retrieval.index import Index

_POOL = 30
# A large index has more passages that nearly match, so the reranker reads further down the pool.
_LARGE_INDEX = 1000
_RERANKED, _RERANKED_IF_LARGE = 6, 10
_JUDGED = 4
_JUDGED_WITHOUT_RERANKER = 8

# "Do you deliver to X?" is seldom answered by documents that never mention X.
_AFTER_PREPOSITION = re.compile(r"\b(?:to|in|with|from) (?=(\w+)(?: (\w+))?)")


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


class HybridSearch:
    """One question against one index."""

    def __init__(self, models: Models, index: Index, query: Query) -> None:
        self._index, self._query = index, query
        self._models = models.english if query.language == index.language == ENGLISH else models.multilingual

    def run(self, min_confidence: float) -> list[Hit]:
        hits = self.judge(self.rerank(self.pool()))
        return varied(by_topic(hits, min_confidence) if self._query.background else hits, min_confidence)

    def pool(self) -> list[Hit]:
        """The best of BM25 and of the dense index together."""
        index, query = self._index, self._query
        if not index.passages:
            return []
        dense = index.dense[self._models.embedder.name]
        question, leaning = self._vectors()
        bm25 = index.lexical.scores(query.text)
        if query.subject:
            bm25 += index.lexical.scores(query.whole)
        by_words = [int(row) for row in np.argsort(-bm25, kind="stable")[:_POOL] if bm25[row] > 0]
        asked = self._asked_codes()
        on_topic = dense.nearest(question + leaning, _POOL) if leaning.any() else []
        candidates = dict.fromkeys([*dense.nearest(question, _POOL), *on_topic, *by_words])
        rows = [row for row in candidates if not contradicts(asked, index.codes[row])]
        if not rows:
            return []
        similarity = dense.similarity(question, rows)
        own = thresholds.SIMILARITY_WEIGHT * similarity + thresholds.LEXICAL_WEIGHT * bm25[rows] / max(
            bm25.max(), 1.0
        )
        pull = thresholds.SIMILARITY_WEIGHT * dense.similarity(leaning, rows)
        resemblance = question @ leaning / max(float(np.linalg.norm(leaning)), 1e-6)
        weight = np.interp(resemblance, thresholds.RESEMBLANCES, thresholds.BACKGROUND_WEIGHTS)
        echo = index.lexical.scores(" ".join(query.background))
        topic = own + pull + thresholds.BACKGROUND_LEXICAL_WEIGHT * echo[rows] / max(echo.max(), 1.0)
        table = np.column_stack([own + weight * pull, similarity, bm25[rows], topic])
        columns = zip(rows, table.tolist(), strict=True)
        return best_first([Hit(index.passages[row], *values) for row, values in columns])

    def rerank(self, hits: Sequence[Hit]) -> list[Hit]:
        is_large = len(self._index.passages) > _LARGE_INDEX
        depth = _RERANKED_IF_LARGE if is_large else _RERANKED
        reach = thresholds.RERANKER_REACH_IF_LARGE if is_large else thresholds.RERANKER_REACH
        in_reach = sum(hit.score + reach >= hits[0].score for hit in hits[:depth])
        top = hits[: max(in_reach, _JUDGED)]
        if not (top and self._models.reranker):
            return list(hits)
        scored = self._reranked(self._models.reranker, top[:_JUDGED] if is_large else top)
        best = max(hit.score for hit in scored)
        if could_win := [hit for hit in top[len(scored) :] if hit.score + thresholds.HIGH_LOGIT > best]:
            scored += self._reranked(self._models.reranker, could_win)
        return ahead_of(scored, hits[len(scored) :])

    def _reranked(self, reranker: Reranker, hits: Sequence[Hit]) -> list[Hit]:
        logits = reranker.score(self._query.whole, [hit.passage.text_in_context for hit in hits])
        return [
            replace(hit, score=hit.score + logit, reranker_logit=logit)
            for hit, logit in zip(hits, logits, strict=True)
        ]

    def judge(self, hits: Sequence[Hit]) -> list[Hit]:
        depth = _JUDGED if self._models.reranker else _JUDGED_WITHOUT_RERANKER
        judged: list[Hit] = []
        for hit in hits[:depth]:
            if any(hit.score + thresholds.JUDGE_REACH < other.score for other in judged):
                break
            judged.append(self._judged(hit))
        return ahead_of(judged, hits[len(judged) :])

    def _judged(self, hit: Hit) -> Hit:
        question = in_conversation(self._query.subject, self._query.text)
        sentences = tuple(sentence.text for sentence in hit.passage.sentences)
        judgement = self._models.judge.judge(Pair(question, hit.passage.context, sentences))
        confidence = self._models.calibration.probability(judgement.logit, hit.reranker_logit, hit.similarity)
        if self._asks_about_an_unknown_name:
            confidence /= confidence + (1 - confidence) / thresholds.ODDS_WITH_AN_UNKNOWN_NAME
        bonus, worth = thresholds.JUDGE_WEIGHT * judgement.logit, judgement.sentences
        if asks_the_same(self._query.whole, hit.passage, self._index, self._models.embedder):
            worth = (1.0,) * len(sentences)
            bonus, confidence = thresholds.STAFF_ANSWER_BONUS, thresholds.STAFF_ANSWER_CONFIDENCE
        hit = replace(hit, score=hit.score + bonus, judge_logit=judgement.logit)
        return replace(hit, confidence=confidence, sentence_scores=worth)

    @cached_property
    def _asks_about_an_unknown_name(self) -> bool:
        words = {word for pair in _AFTER_PREPOSITION.findall(self._query.text) for word in pair if word}
        unknown = (word for word in words if word not in self._index.normalizer.vocabulary)
        return self._query.language == self._index.language and any(map(self._models.judge.is_name, unknown))

    def _vectors(self) -> tuple[Vectors, Vectors]:
        """The question's direction, and the pull of the conversation before it."""
        embed, query = self._models.embedder.embed_message, self._query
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
