"""Counts that start again after a while, shared by every replica."""

from dataclasses import dataclass
from datetime import datetime, timedelta

import sqlalchemy as sa

from app.storage.tables import Moment, tallies, upsert
from app.storage.values import digest, now


@dataclass(frozen=True)
class Tally:
    count: int
    ends_at: datetime


@dataclass(frozen=True)
class Tallies:
    _connection: sa.Connection

    def add(self, key: str, window: timedelta, step: int = 1) -> Tally:
        """Keys hold addresses, so only their digests are stored."""
        is_over, end = tallies.c.ends_at <= now(), sa.literal(now() + window, Moment)
        fresh = {"key": digest(key), "number": max(step, 0), "ends_at": end}
        again = {
            "number": sa.case((is_over, fresh["number"]), else_=tallies.c.number + step),
            "ends_at": sa.case((is_over, end), else_=tallies.c.ends_at),
        }
        insert = upsert(self._connection, tallies).values(fresh)
        counted = insert.on_conflict_do_update(index_elements=["key"], set_=again)
        return Tally(*self._connection.execute(counted.returning(tallies.c.number, tallies.c.ends_at)).one())

    def forget_ended(self) -> None:
        self._connection.execute(tallies.delete().where(tallies.c.ends_at <= now()))
