"""Things about the service itself that staff should know."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime

import sqlalchemy as sa

from app.domain.values import now
from app.storage.repository import Repository, upsert
from app.storage.tables import notices

# Takes a key and a text. Staff hear of each key once.
TellStaff = Callable[[str, str], None]


@dataclass(frozen=True)
class Notice:
    key: str
    text: str
    created_at: datetime


class Notices(Repository):
    def add(self, key: str, text: str) -> bool:
        """False if staff have had this one."""
        insert = upsert(self._connection, notices).values(key=key, text=text, created_at=now())
        return (
            self._connection.execute(insert.on_conflict_do_nothing().returning(notices.c.key)).first()
            is not None
        )

    def latest(self, skip: int, limit: int) -> list[Notice]:
        query = notices.select().order_by(notices.c.created_at.desc()).offset(skip).limit(limit)
        return self._load(Notice, query)

    def count(self, key_prefix: str) -> int:
        return (
            self._connection.scalar(sa.select(sa.func.count()).where(notices.c.key.startswith(key_prefix)))
            or 0
        )

    def remove(self, key_prefix: str, but: str = "") -> None:
        which = notices.c.key.startswith(key_prefix), notices.c.key != but
        self._connection.execute(notices.delete().where(*which))
