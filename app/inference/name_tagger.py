"""A named-entity model, asked only about people."""

import threading

import torch
from transformers import AutoModelForTokenClassification, AutoTokenizer

from app.inference.casing import known_only_with_a_capital
from app.inference.runtime import Runtime, loading

_WINDOW, _OVERLAP = 128, 16
# Below a half, because the model often takes a rare name for a firm or a place.
_LIKELY_A_PERSON = 0.3


class NameTagger:
    def __init__(self, name: str, runtime: Runtime) -> None:
        with loading(name) as revision:
            self._tokenizer = AutoTokenizer.from_pretrained(name, revision=revision)
            self._model = AutoModelForTokenClassification.from_pretrained(
                name, revision=revision, dtype=torch.float32
            )
        self._person = [n for n, label in self._model.config.id2label.items() if label.endswith("-PER")]
        self._device = runtime.device
        runtime.prepare(self._model)
        self._lock = threading.Lock()

    @torch.inference_mode()
    def people(self, text: str) -> list[tuple[int, int]]:
        with self._lock:
            windows = self._tokenizer(
                text, truncation=True, max_length=_WINDOW, stride=_OVERLAP, return_overflowing_tokens=True
            ).encodings
        spans = []
        for window in windows:
            logits = self._model(torch.tensor([window.ids], device=self._device)).logits[0]
            shares = logits.float().softmax(-1)[:, self._person].sum(-1).tolist()
            spans += [
                span for span, share in zip(window.offsets, shares, strict=True) if share >= _LIKELY_A_PERSON
            ]
        return spans

    def is_proper_noun(self, word: str) -> bool:
        with self._lock:
            return known_only_with_a_capital(word, self._tokenizer)
