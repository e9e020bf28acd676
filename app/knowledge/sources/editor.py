"""Staff's changes to the documents. Each returns once it is being served."""

import unicodedata
from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import date

from app.domain.values import new_id, now
from app.errors import Conflict, Invalid, NotFound
from app.knowledge.document import Document, UnreadableDocument
from app.knowledge.front_matter import FrontMatter
from app.knowledge.generators.project import Project
from app.knowledge.reading import RawDocument
from app.knowledge.sources.source import LiveIndex
from app.knowledge.versions import ChangeKind, keep_version, load_version, scheduled
from app.storage.audit import AuditEntry
from app.storage.documents import DocumentEntry, Event, Version
from app.storage.store import Records, Store

MAX_NAME_CHARACTERS = 200


@dataclass(frozen=True)
class DocumentEditor:
    store: Store
    live_index: LiveIndex
    today: Callable[[], date]
    # Of the folder, whose files keep their addresses when staff change their settings.
    project: Callable[[], Project] = Project

    def entry(self, name: str) -> DocumentEntry:
        """Letter case does not tell two documents apart, or the old policy would outlive its replacement."""
        with self.store.reading() as records:
            entries = records.documents.entries()
        name = unicodedata.normalize("NFC", name)
        alike = (
            entry for entry in entries.values() if entry.name.casefold() == name.casefold() and entry.version
        )
        exact = entries.get(name, DocumentEntry(name))
        return exact if exact.version else next(alike, exact)

    def listed(self, deleted: bool) -> list[DocumentEntry]:
        """Those that are served or have failed; or else those that are gone and can be restored."""
        self.live_index.refresh()
        with self.store.reading() as records:
            entries = [
                e for e in records.documents.entries().values() if bool(e.version or e.problem) != deleted
            ]
            return [entry for entry in entries if not deleted or records.documents.history(entry.name)]

    def with_history(self, name: str) -> tuple[DocumentEntry, list[Version]]:
        self.live_index.refresh()
        entry = self.entry(name)
        with self.store.reading() as records:
            if (history := records.documents.history(entry.name)) or entry.problem:
                return entry, history
        raise NotFound("No document has this name.")

    def version(self, version_id: str) -> Document:
        with self.store.reading() as records:
            return load_version(records, version_id)

    def file(self, version_id: str) -> tuple[str, bytes]:
        with self.store.reading() as records:
            return records.documents.version(version_id).name, records.documents.content(version_id)

    def upload(
        self, name: str, content: bytes, settings: FrontMatter, author: str, change: ChangeKind = "upload"
    ) -> DocumentEntry:
        _check_name(name)
        entry, today = self.entry(name), self.today()
        source = RawDocument(
            entry.name, content, settings, self.project() if entry.file_digest else Project()
        )
        with self.store.reading() as records:
            versions = [load_version(records, one) for one in entry.versions]
        last = versions[-1] if versions else None
        try:
            document = source.read(last)
        except UnreadableDocument as error:
            if any(version.is_public(today) for version in versions) and source.may_withdraw(today):
                self._publish(entry, "withdrawn", author)
                raise Invalid(f"{error.about(name)}. The earlier version has been withdrawn.") from None
            raise Invalid(f"{error.about(name)}. Nothing was changed.") from None
        if not last and "audience" not in document.stated:
            raise Invalid(f"{name}: a new document must state its audience, as customers or staff.")
        if document == last:
            return entry
        inherits_its_date = "effective_date" in document.given and "effective_date" not in settings.stated
        if change == "upload" and entry.earlier and inherits_its_date and document.first_day > today:
            raise Invalid(
                f"{name} has one version serving and another waiting for {document.first_day}. Give this one "
                f"a first day: {today} to replace the first, or {document.first_day} for the second."
            )
        return self._publish(entry, "saved", author, document, content, change)

    def change_settings(self, name: str, settings: FrontMatter, author: str) -> DocumentEntry:
        if not (entry := self.entry(name)).version:
            raise NotFound("No document of this name is being served.")
        with self.store.reading() as records:
            content = records.documents.content(entry.version)
        return self.upload(name, content, settings, author, "settings")

    def delete(self, name: str, author: str) -> None:
        if not (entry := self.entry(name)).version:
            raise NotFound("No document of this name is being served.")
        self._publish(entry, "deleted", author)

    def restore(self, version_id: str, author: str) -> DocumentEntry:
        with self.store.reading() as records:
            old, content = records.documents.version(version_id), records.documents.content(version_id)
            document = replace(load_version(records, version_id), version=new_id())
            entry = records.documents.entries()[old.name]
        change: ChangeKind = "calling_off" if old.id in entry.earlier else "upload"
        return self._publish(entry, "restored", author, document, content, change, old.file_digest)

    def _publish(
        self,
        before: DocumentEntry,
        event: Event,
        author: str,
        document: Document | None = None,
        content: bytes = b"",
        change: ChangeKind = "upload",
        file_digest: str | None = None,
    ) -> DocumentEntry:
        if document:
            self.live_index.prepare(document)
        with self.store.writing() as records:
            entry = _locked(records, before)
            if document:
                keep_version(records, document, content, event, author, file_digest)
                entry = scheduled(records, entry, document, self.today(), change)
            else:
                records.documents.add(Version(entry.name, event, author))
                entry = replace(entry, version=None, earlier=[], changed_at=now())
            # Restoring what the folder holds hands the document back to the folder.
            is_folders = document and document.version == entry.version and file_digest
            is_staffs = not is_folders or file_digest != entry.file_digest
            entry = replace(entry, is_staffs=is_staffs, problem=None, problem_line=None)
            records.documents.put(entry)
            records.audit.add(AuditEntry(author, f"document.{event}", entry.name))
        self.live_index.refresh()
        return entry


def _locked(records: Records, before: DocumentEntry) -> DocumentEntry:
    records.document_changes.bump()
    entry = records.documents.entries().get(before.name, before)
    if entry.version != before.version:
        raise Conflict(f"{entry.name} changed while this was being indexed. Look at it, and try again.")
    return entry


def _check_name(name: str) -> None:
    is_plain = name.isprintable() and "\\" not in name and len(name) <= MAX_NAME_CHARACTERS
    if not is_plain or any(not part.strip() or part.startswith((".", "~$")) for part in name.split("/")):
        raise Invalid(
            f"A name is a path such as help/returns.pdf, of up to {MAX_NAME_CHARACTERS} characters, "
            "with no part that is empty or starts with a dot or ~$."
        )
