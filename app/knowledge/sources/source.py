"""Where the documents that are served come from, and what a change to them needs of the index."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from app.knowledge.document import Contents, Document, Problem
from app.knowledge.sources.folder import read_folder
from app.knowledge.versions import load_version
from app.storage.store import Store


class DocumentSource(Protocol):
    def revision(self) -> int: ...

    def read(self, known: Mapping[str, Document]) -> Contents:
        """`known` holds, by version, those that need not be read again."""
        ...


class LiveIndex(Protocol):
    def prepare(self, document: Document, should_stop: Callable[[], bool] = ...) -> bool:
        """Do the slow part of indexing before the change is made. False if it was stopped."""
        ...

    def refresh(self) -> None:
        """Serve what the source holds now."""
        ...


@dataclass(frozen=True)
class FolderSource:
    """A folder alone, read once."""

    folder: Path
    base_url: str | None = None

    def revision(self) -> int:
        return 0

    def read(self, known: Mapping[str, Document]) -> Contents:
        return read_folder(self.folder, self.base_url)


@dataclass(frozen=True)
class DatabaseSource:
    store: Store

    def revision(self) -> int:
        with self.store.reading() as records:
            return records.document_changes.number()

    def read(self, known: Mapping[str, Document]) -> Contents:
        with self.store.reading() as records:
            entries = records.documents.entries().values()
            versions = [version for e in entries for version in e.versions]
            return Contents(
                [known.get(version) or load_version(records, version) for version in versions],
                [Problem(e.name, e.problem_line, e.problem) for e in entries if e.problem],
            )
