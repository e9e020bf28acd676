"""Conversations and their messages."""

import secrets
from collections.abc import Mapping
from contextlib import closing
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any

import sqlalchemy as sa

from app.storage.tables import conversations, messages


class UnknownConversation(Exception):
    def __init__(self) -> None:
        super().__init__("No conversation has this id. Leave conversation_id out to start a new one.")


@dataclass(frozen=True)
class StoredMessage:
    id: str
    role: str
    content: str
    details: Mapping[str, Any] | None


@dataclass(frozen=True)
class StoredTurn:
    conversation_id: str
    message_id: str


class Conversations:
    def __init__(self, engine: sa.Engine) -> None:
        self._engine = engine

    def transcript(self, conversation_id: str, last: int | None = None) -> list[StoredMessage]:
        query = (
            sa.select(messages.c.id, messages.c.role, messages.c.content, messages.c.details)
            .where(messages.c.conversation_id == conversation_id)
            .order_by(messages.c.position.desc())
            .limit(last)
        )
        with self._engine.connect() as connection:
            rows = connection.execute(query).all()
        if not rows:
            raise UnknownConversation
        return [StoredMessage(*row) for row in reversed(rows)]

    def add_turn(
        self, conversation_id: str | None, message: str, answer: str, details: Mapping[str, Any]
    ) -> StoredTurn:
        """Store a message and its reply together, in a new conversation if no id is given."""
        turn = StoredTurn(conversation_id or _new_id(), _new_id())
        now = datetime.now(UTC)
        insert = messages.insert().values(conversation_id=turn.conversation_id, created_at=now)
        try:
            with self._engine.begin() as connection:
                if not conversation_id:
                    connection.execute(conversations.insert().values(id=turn.conversation_id, created_at=now))
                connection.execute(insert.values(id=_new_id(), role="user", content=message))
                connection.execute(
                    insert.values(id=turn.message_id, role="assistant", content=answer, details=details)
                )
        except sa.exc.IntegrityError:  # It was erased while the reply was being written.
            raise UnknownConversation from None
        return turn

    def erase(self, conversation_id: str) -> None:
        with self._engine.begin() as connection:
            erased = connection.execute(conversations.delete().where(conversations.c.id == conversation_id))
        if not erased.rowcount:
            raise UnknownConversation
        if self._engine.dialect.name == "sqlite":
            # The write-ahead log still holds the text. Emptying it must happen outside a transaction.
            with closing(self._engine.raw_connection()) as raw:
                raw.cursor().execute("PRAGMA wal_checkpoint(TRUNCATE)")

    def check(self) -> None:
        """Raise if the database cannot be read."""
        with self._engine.connect() as connection:
            connection.execute(sa.select(conversations.c.id).limit(1))


def _new_id() -> str:
    return secrets.token_hex(16)
