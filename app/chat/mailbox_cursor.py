"""How far the mailbox has been read, and which replica is reading it."""

from dataclasses import dataclass, field
from datetime import datetime, timedelta

from pydantic import BaseModel

from app.domain.values import new_id, now
from app.storage.store import Store

# Reading a mail twice does no harm, so this is short.
_LEASE = timedelta(seconds=20)


class Cursor(BaseModel):
    # A digest of the server, the user and the folder.
    mailbox: str
    turned_on_at: datetime
    read_at: datetime | None = None
    uid_validity: int | None = None
    uid: int = 0
    reader: str = ""
    held_until: datetime


@dataclass(frozen=True)
class MailboxCursor:
    store: Store
    _reader: str = field(default_factory=new_id)

    def take(self, mailbox: str) -> Cursor | None:
        """None while another replica has it."""
        with self.store.writing() as records:
            records.mailbox.lock()
            note = records.mailbox.note()
            cursor = Cursor.model_validate_json(note) if note else None
            if not cursor or cursor.mailbox != mailbox:
                cursor = Cursor(mailbox=mailbox, turned_on_at=now(), held_until=now())
            elif cursor.reader != self._reader and cursor.held_until > now() and self.store.is_shared:
                return None
            cursor.reader, cursor.held_until = self._reader, now() + _LEASE
            records.mailbox.set_note(cursor.model_dump_json())
        return cursor

    def save(self, cursor: Cursor) -> bool:
        """False if another replica has taken over."""
        with self.store.writing() as records:
            records.mailbox.lock()
            if Cursor.model_validate_json(records.mailbox.note() or "").reader != self._reader:
                return False
            cursor.held_until = now() + _LEASE
            records.mailbox.set_note(cursor.model_dump_json())
        return True
