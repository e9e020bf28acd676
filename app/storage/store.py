"""One transaction over every table, so that a message, its ticket and its letters are stored together."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import timedelta

import sqlalchemy as sa

from app.storage.approvals import Approvals
from app.storage.audit import Audit
from app.storage.conversations import Conversations
from app.storage.counters import Counter
from app.storage.database import BUSY_MS, FAILURES, only_reading
from app.storage.documents import Documents
from app.storage.drafts import Drafts
from app.storage.erasure_log import ErasureLog
from app.storage.keys import Keys
from app.storage.notices import Notices
from app.storage.outbox import Outbox
from app.storage.personal import Personal
from app.storage.places import Places
from app.storage.redaction import Redactor
from app.storage.remains import Remains
from app.storage.replies import Replies
from app.storage.tables import (
    APPROVAL_IS_OPEN,
    DRAFT_IS_PENDING,
    TICKET_IS_OPEN,
    approvals,
    documents,
    drafts,
    outbox,
    tickets,
)
from app.storage.tallies import Tallies
from app.storage.tickets import Tickets


class Records:
    def __init__(self, connection: sa.Connection) -> None:
        self.conversations = Conversations(connection)
        self.places = Places(connection)
        self.replies = Replies(connection)
        self.tickets = Tickets(connection)
        self.drafts = Drafts(connection)
        self.approvals = Approvals(connection)
        self.outbox = Outbox(connection)
        self.notices = Notices(connection)
        self.audit = Audit(connection)
        self.tallies = Tallies(connection)
        self.keys = Keys(connection)
        self.personal = Personal(connection)
        self.remains = Remains(connection)
        self.redactor = Redactor(connection)
        self.documents = Documents(connection)
        # Its note is the folder that a server last watched.
        self.document_changes = Counter(connection, "documents")
        # Its note is when a database that already held conversations came under a retention period.
        self.erasures = Counter(connection, "erasures")
        self.erasure_log = ErasureLog(connection)
        # Its note is the file in which a server last kept a copy of that log.
        self.erasure_record = Counter(connection, "erasure record")
        # Its note is where staff last opened the console.
        self.console_address = Counter(connection, "console address")
        self.answers_masked = Counter(connection, "answers masked")
        self.first_key = Counter(connection, "first key")


class Store:
    def __init__(self, engine: sa.Engine) -> None:
        self.engine = engine
        # Whether other machines may use it too.
        self.is_shared = engine.dialect.name != "sqlite"
        self._has_failed_to_write = False

    @contextmanager
    def writing(self) -> Iterator[Records]:
        try:
            with self.engine.begin() as connection:
                yield Records(connection)
        except FAILURES:
            self._has_failed_to_write = True
            raise

    @contextmanager
    def reading(self) -> Iterator[Records]:
        with only_reading(self.engine) as connection:
            yield Records(connection)

    def require_conversation(self, conversation_id: str) -> None:
        with self.reading() as records:
            records.conversations.transcript(conversation_id, last=1)

    def waiting(self) -> dict[str, int]:
        """The length of each of the desk's queues."""
        queues = {
            "tickets": (tickets, TICKET_IS_OPEN),
            "drafts": (drafts, DRAFT_IS_PENDING),
            "approvals": (approvals, APPROVAL_IS_OPEN),
            "outbox": (outbox, sa.true()),
            "failed_documents": (documents, documents.c.problem.is_not(None)),
        }
        with only_reading(self.engine) as connection:
            return {
                name: connection.scalar(sa.select(sa.func.count()).select_from(table).where(is_waiting)) or 0
                for name, (table, is_waiting) in queues.items()
            }

    def truncate_wal(self) -> bool:
        """SQLite's write-ahead log still holds what was erased. False if a reader was in the way."""
        if self.is_shared:
            return True
        with closing(self.engine.raw_connection()) as raw:
            cursor = raw.cursor()
            # It holds up every writer while it waits for readers.
            cursor.execute("PRAGMA busy_timeout=200")
            try:
                cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
                return not cursor.fetchall()[0][0]
            finally:
                cursor.execute(f"PRAGMA busy_timeout={BUSY_MS}")

    def check(self) -> None:
        """Raise if the database cannot be used. A full disk shows only in a write."""
        with self.reading() as records:
            records.erasures.number()
        if self._has_failed_to_write:
            with self.writing() as records:
                records.tallies.add("probe", timedelta(0))
            self._has_failed_to_write = False
