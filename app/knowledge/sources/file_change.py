"""What a change to one file in the folder does to its document."""

import time
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from datetime import date
from pathlib import PurePosixPath
from typing import Literal

from app.domain.values import new_id, now
from app.knowledge.document import Document, Problem
from app.knowledge.front_matter import KEYS
from app.knowledge.sources.folder import SETTINGS_SUFFIX, Failure, File, LoadedFile
from app.knowledge.versions import keep_version, load_version, scheduled
from app.storage.documents import DocumentEntry, Version
from app.storage.store import Records

_SET_ASIDE = "the folder's file has changed, but staff's own change stands; restore the file from the history"
_RESTRICTED = (
    "the folder's file now keeps it from customers, so staff's version was withdrawn; restore either"
)
_FILE_GONE = "the folder's file was deleted, but staff's own version stands; delete it too, or restore it"
_SETTINGS_GONE = "its settings may have been left behind; give it a .yaml file that states its audience"


@dataclass(frozen=True)
class FileChange:
    name: str
    # These three are None for a file that has gone.
    file: File | None = None
    loaded: LoadedFile | None = None
    result: Document | Failure | None = None

    @property
    def digest(self) -> str | None:
        return self.loaded.digest if self.loaded else None


def applied(
    records: Records,
    entries: Mapping[str, DocumentEntry],
    change: FileChange,
    files: Iterable[str],
    today: date,
) -> DocumentEntry:
    """The document's new entry. Any new version is stored."""
    before = entries.get(change.name, DocumentEntry(change.name))
    loaded, result = change.loaded, change.result
    file_time = loaded.modified if loaded else time.time()
    entry = replace(before, file_digest=change.digest, file_time=file_time, problem=None, problem_line=None)
    served = load_version(records, before.version) if before.version else None
    edits = _settings_edits(records, served) if before.is_staffs and served else None
    if not (loaded and result):
        if before.is_staffs and served and edits is None:
            return replace(entry, problem=_FILE_GONE)
        return _ended(records, replace(entry, is_staffs=False), "deleted")
    if isinstance(result, Document) and (doubt := _doubt(records, entries, loaded, result, files)):
        result = Failure(Problem(change.name, None, doubt))
    if isinstance(result, Failure):
        entry = replace(entry, problem=result.problem.cause, problem_line=result.problem.line)
        return _ended(records, entry, "withdrawn") if result.may_withdraw else entry
    if before.is_staffs and (served or before.file_digest) and served != result:
        keep_version(records, result, loaded.content, "set_aside", file_digest=change.digest)
        if served and served.is_for_customers and not result.is_for_customers:
            return _ended(records, replace(entry, problem=_RESTRICTED), "withdrawn")
        if served and edits is not None and all(getattr(result, key) == old for key, old in edits.items()):
            kept = {key: getattr(served, key) for key in edits}
            stated, given = (tuple({*keys, *kept}) for keys in (result.stated, result.given))
            merged = replace(result, **kept, stated=stated, given=given, version=new_id())
            keep_version(records, merged, loaded.content, "saved")
            return scheduled(records, entry, merged, today, "folder")
        return replace(entry, problem=_SET_ASIDE)
    keep_version(records, result, loaded.content, "saved", file_digest=change.digest)
    return scheduled(records, replace(entry, is_staffs=False), result, today, "folder")


def _settings_edits(records: Records, served: Document) -> dict[str, object] | None:
    """If staff changed only settings, the folder's own values for those. Its text then goes on counting."""
    last = next((version for version in records.documents.history(served.name) if version.file_digest), None)
    if not last or (folders := load_version(records, last.id)).body != served.body:
        return None
    return {key: getattr(folders, key) for key in KEYS if getattr(folders, key) != getattr(served, key)}


def _doubt(
    records: Records,
    entries: Mapping[str, DocumentEntry],
    loaded: LoadedFile,
    new: Document,
    files: Iterable[str],
) -> str | None:
    """Why a file that reads well must not go live."""
    for other in entries.values():
        if (
            other.is_staffs
            and other.version
            and other.name != new.name
            and other.name.casefold() == new.name.casefold()
        ):
            return f"staff have uploaded {other.name}; delete one of the two, and save this file again"
    if (deleted := records.documents.deleted_by_staff(loaded.digest)) not in (None, new.name):
        return f"staff deleted this file when it was {deleted}; restore that in the console to serve it again"
    if "audience" in new.stated:
        return None
    from_the_folder = [version for version in records.documents.history(new.name) if version.file_digest]
    if from_the_folder:
        last = load_version(records, from_the_folder[0].id)
        lost_its_dates = loaded.settings is None and {"expires", "effective_date"} & {*last.given}
        is_restricted = lost_its_dates or ("audience" in last.given and not last.is_for_customers)
        return _SETTINGS_GONE if is_restricted else None
    # A document that has been renamed leaves its settings file with nothing to go with.
    path = PurePosixPath(new.name)
    orphans = (PurePosixPath(SETTINGS_SUFFIX.sub("", name)) for name in files if SETTINGS_SUFFIX.search(name))
    was_renamed = any(
        (one.parent, one.suffix.lower()) == (path.parent, path.suffix.lower()) for one in orphans
    )
    return _SETTINGS_GONE if was_renamed and loaded.settings is None else None


def _ended(records: Records, entry: DocumentEntry, event: Literal["deleted", "withdrawn"]) -> DocumentEntry:
    if entry.version:
        records.documents.add(Version(entry.name, event))
    return replace(entry, version=None, earlier=[], changed_at=now())
