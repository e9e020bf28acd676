"""Keeps the search index in step with the documents and the calendar."""

import logging
import threading
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from datetime import date

from cachetools import TTLCache

from app.domain.reply import Citation
from app.knowledge.document import Document
from app.knowledge.sources.source import DocumentSource
from app.language.detection import detect_language
from app.locales import ENGLISH, LANGUAGES, Language
from app.retrieval.index import Index
from app.retrieval.indexing import DocumentIndexer, IndexedDocument, IndexingOptions, Progress, Stopped
from app.retrieval.snapshot import IndexSnapshot

logger = logging.getLogger(__name__)

_KEPT_AHEAD, _KEPT_SECONDS = 100_000, 3600
_LANGUAGE_SAMPLE = 200


class IndexManager:
    def __init__(
        self,
        source: DocumentSource,
        indexer: DocumentIndexer,
        today: Callable[[], date],
        language: Language | None = None,
        progress: Progress | None = None,
    ) -> None:
        self._source, self._indexer, self.today, self._language = source, indexer, today, language
        # By version: indexed, and not yet in the source.
        self._ahead: TTLCache[str, IndexedDocument] = TTLCache(_KEPT_AHEAD, _KEPT_SECONDS)
        self._ahead_lock, self._refreshing = threading.Lock(), threading.Lock()
        self.snapshot = self._read({}, IndexingOptions(progress=progress))

    def prepare(self, document: Document, should_stop: Callable[[], bool] = lambda: False) -> bool:
        with self._ahead_lock:
            if document.version in self._ahead:
                return True
        try:
            (indexed,) = self._indexer.prepare(
                [document], self.snapshot.language, IndexingOptions(True, None, should_stop)
            )
        except Stopped:
            return False
        with self._ahead_lock:
            self._ahead[document.version] = indexed
        return True

    def refresh(self) -> None:
        with self._refreshing:
            if self._source.revision() != self.snapshot.number:
                self.snapshot = self._read(self.snapshot.versions, IndexingOptions(is_serving=True))

    def current(self, staff_only: bool = False) -> Index:
        return self.snapshot.index_for(self.today(), staff_only)

    def has_dropped(self, versions: Iterable[str | None]) -> bool:
        return not self.snapshot.versions.keys() >= set(versions)

    def first_stale(self, citations: Sequence[Citation]) -> int | None:
        """The number of the first citation that is not, or no longer, in a customers' document in force."""
        public = {d.name: d for d in self.snapshot.in_force(self.today()) if d.is_for_customers}
        for citation in citations:
            document = public.get(citation.document)
            has_moved = document and document.url not in (
                citation.url,
                (citation.url or "").partition("#")[0],
            )
            if not document or has_moved or citation.quote not in document.body:
                return citation.number
        return None

    def _read(self, known: dict[str, IndexedDocument], options: IndexingOptions) -> IndexSnapshot:
        number = self._source.revision()
        with self._ahead_lock:
            known = {**self._ahead, **known}
        contents = self._source.read({version: one.document for version, one in known.items()})
        language = self._language or _main_language([d for d in contents.documents if d.is_for_customers])
        new = [
            d for d in contents.documents if d.version not in known or known[d.version].language != language
        ]
        known |= {one.document.version: one for one in self._indexer.prepare(new, language, options)}
        schedules: dict[str, list[IndexedDocument]] = {}
        for document in contents.documents:
            schedules.setdefault(document.name, []).append(known[document.version])
        snapshot = IndexSnapshot(number, schedules, contents.problems, language, self._indexer.models.names)
        snapshot.index_for(self.today())  # Built now, so that no customer waits for it.
        with self._ahead_lock:
            for document in contents.documents:
                self._ahead.pop(document.version, None)
        before = [*self.snapshot.problems, *self.snapshot.injections] if options.is_serving else []
        for label, problems in (("Not taken up", snapshot.problems), ("Left out", snapshot.injections)):
            for problem in (problem for problem in problems if problem not in before):
                logger.warning("%s: %s", label, problem)
        return snapshot


def _main_language(documents: Sequence[Document]) -> Language:
    sample = documents[:: 1 + len(documents) // _LANGUAGE_SAMPLE]
    counts = Counter(detect_language(document.body[:600], ENGLISH) for document in sample)
    if counts[None] > len(sample) / 2:
        logger.warning(
            "Most documents are in no language that is installed, so most questions will go to a person."
        )
    return max(LANGUAGES, key=counts.__getitem__)
