"""Numbers that go up with a kind of change, so that every replica notices it."""

from dataclasses import dataclass

import sqlalchemy as sa

from app.storage.tables import counters


@dataclass(frozen=True)
class Counter:
    _connection: sa.Connection
    _name: str

    def bump(self) -> int:
        """This also locks the counter until the transaction ends."""
        update = counters.update().where(counters.c.name == self._name).values(number=counters.c.number + 1)
        return int(self._connection.scalars(update.returning(counters.c.number)).one())

    def number(self) -> int:
        return int(
            self._connection.scalars(sa.select(counters.c.number).where(counters.c.name == self._name)).one()
        )

    def note(self) -> str | None:
        note: str | None = self._connection.scalar(
            sa.select(counters.c.note).where(counters.c.name == self._name)
        )
        return note

    def set_note(self, note: str | None) -> None:
        self._connection.execute(counters.update().where(counters.c.name == self._name).values(note=note))
