"""Who did what, and what has been erased. No entry holds anybody's words."""

from dataclasses import dataclass, field, fields
from datetime import datetime
from typing import Literal

import sqlalchemy as sa

from app.domain.values import now
from app.storage.repository import Repository
from app.storage.tables import audit, erasures

CUSTOMER, ASSISTANT = "customer", "assistant"


@dataclass(frozen=True)
class AuditEntry:
    actor: str
    action: str
    # The id of an approval, a ticket or a draft, or the name of a document or a key.
    subject: str | None = None
    detail: str | None = None
    # These two are cleared when the conversation is erased.
    order_number: str | None = None
    conversation_id: str | None = None
    created_at: datetime = field(default_factory=now)


@dataclass(frozen=True)
class AuditFilter:
    subject: str | None = None
    order_number: str | None = None
    actor: str | None = None
    # How it starts.
    action: str | None = None
    start: datetime | None = None
    end: datetime | None = None


class Audit(Repository):
    def add(self, entry: AuditEntry) -> None:
        self._insert(audit, entry)

    def latest(self, skip: int, limit: int | None, wanted: AuditFilter) -> list[AuditEntry]:
        query = sa.select(*(audit.c[one.name] for one in fields(AuditEntry)))
        equal = {name: getattr(wanted, name) for name in ("subject", "order_number")}
        query = query.where(*(audit.c[name] == value for name, value in equal.items() if value))
        if wanted.actor:
            names = wanted.actor.lower(), f"{wanted.actor.lower()} (shared key)"
            query = query.where(sa.func.lower(audit.c.actor).in_(names))
        if wanted.action:
            query = query.where(audit.c.action.startswith(wanted.action, autoescape=True))
        if wanted.start:
            query = query.where(audit.c.created_at >= wanted.start)
        if wanted.end:
            query = query.where(audit.c.created_at < wanted.end)
        return self._load(AuditEntry, query.order_by(audit.c.position.desc()).offset(skip).limit(limit))


@dataclass(frozen=True)
class LogEntry:
    # The first entry is a random `database`, which shows whose log a copy is.
    kind: Literal["database", "conversation", "customer", "key"]
    digest: str
    created_at: datetime = field(default_factory=now)


class ErasureLog(Repository):
    """What has been erased or revoked, as digests, so that a restore can do it again."""

    def add(self, entry: LogEntry) -> None:
        self._insert(erasures, entry)

    def entries(self) -> list[LogEntry]:
        """Oldest first."""
        query = sa.select(erasures.c.kind, erasures.c.digest, erasures.c.created_at)
        return [LogEntry(*row) for row in self._connection.execute(query.order_by(erasures.c.position))]
