"""What kind of message this is, and whether it leans on the one before."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

import numpy as np
from safetensors.numpy import load_file
from scipy import sparse
from scipy.special import expit, softmax
from sklearn.feature_extraction.text import HashingVectorizer

from app.inference.embedder import Embedder, Vectors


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
class Reading:
    intents: Mapping[Intent, float]
    # The probability that the message cannot be understood alone.
    is_follow_up: float


def features(texts: Sequence[str], embeddings: Sequence[Vectors]) -> sparse.csr_matrix:
    """Meaning from the embedders; letter runs for typos; word pairs for grammar, which embeddings blur."""
    letters = HashingVectorizer(
        analyzer="char_wb", ngram_range=(3, 5), n_features=2**13, strip_accents="unicode"
    )
    words = HashingVectorizer(
        ngram_range=(1, 2), n_features=2**13, token_pattern=r"\S+", strip_accents="unicode"
    )
    framed = [f"^ {text} $" for text in texts]
    return sparse.hstack(
        [*map(sparse.csr_matrix, embeddings), letters.transform(texts), words.transform(framed)], "csr"
    )


class Router:
    def __init__(self, weights: Path, embedders: Sequence[Embedder]) -> None:
        self._weights = {name: value.astype(np.float32) for name, value in load_file(weights).items()}
        self._embedders = embedders

    def read(self, text: str) -> Reading:
        row = features([text], [embedder.embed_message(text)[None] for embedder in self._embedders])
        *intents, follow_up = (row.astype(np.float32) @ self._weights["weights"])[0] + self._weights["bias"]
        return Reading(dict(zip(Intent, softmax(intents).tolist(), strict=True)), float(expit(follow_up)))
