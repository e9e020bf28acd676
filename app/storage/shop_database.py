"""The shop's own database, which is only ever read, and only for so long."""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import sqlalchemy as sa

from app.errors import SetupError
from app.storage.database import THROUGH_A_POOLER, with_driver

MAX_SECONDS = 5
_STEPS_BETWEEN_CHECKS = 10_000
_MAX_VALUE_BYTES = 1_000_000
_GUARDS = {
    "sqlite": ["PRAGMA query_only = ON"],
    "postgresql": ["SET TRANSACTION READ ONLY", f"SET LOCAL statement_timeout = '{MAX_SECONDS}s'"],
    "mysql": ["SET SESSION TRANSACTION READ ONLY", f"SET SESSION max_execution_time = {1000 * MAX_SECONDS}"],
    "mariadb": ["SET SESSION TRANSACTION READ ONLY", f"SET SESSION max_statement_time = {MAX_SECONDS}"],
}


@dataclass(frozen=True)
class ShopDatabase:
    engine: sa.Engine

    @classmethod
    def open(cls, address: str) -> "ShopDatabase":
        try:
            url = with_driver(address)
            if (kind := url.get_backend_name()) not in _GUARDS:
                raise ValueError(f"only {', '.join(_GUARDS)} can be held to reading")
            if kind == "sqlite" and not Path(url.database or "").is_file():
                raise ValueError("there is no such file")
            options: dict[str, object] = {} if kind == "sqlite" else {"connect_timeout": MAX_SECONDS}
            options |= THROUGH_A_POOLER if url.get_driver_name() == "psycopg" else {}
            return cls(sa.create_engine(url, hide_parameters=True, pool_pre_ping=True, connect_args=options))
        except (sa.exc.SQLAlchemyError, ImportError, ValueError) as error:
            raise SetupError(f"NOVA_ORDERS_DATABASE_URL cannot be used: {error}.") from None

    @contextmanager
    def reading(self) -> Iterator[sa.Connection]:
        """Never committed."""
        with self.engine.connect() as connection:
            if isinstance(driver := connection.connection.driver_connection, sqlite3.Connection):
                deadline = time.monotonic() + MAX_SECONDS
                driver.set_progress_handler(lambda: time.monotonic() > deadline, _STEPS_BETWEEN_CHECKS)
                driver.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, _MAX_VALUE_BYTES)
            # MariaDB also answers at mysql:// addresses.
            is_mariadb = getattr(connection.dialect, "is_mariadb", False)
            for guard in _GUARDS["mariadb" if is_mariadb else connection.dialect.name]:
                connection.exec_driver_sql(guard)
            yield connection
