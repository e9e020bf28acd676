"""A message as a vector for the classifiers: the embedder's layers, adapted to tell its kind."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
import torch
from transformers import AutoModel

from app.inference import catalogue
from app.inference.adapter import merged
from app.inference.embedder import Embedder, Vectors
from app.inference.encoder import Encoder
from app.inference.runtime import Runtime, loading

_BATCH = 32


class MessageEncoder:
    def __init__(self, runtime: Runtime, embedder: Embedder) -> None:
        """It borrows the default embedder's tokenizer and vocabulary, which are most of its size."""
        self._tokenizer, self._lock, self.width = embedder.tokenizer, embedder.lock, embedder.width
        with loading(catalogue.EMBEDDER) as revision:
            stock = AutoModel.from_pretrained(catalogue.EMBEDDER, revision=revision)
        stock.encoder.float()
        self._encoder = Encoder(merged(stock, catalogue.MESSAGE_ENCODER))
        runtime.prepare(self._encoder.layers)
        self._encoder.embeddings = embedder.input_layer
        # Several classifiers read each message.
        self.encode_message = lru_cache(1024)(self._encode_one)

    def encode(self, texts: Sequence[str]) -> Vectors:
        return np.concatenate([self._encode(texts[at : at + _BATCH]) for at in range(0, len(texts), _BATCH)])

    def _encode_one(self, text: str) -> Vectors:
        return np.array(self._encode([text])[0])

    @torch.inference_mode()
    def _encode(self, texts: Sequence[str]) -> Vectors:
        with self._lock:
            ids = self._tokenizer(list(texts), truncation=True)["input_ids"]
        firsts = torch.cat(list(self._encoder(ids, firsts=True)))
        return np.asarray(torch.nn.functional.normalize(firsts.float()).cpu())
