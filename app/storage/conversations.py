"""Conversations and their messages."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from datetime import datetime
from typing import Any, Literal

import sqlalchemy as sa

from app.errors import NotFound
from app.storage.tables import conversations, messages
from app.storage.values import digest, new_id, now

Role = Literal["user", "assistant", "staff"]

_IDS_PER_QUERY = 500


def request_digest(scope: str | None, key: str | None) -> str | None:
    return key and digest(f"{scope} {key}")


class UnknownConversation(NotFound):
    def __init__(self) -> None:
        super().__init__("No conversation has this id. Leave conversation_id out to start a new one.")


@dataclass(frozen=True)
class StoredMessage:
    id: str
    conversation_id: str
    role: Role
    content: str
    details: Mapping[str, Any]
    created_at: datetime
    is_helpful: bool | None
    is_right: bool | None
    eval_case: str | None

    @classmethod
    def select(cls) -> sa.Select[Any]:
        return sa.select(*(messages.c[field.name] for field in fields(cls)))

    @classmethod
    def of(cls, row: sa.Row[Any]) -> "StoredMessage":
        return cls(**{**row._asdict(), "details": row.details or {}})


@dataclass(frozen=True)
class Conversations:
    _connection: sa.Connection

    def start(self) -> str:
        conversation_id = new_id()
        self._connection.execute(conversations.insert().values(id=conversation_id, created_at=now()))
        return conversation_id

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
        return {
            row.id: row.revision
            for batch in batches
            for row in self._connection.execute(query.where(conversations.c.id.in_(batch)))
        }

    def existing(self, ids: Sequence[str]) -> list[str]:
        return list(self.revisions(ids))

    def started_before(self, moment: datetime) -> list[str]:
        query = sa.select(conversations.c.id).where(conversations.c.erased_at.is_(None))
        return list(self._connection.scalars(query.where(conversations.c.created_at < moment)))

    def transcript(self, conversation_id: str, last: int | None = None) -> list[StoredMessage]:
        query = StoredMessage.select().where(messages.c.conversation_id == conversation_id)
        rows = self._connection.execute(query.order_by(messages.c.position.desc()).limit(last)).all()
        if not (rows or self.existing([conversation_id])):
            raise UnknownConversation
        return [StoredMessage.of(row) for row in reversed(rows)]

    def add(self, conversation_id: str, role: Role, content: str, **columns: Any) -> str:
        self.touch(conversation_id)
        values = {"id": new_id(), "conversation_id": conversation_id, "created_at": now(), **columns}
        self._connection.execute(messages.insert().values(role=role, content=content, **values))
        return str(values["id"])

    def update_message(self, message_id: str, **columns: Any) -> None:
        self._connection.execute(messages.update().where(messages.c.id == message_id).values(**columns))

    def sent_with(self, request_key: str) -> StoredMessage | None:
        row = self._connection.execute(
            StoredMessage.select().where(messages.c.request_key == request_key)
        ).first()
        return StoredMessage.of(row) if row else None

    def delete(self, conversation_id: str) -> None:
        self._connection.execute(conversations.delete().where(conversations.c.id == conversation_id))
