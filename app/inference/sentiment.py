"""The pretrained sentiment model, as it was published."""

import torch
from transformers import AutoModelForSequenceClassification, AutoTokenizer

from app.inference.checkpoint import model_folder
from app.inference.runtime import loading

_MAX_TOKENS = 512


class Sentiment:
    def __init__(self, name: str, device: str) -> None:
        with loading(name):
            folder = model_folder(name)
            self._tokenizer = AutoTokenizer.from_pretrained(folder)
            self._model = AutoModelForSequenceClassification.from_pretrained(folder).eval().to(device)
        self._device = device

    @torch.inference_mode()
    def read(self, text: str) -> tuple[str, float]:
        """The label, and its probability."""
        tokens = self._tokenizer(text, truncation=True, max_length=_MAX_TOKENS, return_tensors="pt")
        shares = self._model(**tokens.to(self._device)).logits[0].softmax(-1)
        return self._model.config.id2label[int(shares.argmax())].lower(), float(shares.max())
