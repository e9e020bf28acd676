"""Counts that every replica shares: of changes, of attempts within a period, and of each day's tokens."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

import sqlalchemy as sa

from app.domain.values import digest, now
from app.storage.database import only_reading
from app.storage.repository import Repository, upsert
from app.storage.tables import Moment, counters, tallies, token_usage


@dataclass(frozen=True)
class ChangeCounter(Repository):
    """Goes up with a kind of change, so that every replica notices it."""

    _name: str

    def bump(self) -> int:
        """This also locks the counter until the transaction ends."""
        update = counters.update().where(counters.c.name == self._name).values(number=counters.c.number + 1)
        return int(self._connection.scalars(update.returning(counters.c.number)).one())

    def lock(self) -> None:
        """Until the transaction ends, with no change for the replicas to notice."""
        self._connection.execute(
            counters.update().filter_by(name=self._name).values(number=counters.c.number)
        )

    def number(self) -> int:
        return int(self._row().number)

    def note(self) -> str | None:
        note: str | None = self._row().note
        return note

    def _row(self) -> sa.Row[Any]:
        return self._connection.execute(counters.select().where(counters.c.name == self._name)).one()

    def set_note(self, note: str | None) -> None:
        self._connection.execute(counters.update().where(counters.c.name == self._name).values(note=note))


@dataclass(frozen=True)
class RateCount:
    count: int
    ends_at: datetime


class RateCounters(Repository):
    def add(self, key: str, window: timedelta, step: int = 1) -> RateCount:
        """Keys hold addresses, so only their digests are stored."""
        is_over, end = tallies.c.ends_at <= now(), sa.literal(now() + window, Moment)
        fresh = {"key": digest(key), "number": max(step, 0), "ends_at": end}
        again = {
            "number": sa.case((is_over, fresh["number"]), else_=tallies.c.number + step),
            "ends_at": sa.case((is_over, end), else_=tallies.c.ends_at),
        }
        insert = upsert(self._connection, tallies).values(fresh)
        counted = insert.on_conflict_do_update(index_elements=["key"], set_=again)
        return RateCount(
            *self._connection.execute(counted.returning(tallies.c.number, tallies.c.ends_at)).one()
        )

    def forget_ended(self) -> None:
        self._connection.execute(tallies.delete().where(tallies.c.ends_at <= now()))


class TokenUsage:
    def __init__(self, engine: sa.Engine) -> None:
        self._engine = engine

    def add(self, day: str, tokens: int, cap: int | None = None, cost: float = 0) -> bool:
        """False, and nothing is added, if that would pass the cap."""
        total = token_usage.c.tokens + tokens
        update = token_usage.update().filter_by(day=day).values(tokens=total, cost=token_usage.c.cost + cost)
        with self._engine.begin() as connection:
            connection.execute(
                upsert(connection, token_usage).values(day=day, tokens=0, cost=0).on_conflict_do_nothing()
            )
            return bool(connection.execute(update if cap is None else update.where(total <= cap)).rowcount)

    def costs(self) -> dict[str, float]:
        with only_reading(self._engine) as connection:
            return {row.day: row.cost for row in connection.execute(token_usage.select())}

    def spent(self, day: str) -> int:
        with only_reading(self._engine) as connection:
            return connection.scalar(sa.select(token_usage.c.tokens).where(token_usage.c.day == day)) or 0
