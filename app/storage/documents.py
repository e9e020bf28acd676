"""Which version of each document is served, and every version that there has been."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field, fields
from datetime import datetime
from typing import Any, Literal

import sqlalchemy as sa

from app.domain.values import new_id, now
from app.errors import NotFound
from app.storage.repository import Repository, upsert
from app.storage.tables import document_versions, documents

# A version is set aside when the folder's file changes under one that staff put in its place.
Event = Literal["saved", "restored", "set_aside", "deleted", "withdrawn"]


@dataclass(frozen=True)
class DocumentEntry:
    name: str
    version: str | None = None
    # Staff made the last change, and not the folder.
    is_staffs: bool = False
    changed_at: datetime = field(default_factory=now)
    file_digest: str | None = None
    file_time: float | None = None
    problem: str | None = None
    problem_line: int | None = None
    # The versions that serve before `version` comes into force, in their order.
    earlier: Sequence[str] = field(default_factory=list)
    source_id: str | None = None

    @property
    def versions(self) -> list[str]:
        """All that serve or wait, in their order."""
        return [*self.earlier, self.version] if self.version else []


@dataclass(frozen=True)
class Version:
    name: str
    event: Event
    # None for the folder or a site.
    author: str | None = None
    file_digest: str | None = None
    id: str = field(default_factory=new_id)
    created_at: datetime = field(default_factory=now)


class Documents(Repository):
    def entries(self) -> dict[str, DocumentEntry]:
        rows = self._connection.execute(documents.select())
        return {row.name: DocumentEntry(**row._asdict()) for row in sorted(rows, key=lambda row: row.name)}

    def put(self, entry: DocumentEntry) -> None:
        insert = upsert(self._connection, documents).values(asdict(entry))
        self._connection.execute(insert.on_conflict_do_update(index_elements=["name"], set_=asdict(entry)))

    def add(
        self, version: Version, document: Mapping[str, Any] | None = None, content: bytes | None = None
    ) -> None:
        row = {**asdict(version), "document": document, "content": content}
        self._connection.execute(document_versions.insert().values(row))

    def history(self, name: str) -> list[Version]:
        """Latest first."""
        return self._versions(document_versions.c.name == name)

    def deleted_by_staff(self, file_digest: str) -> str | None:
        """The name under which staff deleted this file, if it has not been served since."""
        names = sa.select(document_versions.c.name).where(document_versions.c.file_digest == file_digest)
        for name in self._connection.scalars(names.distinct()).all():
            last = next(version for version in self.history(name) if version.event != "set_aside")
            if last.event == "deleted" and last.author:
                return str(name)
        return None

    def version(self, version_id: str) -> Version:
        if found := self._versions(document_versions.c.id == version_id):
            return found[0]
        raise NotFound("No version of a document has this id.")

    def document(self, version_id: str) -> Mapping[str, Any]:
        return dict(self._part(version_id, document_versions.c.document))

    def content(self, version_id: str) -> bytes:
        return bytes(self._part(version_id, document_versions.c.content))

    def _part(self, version_id: str, column: sa.ColumnElement[Any]) -> Any:
        part = self._connection.scalar(sa.select(column).where(document_versions.c.id == version_id))
        if part is None:
            raise NotFound("No version with any text has this id.")
        return part

    def _versions(self, which: sa.ColumnElement[bool]) -> list[Version]:
        query = sa.select(*(document_versions.c[one.name] for one in fields(Version))).where(which)
        return self._load(Version, query.order_by(document_versions.c.position.desc()))
