"""One transaction over every table, so that a message, its ticket and its letters are stored together."""

from collections.abc import Iterator
from contextlib import closing, contextmanager

import sqlalchemy as sa

from app.storage.approvals import Approvals
from app.storage.audit import Audit
from app.storage.conversations import Conversations
from app.storage.documents import Documents
from app.storage.drafts import Drafts
from app.storage.notices import Notices
from app.storage.outbox import Outbox
from app.storage.replies import Replies
from app.storage.tallies import Tallies
from app.storage.tickets import Tickets


class Records:
    def __init__(self, connection: sa.Connection) -> None:
        self.conversations = Conversations(connection)
        self.replies = Replies(connection)
        self.tickets = Tickets(connection)
        self.drafts = Drafts(connection)
        self.outbox = Outbox(connection)
        self.documents = Documents(connection)
        self.approvals = Approvals(connection)
        self.audit = Audit(connection)
        self.tallies = Tallies(connection)
        self.notices = Notices(connection)


class Store:
    def __init__(self, engine: sa.Engine) -> None:
        self.engine = engine
        # Whether other machines may use it too.
        self.is_shared = engine.dialect.name != "sqlite"

    @contextmanager
    def writing(self) -> Iterator[Records]:
        with self.engine.begin() as connection:
            yield Records(connection)

    @contextmanager
    def reading(self) -> Iterator[Records]:
        """Holds up no writer, however long it takes."""
        with self.engine.connect().execution_options(only_reads=True) as connection:
            yield Records(connection)

    def require_conversation(self, conversation_id: str) -> None:
        with self.reading() as records:
            records.conversations.transcript(conversation_id, last=1)

    def erase(self, conversation_id: str) -> None:
        with self.writing() as records:
            records.approvals.detach(conversation_id)
            records.audit.detach(conversation_id)
            records.conversations.delete(conversation_id)
        if self.engine.dialect.name == "sqlite":
            # The write-ahead log still holds the text. Emptying it must happen outside a transaction.
            with closing(self.engine.raw_connection()) as raw:
                raw.cursor().execute("PRAGMA wal_checkpoint(TRUNCATE)")

    def check(self) -> None:
        """Raise if the database cannot be read."""
        with self.reading() as records:
            records.conversations.revisions([""])
