"""A named-entity model, asked only about people."""

import threading

import torch
from transformers import AutoTokenizer, DistilBertForTokenClassification

from app import thresholds
from app.inference.catalogue import NAME_TAGGER
from app.inference.checkpoint import load_model, model_folder
from app.inference.runtime import Runtime, loading

_WINDOW, _OVERLAP = 128, 16


class NameTagger:
    def __init__(self, runtime: Runtime) -> None:
        with loading(NAME_TAGGER):
            self._tokenizer = AutoTokenizer.from_pretrained(model_folder(NAME_TAGGER))
            self._model = load_model(DistilBertForTokenClassification, NAME_TAGGER, runtime)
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
            tokens = zip(window.offsets, shares, strict=True)
            spans += [span for span, share in tokens if share >= thresholds.LIKELY_A_PERSON]
        return spans

    def is_proper_noun(self, word: str) -> bool:
        """Whether the cased vocabulary knows it only with a capital. Customers' own capitals say little."""
        with self._lock:
            lower, capitalised = (self._tokenizer.tokenize(form) for form in (word.lower(), word.title()))
        return len(capitalised) == 1 < len(lower)
