"""The stock cross-encoder: how relevant a passage is, though not whether it answers."""

import threading
from collections.abc import Sequence

import torch
from sentence_transformers import CrossEncoder

from app.inference.runtime import Runtime, loading


class Reranker:
    def __init__(self, name: str, runtime: Runtime) -> None:
        with loading(name):
            self._model = CrossEncoder(name, device=runtime.device, activation_fn=torch.nn.Identity())
        runtime.prepare(self._model)
        self._lock = threading.Lock()

    def score(self, question: str, passages: Sequence[str]) -> list[float]:
        pairs = [(question, passage) for passage in passages]
        with self._lock:
            # Pairs are sorted by length, so small batches waste little on padding.
            return [
                float(logit) for logit in self._model.predict(pairs, batch_size=5, show_progress_bar=False)
            ]
