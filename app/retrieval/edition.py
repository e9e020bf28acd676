"""The documents as they were at one moment. A change makes a new edition, so no request sees half of it."""

import threading
from dataclasses import dataclass, field
from datetime import date
from functools import cached_property
from weakref import WeakSet

import numpy as np
from cachetools import LRUCache

from app.guards.names import Tagger
from app.knowledge.document import Document, Passage, Problem
from app.language.detection import Language
from app.retrieval.index import Index
from app.retrieval.preparation import Prepared


@dataclass(frozen=True, eq=False)
class Edition:
    number: int
    # Every document, whatever its dates and audience, by name.
    prepared: dict[str, Prepared]
    problems: list[Problem]
    language: Language
    tagger: Tagger
    _indexes: LRUCache[frozenset[str], Index] = field(default_factory=lambda: LRUCache(3))
    _built: WeakSet[Index] = field(default_factory=WeakSet)
    _lock: threading.Lock = field(default_factory=threading.Lock)

    @cached_property
    def documents(self) -> list[Document]:
        return [one.document for one in self.prepared.values()]

    @property
    def passages(self) -> list[Passage]:
        return [passage for one in self.prepared.values() for passage in one.passages]

    @property
    def planted(self) -> list[Problem]:
        return [problem for one in self.prepared.values() for problem in one.planted]

    @property
    def newly_embedded(self) -> int:
        return sum(one.newly_embedded for one in self.prepared.values())

    def index_for(self, day: date, for_staff: bool = False) -> Index:
        """Only what a customer may be told that day, so other pages cannot even sway a score.

        With `for_staff`, only the pages in force that customers may not see.
        """
        names = [d.name for d in self.documents if d.is_in_force(day) and d.is_for_customers != for_staff]
        with self._lock:
            if (key := frozenset(names)) not in self._indexes:
                self._indexes[key] = self._index([self.prepared[name] for name in names])
                self._built.add(self._indexes[key])
            return self._indexes[key]

    def forget(self) -> None:
        for index in list(self._built):
            index.masker.details.cache_clear()

    def _index(self, served: list[Prepared]) -> Index:
        embedders = served[0].vectors if served else {}
        vectors = {name: np.concatenate([one.vectors[name] for one in served]) for name in embedders}
        return Index(
            [passage for one in served for passage in one.passages], vectors, self.language, self.tagger
        )
