"""Texts to unit vectors."""

import hashlib
import threading
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, nullcontext
from functools import lru_cache
from pathlib import Path
from typing import Any, Self

import numpy as np
import torch
from numpy.typing import NDArray
from sentence_transformers import SentenceTransformer
from sentence_transformers.base.modules import InputModule
from transformers import XLMRobertaModel

from app.inference import catalogue
from app.inference.adapter import DESCRIPTION, WEIGHTS, merged
from app.inference.checkpoint import load_model
from app.inference.encoder import Encoder
from app.inference.runtime import Runtime, loading, stay_offline_if_unreachable
from app.inference.tokenizer import END, START, token_ids

Vectors = NDArray[np.float32]

# Larger batches are no faster on a CPU, and leave the process holding more memory.
_BATCH = 8


class _AdaptedEncoder(InputModule):  # type: ignore[misc]
    """The default model with one of our adapters, as a module of sentence-transformers."""

    max_seq_length = 512

    def __init__(self, adapter: Path, runtime: Runtime) -> None:
        super().__init__()
        stock = merged(load_model(XLMRobertaModel, catalogue.EMBEDDER, runtime), adapter)
        self._encoder, self._width = Encoder(stock), int(stock.config.hidden_size)
        runtime.prepare(self._encoder)

    def preprocess(self, inputs: Sequence[str], **_: Any) -> dict[str, Any]:
        return {"ids": [[START, *token_ids(text)[: self.max_seq_length - 2], END] for text in inputs]}

    def forward(self, features: dict[str, Any], **_: Any) -> dict[str, Any]:
        return {"sentence_embedding": torch.cat(list(self._encoder(features["ids"], firsts=True))).float()}

    def get_embedding_dimension(self) -> int:
        return self._width

    def save(self, *_: Any, **__: Any) -> None:
        raise NotImplementedError("`make train` writes its weights.")


class Embedder:
    def __init__(
        self,
        name: str,
        model: SentenceTransformer,
        cache_key: str,
        tokenize: Callable[[str], Sequence[object]],
        lock: AbstractContextManager[object],
    ) -> None:
        self.name, self.cache_key = name, cache_key
        self._model, self._tokenize, self._lock = model, tokenize, lock
        self.max_tokens: int = model.max_seq_length - 2
        self.width: int = model.get_embedding_dimension()
        # Several classifiers read each message, and later turns look back at it.
        self.embed_message = lru_cache(1024)(self._embed_one)

    @classmethod
    def adapted(cls, adapter: Path, runtime: Runtime) -> Self:
        with loading(catalogue.EMBEDDER):
            model = SentenceTransformer(modules=[_AdaptedEncoder(adapter, runtime)], device=runtime.device)
        # Each precision has vectors of its own.
        files = b"".join((adapter / name).read_bytes() for name in (DESCRIPTION, WEIGHTS))
        key = f"{hashlib.sha256(files).hexdigest()} {runtime.precision}"
        return cls(catalogue.EMBEDDER, model, key, token_ids, nullcontext())

    @classmethod
    def published(cls, name: str, runtime: Runtime) -> Self:
        """A shop's own choice, run as it is."""
        stay_offline_if_unreachable()
        with loading(name):
            model = SentenceTransformer(name, device=runtime.device, model_kwargs={"dtype": torch.float32})
        # Its tokenizer raises "Already borrowed" when threads share it.
        return cls(name, model, _fingerprint(model), model.tokenizer.tokenize, threading.Lock())

    def embed(self, texts: Sequence[str]) -> Vectors:
        with self._lock:
            vectors = self._model.encode(
                list(texts), batch_size=_BATCH, normalize_embeddings=True, show_progress_bar=False
            )
        return np.asarray(vectors, np.float32).reshape(-1, self.width)

    def count_tokens(self, text: str) -> int:
        with self._lock:
            return len(self._tokenize(text))

    def _embed_one(self, text: str) -> Vectors:
        return np.array(self.embed([text])[0])


def _fingerprint(model: SentenceTransformer) -> str:
    """Of its layout, which includes the pooling, and its weights. A folder's model can be replaced."""
    digest = hashlib.sha256(repr(model).encode())
    for weight in model.parameters():
        digest.update(weight.detach().float().cpu().contiguous().numpy().data)
    return digest.hexdigest()
