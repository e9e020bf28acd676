"""Texts to unit vectors."""

import hashlib
import threading
from collections.abc import Sequence
from functools import lru_cache

import numpy as np
import torch
from numpy.typing import NDArray
from sentence_transformers import SentenceTransformer
from sentence_transformers.util import batch_to_device
from torch.nn.utils.rnn import pad_sequence

from app.inference import catalogue
from app.inference.adapter import WEIGHTS, merged
from app.inference.encoder import Encoder, can_run
from app.inference.runtime import Runtime, loading

Vectors = NDArray[np.float32]

# Larger batches are no faster on a CPU, and leave the process holding more memory.
_BATCH = 8


class Embedder:
    def __init__(self, name: str, runtime: Runtime) -> None:
        self.name = name
        with loading(name) as revision:
            self._model = SentenceTransformer(
                name, revision=revision, device="cpu", model_kwargs={"dtype": torch.float32}
            )
        if name == catalogue.EMBEDDER:
            merged(self._model.transformers_model, catalogue.EMBEDDER_ADAPTER)
            revision = hashlib.sha256((catalogue.EMBEDDER_ADAPTER / WEIGHTS).read_bytes()).hexdigest()
        # Not by name, since a folder's model can be replaced. Each precision has vectors of its own too.
        self.cache_key = f"{revision or _fingerprint(self._model)} {runtime.precision}"
        self._device = runtime.device
        stock = self._model.transformers_model
        self._encoder = Encoder(stock) if stock and can_run(stock) else None
        runtime.prepare(self._model, *([self._encoder] if self._encoder else []))
        self.max_tokens: int = self._model.max_seq_length - 2
        self.width: int = self._model.get_embedding_dimension()
        self.tokenizer = self._model.tokenizer
        # A fast tokenizer raises "Already borrowed" when threads share it.
        self.lock = threading.RLock()
        # Later turns look back at a message.
        self.embed_message = lru_cache(1024)(self._embed_one)

    @property
    def input_layer(self) -> torch.nn.Module:
        layer: torch.nn.Module = self._model.transformers_model.embeddings
        return layer

    def embed(self, texts: Sequence[str]) -> Vectors:
        batches = (self._embed(list(texts[at : at + _BATCH])) for at in range(0, len(texts), _BATCH))
        return np.concatenate([np.empty((0, self.width), np.float32), *batches])

    def count_tokens(self, text: str) -> int:
        with self.lock:
            return len(self.tokenizer.tokenize(text))

    def _embed_one(self, text: str) -> Vectors:
        return np.array(self._embed([text])[0])

    @torch.inference_mode()
    def _embed(self, texts: list[str]) -> Vectors:
        with self.lock:
            features = batch_to_device(self._model.preprocess(texts), self._device)
        transformer, *pooling = self._model
        if self._encoder:
            rows = zip(features["input_ids"], features["attention_mask"].bool(), strict=True)
            states = self._encoder([ids[is_text].tolist() for ids, is_text in rows])
            features["token_embeddings"] = pad_sequence(list(states), batch_first=True)
        else:
            features = transformer(features)
        for module in pooling:
            features = module(features)
        return np.asarray(torch.nn.functional.normalize(features["sentence_embedding"].float()).cpu())


def _fingerprint(model: SentenceTransformer) -> str:
    """Of its layout, which includes the pooling, and its weights."""
    digest = hashlib.sha256(repr(model).encode())
    for weight in model.parameters():
        digest.update(weight.detach().float().contiguous().numpy().data)
    return digest.hexdigest()
