"""The help sites that are imported, and what each of their pages was at the last sync."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass, field, fields, replace
from datetime import datetime, timedelta
from typing import Any, Literal

import sqlalchemy as sa

from app.domain.values import new_id, now
from app.errors import NotFound
from app.storage.repository import Repository
from app.storage.tables import documents, source_pages, sources

SourceStatus = Literal["syncing", "ready", "failed"]
# Longer than the slowest page can take to fetch and read.
CLAIM_TIME = timedelta(minutes=10)


@dataclass(frozen=True)
class Source:
    url: str
    exclude: Sequence[str] = field(default_factory=list)
    # Whoever runs the server named it, so its host may be a private one.
    is_trusted: bool = False
    status: SourceStatus = "syncing"
    problem: str | None = None
    pages_found: int = 0
    pages_read: int = 0
    # Most of its pages went at once; and staff have said that this is right.
    has_shrunk: bool = False
    may_shrink: bool = False
    id: str = field(default_factory=new_id)
    created_at: datetime = field(default_factory=now)
    synced_at: datetime | None = None
    next_sync_at: datetime | None = field(default_factory=now)
    claim: str | None = None


@dataclass(frozen=True)
class SourcePage:
    url: str
    # Its document; or why it has none, or has one that is out of date.
    name: str | None = None
    note: str | None = None
    # What is needed to go on without fetching it again.
    etag: str | None = None
    last_modified: str | None = None
    digest: str | None = None
    text_digest: str | None = None
    characters: int = 0
    title: str | None = None
    canonical: str | None = None
    redirect: str | None = None
    links: Sequence[str] = ()
    files: Sequence[str] = ()
    readers_version: int = 0

    def to_read_again(self, note: str | None = None) -> "SourcePage":
        return replace(self, note=note, etag=None, last_modified=None, digest=None)


class Sources(Repository):
    def add(self, source: Source) -> None:
        self._insert(sources, source)

    def listed(self) -> list[Source]:
        return self._where(sa.true())

    def get(self, source_id: str) -> Source:
        if found := self._where(sources.c.id == source_id):
            return found[0]
        raise NotFound("No source has this id.")

    def update(self, source_id: str, **values: Any) -> None:
        self._connection.execute(sources.update().filter_by(id=source_id).values(**values))

    def delete(self, source_id: str) -> None:
        self.put_pages(source_id, [])
        self._connection.execute(sources.delete().filter_by(id=source_id))

    def due(self) -> list[Source]:
        """Also one whose replica stopped in the middle of it."""
        is_due = sources.c.claim.is_(None) & (sources.c.next_sync_at <= now())
        return self._where(is_due | (sources.c.claimed_until < now()))

    def claim(self, source: Source) -> Source | None:
        """None if another replica was first. A time for the next sync now means that one was asked for."""
        claim = {"claim": new_id(), "claimed_until": now() + CLAIM_TIME, "next_sync_at": None}
        update = sources.update().filter_by(id=source.id, claim=source.claim, synced_at=source.synced_at)
        is_ours = self._connection.execute(update.values(status="syncing", pages_read=0, **claim)).rowcount
        return self.get(source.id) if is_ours else None

    def renew(self, source: Source, **values: Any) -> bool:
        """False if the source has been deleted, or another replica has taken it over."""
        update = sources.update().filter_by(id=source.id, claim=source.claim)
        return bool(
            self._connection.execute(update.values({"claimed_until": now() + CLAIM_TIME, **values})).rowcount
        )

    def release_claims(self) -> None:
        released = {"claim": None, "claimed_until": None, "next_sync_at": now()}
        self._connection.execute(sources.update().where(sources.c.claim.is_not(None)).values(released))

    def pages(self, source_id: str) -> list[SourcePage]:
        query = sa.select(source_pages.c.page).filter_by(source_id=source_id).order_by(source_pages.c.number)
        return [SourcePage(**page) for page in self._connection.scalars(query)]

    def put_pages(self, source_id: str, pages: Iterable[SourcePage]) -> None:
        self._connection.execute(source_pages.delete().filter_by(source_id=source_id))
        if rows := [
            {"source_id": source_id, "number": n, "page": asdict(page)} for n, page in enumerate(pages)
        ]:
            self._connection.execute(source_pages.insert(), rows)

    def document_count(self, source_id: str) -> int:
        served = (documents.c.source_id == source_id) & documents.c.version.is_not(None)
        return self._connection.scalar(sa.select(sa.func.count()).where(served)) or 0

    def _where(self, which: sa.ColumnElement[bool]) -> list[Source]:
        query = sa.select(*(sources.c[one.name] for one in fields(Source))).where(which)
        return self._load(Source, query.order_by(sources.c.created_at))
