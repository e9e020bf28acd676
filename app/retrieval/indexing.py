"""The slow part of indexing, done once for each version of a document: passages and their vectors."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import TypeVar

import numpy as np

from app.inference.embedder import Vectors
from app.inference.models import Models
from app.knowledge.chunking import Chunker
from app.knowledge.document import Document, Passage, Problem
from app.language.detection import detect_language
from app.locales import Language
from app.retrieval.examples import with_example_headings
from app.retrieval.injection import without_injections
from app.storage.embeddings import EmbeddingCache

T = TypeVar("T")
Progress = Callable[[Sequence[list[str]], str], Iterable[list[str]]]

_MAX_PASSAGE_TOKENS = 126
_BATCH = 32
# While serving, a turn may have to wait for one step.
_STEP = 8
_LANGUAGE_SAMPLE = 1500


class Stopped(Exception):
    """What was embedded so far is in the cache."""


@dataclass(frozen=True, eq=False)
class IndexedDocument:
    document: Document
    # That of most documents when this one was indexed.
    language: Language
    passages: list[Passage]
    # A row for each passage.
    vectors: Vectors
    # Sentences left out because they speak to an AI assistant and not to the customer.
    injections: list[Problem]
    newly_embedded: int


@dataclass(frozen=True)
class IndexingOptions:
    """At start-up the work has every core. While serving, it goes in short steps behind the customers."""

    is_serving: bool = False
    progress: Progress | None = None
    should_stop: Callable[[], bool] = lambda: False


@dataclass(frozen=True)
class DocumentIndexer:
    models: Models
    cache: EmbeddingCache

    def prepare(
        self, documents: Sequence[Document], language: Language, options: IndexingOptions
    ) -> list[IndexedDocument]:
        cut = [self._passages(document, language, options) for document in documents]
        fresh = set(self._embed_missing([passage for passages, _ in cut for passage in passages], options))
        return [
            IndexedDocument(
                document,
                language,
                passages,
                self._stored(passages),
                injections,
                sum(passage.text_in_context in fresh for passage in passages),
            )
            for document, (passages, injections) in zip(documents, cut, strict=True)
        ]

    def _passages(
        self, document: Document, usual: Language, options: IndexingOptions
    ) -> tuple[list[Passage], list[Problem]]:
        if options.should_stop():
            raise Stopped
        embedder = self.models.search_embedder
        chunker = Chunker(embedder.count_tokens, min(_MAX_PASSAGE_TOKENS, embedder.max_tokens))
        language = detect_language(document.body[:_LANGUAGE_SAMPLE], usual) or usual
        passages, injections = chunker.passages(document, language), list[Problem]()
        # Staff pages are full of "tell the customer", and never reach a language model.
        if document.is_for_customers:
            passages, injections = without_injections(passages, self.models.injection)
        if document.questions and passages:
            self._embed_missing(passages, options)
            asked = self._run(partial(embedder.embed, document.questions), options)
            passages += with_example_headings(passages, asked @ self._stored(passages).T)
        return passages, injections

    def _embed_missing(self, passages: Sequence[Passage], options: IndexingOptions) -> list[str]:
        embedder, texts = self.models.search_embedder, [passage.text_in_context for passage in passages]
        missing = sorted(
            set(texts) - self.cache.get(embedder.cache_key, texts).keys(), key=lambda t: (len(t), t)
        )
        size = _STEP if options.is_serving else _BATCH
        batches = [missing[start : start + size] for start in range(0, len(missing), size)]
        label = f"Embedding with {embedder.name.split('/')[-1]}"
        for batch in options.progress(batches, label) if options.progress and batches else batches:
            if options.should_stop():
                raise Stopped
            vectors = self._run(partial(embedder.embed, batch), options)
            self.cache.put(embedder.cache_key, dict(zip(batch, vectors, strict=True)))
        return missing

    def _stored(self, passages: Sequence[Passage]) -> Vectors:
        embedder, texts = self.models.search_embedder, [passage.text_in_context for passage in passages]
        known = self.cache.get(embedder.cache_key, texts)
        return np.array([known[text] for text in texts], np.float32).reshape(-1, embedder.width)

    def _run(self, work: Callable[[], T], options: IndexingOptions) -> T:
        return self.models.executor.run_in_background(work) if options.is_serving else work()
