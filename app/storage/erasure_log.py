"""What has been erased or revoked, as digests, so that a restore can do it again."""

from dataclasses import asdict, dataclass, field
from datetime import datetime
from typing import Literal

import sqlalchemy as sa

from app.storage.tables import erasures
from app.storage.values import now


@dataclass(frozen=True)
class LogEntry:
    # The first entry is a random `database`, which shows whose log a copy is.
    kind: Literal["database", "conversation", "customer", "key"]
    digest: str
    created_at: datetime = field(default_factory=now)


@dataclass(frozen=True)
class ErasureLog:
    _connection: sa.Connection

    def add(self, entry: LogEntry) -> None:
        self._connection.execute(erasures.insert().values(asdict(entry)))

    def entries(self) -> list[LogEntry]:
        """Oldest first."""
        query = sa.select(erasures.c.kind, erasures.c.digest, erasures.c.created_at)
        return [LogEntry(*row) for row in self._connection.execute(query.order_by(erasures.c.position))]
