"""What kind of message this is, and whether it leans on the one before."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache
from pathlib import Path

import numpy as np
from safetensors.numpy import load_file
from scipy.special import expit, softmax

from app.inference.classifier import logits
from app.inference.embedder import Embedder


class Intent(StrEnum):
    """In the order of the router's weights. Each has a file of examples in training/data/routes."""

    QUESTION = "question"
    PERSON = "person"
    SAFETY = "safety"
    LEGAL = "legal"
    FRAUD = "fraud"
    OVERRIDE = "override"
    OFF_TOPIC = "off_topic"
    GREETING = "greeting"
    THANKS = "thanks"
    GOODBYE = "goodbye"
    IDENTITY = "identity"
    SMALL_TALK = "small_talk"
    AGREEMENT = "agreement"


@dataclass(frozen=True)
class RouterScores:
    intents: Mapping[Intent, float]
    # The probability that the message cannot be understood alone.
    is_follow_up: float


class Router:
    def __init__(self, weights: Path, embedders: Sequence[Embedder]) -> None:
        self._weights = {name: value.astype(np.float32) for name, value in load_file(weights).items()}
        self.embedders = embedders
        # A turn asks several things about one text, and the next turn asks again.
        self.read = lru_cache(1024)(self._read)

    def _read(self, text: str) -> RouterScores:
        *intents, follow_up = logits(text, self.embedders, self._weights["weights"]) + self._weights["bias"]
        return RouterScores(
            dict(zip(Intent, softmax(intents).tolist(), strict=True)), float(expit(follow_up))
        )
