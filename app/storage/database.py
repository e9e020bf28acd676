"""Opens the database and brings its schema up to date."""

import json
import re
import sqlite3
import time
from contextlib import suppress
from pathlib import Path
from typing import Any

import sqlalchemy as sa
from alembic import command
from alembic.config import Config
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from alembic.util import CommandError

from app.errors import SetupError

# What a database that is down, full, busy or read-only raises.
FAILURES = (sa.exc.OperationalError, sa.exc.InterfaceError, sa.exc.InternalError, sa.exc.TimeoutError)

BUSY_MS = 15_000
_TRIES_AT_A_NEW_FILE = 20
_MIGRATION_LOCK = 0x6E6F7661
# PgBouncer gives each transaction any of its connections, so a prepared statement would not be found again.
THROUGH_A_POOLER = {"prepare_threshold": None}
_POSTGRESQL = {
    "pool_pre_ping": True,
    "pool_size": 8,
    "max_overflow": 8,
    "pool_timeout": 10,
    # A server that has vanished is given up on in seconds.
    "connect_args": {
        "connect_timeout": 3,
        "tcp_user_timeout": 10_000,
        "keepalives_idle": 10,
        "client_encoding": "utf8",
        **THROUGH_A_POOLER,
    },
}


def throwaway_database() -> sa.Engine:
    """In memory, for one piece of work at a time."""
    return open_database("sqlite://", poolclass=sa.StaticPool, connect_args={"check_same_thread": False})


def open_database(address: str | sa.URL, *, may_migrate: bool = True, **options: Any) -> sa.Engine:
    try:
        url = with_driver(address)
        if url.get_backend_name() not in ("sqlite", "postgresql"):
            raise ValueError("it must be SQLite or PostgreSQL")
        options = options or (_POSTGRESQL if url.get_backend_name() == "postgresql" else {"max_overflow": -1})
        # Parameters hold customers' words, which must stay out of error logs.
        engine = sa.create_engine(url, hide_parameters=True, json_serializer=_json, **options)
        if engine.dialect.name == "sqlite":
            sa.event.listen(engine, "connect", _configure_sqlite)
            sa.event.listen(engine, "begin", _begin_sqlite)
        else:
            sa.event.listen(engine, "begin", _begin_postgresql)
        _migrate(engine, may_migrate)
    except CommandError as error:
        raise SetupError(f"The database was written by a newer release ({error}).") from error
    except (sa.exc.SQLAlchemyError, ImportError, ValueError) as error:
        raise SetupError(
            f"The database cannot be opened ({cause_of(error)}); check --data and NOVA_DATABASE_URL."
        ) from error
    return engine


def only_reading(engine: sa.Engine) -> sa.Connection:
    """Holds up no writer, however long it takes."""
    return engine.connect().execution_options(only_reads=True)


def with_driver(address: str | sa.URL) -> sa.URL:
    url = sa.make_url(address)
    return url.set(drivername="postgresql+psycopg") if url.drivername in ("postgres", "postgresql") else url


def cause_of(error: Exception) -> str:
    """The first line only, because PostgreSQL goes on to quote the row."""
    return str(getattr(error, "orig", None) or error).split("\n")[0]


def _json(value: object) -> str:
    """PostgreSQL would store a NUL, and then fail on every query that looks inside that value."""
    return re.sub(r"(\\\\)|\\u0000", r"\1", json.dumps(value))


def _configure_sqlite(connection: sqlite3.Connection, _record: object) -> None:
    # The driver would run schema changes outside any transaction, so _begin_sqlite takes over.
    connection.isolation_level = None
    for pragma in (f"busy_timeout={BUSY_MS}", "synchronous=FULL", "foreign_keys=ON", "secure_delete=ON"):
        connection.execute(f"PRAGMA {pragma}")
    connection.create_function("lower", 1, lambda text: text and text.lower())  # Its own knows only ASCII.
    # Processes that open a new file together meet here, where SQLite does not wait by itself.
    for _ in range(_TRIES_AT_A_NEW_FILE):
        with suppress(sqlite3.OperationalError):
            connection.execute("PRAGMA journal_mode=WAL")
            return
        time.sleep(0.05)
    connection.execute("PRAGMA journal_mode=WAL")


def _begin_sqlite(connection: sa.Connection) -> None:
    # A transaction that reads and then writes fails at once if another got in between; this one waits.
    only_reads = connection.get_execution_options().get("only_reads")
    connection.exec_driver_sql("BEGIN" if only_reads else "BEGIN IMMEDIATE")


def _begin_postgresql(connection: sa.Connection) -> None:
    # For this transaction only, because of poolers. A replica that freezes must not hold its locks for good.
    connection.exec_driver_sql(
        "SET LOCAL TIME ZONE 'UTC'; SET LOCAL lock_timeout = '15s'; "
        "SET LOCAL idle_in_transaction_session_timeout = '5min'"
    )


def _migrate(engine: sa.Engine, is_allowed: bool) -> None:
    config = Config()
    config.set_main_option("script_location", str(Path(__file__).with_name("migrations")).replace("%", "%%"))
    with engine.begin() as connection:
        if engine.dialect.name == "postgresql":
            # Replicas that start together take turns, and the later ones find nothing to do.
            connection.exec_driver_sql("SET LOCAL lock_timeout = 0")
            connection.execute(sa.select(sa.func.pg_advisory_xact_lock(_MIGRATION_LOCK)))
        head = ScriptDirectory.from_config(config).get_current_head()
        if not is_allowed and MigrationContext.configure(connection).get_current_revision() != head:
            raise SetupError("The database belongs to another release; back it up with that one.")
        config.attributes["connection"] = connection
        command.upgrade(config, "head")
