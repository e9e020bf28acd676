"""Messages that a channel has brought, and that wait for their turn."""

from dataclasses import dataclass
from datetime import datetime, timedelta

import sqlalchemy as sa

from app.domain.message import IncomingMessage
from app.domain.values import now
from app.storage.repository import Repository, as_json
from app.storage.tables import inbound


@dataclass(frozen=True)
class Waiting:
    position: int
    message: IncomingMessage
    attempts: int
    created_at: datetime


class Inbound(Repository):
    def has(self, key: str) -> bool:
        return self._exists(inbound.c.digest == key)

    def add(self, message: IncomingMessage) -> None:
        values = {
            "digest": message.key,
            "conversation_id": message.conversation_id,
            "message": as_json(message),
        }
        self._connection.execute(
            inbound.insert().values(**values, attempts=0, due_at=now(), created_at=now())
        )

    def next_due(self) -> Waiting | None:
        """A conversation's are taken one at a time, in order."""
        earlier = inbound.alias()
        is_behind = sa.exists().where(
            earlier.c.conversation_id == inbound.c.conversation_id, earlier.c.position < inbound.c.position
        )
        due = inbound.select().where(inbound.c.due_at <= now(), ~is_behind)
        return next(iter(self._load(Waiting, due.order_by(inbound.c.due_at).limit(1))), None)

    def take(self, waiting: Waiting, lease: timedelta) -> bool:
        untaken = inbound.update().filter_by(position=waiting.position, attempts=waiting.attempts)
        taking = untaken.where(inbound.c.due_at.is_not(None))
        return bool(
            self._connection.execute(
                taking.values(attempts=waiting.attempts + 1, due_at=now() + lease)
            ).rowcount
        )

    def finish(self, waiting: Waiting) -> bool:
        """False if it was finished already."""
        own = inbound.update().filter_by(position=waiting.position).where(inbound.c.due_at.is_not(None))
        return bool(
            self._connection.execute(
                own.values(conversation_id=None, message=sa.null(), due_at=None)
            ).rowcount
        )

    def forget_before(self, moment: datetime) -> None:
        self._connection.execute(
            inbound.delete().where(inbound.c.created_at < moment, inbound.c.due_at.is_(None))
        )
