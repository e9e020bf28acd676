"""nova-assistant move-to-postgres"""

import sqlite3
from contextlib import closing
from pathlib import Path

from app.cli.database import copy_errors_explained, existing_database, report_copy, sqlite_file
from app.errors import SetupError
from app.settings import Settings
from app.storage.copying import copy_database
from app.storage.database import open_database
from app.terminal import console


def move_to_postgres(settings: Settings, url: str) -> None:
    if not url.startswith("postgres"):
        raise SetupError("Give the new database as postgresql://user:password@host/name.")
    # NOVA_DATABASE_URL may already name the new one.
    is_moved = (settings.database_url or "").startswith("postgres")
    old = settings.model_copy(update={"database_url": None}) if is_moved else settings
    with copy_errors_explained():
        _require_unused(sqlite_file(old))
        report_copy("Copied", copy_database(existing_database(old), open_database(url)))
    console().print(
        "Now set NOVA_DATABASE_URL. If all is well, delete the SQLite files: erasure cannot reach them."
    )


def _require_unused(file: Path | None) -> None:
    try:
        with closing(sqlite3.connect(str(file), timeout=1)) as connection:
            connection.executescript("PRAGMA locking_mode=EXCLUSIVE; BEGIN EXCLUSIVE; COMMIT")
    except sqlite3.OperationalError:
        raise SetupError(
            "The database is in use. Stop the server first, or what it stores next would be lost."
        ) from None
