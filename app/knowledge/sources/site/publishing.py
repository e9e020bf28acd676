"""What a sync does to the documents. Staff's own changes stand."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import date

from app.domain.values import new_id, now
from app.knowledge.document import CUSTOMERS, Document
from app.knowledge.sources.site.page_reader import CrawledPage
from app.knowledge.versions import keep_version, load_version, scheduled
from app.storage.documents import DocumentEntry, Version
from app.storage.store import Records

_SET_ASIDE = "the site's page has changed, but staff's own version stands; restore the page from the history"


def publish(records: Records, source_id: str, changes: Iterable[CrawledPage], today: date) -> None:
    entries = records.documents.entries()
    for change in changes:
        if not (document := change.document):
            continue
        entry = entries.get(document.name, DocumentEntry(document.name))
        belongs_elsewhere = entry.source_id != source_id and (entry.version or entry.file_digest)
        if belongs_elsewhere:
            continue
        served = load_version(records, entry.version) if entry.version else None
        if entry.is_staffs and not (served and _is_the_sites_text(records, served)):
            if served and served.body != document.body:
                keep_version(records, document, change.content, "set_aside")
                records.documents.put(replace(entry, problem=_SET_ASIDE))
            continue
        if entry.is_staffs and served:
            document = _with_staffs_settings(document, served)
        if document != served:
            records.document_changes.bump()
            keep_version(records, document, change.content, "saved")
            entry = scheduled(records, entry, document, today, "folder")
            records.documents.put(replace(entry, source_id=source_id, problem=None))


def withdraw(records: Records, source_id: str, kept: set[str | None], author: str | None = None) -> None:
    """Every document of the source but those that are kept, and those whose text staff have replaced."""
    for entry in records.documents.entries().values():
        if entry.source_id != source_id or entry.name in kept or not entry.version:
            continue
        records.document_changes.bump()
        if entry.is_staffs and not _is_the_sites_text(records, load_version(records, entry.version)):
            records.documents.put(replace(entry, source_id=None, problem=None))
            continue
        records.documents.add(Version(entry.name, "deleted", author))
        # One that staff kept from customers must not come back as a new page.
        is_restricted = entry.is_staffs and not load_version(records, entry.version).is_for_customers
        gone = replace(
            entry, version=None, earlier=[], is_staffs=is_restricted, problem=None, changed_at=now()
        )
        records.documents.put(gone)


def _is_the_sites_text(records: Records, served: Document) -> bool:
    history = records.documents.history(served.name)
    last = next((one for one in history if not one.author and one.event in ("saved", "set_aside")), None)
    return last is not None and load_version(records, last.id).body == served.body


def _with_staffs_settings(new: Document, served: Document) -> Document:
    # An audience that was chosen for an unmarked page says nothing about a marked one.
    is_newly_marked = new.marking and not served.marking and served.audience == CUSTOMERS
    keys = tuple(key for key in served.given if key != "audience" or not is_newly_marked)
    # Another version, since the first has been indexed with the site's own settings.
    merged = replace(
        new, **{key: getattr(served, key) for key in keys}, stated=keys, given=keys, version=new_id()
    )
    return replace(merged, warnings=merged.warnings[1:]) if merged.marking and "audience" in keys else merged
