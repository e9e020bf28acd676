"""The documents as they were at one moment. A change makes a new snapshot, so nobody sees half of it."""

import threading
from dataclasses import dataclass, field
from datetime import date, timedelta
from functools import cached_property
from weakref import WeakSet

import numpy as np
from cachetools import LRUCache

from app.guards.names import Tagger
from app.knowledge.document import Document, Passage, Problem
from app.locales import Language
from app.retrieval.index import Index
from app.retrieval.indexing import IndexedDocument


@dataclass(frozen=True, eq=False)
class IndexSnapshot:
    number: int
    # Every document by name, whatever its dates and audience, with its versions in the order that they serve.
    schedules: dict[str, list[IndexedDocument]]
    problems: list[Problem]
    language: Language
    tagger: Tagger
    _indexes: LRUCache[frozenset[str], Index] = field(default_factory=lambda: LRUCache(3))
    _built: WeakSet[Index] = field(default_factory=WeakSet)
    _lock: threading.Lock = field(default_factory=threading.Lock)

    @cached_property
    def indexed(self) -> dict[str, IndexedDocument]:
        """The last version of each document."""
        return {name: versions[-1] for name, versions in self.schedules.items()}

    @cached_property
    def versions(self) -> dict[str, IndexedDocument]:
        return {one.document.version: one for versions in self.schedules.values() for one in versions}

    @cached_property
    def documents(self) -> list[Document]:
        return [one.document for one in self.versions.values()]

    @property
    def passages(self) -> list[Passage]:
        return [passage for one in self.versions.values() for passage in one.passages]

    @property
    def injections(self) -> list[Problem]:
        return [problem for one in self.versions.values() for problem in one.injections]

    @property
    def newly_embedded(self) -> int:
        return sum(one.newly_embedded for one in self.versions.values())

    def last_day(self, document: Document) -> date:
        """On which this version serves: its own, or the day before the next version's first."""
        starts = (one.document.first_day for one in self.schedules[document.name])
        takeovers = [start - timedelta(1) for start in starts if start > document.first_day]
        return min([document.expires or date.max, *takeovers])

    def in_force(self, day: date) -> list[Document]:
        begun = {d.name: d for d in self.documents if d.first_day <= day}
        return [document for document in begun.values() if document.is_in_force(day)]

    def index_for(self, day: date, staff_only: bool = False) -> Index:
        """Only what a customer may be told that day, so other pages cannot even sway a score.

        With `for_staff`, only the pages in force that customers may not see.
        """
        return self.index_of([d for d in self.in_force(day) if d.is_for_customers != staff_only])

    def index_of(self, documents: list[Document]) -> Index:
        served = [document.version for document in documents]
        with self._lock:
            if (key := frozenset(served)) not in self._indexes:
                self._indexes[key] = self._index([self.versions[version] for version in served])
                self._built.add(self._indexes[key])
            return self._indexes[key]

    def forget(self) -> None:
        for index in list(self._built):
            index.masker.details.cache_clear()

    def _index(self, served: list[IndexedDocument]) -> Index:
        vectors = np.concatenate([one.vectors for one in served]) if served else np.empty((0, 0), np.float32)
        return Index(
            [passage for one in served for passage in one.passages], vectors, self.language, self.tagger
        )
