"""What a sync does to the documents. Staff's own changes stand."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from datetime import date

from app.domain.values import new_id, now
from app.knowledge.document import CUSTOMERS, Document
from app.knowledge.sources.site.page_reader import CrawledPage
from app.knowledge.versions import keep_version, load_version, scheduled
from app.storage.documents import DocumentEntry, Version
from app.storage.store import Records

_SET_ASIDE = "the site's page has changed, but staff's own version stands; restore the page from the history"


def publish(
    records: Records, source_id: str, changes: Iterable[CrawledPage], today: date, moved: Mapping[str, str]
) -> None:
    """`moved` gives the earlier name of each page that has a new address."""
    entries = records.documents.entries()
    for change in changes:
        if not (document := change.document):
            continue
        entry = entries.get(document.name, DocumentEntry(document.name))
        if belongs_elsewhere(entry, source_id):
            continue
        before = entry if entry.version or entry.is_staffs else entries.get(moved.get(entry.name, ""), entry)
        last = _last_served(records, before)
        if before.is_staffs and not (before.version and last and _is_the_sites_text(records, last)):
            if before is not entry:
                keep_version(records, document, change.content, "set_aside")
                records.documents.put(replace(entry, source_id=source_id, is_staffs=True))
            elif entry.version and last and last.body != document.body:
                keep_version(records, document, change.content, "set_aside")
                records.documents.put(replace(entry, problem=_SET_ASIDE))
            continue
        if last and (before.is_staffs or set(last.given) - {"url"}):
            document, entry = _with_staffs_settings(document, last), replace(entry, is_staffs=True)
        if not entry.version or document != last:
            records.document_changes.bump()
            keep_version(records, document, change.content, "saved")
            entry = scheduled(records, entry, document, today, "folder")
            records.documents.put(replace(entry, source_id=source_id, problem=None))


def belongs_elsewhere(entry: DocumentEntry, source_id: str) -> bool:
    return entry.source_id != source_id and bool(entry.version or entry.file_digest)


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
        gone = replace(entry, version=None, earlier=[], is_staffs=False, problem=None, changed_at=now())
        records.documents.put(gone)


def _last_served(records: Records, entry: DocumentEntry) -> Document | None:
    """Of a page that was gone for a while too, so that it comes back with staff's settings."""
    history = records.documents.history(entry.name) if entry.source_id and not entry.version else []
    version = entry.version or next((one.id for one in history if one.event in ("saved", "restored")), None)
    return load_version(records, version) if version else None


def _is_the_sites_text(records: Records, served: Document) -> bool:
    history = records.documents.history(served.name)
    last = next((one for one in history if not one.author and one.event in ("saved", "set_aside")), None)
    return last is not None and load_version(records, last.id).body == served.body


def _with_staffs_settings(new: Document, served: Document) -> Document:
    # An audience that was chosen for an unmarked page says nothing about a marked one.
    is_newly_marked = new.marking and not served.marking and served.audience == CUSTOMERS
    dropped = {"audience": is_newly_marked, "url": new.name != served.name}
    keys = tuple(key for key in served.given if not dropped.get(key))
    given = tuple(dict.fromkeys([*keys, *new.given]))
    # Another version, since the first has been indexed with the site's own settings.
    merged = replace(
        new, **{key: getattr(served, key) for key in keys}, stated=given, given=given, version=new_id()
    )
    return replace(merged, warnings=merged.warnings[1:]) if merged.marking and "audience" in keys else merged
