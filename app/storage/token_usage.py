"""Tokens and money spent each day, shared by every process and kept over a restart."""

import sqlalchemy as sa

from app.storage.database import only_reading
from app.storage.tables import token_usage, upsert


class TokenUsage:
    def __init__(self, engine: sa.Engine) -> None:
        self._engine = engine

    def add(self, day: str, tokens: int, cap: int | None = None, cost: float = 0) -> bool:
        """False, and nothing is added, if that would pass the cap."""
        total = token_usage.c.tokens + tokens
        update = (
            token_usage.update()
            .where(token_usage.c.day == day)
            .values(tokens=total, cost=token_usage.c.cost + cost)
        )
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
