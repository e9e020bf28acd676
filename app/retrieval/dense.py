"""Nearest passages by meaning."""

import faiss
import numpy as np
from numpy.typing import NDArray

from app.inference.embedder import Vectors


class DenseIndex:
    """Never changed once built, so any number of threads may search it."""

    def __init__(self, vectors: Vectors) -> None:
        self._index = faiss.IndexFlatIP(vectors.shape[1])
        self._index.add(vectors)

    def nearest(self, query: Vectors, count: int) -> list[int]:
        _, positions = self._index.search(query[None], count)
        return [int(position) for position in positions[0] if position >= 0]  # FAISS pads with -1.

    def similarity(self, query: Vectors, positions: list[int]) -> NDArray[np.float32]:
        return np.asarray(self._index.reconstruct_batch(np.array(positions)) @ query, dtype=np.float32)
