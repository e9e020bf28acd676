"""Nearest passages by meaning."""

import sys

import numpy as np
from numpy.typing import NDArray

from app.inference.embedder import Vectors

# On macOS, FAISS and PyTorch each bring an OpenMP, and a process that loads both aborts.
_USES_FAISS = sys.platform != "darwin"
if _USES_FAISS:
    import faiss


class DenseIndex:
    """Never changed once built, so any number of threads may search it."""

    def __init__(self, vectors: Vectors) -> None:
        self._vectors = vectors

    def nearest(self, query: Vectors, count: int) -> list[int]:
        if not _USES_FAISS:
            return [int(position) for position in np.argsort(-(self._vectors @ query), kind="stable")[:count]]
        _, positions = faiss.knn(query[None], self._vectors, count, faiss.METRIC_INNER_PRODUCT)
        return [int(position) for position in positions[0] if position >= 0]  # FAISS pads with -1.

    def similarity(self, query: Vectors, positions: list[int]) -> NDArray[np.float32]:
        return self._vectors[positions] @ query
