"""Carries changes in the folder into the database, which alone says what is served."""

import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import date
from pathlib import Path

from app.domain.values import digest
from app.knowledge.document import Document, Problem
from app.knowledge.generators.project import Project, read_project
from app.knowledge.sources.file_change import FileChange, applied
from app.knowledge.sources.folder import File, project_of, scan
from app.knowledge.sources.rereading import read_again
from app.knowledge.sources.source import LiveIndex
from app.knowledge.versions import load_version
from app.storage.documents import DocumentEntry
from app.storage.notices import TellStaff
from app.storage.store import Records, Store

# An unmounted folder looks like one that has been emptied.
EMPTY_FOLDER_SECONDS = 60
_QUICK_SECONDS = 3


class FolderSync:
    def __init__(
        self,
        folder: Path,
        base_url: str | None,
        store: Store,
        tell_staff: TellStaff,
        today: Callable[[], date],
    ) -> None:
        self._base_url, self.project = base_url, Project(base_url)
        self._folder, self._store, self._tell_staff, self._today = folder, store, tell_staff, today
        # This copy of the folder as it was last taken up, and as it was a moment ago.
        self._taken: dict[str, File] = {}
        self._digests: dict[str, str | None] = {}
        self._scanned: dict[str, File] = {}
        self._behind: set[str] = set()
        self._waiting: dict[str, FileChange] = {}
        self._last_filled = self._last_look = time.monotonic()
        self._is_started = self._is_stopped = False

    def start(self) -> None:
        self._scanned = scan(self._folder)
        self._read_project()
        with self._store.reading() as records:
            known = [name for name, entry in records.documents.entries().items() if entry.file_digest]
        self._commit(self._changes(sorted({*self._scanned, *known})))
        self._is_started = True

    def stop(self) -> None:
        self._is_stopped = True

    def poll(self, live_index: LiveIndex) -> None:
        """Take up the files that have changed and since stood still, so that none is read half written."""
        before, self._scanned = self._scanned, scan(self._folder)
        if self._scanned or len(self._taken) < 2:
            self._last_filled = time.monotonic()
        elif time.monotonic() - self._last_filled < EMPTY_FOLDER_SECONDS:
            return
        names = {*self._scanned, *self._taken}
        settled = [n for n in names if before.get(n) == self._scanned.get(n) != self._taken.get(n)]
        if settled or read_project(self._folder, self._base_url) != replace(self.project, permalinks={}):
            self._read_project()
        changes = self._changes(settled)
        changes.sort(key=lambda change: len(change.result.body) if isinstance(change.result, Document) else 0)
        # Small changes go live together, and do not wait for a large import.
        deadline = time.monotonic() + _QUICK_SECONDS
        slow = [c for c in changes if not _prepare(c, live_index, lambda: time.monotonic() > deadline)]
        self._waiting = {change.name: change for change in slow}
        if quick := [change for change in changes if change.name not in self._waiting]:
            self._commit(quick)
            live_index.refresh()
        all(_prepare(change, live_index, self._has_moved_on) for change in slow)

    def _read_project(self) -> None:
        before, self.project = self.project, project_of(self._folder, self._base_url, self._scanned)
        if self.project != before or not self._is_started:
            read_again(self._store, self.project)

    def _has_moved_on(self) -> bool:
        if self._is_stopped or time.monotonic() < self._last_look + 1:
            return self._is_stopped
        self._last_look = time.monotonic()
        return scan(self._folder) != self._scanned

    def _changes(self, names: Sequence[str]) -> list[FileChange]:
        if not names:
            return []
        with self._store.reading() as records:
            entries = records.documents.entries()
        changes = []
        for name in names:
            file, waiting = self._scanned.get(name), self._waiting.get(name)
            change = waiting if waiting and waiting.file == file else None
            change = change or FileChange(name, file, file.load() if file else None)
            with self._store.reading() as records:
                is_news = self._is_news(records, entries.get(name), change)
            if not is_news:
                self._note_taken(change)
            elif change.loaded and not change.result:
                changes.append(replace(change, result=change.loaded.read(self._today(), self.project)))
            else:
                changes.append(change)
        if behind := sorted(self._behind):
            self._behind.clear()
            text = f"The database overrules a replica's folder on {', '.join(behind[:5])}."
            self._tell_staff(f"behind {digest(repr(behind))} {self._today()}", text)
        return changes

    def _is_news(self, records: Records, entry: DocumentEntry | None, change: FileChange) -> bool:
        if entry is None:
            return change.loaded is not None
        if change.digest == entry.file_digest:
            return not self._is_started and bool(entry.problem) and not entry.is_staffs  # Try it once more.
        if not self._store.is_shared or (
            self._is_started and self._digests.get(change.name) == entry.file_digest
        ):
            return True
        # This copy of the folder is out of step with the others, so it counts only if it is plainly newer.
        is_newer = change.loaded is not None and change.loaded.modified >= (entry.file_time or 0)
        if is_newer and all(
            old.file_digest != change.digest for old in records.documents.history(change.name)
        ):
            return True
        self._behind.add(change.name)
        return False

    def _commit(self, changes: Sequence[FileChange]) -> None:
        if not changes:
            return
        problems, ended = [], []
        warned = [c.result for c in changes if isinstance(c.result, Document) and c.result.warnings]
        with self._store.writing() as records:
            records.document_changes.bump()
            entries = records.documents.entries()
            for change in changes:
                if self._is_news(records, entries.get(change.name), change):
                    entry = applied(records, entries, change, self._scanned, self._today())
                    records.documents.put(entry)
                    if not (change.file or entry.version) and self._was_waiting(
                        records, entries[change.name]
                    ):
                        ended.append(change.name)
                    problems += [(entry, change)] if entry.problem else []
        for change in changes:
            self._note_taken(change)
        for document in warned[:1]:
            more = f" {len(warned) - 1} more have warnings under Documents." if len(warned) > 1 else ""
            self._tell_staff(f"warning {document.version}", f"{document.name}: {document.warnings[0]}.{more}")
        for name in ended:
            # Its file held only the last version, so a rename does not carry the others along.
            text = f"{name} has left the folder, and so has its earlier version. Restore that if it holds."
            self._tell_staff(f"schedule {name[:100]} {self._today()}", text)
        if problems:
            entry, change = problems[0]
            more = f" {len(problems) - 1} more are listed under Documents." if len(problems) > 1 else ""
            state = "The last good version is still served." if entry.version else "It is not served."
            problem = Problem(entry.name, entry.problem_line, entry.problem or "")
            self._tell_staff(f"document {entry.name[:100]} {change.digest}", f"{problem}. {state}{more}")

    def _was_waiting(self, records: Records, entry: DocumentEntry) -> bool:
        """Whether an earlier version was serving until the last one's first day."""
        return bool(entry.earlier) and load_version(records, entry.versions[-1]).first_day > self._today()

    def _note_taken(self, change: FileChange) -> None:
        self._digests[change.name] = change.digest
        if change.file:
            self._taken[change.name] = change.file
        else:
            self._taken.pop(change.name, None)


def _prepare(change: FileChange, live_index: LiveIndex, should_stop: Callable[[], bool]) -> bool:
    return not isinstance(change.result, Document) or live_index.prepare(change.result, should_stop)
