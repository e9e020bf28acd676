"""The slow part of indexing, done once for each version of a document: passages and their vectors."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import TypeVar

import numpy as np

from app.inference.embedder import Embedder, Vectors
from app.inference.models import Models
from app.knowledge.chunking import Chunker
from app.knowledge.document import Document, Passage, Problem
from app.language.detection import Language
from app.retrieval.examples import filed_under_examples
from app.retrieval.planted import without_planted
from app.storage.embeddings import EmbeddingCache

T = TypeVar("T")
Progress = Callable[[Sequence[list[str]], str], Iterable[list[str]]]

_MAX_PASSAGE_TOKENS = 126
_BATCH = 32
# While serving, a turn may have to wait for one step.
_STEP = 4


class Stopped(Exception):
    """What was embedded so far is in the cache."""


@dataclass(frozen=True, eq=False)
class Prepared:
    document: Document
    language: Language
    passages: list[Passage]
    # A row for each passage, by the name of the embedder.
    vectors: dict[str, Vectors]
    # Sentences left out because they speak to an AI assistant and not to the customer.
    planted: list[Problem]
    newly_embedded: int


@dataclass(frozen=True)
class Pace:
    """At start-up the work has every core. While serving, it goes in short steps behind the customers."""

    is_serving: bool = False
    progress: Progress | None = None
    should_stop: Callable[[], bool] = lambda: False


@dataclass(frozen=True)
class Preparer:
    models: Models
    cache: EmbeddingCache

    def embedders(self, language: Language) -> list[Embedder]:
        toolkits = [self.models.multilingual, *([self.models.english] if language == "en" else [])]
        return list(dict.fromkeys(toolkit.embedder for toolkit in toolkits))

    def prepare(self, documents: Sequence[Document], language: Language, pace: Pace) -> list[Prepared]:
        embedders = self.embedders(language)
        cut = [self._passages(document, embedders, pace) for document in documents]
        texts = [passage.text_in_context for passages, _ in cut for passage in passages]
        fresh = {text for embedder in embedders for text in self._embed_missing(embedder, texts, pace)}
        return [
            Prepared(
                document,
                language,
                passages,
                {embedder.name: self._stored(embedder, passages) for embedder in embedders},
                planted,
                sum(passage.text_in_context in fresh for passage in passages),
            )
            for document, (passages, planted) in zip(documents, cut, strict=True)
        ]

    def _passages(
        self, document: Document, embedders: Sequence[Embedder], pace: Pace
    ) -> tuple[list[Passage], list[Problem]]:
        if pace.should_stop():
            raise Stopped
        passages, planted = _chunker_for(embedders).passages(document), list[Problem]()
        # Staff pages are full of "tell the customer", and never reach a language model.
        if document.is_for_customers:
            passages, planted = without_planted(passages, self.models.planted)
        if document.questions and passages:
            embedder = embedders[-1]
            self._embed_missing(embedder, [passage.text_in_context for passage in passages], pace)
            asked = self._run(partial(embedder.embed, document.questions), pace)
            passages += filed_under_examples(passages, asked @ self._stored(embedder, passages).T)
        return passages, planted

    def _embed_missing(self, embedder: Embedder, texts: Sequence[str], pace: Pace) -> list[str]:
        missing = sorted(
            set(texts) - self.cache.get(embedder.cache_key, texts).keys(), key=lambda t: (len(t), t)
        )
        size = _STEP if pace.is_serving else _BATCH
        batches = [missing[start : start + size] for start in range(0, len(missing), size)]
        label = f"Embedding with {embedder.name.split('/')[-1]}"
        for batch in pace.progress(batches, label) if pace.progress and batches else batches:
            if pace.should_stop():
                raise Stopped
            vectors = self._run(partial(embedder.embed, batch), pace)
            self.cache.put(embedder.cache_key, dict(zip(batch, vectors, strict=True)))
        return missing

    def _stored(self, embedder: Embedder, passages: Sequence[Passage]) -> Vectors:
        texts = [passage.text_in_context for passage in passages]
        known = self.cache.get(embedder.cache_key, texts)
        return np.array([known[text] for text in texts], np.float32).reshape(-1, embedder.width)

    def _run(self, work: Callable[[], T], pace: Pace) -> T:
        return self.models.lanes.run_behind(work) if pace.is_serving else work()


def _chunker_for(embedders: Sequence[Embedder]) -> Chunker:
    limit = min(_MAX_PASSAGE_TOKENS, *(embedder.max_tokens for embedder in embedders))
    # Tokenizers differ, but not by a factor of two, so a roomy model need not count.
    tight = [embedder for embedder in embedders if embedder.max_tokens < 2 * limit] or embedders
    return Chunker(lambda text: max(embedder.count_tokens(text) for embedder in tight), limit)
