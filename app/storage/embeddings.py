"""Vectors kept by model and content, so that no text is embedded twice."""

import hashlib
from collections.abc import Mapping, Sequence

import numpy as np
import sqlalchemy as sa
from numpy.typing import NDArray

from app.storage.tables import embeddings

_KEYS_PER_QUERY = 500


class EmbeddingCache:
    def __init__(self, engine: sa.Engine) -> None:
        self._engine = engine

    def get(self, model: str, texts: Sequence[str]) -> dict[str, NDArray[np.float32]]:
        """The vectors already known, by text."""
        with self._engine.connect() as connection:
            return _find(connection, model, texts)

    def put(self, model: str, vectors: Mapping[str, NDArray[np.float32]]) -> None:
        with self._engine.begin() as connection:
            # Another process on the same data folder may have got there first.
            known = _find(connection, model, list(vectors))
            rows = [
                {"model": model, "digest": _digest(text), "vector": vector.astype("<f4").tobytes()}
                for text, vector in vectors.items()
                if text not in known
            ]
            if rows:
                connection.execute(embeddings.insert(), rows)


def _find(connection: sa.Connection, model: str, texts: Sequence[str]) -> dict[str, NDArray[np.float32]]:
    found = {}
    for start in range(0, len(texts), _KEYS_PER_QUERY):
        by_digest = {_digest(text): text for text in texts[start : start + _KEYS_PER_QUERY]}
        query = sa.select(embeddings.c.digest, embeddings.c.vector).where(
            embeddings.c.model == model, embeddings.c.digest.in_(by_digest)
        )
        for digest, vector in connection.execute(query):
            found[by_digest[digest]] = np.frombuffer(vector, dtype="<f4")
    return found


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()
