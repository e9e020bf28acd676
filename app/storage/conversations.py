"""Conversations and their messages."""

from collections.abc import Sequence
from dataclasses import fields
from datetime import datetime
from typing import Any

import sqlalchemy as sa
from pydantic import TypeAdapter

from app.domain.message import (
    ChannelName,
    CustomerDetails,
    CustomerMessage,
    ReplyDetails,
    ReplyMessage,
    Role,
    StoredMessage,
)
from app.domain.trace import Trace
from app.domain.values import digest, new_id, now
from app.errors import NotFound
from app.storage.repository import Repository, as_json
from app.storage.tables import conversations, messages
from app.storage.threads import Threads

_IDS_PER_QUERY = 500
_CUSTOMERS, _REPLIES = TypeAdapter(CustomerMessage), TypeAdapter(ReplyMessage)
MESSAGES = sa.select(*(messages.c[field.name] for field in fields(ReplyMessage)))


def request_digest(scope: str | None, key: str | None) -> str | None:
    return key and digest(f"{scope} {key}")


def reply_message(row: sa.Row[Any]) -> ReplyMessage:
    return _REPLIES.validate_python(row._asdict())


def _message(row: sa.Row[Any]) -> StoredMessage:
    return _CUSTOMERS.validate_python(row._asdict()) if row.role == "user" else reply_message(row)


class UnknownConversation(NotFound):
    def __init__(self) -> None:
        super().__init__("No conversation has this id. Leave conversation_id out to start a new one.")


class Conversations(Repository):
    def start(self, channel: ChannelName = "chat") -> str:
        conversation_id = new_id()
        self._connection.execute(
            conversations.insert().values(id=conversation_id, created_at=now(), channel=channel)
        )
        return conversation_id

    def channel(self, conversation_id: str) -> str:
        query = sa.select(conversations.c.channel).filter_by(id=conversation_id)
        return str(self._connection.scalars(query).one())

    def touch(self, conversation_id: str) -> None:
        """Note a change. This also locks the conversation until the transaction ends."""
        update = conversations.update().values(revision=conversations.c.revision + 1)
        if not self._connection.execute(
            update.where(conversations.c.id == conversation_id, conversations.c.erased_at.is_(None))
        ).rowcount:
            raise UnknownConversation

    def revisions(self, ids: Sequence[str]) -> dict[str, int]:
        query = sa.select(conversations.c.id, conversations.c.revision)
        batches = (ids[start : start + _IDS_PER_QUERY] for start in range(0, len(ids), _IDS_PER_QUERY))
        results = (self._connection.execute(query.where(conversations.c.id.in_(batch))) for batch in batches)
        return {row.id: row.revision for rows in results for row in rows}

    def existing(self, ids: Sequence[str]) -> list[str]:
        return list(self.revisions(ids))

    def started_before(self, moment: datetime) -> list[str]:
        query = sa.select(conversations.c.id).where(conversations.c.erased_at.is_(None))
        return list(self._connection.scalars(query.where(conversations.c.created_at < moment)))

    def transcript(self, conversation_id: str, last: int | None = None) -> list[StoredMessage]:
        query = MESSAGES.where(messages.c.conversation_id == conversation_id)
        rows = self._connection.execute(query.order_by(messages.c.position.desc()).limit(last)).all()
        if not (rows or self.existing([conversation_id])):
            raise UnknownConversation
        return [_message(row) for row in reversed(rows)]

    def add(
        self,
        conversation_id: str,
        role: Role,
        content: str,
        details: CustomerDetails | ReplyDetails,
        trace: Trace | None = None,
        is_sent: bool = True,
        **columns: Any,
    ) -> str:
        """A reply is also sent to the conversation's thread, if it has one."""
        self.touch(conversation_id)
        values = {"id": new_id(), "conversation_id": conversation_id, "created_at": now(), **columns}
        values |= {"role": role, "content": content, "details": as_json(details), "trace": as_json(trace)}
        self._connection.execute(messages.insert().values(values))
        if is_sent and isinstance(details, ReplyDetails) and not details.starts_afresh:
            Threads(self._connection).deliver(conversation_id, values["id"])
        return str(values["id"])

    def update_message(self, message_id: str, **columns: Any) -> None:
        self._connection.execute(messages.update().where(messages.c.id == message_id).values(**columns))

    def reply(self, message_id: str) -> ReplyMessage | None:
        row = self._connection.execute(MESSAGES.where(messages.c.id == message_id)).first()
        return reply_message(row) if row else None

    def sent_with(self, request_key: str) -> StoredMessage | None:
        row = self._connection.execute(MESSAGES.where(messages.c.request_key == request_key)).first()
        return _message(row) if row else None

    def delete(self, conversation_id: str) -> None:
        self._connection.execute(conversations.delete().where(conversations.c.id == conversation_id))
