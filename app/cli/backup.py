"""nova-assistant backup"""

import sqlite3
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

import sqlalchemy as sa

from app.cli.database import copy_errors_explained, sqlite_file
from app.errors import SetupError
from app.settings import Settings
from app.storage.copying import copy_database
from app.storage.database import open_database
from app.terminal import console


def back_up(settings: Settings, path: Path) -> None:
    if path.exists():
        raise SetupError(f"{path} exists already; name a new file.")
    # Written beside its place and then moved in, so that a file of this name is always whole.
    with copy_errors_explained(), TemporaryDirectory(dir=path.parent) as scratch:
        (partial := Path(scratch, "backup")).touch(mode=0o600)
        _copy_to_file(settings, partial)
        partial.rename(path)
    console().print(f"Backed up to {path}.", soft_wrap=True)


def _copy_to_file(settings: Settings, path: Path) -> None:
    """The database is never migrated for this, since a backup is what one makes before an upgrade."""
    if file := sqlite_file(settings):
        with closing(sqlite3.connect(file)) as source, closing(sqlite3.connect(path)) as copy:
            source.backup(copy)
    else:
        engine = open_database(sa.URL.create("sqlite", database=str(path)))
        copy_database(open_database(settings.database, may_migrate=False), engine)
        engine.dispose()
