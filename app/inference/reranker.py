"""The stock cross-encoder: how relevant a passage is, though not whether it answers."""

import threading
from collections.abc import Sequence

import torch
from sentence_transformers import CrossEncoder

from app.inference.encoder import Encoder
from app.inference.runtime import Runtime, loading


class Reranker:
    """Gives CrossEncoder.predict's scores for a BERT model."""

    def __init__(self, name: str, runtime: Runtime) -> None:
        with loading(name) as revision:
            stock = CrossEncoder(name, revision=revision, device="cpu")
        self._tokenizer, self._encoder = stock.tokenizer, Encoder(stock.model.bert)
        self._head = torch.nn.Sequential(stock.model.bert.pooler, stock.model.classifier)
        runtime.prepare(self._encoder, self._head)
        self._lock = threading.Lock()

    @torch.inference_mode()
    def score(self, question: str, passages: Sequence[str]) -> list[float]:
        with self._lock:
            pairs = self._tokenizer([question] * len(passages), list(passages), truncation=True)
        firsts = self._encoder(pairs["input_ids"], pairs["token_type_ids"], firsts=True)
        return [float(logit) for logit in self._head(torch.stack(firsts))]
