"""Things about the service itself that staff should know."""

from dataclasses import dataclass
from datetime import datetime

import sqlalchemy as sa

from app.storage.tables import notices, now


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
        try:
            with self._connection.begin_nested():
                self._connection.execute(notices.insert().values(key=key, text=text, created_at=now()))
        except sa.exc.IntegrityError:
            return False
        return True

    def latest(self, skip: int, limit: int) -> list[Notice]:
        query = notices.select().order_by(notices.c.created_at.desc()).offset(skip).limit(limit)
        return [Notice(**row._asdict()) for row in self._connection.execute(query)]
