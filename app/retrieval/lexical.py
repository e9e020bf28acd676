"""BM25 over stemmed words."""

import math
import re
import threading
from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache

import numpy as np
import Stemmer
from numpy.typing import NDArray
from rank_bm25 import BM25Okapi

from app.language.words import without_accents
from app.retrieval.codes import with_plain_codes


class _BM25(BM25Okapi):  # type: ignore[misc]
    def _calc_idf(self, nd: dict[str, int]) -> None:
        # Okapi's own formula is zero or negative for a word in half the passages, so small shops lose hits.
        self.idf = {word: math.log1p((self.corpus_size - n + 0.5) / (n + 0.5)) for word, n in nd.items()}


class LexicalIndex:
    def __init__(self, texts: Sequence[str], language: str) -> None:
        self._stemmer = Stemmer.Stemmer(language)
        self._stemmer_lock = threading.Lock()
        corpus = [self.terms(text) for text in texts]
        self._size = len(corpus)
        self._bm25 = _BM25(corpus) if any(corpus) else None
        self._postings: dict[str, list[int]] = defaultdict(list)
        for position, terms in enumerate(corpus):
            for term in set(terms):
                self._postings[term].append(position)
        # Common words stand in most passages and in most questions.
        self._scores_for = lru_cache(4096)(self._score)

    def terms(self, text: str) -> list[str]:
        words = re.findall(r"\w+", with_plain_codes(text).lower())
        with self._stemmer_lock:
            return [without_accents(stem) for stem in self._stemmer.stemWords(words)]

    def scores(self, query: str) -> NDArray[np.float32]:
        """A score for every passage: zero when it shares no word with the query, else positive."""
        scores = np.zeros(self._size, dtype=np.float32)
        for term in sorted(set(self.terms(query))):
            if term in self._postings:
                holders, values = self._scores_for(term)
                scores[holders] += values
        return scores

    def _score(self, term: str) -> tuple[NDArray[np.int32], NDArray[np.float64]]:
        # rank-bm25 scans in Python, so it is shown only the passages that hold the word.
        holders = self._postings[term]
        values = self._bm25.get_batch_scores([term], holders) if self._bm25 else []
        return np.array(holders, np.int32), np.array(values)
