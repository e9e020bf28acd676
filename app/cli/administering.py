"""nova-assistant keys, backup, restore and move-to-postgres. None of them loads a model."""

import shutil
import sqlite3
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import sqlalchemy as sa

from app.cli.terminal import console
from app.desk.staff import issue_key, revoke_key
from app.errors import SetupError
from app.privacy.erasing import apply_again
from app.privacy.erasure_record import ErasureRecord
from app.settings import Settings
from app.storage.copying import copy_database
from app.storage.database import cause_of, open_database
from app.storage.store import Store
from app.storage.values import now
from app.tabulation import table

_SHOWN = ("conversations", "tickets", "approvals", "documents")


def add_key(settings: Settings, name: str) -> None:
    print(issue_key(Store(_existing(settings)), name))


def remove_key(settings: Settings, name: str) -> None:
    revoke_key(store := Store(_existing(settings)), name)
    settings.made_data_folder()
    ErasureRecord(settings.erasure_record).update(store)
    console().print(f"The key of {name} no longer works.")


def list_keys(settings: Settings) -> None:
    with Store(_existing(settings)).reading() as records:
        keys = records.keys.all()
    rows = [
        [key.name, str(key.created_at.date()), str(key.revoked_at.date()) if key.revoked_at else ""]
        for key in keys
    ]
    console().print(table("", ["name", "issued", "revoked"], rows))


def back_up(settings: Settings, path: Path) -> None:
    if path.exists():
        raise SetupError(f"{path} exists already; name a new file.")
    # Written beside its place and then moved in, so that a file of this name is always whole.
    with _explained(), TemporaryDirectory(dir=path.parent) as scratch:
        (partial := Path(scratch, "backup")).touch(mode=0o600)
        _copy_to_file(settings, partial)
        partial.rename(path)
    console().print(f"Backed up to {path}.", soft_wrap=True)


def _copy_to_file(settings: Settings, path: Path) -> None:
    """The database is never migrated for this, since a backup is what one makes before an upgrade."""
    if file := _sqlite_file(settings):
        with closing(sqlite3.connect(file)) as source, closing(sqlite3.connect(path)) as copy:
            source.backup(copy)
    else:
        engine = open_database(sa.URL.create("sqlite", database=str(path)))
        copy_database(open_database(settings.database, may_migrate=False), engine)
        engine.dispose()


def restore(settings: Settings, path: Path, record: Path | None) -> None:
    if record and not ErasureRecord(record).entries():
        raise SetupError(
            f"{record} is not a record of erasures; name a data folder's {settings.erasure_record.name}."
        )
    # An older backup is migrated first, and that must not change the backup itself.
    with _explained(), TemporaryDirectory(dir=settings.made_data_folder()) as scratch:
        url = sa.URL.create("sqlite", database=str(shutil.copy(path, Path(scratch, "backup"))))
        if not sa.inspect(sa.create_engine(url, poolclass=sa.NullPool)).has_table("alembic_version"):
            raise SetupError(f"{path} is not a backup.")
        backup = open_database(url)
        outcome = _erase_again(Store(backup), [record, settings.erasure_record])
        _report("Restored", copy_database(backup, open_database(settings.database)))
        backup.dispose()
    console().print(outcome, soft_wrap=True)


def _erase_again(backup: Store, paths: Sequence[Path | None]) -> str:
    """Before anything is copied, so that what was erased never reaches the new database."""
    with backup.writing() as records:
        places = [Path(path) for path in (*paths, records.erasure_record.note()) if path]
        found = {place: ErasureRecord(place).entries() for place in places}
        identity = records.erasure_log.entries()[0]
        erased = apply_again(records, [entry for entries in found.values() for entry in entries])
        if own := [place for place, entries in found.items() if identity in entries]:
            latest = max(entry.created_at for place in own for entry in found[place])
            return (
                f"Erased again, from the record in {own[0]}: {erased} conversations. Its last entry is of "
                f"{latest:%Y-%m-%d %H:%M} UTC; if it is an old copy, repeat any later erasure."
            )
        warning = (
            "A backup was restored without its record of erasures, so customers who were erased since it was "
            "made may be back, and so may revoked keys. Erase them again, or add the lines of the old data "
            "folder's erasures.jsonl to the new one's and restart."
        )
        records.notices.add(f"restored {now()}", warning)
        return warning


def move_to_postgres(settings: Settings, url: str) -> None:
    if not url.startswith("postgres"):
        raise SetupError("Give the new database as postgresql://user:password@host/name.")
    # NOVA_DATABASE_URL may already name the new one.
    is_moved = (settings.database_url or "").startswith("postgres")
    old = settings.model_copy(update={"database_url": None}) if is_moved else settings
    with _explained():
        _require_unused(_sqlite_file(old))
        _report("Copied", copy_database(_existing(old), open_database(url)))
    console().print(
        "Now set NOVA_DATABASE_URL. If all is well, delete the SQLite files: erasure cannot reach them."
    )


def _existing(settings: Settings) -> sa.Engine:
    _sqlite_file(settings)
    return open_database(settings.database)


def _sqlite_file(settings: Settings) -> Path | None:
    if not settings.database.startswith("sqlite"):
        return None
    if not (file := Path(sa.make_url(settings.database).database or "")).is_file():
        raise SetupError(f"There is no database at {file}; start the server once, or check --data.")
    return file


def _require_unused(file: Path | None) -> None:
    try:
        with closing(sqlite3.connect(str(file), timeout=1)) as connection:
            connection.executescript("PRAGMA locking_mode=EXCLUSIVE; BEGIN EXCLUSIVE; COMMIT")
    except sqlite3.OperationalError:
        raise SetupError(
            "The database is in use. Stop the server first, or what it stores next would be lost."
        ) from None


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except (OSError, sqlite3.Error, sa.exc.SQLAlchemyError) as error:
        raise SetupError(f"Nothing was copied: {cause_of(error)}.") from None


def _report(done: str, rows: Mapping[str, int]) -> None:
    console().print(f"{done}: {', '.join(f'{rows[name]} {name}' for name in _SHOWN)}.", soft_wrap=True)
