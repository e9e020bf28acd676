"""Who did what. No entry holds anybody's words."""

from dataclasses import asdict, dataclass, field, fields
from datetime import datetime

import sqlalchemy as sa

from app.storage.tables import audit
from app.storage.values import now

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
class Audit:
    _connection: sa.Connection

    def add(self, entry: AuditEntry) -> None:
        self._connection.execute(audit.insert().values(asdict(entry)))

    def latest(self, skip: int, limit: int | None, **equal: str | None) -> list[AuditEntry]:
        query = sa.select(*(audit.c[one.name] for one in fields(AuditEntry)))
        query = query.where(*(audit.c[name] == value for name, value in equal.items() if value))
        rows = self._connection.execute(query.order_by(audit.c.position.desc()).offset(skip).limit(limit))
        return [AuditEntry(**row._asdict()) for row in rows]
