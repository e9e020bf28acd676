"""Where the documents that are served come from, and what a change to them needs of the index."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from pydantic import TypeAdapter

from app.knowledge.document import Contents, Document, Problem
from app.knowledge.folder import read_folder
from app.storage.documents import Event, Version
from app.storage.store import Records, Store

_DOCUMENT = TypeAdapter(Document)


class Shelf(Protocol):
    def revision(self) -> int: ...

    def read(self, known: Mapping[str, Document]) -> Contents:
        """`known` holds, by version, those that need not be read again."""
        ...


class Publisher(Protocol):
    def prepare(self, document: Document, should_stop: Callable[[], bool] = ...) -> bool:
        """Do the slow part of indexing before the change is made. False if it was stopped."""
        ...

    def refresh(self) -> None:
        """Serve what is on the shelf now."""
        ...


@dataclass(frozen=True)
class FolderShelf:
    """A folder alone, read once."""

    folder: Path

    def revision(self) -> int:
        return 0

    def read(self, known: Mapping[str, Document]) -> Contents:
        return read_folder(self.folder)


@dataclass(frozen=True)
class StoredShelf:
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


def load_version(records: Records, version_id: str) -> Document:
    return _DOCUMENT.validate_python(records.documents.document(version_id))


def keep_version(
    records: Records,
    document: Document,
    content: bytes,
    event: Event,
    author: str | None = None,
    file_digest: str | None = None,
) -> None:
    version = Version(document.name, event, author, file_digest, document.version)
    records.documents.add(version, _DOCUMENT.dump_python(document, mode="json"), content)
