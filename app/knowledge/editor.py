"""Staff's changes to the documents. Each returns once it is being served."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from datetime import date

from app.errors import Conflict, Invalid, NotFound
from app.knowledge.document import CUSTOMERS, Document, UnreadableDocument
from app.knowledge.front_matter import FrontMatter, from_values
from app.knowledge.reading import Source
from app.knowledge.shelf import Publisher, keep_version, load_version
from app.language.words import without_accents
from app.storage.audit import AuditEntry
from app.storage.documents import Entry, Event, Version
from app.storage.store import Records, Store
from app.storage.values import new_id, now

MAX_NAME_CHARACTERS = 200
_SLUG_WORDS = 8


@dataclass(frozen=True)
class Editor:
    store: Store
    publisher: Publisher
    today: Callable[[], date]

    def entry(self, name: str) -> Entry:
        """Letter case does not tell two documents apart, or the old policy would outlive its replacement."""
        with self.store.reading() as records:
            entries = records.documents.entries()
        name = unicodedata.normalize("NFC", name)
        alike = (
            entry for entry in entries.values() if entry.name.casefold() == name.casefold() and entry.version
        )
        return (
            entries[name]
            if name in entries and entries[name].version
            else next(alike, entries.get(name, Entry(name)))
        )

    def upload(self, name: str, content: bytes, settings: FrontMatter, author: str) -> Entry:
        _check_name(name)
        entry = self.entry(name)
        source = Source(entry.name, content, settings)
        with self.store.reading() as records:
            served = load_version(records, entry.version) if entry.version else None
        try:
            document = source.read(served)
        except UnreadableDocument as error:
            # The sender hears of the failure at once, so a date still to come is no reason to withdraw.
            at_once = replace(source, settings=replace(settings, effective_date=None))
            if served and served.is_public(self.today()) and at_once.may_withdraw(self.today()):
                self._publish(entry, "withdrawn", author)
                raise Invalid(f"{error.about(name)}. The earlier version has been withdrawn.") from None
            raise Invalid(f"{error.about(name)}. Nothing was changed.") from None
        if not served and "audience" not in document.stated:
            raise Invalid(f"{name}: a new document must state its audience, as customers or staff.")
        return entry if document == served else self._publish(entry, "saved", author, document, content)

    def change_settings(self, name: str, settings: FrontMatter, author: str) -> Entry:
        if not (entry := self.entry(name)).version:
            raise NotFound("No document of this name is being served.")
        with self.store.reading() as records:
            content = records.documents.content(entry.version)
        return self.upload(name, content, settings, author)

    def write_answer(self, questions: Sequence[str], answer: str, author: str) -> Entry:
        """A document of its own, so that it is listed, edited and restored like any other."""
        slug = "-".join(re.findall("[a-z0-9]+", without_accents(questions[0]).lower())[:_SLUG_WORDS])[:80]
        settings = from_values({"title": questions[0], "audience": CUSTOMERS, "questions": questions})
        name = f"answers/{slug or 'answer'}.txt"
        if self.entry(name).version:
            raise Conflict(
                f"{name} already answers this. Replace it under Documents, or reword the first question."
            )
        return self.upload(name, " ".join(answer.split()).encode(), settings, author)

    def delete(self, name: str, author: str) -> None:
        if not (entry := self.entry(name)).version:
            raise NotFound("No document of this name is being served.")
        self._publish(entry, "deleted", author)

    def restore(self, version_id: str, author: str) -> Entry:
        with self.store.reading() as records:
            old, content = records.documents.version(version_id), records.documents.content(version_id)
            document = replace(load_version(records, version_id), version=new_id())
            entry = records.documents.entries()[old.name]
        return self._publish(entry, "restored", author, document, content, old.file_digest)

    def _publish(
        self,
        before: Entry,
        event: Event,
        author: str,
        document: Document | None = None,
        content: bytes = b"",
        file_digest: str | None = None,
    ) -> Entry:
        if document:
            self.publisher.prepare(document)
        with self.store.writing() as records:
            entry = _locked(records, before)
            if document:
                keep_version(records, document, content, event, author, file_digest)
            else:
                records.documents.add(Version(entry.name, event, author))
            # Restoring what the folder holds hands the document back to the folder.
            is_staffs = file_digest is None or file_digest != entry.file_digest
            version = document.version if document else None
            entry = replace(
                entry, version=version, is_staffs=is_staffs, changed_at=now(), problem=None, problem_line=None
            )
            records.documents.put(entry)
            records.audit.add(AuditEntry(author, f"document.{event}", entry.name))
        self.publisher.refresh()
        return entry


def _locked(records: Records, before: Entry) -> Entry:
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
