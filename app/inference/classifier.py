"""A small linear classifier of one sentence or message."""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

import numpy as np
from safetensors import safe_open
from scipy import sparse
from scipy.special import softmax
from sklearn.feature_extraction.text import HashingVectorizer

from app.inference.embedder import Embedder, Vectors


def features(texts: Sequence[str], embeddings: Sequence[Vectors]) -> sparse.csr_matrix:
    """Meaning from the embedders, and the wording, which embeddings blur."""
    return sparse.hstack([*map(sparse.csr_matrix, embeddings), _wording(texts)], "csr")


def logits(text: str, embedders: Sequence[Embedder], weights: Vectors) -> Vectors:
    """`features` times the weights, without the cost of building a matrix for one row."""
    meaning = np.concatenate([embedder.embed_message(text) for embedder in embedders])
    wording = wording_of(text)
    of_meaning, of_wording = weights[: len(meaning)], weights[len(meaning) :]
    return np.asarray(meaning @ of_meaning + wording.data @ of_wording[wording.indices])


@lru_cache(256)
def wording_of(text: str) -> sparse.csr_matrix:
    return _wording([text])


def _wording(texts: Sequence[str]) -> sparse.csr_matrix:
    """Letter runs for typos, and word pairs for grammar."""
    letters = HashingVectorizer(
        analyzer="char_wb", ngram_range=(3, 5), n_features=2**13, strip_accents="unicode"
    )
    words = HashingVectorizer(
        ngram_range=(1, 2), n_features=2**13, token_pattern=r"\S+", strip_accents="unicode"
    )
    framed = [f"^ {text} $" for text in texts]
    return sparse.hstack([letters.transform(texts), words.transform(framed)], "csr")


class Classifier:
    def __init__(self, weights: Path, embedders: Sequence[Embedder]) -> None:
        with safe_open(weights, "numpy") as file:
            self._labels = file.metadata()["labels"].split()
            self._weights, self._bias = (
                file.get_tensor(name).astype(np.float32) for name in ("weights", "bias")
            )
        self._embedders = embedders

    def classify(self, text: str) -> dict[str, float]:
        """The probability of each label."""
        shares = softmax(logits(text, self._embedders, self._weights) + self._bias)
        return dict(zip(self._labels, shares.tolist(), strict=True))
