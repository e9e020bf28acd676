"""What the commands that work on the database alone share. None of them loads a model."""

import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

import sqlalchemy as sa

from app.errors import SetupError
from app.settings import Settings
from app.storage.database import cause_of, open_database
from app.terminal import console

_SHOWN = ("conversations", "tickets", "approvals", "documents")


def existing_database(settings: Settings) -> sa.Engine:
    sqlite_file(settings)
    return open_database(settings.database)


def sqlite_file(settings: Settings) -> Path | None:
    if not settings.database.startswith("sqlite"):
        return None
    if not (file := Path(sa.make_url(settings.database).database or "")).is_file():
        raise SetupError(f"There is no database at {file}; start the server once, or check --data.")
    return file


@contextmanager
def copy_errors_explained() -> Iterator[None]:
    try:
        yield
    except (OSError, sqlite3.Error, sa.exc.SQLAlchemyError) as error:
        raise SetupError(f"Nothing was copied: {cause_of(error)}.") from None


def report_copy(done: str, rows: Mapping[str, int]) -> None:
    console().print(f"{done}: {', '.join(f'{rows[name]} {name}' for name in _SHOWN)}.", soft_wrap=True)
