"""Tokens and money spent each day, shared by every process and kept over a restart."""

from contextlib import suppress

import sqlalchemy as sa

from app.storage.tables import token_usage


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
            with suppress(sa.exc.IntegrityError), connection.begin_nested():
                connection.execute(token_usage.insert().values(day=day, tokens=0, cost=0))
            return bool(connection.execute(update if cap is None else update.where(total <= cap)).rowcount)

    def costs(self) -> dict[str, float]:
        with self._engine.connect() as connection:
            return {row.day: row.cost for row in connection.execute(token_usage.select())}

    def spent(self, day: str) -> int:
        with self._engine.connect() as connection:
            return connection.scalar(sa.select(token_usage.c.tokens).where(token_usage.c.day == day)) or 0
