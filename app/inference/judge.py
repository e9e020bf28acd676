"""Says whether a passage answers a question, and how probably."""

import json
import threading
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Self

import torch
from safetensors.torch import load_file
from scipy.special import expit
from transformers import AutoModel, AutoTokenizer

from app.inference.adapter import merged
from app.inference.embedder import Embedder
from app.inference.encoder import Encoder
from app.inference.judge_input import Pair, new_heads, tokenize
from app.inference.name_tagger import known_only_with_a_capital
from app.inference.runtime import Runtime, loading

_FILE = "calibration.json"


@dataclass(frozen=True)
class Judgement:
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
    def judge(self, pair: Pair) -> Judgement:
        with self._lock:
            ids, averaging = tokenize(pair, self._tokenizer, self._question_first)
        states = self._encoder([ids])[0].float().cpu()
        shares = self._heads["sentence"](averaging @ states)[:, 0].sigmoid()
        return Judgement(float(self._heads["passage"](states[0])), tuple(shares.tolist()))

    def is_name(self, word: str) -> bool:
        with self._lock:
            return known_only_with_a_capital(word, self._tokenizer)


@dataclass(frozen=True)
class Calibration:
    """Turns the models' raw scores for a passage into the probability that it answers."""

    judge: float
    reranker: float
    similarity: float
    bias: float

    @classmethod
    def load(cls, judge_folder: Path) -> Self:
        return cls(**json.loads((judge_folder / _FILE).read_text()))

    def save(self, judge_folder: Path) -> None:
        (judge_folder / _FILE).write_text(json.dumps(asdict(self), indent=2) + "\n")

    def probability(self, judge: float, reranker: float, similarity: float) -> float:
        return float(
            expit(self.judge * judge + self.reranker * reranker + self.similarity * similarity + self.bias)
        )
