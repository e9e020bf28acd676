"""Things about the service itself that staff should know."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime

from app.domain.values import now
from app.storage.tables import Repository, notices, upsert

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

    def remove(self, key_prefix: str) -> None:
        self._connection.execute(notices.delete().where(notices.c.key.startswith(key_prefix)))
