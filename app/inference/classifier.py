"""A small linear classifier of one sentence or message."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from safetensors import safe_open
from scipy import sparse
from scipy.special import softmax
from sklearn.feature_extraction.text import HashingVectorizer

from app.inference.catalogue import classifier_file
from app.inference.embedder import Embedder, Vectors


def features(texts: Sequence[str], embeddings: Vectors) -> sparse.csr_matrix:
    """Meaning from the models, and the wording, which an embedding blurs."""
    return sparse.hstack([sparse.csr_matrix(embeddings), _wording(texts)], "csr")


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
    def __init__(self, name: str, encoder: Embedder, embedder: Embedder) -> None:
        with safe_open(classifier_file(name), "numpy") as file:
            self._labels = file.metadata()["labels"].split()
            weights, self._bias = (file.get_tensor(part).astype(np.float32) for part in ("weights", "bias"))
        self._of_meaning, self._of_wording = np.split(weights, [encoder.width + embedder.width])
        self._encoder, self._embedder = encoder, embedder

    def classify(self, text: str) -> dict[str, float]:
        """The probability of each label."""
        # `features` times the weights, without the cost of building a matrix for one row.
        meaning = np.concatenate([self._encoder.embed_message(text), self._embedder.embed_message(text)])
        wording = wording_of(text)
        logits = meaning @ self._of_meaning + wording.data @ self._of_wording[wording.indices] + self._bias
        return dict(zip(self._labels, softmax(logits).tolist(), strict=True))
