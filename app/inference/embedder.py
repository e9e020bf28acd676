"""Texts to unit vectors."""

import threading
from collections.abc import Sequence

import numpy as np
from cachetools import LRUCache
from numpy.typing import NDArray
from sentence_transformers import SentenceTransformer

from app.inference.runtime import Runtime, loading

Vectors = NDArray[np.float32]


class Embedder:
    def __init__(self, name: str, runtime: Runtime) -> None:
        self.name = name
        # Vectors from different precisions are close, but not the same.
        self.cache_key = f"{name} {runtime.precision}"
        with loading(name):
            self._model = SentenceTransformer(name, device=runtime.device)
        runtime.prepare(self._model)
        self.max_tokens: int = self._model.max_seq_length - 2
        self.width: int = self._model.get_embedding_dimension()
        # A fast tokenizer raises "Already borrowed" when threads share it.
        self._lock = threading.RLock()
        self._recent: LRUCache[str, Vectors] = LRUCache(1024)

    def embed(self, texts: Sequence[str]) -> Vectors:
        with self._lock:
            vectors = self._model.encode(
                list(texts), batch_size=16, normalize_embeddings=True, show_progress_bar=False
            )
        return np.asarray(vectors, dtype=np.float32)

    def embed_message(self, text: str) -> Vectors:
        """One vector, remembered: routing and retrieval share it, and later turns look back at it."""
        with self._lock:
            if text not in self._recent:
                self._recent[text] = self.embed([text])[0]
            return self._recent[text]

    def count_tokens(self, text: str) -> int:
        with self._lock:
            return len(self._model.tokenizer.tokenize(text))
