"""nova-assistant restore"""

import shutil
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import sqlalchemy as sa

from app.cli.database import copy_errors_explained, report_copy
from app.domain.values import now
from app.errors import SetupError
from app.privacy.erasing import ErasureRecord, apply_again
from app.settings import Settings
from app.storage.copying import copy_database
from app.storage.database import open_database
from app.storage.store import Store
from app.terminal import console


def restore(settings: Settings, path: Path, record: Path | None) -> None:
    if record and not ErasureRecord(record).entries():
        raise SetupError(
            f"{record} is not a record of erasures; name a data folder's {settings.erasure_record.name}."
        )
    # An older backup is migrated first, and that must not change the backup itself.
    with copy_errors_explained(), TemporaryDirectory(dir=settings.made_data_folder()) as scratch:
        url = sa.URL.create("sqlite", database=str(shutil.copy(path, Path(scratch, "backup"))))
        if not sa.inspect(sa.create_engine(url, poolclass=sa.NullPool)).has_table("alembic_version"):
            raise SetupError(f"{path} is not a backup.")
        backup = open_database(url)
        outcome = _erase_again(Store(backup), [record, settings.erasure_record])
        report_copy("Restored", copy_database(backup, open_database(settings.database)))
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
