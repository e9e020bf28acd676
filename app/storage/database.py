"""Opens the database and brings its schema up to date."""

import sqlite3
from pathlib import Path
from typing import Any

import sqlalchemy as sa
from alembic import command
from alembic.config import Config
from alembic.util import CommandError

from app.errors import SetupError


def throwaway_database() -> sa.Engine:
    """In memory, for one piece of work at a time."""
    return open_database("sqlite://", poolclass=sa.StaticPool, connect_args={"check_same_thread": False})


def open_database(url: str | sa.URL, **options: Any) -> sa.Engine:
    try:
        # Parameters hold customers' words, which must stay out of error logs.
        engine = sa.create_engine(url, hide_parameters=True, **options)
        if engine.dialect.name == "sqlite":
            sa.event.listen(engine, "connect", _configure_sqlite)
            sa.event.listen(engine, "begin", _begin_sqlite)
        _migrate(engine)
    except CommandError as error:
        raise SetupError(f"The database was written by a newer release ({error}).") from error
    except (sa.exc.SQLAlchemyError, ImportError, ValueError) as error:
        cause = str(getattr(error, "orig", error)).split("\n")[0]
        raise SetupError(
            f"The database cannot be opened ({cause}); check --data and NOVA_DATABASE_URL."
        ) from error
    return engine


def _configure_sqlite(connection: sqlite3.Connection, _record: object) -> None:
    # The driver would run schema changes outside any transaction, so _begin_sqlite takes over.
    connection.isolation_level = None
    for pragma in ("busy_timeout=15000", "journal_mode=WAL", "foreign_keys=ON", "secure_delete=ON"):
        connection.execute(f"PRAGMA {pragma}")


def _begin_sqlite(connection: sa.Connection) -> None:
    # A transaction that reads and then writes fails at once if another got in between; this one waits.
    only_reads = connection.get_execution_options().get("only_reads")
    connection.exec_driver_sql("BEGIN" if only_reads else "BEGIN IMMEDIATE")


def _migrate(engine: sa.Engine) -> None:
    config = Config()
    config.set_main_option("script_location", str(Path(__file__).with_name("migrations")).replace("%", "%%"))
    with engine.begin() as connection:
        config.attributes["connection"] = connection
        command.upgrade(config, "head")
