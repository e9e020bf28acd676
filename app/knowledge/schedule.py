"""Where a new version stands among those of its document that serve now or are still to come."""

from dataclasses import replace
from datetime import date
from typing import Literal

from app.knowledge.document import Document
from app.knowledge.shelf import load_version
from app.storage.documents import Entry
from app.storage.store import Records
from app.storage.values import now

# `calling_off` restores a version that is in the schedule already, and drops those after it.
Change = Literal["upload", "settings", "folder", "calling_off"]


def scheduled(records: Records, entry: Entry, new: Document, today: date, change: Change) -> Entry:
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
