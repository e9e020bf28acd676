"""Vectors kept by model and content, so that no text is embedded twice."""

from collections.abc import Mapping, Sequence

import numpy as np
import sqlalchemy as sa
from numpy.typing import NDArray

from app.domain.values import digest
from app.storage.database import only_reading
from app.storage.repository import upsert
from app.storage.tables import embeddings

_KEYS_PER_QUERY = 500


class EmbeddingCache:
    def __init__(self, engine: sa.Engine) -> None:
        self._engine = engine

    def get(self, model: str, texts: Sequence[str]) -> dict[str, NDArray[np.float32]]:
        """The vectors already known, by text."""
        with only_reading(self._engine) as connection:
            return _find(connection, model, texts)

    def put(self, model: str, vectors: Mapping[str, NDArray[np.float32]]) -> None:
        rows = [
            {"model": model, "digest": digest(text), "vector": vector.astype("<f4").tobytes()}
            for text, vector in vectors.items()
        ]
        with self._engine.begin() as connection:
            # Another process may have got there first.
            connection.execute(upsert(connection, embeddings).on_conflict_do_nothing(), rows)


def _find(connection: sa.Connection, model: str, texts: Sequence[str]) -> dict[str, NDArray[np.float32]]:
    found = {}
    for start in range(0, len(texts), _KEYS_PER_QUERY):
        by_digest = {digest(text): text for text in texts[start : start + _KEYS_PER_QUERY]}
        query = sa.select(embeddings.c.digest, embeddings.c.vector).where(
            embeddings.c.model == model, embeddings.c.digest.in_(by_digest)
        )
        for key, vector in connection.execute(query):
            found[by_digest[key]] = np.frombuffer(vector, dtype="<f4")
    return found
