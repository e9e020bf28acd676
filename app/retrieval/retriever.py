"""From a question to ranked passages: a wide pool by words and meaning, then the judge reads the best few."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from app import thresholds
from app.inference.embedder import Vectors
from app.inference.judge import Judgement
from app.inference.judge_input import Pair, in_conversation
from app.inference.models import Models
from app.knowledge.document import Passage, Sentence
from app.language.words import word_use
from app.retrieval.codes import contradicts
from app.retrieval.examples import asks_the_same
from app.retrieval.hit import Hit, ahead_of, best_first, by_topic, varied
from app.retrieval.index import Index
from app.retrieval.query import Query
from app.retrieval.sections import Section

_POOL = 30
_JUDGED_AT_LEAST, _JUDGED_AT_MOST = 3, 6

# "Do you deliver to X?" is seldom answered by documents that never mention X.
_AFTER_PREPOSITION = re.compile(r"\b(?:to|in|with|from) (?=(\w+)(?: (\w+))?)")


class HybridSearch:
    """One question against one index."""

    def __init__(self, models: Models, index: Index, query: Query) -> None:
        self._models, self._index, self._query = models, index, query
        self._rows_for_the_places: dict[tuple[Section, int], set[Sentence]] = {}

    def run(self, min_confidence: float) -> list[Hit]:
        pool = self.pool()
        if opening := self._opening_that_answers(pool, min_confidence):
            return ahead_of(
                opening, [hit for hit in pool if not any(hit.passage is one.passage for one in opening)]
            )
        hits = self.judge(pool)
        if section := self._query.section:  # The rest are there to be suggested.
            rest = HybridSearch(self._models, self._index, replace(self._query, section=None)).pool()
            return ahead_of(hits, [hit for hit in rest if hit.passage not in section.passages])
        return varied(by_topic(hits, min_confidence) if self._query.background else hits, min_confidence)

    def pool(self) -> list[Hit]:
        """The best of BM25 and of the dense index together."""
        index, (question, leaning) = self._index, self._vectors
        if not (index.passages and (self._query.section or self._has_a_subject())):
            return []
        if section := self._query.section:
            rows = [index.rows[passage] for passage in section.passages]
            return best_first(self._scored([*filter(self._applies, rows)] or rows))
        by_words = [int(row) for row in np.argsort(-self._bm25, kind="stable")[:_POOL] if self._bm25[row] > 0]
        on_topic = index.dense.nearest(question + leaning, _POOL) if leaning.any() else []
        candidates = dict.fromkeys([*index.dense.nearest(question, _POOL), *on_topic, *by_words])
        return best_first(self._scored([*filter(self._applies, candidates)]))

    def judge(self, hits: Sequence[Hit]) -> list[Hit]:
        in_reach = sum(hit.score + thresholds.JUDGE_REACH >= hits[0].score for hit in hits[:_JUDGED_AT_MOST])
        top = hits[: max(in_reach, _JUDGED_AT_LEAST)]
        return ahead_of(self._all_judged(top), hits[len(top) :])

    def _scored(self, rows: list[int]) -> list[Hit]:
        index, query, bm25, (question, leaning) = self._index, self._query, self._bm25, self._vectors
        if not rows:
            return []
        similarity = index.dense.similarity(question, rows)
        own = thresholds.SIMILARITY_WEIGHT * similarity + thresholds.LEXICAL_WEIGHT * bm25[rows] / max(
            bm25.max(), 1.0
        )
        own += thresholds.OWN_LANGUAGE_BONUS * np.array(
            [index.passages[row].language == query.language for row in rows]
        )
        own += thresholds.PAGE_WEIGHT * np.array([index.pages.similarity(question, row) for row in rows])
        pull = thresholds.SIMILARITY_WEIGHT * index.dense.similarity(leaning, rows)
        resemblance = question @ leaning / max(float(np.linalg.norm(leaning)), 1e-6)
        weight = np.interp(resemblance, thresholds.RESEMBLANCES, thresholds.BACKGROUND_WEIGHTS)
        echo = index.lexical.scores(" ".join(query.background))
        topic = own + pull + thresholds.BACKGROUND_LEXICAL_WEIGHT * echo[rows] / max(echo.max(), 1.0)
        table = np.column_stack([own + weight * pull, similarity, bm25[rows], topic])
        return [Hit(index.passages[row], *values) for row, values in zip(rows, table.tolist(), strict=True)]

    def _opening_that_answers(self, pool: Sequence[Hit], min_confidence: float) -> list[Hit]:
        """A broad question about a whole page wants its core, which pages give first."""
        if not (pool and self._query.is_broad):
            return []
        pages, row = self._index.pages, self._index.rows[pool[0].passage]
        lead = pages.similarity(self._vectors[0], row) - max(hit.similarity for hit in pool)
        if lead < thresholds.PAGE_LEAD and not pages.is_introduction(row):
            return []
        judged = self._all_judged(self._scored([*filter(self._applies, pages.opening(row))]))
        best = max(judged, key=lambda hit: hit.confidence, default=None)
        if not (best and best.answers(min_confidence)):
            return []
        # An introduction stays only if nothing answers better.
        core = [
            hit for hit in judged if hit is best or not pages.is_introduction(self._index.rows[hit.passage])
        ]
        core[0] = replace(core[0], confidence=best.confidence)
        return [replace(hit, score=pool[0].score - n, opens_the_page=True) for n, hit in enumerate(core)]

    def _all_judged(self, hits: Sequence[Hit]) -> list[Hit]:
        judgements = self._models.judge.judge([self._pair(hit.passage) for hit in hits]) if hits else []
        return [*map(self._judged, hits, judgements)]

    def _pair(self, passage: Passage) -> Pair:
        question = in_conversation(self._query.subject, self._query.text)
        return Pair(question, passage.context, tuple(sentence.text for sentence in passage.sentences))

    def _judged(self, hit: Hit, judgement: Judgement) -> Hit:
        confidence = self._models.calibration.probability(judgement.logit, hit.similarity)
        if self._asks_about_an_unknown_name:
            confidence /= confidence + (1 - confidence) / thresholds.ODDS_WITH_AN_UNKNOWN_NAME
        bonus = thresholds.JUDGE_WEIGHT * judgement.logit
        if asks_the_same(self._query.whole, hit.passage, self._index, self._models.embedder):
            hit = replace(hit, is_staff_answer=True)
            bonus, confidence = thresholds.STAFF_ANSWER_BONUS, thresholds.STAFF_ANSWER_CONFIDENCE
        hit = replace(
            hit, score=hit.score + bonus, judge_logit=judgement.logit, sentence_scores=judgement.sentences
        )
        return replace(hit, confidence=1.0 if self._query.section else confidence)

    def _has_a_subject(self) -> bool:
        """The models have never seen "?" or "no no no", and take them for a match with anything."""
        known, language = self._index.normalizer.vocabulary, self._query.language
        uses = ((word, word_use(word, language)) for word in re.findall(r"\w+", self._query.whole))
        return any(
            (use or word in known or not (word.isalpha() and word.isascii())) and use < thresholds.SMALL_WORD
            for word, use in uses
        )

    def _applies(self, row: int) -> bool:
        """A passage about another model, or another zone's row or section, does not."""
        index, query, passage = self._index, self._query, self._index.passages[row]
        # Staff's own answers are matched, and given whole, before any search.
        if passage.document.is_written_answer and not query.finds_written_answers:
            return False
        if contradicts(query.codes, index.codes[row]):
            return False
        if not query.places:
            return True
        if index.zones.is_about_elsewhere(passage.section, query.places):
            return False
        if not (own := passage.sentences[-1]).cells:
            return True
        section = index.sections.of(passage)
        if (section, own.block) not in self._rows_for_the_places:
            table = [sentence for sentence in section.blocks[own.block] if sentence.cells]
            self._rows_for_the_places[section, own.block] = set(index.zones.rows_for(query.places, table))
        return own in self._rows_for_the_places[section, own.block]

    @cached_property
    def _asks_about_an_unknown_name(self) -> bool:
        words = {word for pair in _AFTER_PREPOSITION.findall(self._query.text) for word in pair if word}
        unknown = (word for word in words if word not in self._index.normalizer.vocabulary)
        return self._query.language == self._index.language and any(
            map(self._models.names.is_proper_noun, unknown)
        )

    @cached_property
    def _bm25(self) -> NDArray[np.float32]:
        query, scores = self._query, self._index.lexical.scores
        return scores(query.text) + scores(query.whole) if query.subject else scores(query.text)

    @cached_property
    def _vectors(self) -> tuple[Vectors, Vectors]:
        """The question's direction, and the pull of the conversation before it."""
        embed, query = self._models.search_embedder.embed_message, self._query
        question = embed(in_conversation(query.subject, query.text))
        # A follow-up's subject is in the question already. Counted twice, it would drown "and to Malta?".
        earlier = [] if query.subject else [*map(embed, query.background)]
        return question, np.mean(earlier, axis=0) if earlier else np.zeros_like(question)
