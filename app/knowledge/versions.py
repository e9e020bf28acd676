"""Stores a document's versions, and says where a new one stands among those that serve or wait."""

from dataclasses import replace
from datetime import date
from typing import Literal

from pydantic import TypeAdapter

from app.domain.values import now
from app.knowledge.document import Document
from app.storage.documents import DocumentEntry, Event, Version
from app.storage.store import Records

# `calling_off` restores a version that is in the schedule already, and drops those after it.
ChangeKind = Literal["upload", "settings", "folder", "calling_off"]
_DOCUMENT = TypeAdapter(Document)


def scheduled(
    records: Records, entry: DocumentEntry, new: Document, today: date, change: ChangeKind
) -> DocumentEntry:
    """Each version serves until the next one's first day."""

    def start(document: Document) -> date:
        return max(document.first_day, today)

    others = [load_version(records, version) for version in entry.versions]
    if others and (last := others[-1]).body == new.body:
        # A dated text that is issued again for a later day goes on serving. Otherwise its date was wrong.
        is_reissue = change != "settings" and last.effective_date and last.first_day <= today
        if last.is_for_customers and not new.is_for_customers:
            others = []
        elif not is_reissue:
            others.pop()
    if change == "folder":  # The file has one future.
        others = [old for old in others if start(old) == today]
    # By their first days, so that of those that have begun only the last is left.
    earlier = {start(old): old for old in others if start(old) < start(new)}
    later = [old for old in others if change != "calling_off" and start(old) > start(new)]
    *before, final = (document.version for document in (*earlier.values(), new, *later))
    return replace(entry, version=final, earlier=before, changed_at=now())


def load_version(records: Records, version_id: str) -> Document:
    return _DOCUMENT.validate_python(records.documents.document(version_id))


def keep_version(
    records: Records,
    document: Document,
    content: bytes,
    event: Event,
    author: str | None = None,
    file_digest: str | None = None,
) -> None:
    version = Version(document.name, event, author, file_digest, document.version)
    records.documents.add(version, _DOCUMENT.dump_python(document, mode="json"), content)
