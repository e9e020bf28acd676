"""Keeps the search index in step with the documents and the calendar."""

import logging
import threading
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import date
from typing import Any

from cachetools import TTLCache

from app.knowledge.document import Document
from app.knowledge.shelf import Shelf
from app.language.detection import Language, detect_language
from app.retrieval.edition import Edition
from app.retrieval.preparation import Pace, Prepared, Preparer, Progress, Stopped

logger = logging.getLogger(__name__)

_KEPT_AHEAD, _KEPT_SECONDS = 100_000, 3600
_LANGUAGE_SAMPLE = 200


class Library:
    def __init__(
        self,
        shelf: Shelf,
        preparer: Preparer,
        today: Callable[[], date],
        language: Language | None = None,
        progress: Progress | None = None,
    ) -> None:
        self._shelf, self._preparer, self.today, self._language = shelf, preparer, today, language
        # By version: prepared, and not yet on the shelf.
        self._ahead: TTLCache[str, Prepared] = TTLCache(_KEPT_AHEAD, _KEPT_SECONDS)
        self._ahead_lock, self._refreshing = threading.Lock(), threading.Lock()
        self.edition = self._read({}, Pace(progress=progress))

    def prepare(self, document: Document, should_stop: Callable[[], bool] = lambda: False) -> bool:
        with self._ahead_lock:
            if document.version in self._ahead:
                return True
        try:
            (prepared,) = self._preparer.prepare(
                [document], self.edition.language, Pace(True, None, should_stop)
            )
        except Stopped:
            return False
        with self._ahead_lock:
            self._ahead[document.version] = prepared
        return True

    def refresh(self) -> None:
        with self._refreshing:
            if self._shelf.revision() != self.edition.number:
                self.edition = self._read(self.edition.versions, Pace(is_serving=True))

    def has_dropped(self, versions: Iterable[str | None]) -> bool:
        return not self.edition.versions.keys() >= set(versions)

    def first_stale(self, citations: Sequence[Mapping[str, Any]]) -> int | None:
        """The number of the first citation that is not, or no longer, in a customers' document in force."""
        public = {d.name: d for d in self.edition.in_force(self.today()) if d.is_for_customers}
        for citation in citations:
            document = public.get(citation["document"])
            if not (document and citation["quote"] in document.body and citation["url"] == document.url):
                return int(citation["number"])
        return None

    def _read(self, known: dict[str, Prepared], pace: Pace) -> Edition:
        number = self._shelf.revision()
        with self._ahead_lock:
            known = {**self._ahead, **known}
        contents = self._shelf.read({version: one.document for version, one in known.items()})
        language = self._language or _main_language([d for d in contents.documents if d.is_for_customers])
        new = [
            d for d in contents.documents if d.version not in known or known[d.version].language != language
        ]
        known |= {one.document.version: one for one in self._preparer.prepare(new, language, pace)}
        schedules: dict[str, list[Prepared]] = {}
        for document in contents.documents:
            schedules.setdefault(document.name, []).append(known[document.version])
        edition = Edition(number, schedules, contents.problems, language, self._preparer.models.names)
        edition.index_for(self.today())  # Built now, so that no customer waits for it.
        with self._ahead_lock:
            for document in contents.documents:
                self._ahead.pop(document.version, None)
        before = [*self.edition.problems, *self.edition.planted] if pace.is_serving else []
        for label, problems in (("Not taken up", edition.problems), ("Left out", edition.planted)):
            for problem in (problem for problem in problems if problem not in before):
                logger.warning("%s: %s", label, problem)
        return edition


def _main_language(documents: Sequence[Document]) -> Language:
    sample = documents[:: 1 + len(documents) // _LANGUAGE_SAMPLE]
    counts = Counter(detect_language(document.body[:600], "en") for document in sample)
    if counts[None] > len(sample) / 2:
        logger.warning(
            "Most documents are in neither English nor Spanish, so most questions will go to a person."
        )
    return "es" if counts["es"] > counts["en"] else "en"
