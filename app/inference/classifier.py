"""A small linear classifier of one sentence or message."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from safetensors import safe_open
from scipy import sparse
from scipy.special import softmax
from sklearn.feature_extraction.text import HashingVectorizer

from app.inference.embedder import Embedder, Vectors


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


class Classifier:
    def __init__(self, weights: Path, embedders: Sequence[Embedder]) -> None:
        with safe_open(weights, "numpy") as file:
            self._labels = file.metadata()["labels"].split()
            self._weights, self._bias = (
                file.get_tensor(name).astype(np.float32) for name in ("weights", "bias")
            )
        self._embedders = embedders

    def classify(self, texts: Sequence[str]) -> list[dict[str, float]]:
        """The probability of each label, for each text."""
        if not texts:
            return []
        vectors = [np.stack([embedder.embed_message(text) for text in texts]) for embedder in self._embedders]
        logits = features(texts, vectors).astype(np.float32) @ self._weights + self._bias
        return [dict(zip(self._labels, row, strict=True)) for row in softmax(logits, axis=1).tolist()]
