"""Reads stored files again when the readers, or the settings of the folder's site, have changed."""

from dataclasses import replace

from app.domain.values import new_id
from app.knowledge.document import Document, UnreadableDocument
from app.knowledge.front_matter import FrontMatter
from app.knowledge.generators.project import Project
from app.knowledge.reading import READERS_VERSION, RawDocument
from app.knowledge.versions import keep_version, load_version
from app.storage.documents import DocumentEntry
from app.storage.store import Store
from app.terminal import progress


def read_again(store: Store, project: Project) -> None:
    stamp = f"{READERS_VERSION} {project.digest}"
    with store.reading() as records:
        if (before := records.readers.note() or "") == stamp:
            return
        # A site's pages are read again by its next sync.
        entries = [e for e in records.documents.entries().values() if e.version and not e.source_id]
    if before.startswith(f"{READERS_VERSION} "):
        entries = [entry for entry in entries if entry.file_digest]
    for entry in progress(entries, "Reading the stored files again") if entries else ():
        _read_entry(store, entry, project if entry.file_digest else Project())
    with store.writing() as records:
        records.readers.set_note(stamp)


def _read_entry(store: Store, entry: DocumentEntry, project: Project) -> None:
    with store.reading() as records:
        stored = [(load_version(records, one), records.documents.content(one)) for one in entry.versions]
    fresh = [_read(old, content, project) for old, content in stored]
    if fresh == [old for old, _ in stored]:
        return
    with store.writing() as records:
        records.document_changes.bump()
        if records.documents.entries().get(entry.name) != entry:
            return
        for new, (old, content) in zip(fresh, stored, strict=True):
            origin = records.documents.version(old.version)
            keep_version(records, new, content, "saved", origin.author, origin.file_digest)
        *earlier, last = (document.version for document in fresh)
        records.documents.put(replace(entry, version=last, earlier=earlier))


def _read(old: Document, content: bytes, project: Project) -> Document:
    try:
        return RawDocument(old.name, content, FrontMatter.of(old, old.given), project).read()
    except UnreadableDocument as error:
        warning = f"it is served as it was read before, and would now be refused: {error}"
        return replace(old, warnings=(warning,), version=new_id())
