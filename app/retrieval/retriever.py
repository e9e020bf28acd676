"""From a question to ranked passages, in stages that each cost more and see fewer."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from app.inference.embedder import Vectors
from app.inference.judge_input import Pair, in_conversation
from app.inference.models import Models
from app.inference.reranker import Reranker
from app.language.detection import Language
from app.retrieval.codes import Code, contradicts, find_codes
from app.retrieval.examples import asks_the_same
from app.retrieval.hit import Hit
from app.retrieval.index import Index
from app.retrieval.ordering import ahead_of, best_first, by_topic, varied

_POOL = 30
# A large library has more passages that nearly match, so the reranker reads further down the pool.
_LARGE_LIBRARY = 1000
_RERANKED, _RERANKED_IF_LARGE = 6, 10
_JUDGED = 4
_JUDGED_WITHOUT_RERANKER = 8

# Scores are blended, not ranks: a rank hides how far ahead a passage is. All are in reranker logits.
_SIMILARITY_WEIGHT = 15.0
_LEXICAL_WEIGHT = 2.0
_BACKGROUND_LEXICAL_WEIGHT = 4.0
_JUDGE_WEIGHT = 1.5
# Earlier messages count only as far as they resemble the question, or a change of topic would suffer.
_RESEMBLANCES, _BACKGROUND_WEIGHTS = (0.25, 0.45), (0.0, 0.8)
# The early exits: a stage skips a passage that trails the best by more than it could plausibly make up.
_RERANKER_REACH, _RERANKER_REACH_IF_LARGE = 3.0, 4.0
_JUDGE_REACH = 7.0
_HIGH_LOGIT = 10.0
# "Do you deliver to X?" is seldom answered by documents that never mention X.
_AFTER_PREPOSITION = re.compile(r"\b(?:to|in|with|from) (?=(\w+)(?: (\w+))?)")
_ODDS_WITH_AN_UNKNOWN_NAME = 0.5
# For a passage of which staff have said that it answers this very question.
_VOUCHED, _VOUCHED_BONUS = 0.97, 10.0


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


class Search:
    """One question against one index."""

    def __init__(self, models: Models, index: Index, query: Query) -> None:
        self._index, self._query = index, query
        self._tools = models.english if query.language == index.language == "en" else models.multilingual

    def run(self, min_confidence: float) -> list[Hit]:
        hits = self.judge(self.rerank(self.pool()))
        return varied(by_topic(hits, min_confidence) if self._query.background else hits, min_confidence)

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
        on_topic = dense.nearest(question + leaning, _POOL) if leaning.any() else []
        rows = [
            row
            for row in dict.fromkeys([*dense.nearest(question, _POOL), *on_topic, *by_words])
            if not contradicts(asked, index.codes[row])
        ]
        if not rows:
            return []
        similarity = dense.similarity(question, rows)
        own = _SIMILARITY_WEIGHT * similarity + _LEXICAL_WEIGHT * bm25[rows] / max(bm25.max(), 1.0)
        pull = _SIMILARITY_WEIGHT * dense.similarity(leaning, rows)
        resemblance = question @ leaning / max(float(np.linalg.norm(leaning)), 1e-6)
        weight = np.interp(resemblance, _RESEMBLANCES, _BACKGROUND_WEIGHTS)
        echo = index.lexical.scores(" ".join(query.background))
        topic = own + pull + _BACKGROUND_LEXICAL_WEIGHT * echo[rows] / max(echo.max(), 1.0)
        table = np.column_stack([own + weight * pull, similarity, bm25[rows], topic])
        columns = zip(rows, table.tolist(), strict=True)
        return best_first([Hit(index.passages[row], *values) for row, values in columns])

    def rerank(self, hits: Sequence[Hit]) -> list[Hit]:
        is_large = len(self._index.passages) > _LARGE_LIBRARY
        depth, reach = (
            (_RERANKED_IF_LARGE, _RERANKER_REACH_IF_LARGE) if is_large else (_RERANKED, _RERANKER_REACH)
        )
        in_reach = sum(hit.score + reach >= hits[0].score for hit in hits[:depth])
        top = hits[: max(in_reach, _JUDGED)]
        if not (top and self._tools.reranker):
            return list(hits)
        scored = self._reranked(self._tools.reranker, top[:_JUDGED] if is_large else top)
        best = max(hit.score for hit in scored)
        if could_win := [hit for hit in top[len(scored) :] if hit.score + _HIGH_LOGIT > best]:
            scored += self._reranked(self._tools.reranker, could_win)
        return ahead_of(scored, hits[len(scored) :])

    def _reranked(self, reranker: Reranker, hits: Sequence[Hit]) -> list[Hit]:
        logits = reranker.score(self._query.whole, [hit.passage.text_in_context for hit in hits])
        return [
            replace(hit, score=hit.score + logit, reranker_logit=logit)
            for hit, logit in zip(hits, logits, strict=True)
        ]

    def judge(self, hits: Sequence[Hit]) -> list[Hit]:
        depth = _JUDGED if self._tools.reranker else _JUDGED_WITHOUT_RERANKER
        judged: list[Hit] = []
        for hit in hits[:depth]:
            if any(hit.score + _JUDGE_REACH < other.score for other in judged):
                break
            judged.append(self._judged(hit))
        return ahead_of(judged, hits[len(judged) :])

    def _judged(self, hit: Hit) -> Hit:
        question = in_conversation(self._query.subject, self._query.text)
        sentences = tuple(sentence.text for sentence in hit.passage.sentences)
        verdict = self._tools.judge.judge(Pair(question, hit.passage.context, sentences))
        confidence = self._tools.calibration.probability(verdict.logit, hit.reranker_logit, hit.similarity)
        if self._asks_about_an_unknown_name:
            confidence /= confidence + (1 - confidence) / _ODDS_WITH_AN_UNKNOWN_NAME
        if asks_the_same(self._query.whole, hit.passage, self._index, self._tools.embedder):
            whole = (1.0,) * len(sentences)
            return replace(
                hit,
                score=hit.score + _VOUCHED_BONUS,
                judge_logit=verdict.logit,
                confidence=_VOUCHED,
                sentence_scores=whole,
            )
        return replace(
            hit,
            score=hit.score + _JUDGE_WEIGHT * verdict.logit,
            judge_logit=verdict.logit,
            confidence=confidence,
            sentence_scores=verdict.sentences,
        )

    @cached_property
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
