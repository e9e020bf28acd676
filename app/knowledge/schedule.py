"""Where a new version stands among those of its document that serve now or are still to come."""

from dataclasses import replace
from datetime import date

from app.knowledge.document import Document
from app.knowledge.shelf import load_version
from app.storage.documents import Entry
from app.storage.store import Records
from app.storage.values import now


def scheduled(records: Records, entry: Entry, new: Document, today: date, *, keeps_later: bool) -> Entry:
    """Each version serves until the next one's first day."""

    def start(document: Document) -> date:
        return max(document.first_day, today)

    known = [load_version(records, version) for version in (*entry.earlier, entry.version) if version]
    # The same text is the same version with other settings, so a date that staff move leaves nothing behind.
    others = [old for old in known if old.body != new.body]
    if len(others) < len(known) and known[-1].is_for_customers and not new.is_for_customers:
        others = []
    # By their first days, so that of those that have begun only the last is left.
    earlier = {start(old): old for old in others if start(old) < start(new)}
    later = [old for old in others if keeps_later and start(old) > start(new)]
    *before, last = (document.version for document in (*earlier.values(), new, *later))
    return replace(entry, version=last, earlier=before, changed_at=now())
