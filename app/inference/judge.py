"""Says whether a passage answers a question."""

import json
import threading
from dataclasses import dataclass
from pathlib import Path

import torch
from safetensors.torch import load_file
from transformers import AutoModel, AutoTokenizer

from app.inference.adapter import merged
from app.inference.casing import known_only_with_a_capital
from app.inference.embedder import Embedder
from app.inference.encoder import Encoder
from app.inference.judge_input import Pair, new_heads, tokenize
from app.inference.runtime import Runtime, loading


@dataclass(frozen=True)
class Verdict:
    logit: float
    # For each sentence, the probability that a good reply quotes it.
    sentences: tuple[float, ...]


class Judge:
    def __init__(self, folder: Path, runtime: Runtime, tokenizer_of: Embedder | None = None) -> None:
        """A multilingual tokenizer takes 300 MB, so one with the same vocabulary can be borrowed."""
        description = json.loads((folder / "judge.json").read_text())
        base, self._question_first = description["base_model"], description["question_first"]
        self._lock = tokenizer_of.lock if tokenizer_of else threading.RLock()
        with loading(base) as revision:
            self._tokenizer = (
                tokenizer_of.tokenizer
                if tokenizer_of
                else AutoTokenizer.from_pretrained(base, revision=revision)
            )
            stock = AutoModel.from_pretrained(base, revision=revision, dtype=torch.float32)
        self._encoder = Encoder(merged(stock, folder, description["lora"]))
        self._heads = new_heads(stock.config.hidden_size)
        self._heads.load_state_dict(load_file(folder / "heads.safetensors"))
        runtime.prepare(self._encoder)

    @torch.inference_mode()
    def judge(self, pair: Pair) -> Verdict:
        with self._lock:
            ids, averaging = tokenize(pair, self._tokenizer, self._question_first)
        states = self._encoder([ids])[0].float().cpu()
        shares = self._heads["sentence"](averaging @ states)[:, 0].sigmoid()
        return Verdict(float(self._heads["passage"](states[0])), tuple(shares.tolist()))

    def is_name(self, word: str) -> bool:
        with self._lock:
            return known_only_with_a_capital(word, self._tokenizer)
