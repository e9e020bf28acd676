"""Turns the models' raw scores for a passage into the probability that it answers."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Self

from scipy.special import expit

_FILE = "calibration.json"


@dataclass(frozen=True)
class Calibration:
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
