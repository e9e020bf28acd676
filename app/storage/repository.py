"""What every repository shares: turning rows into values, and values into rows."""

from collections.abc import Callable
from dataclasses import asdict, dataclass
from functools import cache
from typing import Any, TypeVar

import sqlalchemy as sa
from pydantic import TypeAdapter
from sqlalchemy.dialects import postgresql, sqlite

Row = TypeVar("Row")


def upsert(connection: sa.Connection, table: sa.Table) -> postgresql.Insert | sqlite.Insert:
    """An insert that can say what to do on a conflict."""
    return postgresql.insert(table) if connection.dialect.name == "postgresql" else sqlite.insert(table)


_adapter: Callable[[type], TypeAdapter[Any]] = cache(TypeAdapter)


def as_json(value: object) -> Any:
    return _adapter(type(value)).dump_python(value, mode="json")


@dataclass(frozen=True)
class Repository:
    """Reads and writes some tables inside a transaction that the store has opened."""

    _connection: sa.Connection

    def _load(self, shape: type[Row], query: sa.Select[Any]) -> list[Row]:
        return [_adapter(shape).validate_python(row._asdict()) for row in self._connection.execute(query)]

    def _insert(self, table: sa.Table, row: Any) -> None:
        self._connection.execute(table.insert().values(asdict(row)))

    def _exists(self, *conditions: sa.ColumnElement[bool]) -> bool:
        return bool(self._connection.scalar(sa.exists().where(*conditions).select()))
