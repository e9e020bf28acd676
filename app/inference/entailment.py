"""A natural-language-inference model: does a passage bear out a sentence?"""

import threading
from dataclasses import dataclass

import torch
from transformers import AutoTokenizer, DebertaV2ForSequenceClassification

from app.inference import catalogue
from app.inference.adapter import merged
from app.inference.checkpoint import load_model, model_folder
from app.inference.encoder import Encoder
from app.inference.runtime import Runtime, loading

_MAX_TOKENS = 512


@dataclass(frozen=True)
class Inference:
    entailment: float
    neutral: float
    contradiction: float


class Entailment:
    def __init__(self, runtime: Runtime) -> None:
        name = catalogue.VERIFIER_BASE
        with loading(name):
            self._tokenizer = AutoTokenizer.from_pretrained(model_folder(name))
            stock = load_model(DebertaV2ForSequenceClassification, name, runtime)
        self._labels = [label.lower() for _, label in sorted(stock.config.id2label.items())]
        self._encoder = Encoder(merged(stock.deberta, catalogue.VERIFIER))
        self._head = torch.nn.Sequential(stock.pooler, stock.classifier)
        runtime.prepare(self._encoder, self._head)
        self._lock = threading.Lock()

    @torch.inference_mode()
    def infer(self, premise: str, hypothesis: str) -> Inference:
        with self._lock:
            ids = self._tokenizer(premise, hypothesis, truncation=True, max_length=_MAX_TOKENS)["input_ids"]
        logits = self._head(self._encoder([ids], firsts=True)[0][None])[0]
        return Inference(**dict(zip(self._labels, logits.float().softmax(-1).tolist(), strict=True)))
