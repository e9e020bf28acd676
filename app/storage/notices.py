"""Things about the service itself that staff should know."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime

import sqlalchemy as sa

from app.storage.tables import notices, upsert
from app.storage.values import now

# Takes a key and a text. Staff hear of each key once.
TellStaff = Callable[[str, str], None]


@dataclass(frozen=True)
class Notice:
    key: str
    text: str
    created_at: datetime


@dataclass(frozen=True)
class Notices:
    _connection: sa.Connection

    def add(self, key: str, text: str) -> bool:
        """False if staff have had this one."""
        insert = upsert(self._connection, notices).values(key=key, text=text, created_at=now())
        return (
            self._connection.execute(insert.on_conflict_do_nothing().returning(notices.c.key)).first()
            is not None
        )

    def latest(self, skip: int, limit: int) -> list[Notice]:
        query = notices.select().order_by(notices.c.created_at.desc()).offset(skip).limit(limit)
        return [Notice(**row._asdict()) for row in self._connection.execute(query)]
