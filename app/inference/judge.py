"""Says whether a passage answers a question, and how probably."""

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Self

import torch
from safetensors.torch import load_file
from scipy.special import expit
from transformers import XLMRobertaModel

from app.inference import catalogue
from app.inference.adapter import merged
from app.inference.checkpoint import load_model
from app.inference.encoder import Encoder
from app.inference.judge_input import Pair, new_heads, tokenize
from app.inference.runtime import Runtime, loading

_CALIBRATION = catalogue.JUDGE / "calibration.json"


@dataclass(frozen=True)
class Judgement:
    logit: float
    # For each sentence, the probability that a good reply quotes it.
    sentences: tuple[float, ...]


class Judge:
    def __init__(self, runtime: Runtime, adapter: Path = catalogue.JUDGE) -> None:
        with loading(catalogue.JUDGE_BASE):
            stock = load_model(XLMRobertaModel, catalogue.JUDGE_BASE, runtime)
        self._encoder = Encoder(merged(stock, adapter))
        self._heads = new_heads(stock.config.hidden_size)
        self._heads.load_state_dict(load_file(adapter / "heads.safetensors"))
        runtime.prepare(self._encoder)

    @torch.inference_mode()
    def judge(self, pairs: Sequence[Pair]) -> list[Judgement]:
        rows = [*map(tokenize, pairs)]
        judgements = []
        for (_, averaging), encoded in zip(rows, self._encoder([ids for ids, _ in rows]), strict=True):
            states = encoded.float().cpu()
            shares = self._heads["sentence"](averaging @ states)[:, 0].sigmoid()
            judgements.append(Judgement(float(self._heads["passage"](states[0])), tuple(shares.tolist())))
        return judgements


@dataclass(frozen=True)
class Calibration:
    """Turns the models' raw scores for a passage into the probability that it answers."""

    judge: float
    similarity: float
    bias: float

    @classmethod
    def load(cls) -> Self:
        return cls(**json.loads(_CALIBRATION.read_text()))

    def save(self) -> None:
        _CALIBRATION.write_text(json.dumps(asdict(self), indent=2) + "\n")

    def probability(self, judge: float, similarity: float) -> float:
        return float(expit(self.judge * judge + self.similarity * similarity + self.bias))
