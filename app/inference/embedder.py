"""Texts to unit vectors."""

import threading
from collections.abc import Sequence

import numpy as np
import torch
from cachetools import LRUCache
from numpy.typing import NDArray
from sentence_transformers import SentenceTransformer
from sentence_transformers.util import batch_to_device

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
        self.tokenizer = self._model.tokenizer
        # A fast tokenizer raises "Already borrowed" when threads share it.
        self.lock = threading.RLock()
        self._recent: LRUCache[str, Vectors] = LRUCache(1024)

    def embed(self, texts: Sequence[str]) -> Vectors:
        with self.lock:
            vectors = self._model.encode(
                list(texts), batch_size=16, normalize_embeddings=True, show_progress_bar=False
            )
        return np.asarray(vectors, dtype=np.float32)

    def embed_message(self, text: str) -> Vectors:
        """One vector, remembered: routing and retrieval share it, and later turns look back at it."""
        with self.lock:
            if text not in self._recent:
                self._recent[text] = self._embed_one(text)
            return self._recent[text]

    @torch.inference_mode()
    def _embed_one(self, text: str) -> Vectors:
        # encode() readies every layer again on each call, which is a large share of one short message.
        inputs = batch_to_device(self._model.preprocess([text]), self._model.device)
        vector = self._model(inputs)["sentence_embedding"][0].float()
        return np.asarray((vector / vector.norm()).cpu(), dtype=np.float32)

    def count_tokens(self, text: str) -> int:
        with self.lock:
            return len(self.tokenizer.tokenize(text))
