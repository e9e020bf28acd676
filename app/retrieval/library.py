"""Keeps the search index in step with the documents folder and the calendar."""

import logging
import threading
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from datetime import date
from pathlib import Path

import numpy as np
from cachetools import LRUCache

from app.guards.names import Tagger
from app.inference.embedder import Embedder, Vectors
from app.inference.models import Models
from app.inference.threads import in_passing_thread
from app.knowledge.chunking import Chunker
from app.knowledge.document import Document, Passage, Problem
from app.knowledge.folder import Fingerprint, fingerprint, read_folder
from app.language.detection import Language, detect_language
from app.retrieval.index import Index
from app.retrieval.planted import without_planted
from app.storage.embeddings import EmbeddingCache

logger = logging.getLogger(__name__)

Progress = Callable[[Sequence[list[str]], str], Iterable[list[str]]]

_MAX_PASSAGE_TOKENS = 126
_BATCH = 32


@dataclass(frozen=True, eq=False)
class Edition:
    """The folder as it was at one moment. A change makes a new edition, so no request sees half of it."""

    number: int
    fingerprint: Fingerprint
    documents: list[Document]
    problems: list[Problem]
    language: Language
    # Of every document, whatever its dates and audience.
    passages: list[Passage]
    vectors: dict[str, Vectors]
    newly_embedded: int
    # Sentences left out because they speak to an AI assistant and not to the customer.
    planted: list[Problem]
    tagger: Tagger
    _indexes: LRUCache[frozenset[str], Index] = field(default_factory=lambda: LRUCache(3))
    _lock: threading.Lock = field(default_factory=threading.Lock)

    def index_for(self, day: date, for_staff: bool = False) -> Index:
        """Only what a customer may be told that day, so other pages cannot even sway a score.

        With `for_staff`, only the pages in force that customers may not see.
        """
        served = {d.name for d in self.documents if d.is_in_force(day) and d.is_for_customers != for_staff}
        key = frozenset(served)
        with self._lock:
            if key not in self._indexes:
                rows = [n for n, passage in enumerate(self.passages) if passage.document.name in served]
                vectors = {name: matrix[rows] for name, matrix in self.vectors.items()}
                self._indexes[key] = Index(
                    [self.passages[n] for n in rows], vectors, self.language, self.tagger
                )
            return self._indexes[key]


class Library:
    def __init__(
        self,
        folder: Path,
        models: Models,
        cache: EmbeddingCache,
        language: Language | None = None,
        progress: Progress | None = None,
    ) -> None:
        self._folder, self._models, self._cache, self._language = folder, models, cache, language
        self.edition = self._read(0, progress)

    def refresh(self) -> None:
        """Take up any change to the folder."""
        if fingerprint(self._folder) != self.edition.fingerprint:
            self.edition = in_passing_thread(lambda: self._read(self.edition.number + 1, None))

    def _read(self, number: int, progress: Progress | None) -> Edition:
        state = fingerprint(self._folder)
        contents = read_folder(self._folder)
        for problem in contents.problems:
            logger.warning("Not served: %s", problem)
        public = [document for document in contents.documents if document.is_for_customers]
        language = self._language or _main_language(public)
        toolkits = [self._models.multilingual, *([self._models.english] if language == "en" else [])]
        embedders = {toolkit.embedder.name: toolkit.embedder for toolkit in toolkits}
        chunker = _chunker_for(list(embedders.values()))
        passages, planted = without_planted(
            [passage for document in public for passage in chunker.passages(document)], self._models.planted
        )
        for problem in planted:
            logger.warning("Left out: %s", problem)
        # Staff pages are full of "tell the customer", and never reach a language model.
        passages += [p for d in contents.documents if not d.is_for_customers for p in chunker.passages(d)]
        texts = [passage.text_in_context for passage in passages]
        vectors, fresh = {}, set[str]()
        for name, embedder in embedders.items():
            vectors[name], embedded = self._vectors(embedder, texts, progress)
            fresh.update(embedded)
        return Edition(
            number,
            state,
            contents.documents,
            contents.problems,
            language,
            passages,
            vectors,
            len(fresh),
            planted,
            self._models.names,
        )

    def _vectors(
        self, embedder: Embedder, texts: list[str], progress: Progress | None
    ) -> tuple[Vectors, list[str]]:
        """A row for each text, and the texts that were not in the cache."""
        known = self._cache.get(embedder.cache_key, texts)
        missing = sorted(set(texts) - known.keys(), key=lambda text: (len(text), text))
        batches = [missing[start : start + _BATCH] for start in range(0, len(missing), _BATCH)]
        label = f"Embedding with {embedder.name.split('/')[-1]}"
        for batch in progress(batches, label) if progress and batches else batches:
            embedded = dict(zip(batch, embedder.embed(batch), strict=True))
            self._cache.put(embedder.cache_key, embedded)
            known |= embedded
        return np.array([known[text] for text in texts], np.float32).reshape(-1, embedder.width), missing


def _chunker_for(embedders: Sequence[Embedder]) -> Chunker:
    limit = min(_MAX_PASSAGE_TOKENS, *(embedder.max_tokens for embedder in embedders))
    # Tokenizers differ, but not by a factor of two, so a roomy model need not count.
    tight = [embedder for embedder in embedders if embedder.max_tokens < 2 * limit] or embedders
    return Chunker(lambda text: max(embedder.count_tokens(text) for embedder in tight), limit)


def _main_language(documents: Sequence[Document]) -> Language:
    counts = Counter(detect_language(document.body[:600], "en") for document in documents)
    if counts[None] > len(documents) / 2:
        logger.warning(
            "Most documents are in neither English nor Spanish, so most questions will go to a person."
        )
    return "es" if counts["es"] > counts["en"] else "en"
