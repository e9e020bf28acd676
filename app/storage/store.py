"""One transaction over every table, so that a message, its ticket and its emails are stored together."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, closing, contextmanager
from datetime import timedelta
from typing import TypeVar

import sqlalchemy as sa
from anyio import to_thread

from app.storage import tables
from app.storage.anonymous import AnonymousRecords
from app.storage.approvals import Approvals
from app.storage.audit import Audit, ErasureLog
from app.storage.console_settings import ConsoleSettings
from app.storage.conversation_search import ConversationSearch
from app.storage.conversations import Conversations
from app.storage.counters import ChangeCounter, RateCounters
from app.storage.database import BUSY_MS, FAILURES, only_reading
from app.storage.documents import Documents
from app.storage.drafts import Drafts
from app.storage.inbound import Inbound
from app.storage.keys import Keys
from app.storage.message_rules import MessageRules
from app.storage.notices import Notices
from app.storage.outbox import Outbox
from app.storage.personal import PersonalData
from app.storage.redaction import Redactor
from app.storage.replies import Replies
from app.storage.saved_replies import SavedReplies
from app.storage.sources import Sources
from app.storage.test_set import TestSet
from app.storage.threads import Threads
from app.storage.tickets import Tickets
from app.storage.turn_queue import TurnQueue

T = TypeVar("T")


class Records:
    def __init__(self, connection: sa.Connection) -> None:
        self.conversations = Conversations(connection)
        self.conversation_search = ConversationSearch(connection)
        self.threads = Threads(connection)
        self.inbound = Inbound(connection)
        self.arrivals = ChangeCounter(connection, "inbound")
        # Its note says how far the mailbox has been read, and by which replica.
        self.mailbox = ChangeCounter(connection, "mailbox")
        self.turn_queue = TurnQueue(connection)
        self.replies = Replies(connection)
        self.tickets = Tickets(connection)
        self.saved_replies = SavedReplies(connection)
        self.rules = MessageRules(connection)
        self.rule_changes = ChangeCounter(connection, "rules")
        self.settings = ConsoleSettings(connection)
        # Its note is the last site on which the widget was seen.
        self.setting_changes = ChangeCounter(connection, "settings")
        self.test_set = TestSet(connection)
        self.drafts = Drafts(connection)
        self.approvals = Approvals(connection)
        self.outbox = Outbox(connection)
        self.notices = Notices(connection)
        self.audit = Audit(connection)
        self.rate_counters = RateCounters(connection)
        self.keys = Keys(connection)
        self.personal = PersonalData(connection)
        self.anonymous = AnonymousRecords(connection)
        self.redactor = Redactor(connection)
        self.documents = Documents(connection)
        # Its note is the folder that a server last watched.
        self.document_changes = ChangeCounter(connection, "documents")
        self.sources = Sources(connection)
        # Its note says with which readers, and which site settings, the stored files were last read.
        self.readers = ChangeCounter(connection, "readers")
        self.erasures = ChangeCounter(connection, "erasures")
        self.erasure_log = ErasureLog(connection)
        # Its note is the file in which a server last kept a copy of that log.
        self.erasure_record = ChangeCounter(connection, "erasure record")
        # Its note is where staff last opened the console.
        self.console_address = ChangeCounter(connection, "console address")
        self.answers_masked = ChangeCounter(connection, "answers masked")
        self.first_key = ChangeCounter(connection, "first key")


class Store:
    def __init__(self, engine: sa.Engine) -> None:
        self.engine = engine
        # Whether other machines may use it too.
        self.is_shared = engine.dialect.name != "sqlite"
        self._has_failed_to_write = False

    @contextmanager
    def writing(self, roll_back: bool = False) -> Iterator[Records]:
        try:
            with self.engine.begin() as connection:
                yield Records(connection)
                if roll_back:
                    connection.rollback()
        except FAILURES:
            self._has_failed_to_write = True
            raise

    @contextmanager
    def reading(self) -> Iterator[Records]:
        with only_reading(self.engine) as connection:
            yield Records(connection)

    async def read(self, work: Callable[[Records], T]) -> T:
        """In a worker thread, for callers on the event loop."""
        return await to_thread.run_sync(_within, self.reading(), work)

    async def write(self, work: Callable[[Records], T]) -> T:
        return await to_thread.run_sync(_within, self.writing(), work)

    def waiting(self) -> dict[str, int]:
        """The length of each of the desk's queues."""
        queues = {
            "tickets": (tables.tickets, tables.TICKET_IS_IN_INBOX),
            "drafts": (tables.drafts, tables.DRAFT_IS_PENDING),
            "approvals": (tables.approvals, tables.APPROVAL_IS_OPEN),
            "outbox": (tables.outbox, sa.true()),
            "inbound": (tables.inbound, tables.inbound.c.due_at.is_not(None)),
            "failed_documents": (tables.documents, tables.documents.c.problem.is_not(None)),
        }
        with only_reading(self.engine) as connection:
            return {
                name: connection.scalar(sa.select(sa.func.count()).select_from(table).where(is_waiting)) or 0
                for name, (table, is_waiting) in queues.items()
            }

    def purge_erased(self) -> bool:
        """SQLite's search index and log still hold what was erased. False if a reader was in the way."""
        if self.is_shared:
            return True
        with self.writing() as records:
            records.conversation_search.drop_erased_words()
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
                records.rate_counters.add("probe", timedelta(0))
            self._has_failed_to_write = False


def _within(transaction: AbstractContextManager[Records], work: Callable[[Records], T]) -> T:
    with transaction as records:
        return work(records)
