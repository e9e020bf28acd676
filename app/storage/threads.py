"""Where a conversation's replies go when it is not in the widget: a mail thread, or Chatwoot."""

from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass, field
from datetime import datetime
from typing import Any

import sqlalchemy as sa

from app.domain.message import ChannelName
from app.domain.values import digest
from app.storage.outbox import Outbox, OutboxMessage
from app.storage.repository import Repository, upsert
from app.storage.tables import conversations, thread_keys, threads


@dataclass(frozen=True)
class Thread:
    channel: ChannelName
    # What the channel needs in order to reply.
    details: Mapping[str, Any] = field(default_factory=dict)
    address: str | None = None
    # The shop's own mail provider has vouched for the sender.
    is_vouched: bool = False
    # Whether a helpdesk's agent has it, and as of when that is known.
    is_with_agent: bool = False
    status_at: datetime | None = None
    conversation_id: str = ""


def mail_key(address: str, message_id: str) -> str:
    """It holds the address, so that nobody else can join a thread by knowing its ids."""
    return f"email {address.lower()} {message_id}"


class Threads(Repository):
    def of(self, conversation_id: str) -> Thread | None:
        return next(
            iter(self._load(Thread, threads.select().filter_by(conversation_id=conversation_id))), None
        )

    def conversation_with(self, keys: Iterable[str]) -> str | None:
        """That of the first key that is known."""
        wanted = [*map(digest, keys)]
        rows = self._connection.execute(thread_keys.select().where(thread_keys.c.digest.in_(wanted)))
        known = {row.digest: row.conversation_id for row in rows}
        return next((known[key] for key in wanted if key in known), None)

    def add_key(self, conversation_id: str, key: str) -> None:
        insert = upsert(self._connection, thread_keys).values(
            digest=digest(key), conversation_id=conversation_id
        )
        self._connection.execute(insert.on_conflict_do_nothing())

    def put(self, thread: Thread) -> None:
        insert = upsert(self._connection, threads).values(asdict(thread))
        self._connection.execute(
            insert.on_conflict_do_update(index_elements=["conversation_id"], set_=asdict(thread))
        )

    def back_to_the_widget(self, conversation_id: str) -> None:
        """One that began there, and has gone on by email."""
        began_there = sa.exists().where(
            conversations.c.id == conversation_id, conversations.c.channel == "chat"
        )
        self._connection.execute(
            threads.delete().filter_by(conversation_id=conversation_id).where(began_there)
        )

    def deliver(self, conversation_id: str, message_id: str) -> None:
        if not (thread := self.of(conversation_id)):
            return
        if thread.channel == "email":
            payload = {"to": [thread.address], "message_id": message_id}
            Outbox(self._connection).add(OutboxMessage("customer_email", payload, conversation_id))
        else:
            Outbox(self._connection).add(
                OutboxMessage("chatwoot", {"message_id": message_id}, conversation_id)
            )
