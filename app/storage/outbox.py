"""Webhooks, emails and calls to helpdesks that have yet to be delivered."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from typing import Any, Literal, get_args

import sqlalchemy as sa

from app.domain.values import new_id, now
from app.storage.repository import Repository
from app.storage.tables import outbox

OutboxChannel = Literal["webhook", "staff_email", "customer_email", "chatwoot", "zendesk"]
# While a message is held for this cause, so is the rest of its channel.
GONE = "the receiver answered HTTP 410"


@dataclass(frozen=True)
class OutboxMessage:
    channel: OutboxChannel
    payload: Mapping[str, Any]
    conversation_id: str | None = None
    due_at: datetime = field(default_factory=now)
    attempts: int = 0
    id: str = field(default_factory=new_id)
    held_because: str | None = None
    created_at: datetime | None = field(default_factory=now)


@dataclass(frozen=True)
class Backlog:
    channel: OutboxChannel
    # Those that staff must send again or discard.
    held: int
    is_paused: bool
    cause: str
    # Of the emails that are held.
    recipients: list[str]


def _is_paused(channel: OutboxChannel) -> sa.ColumnElement[bool]:
    other = outbox.alias()
    return sa.exists().where(other.c.channel == channel, other.c.held_because == GONE)


def _is_held(channel: OutboxChannel) -> sa.ColumnElement[bool]:
    return (outbox.c.channel == channel) & (outbox.c.held_because.is_not(None) | _is_paused(channel))


class Outbox(Repository):
    def add(self, message: OutboxMessage) -> None:
        self._insert(outbox, message)

    def next_due(self, channel: OutboxChannel) -> OutboxMessage | None:
        earlier = outbox.alias()
        # A reply does not overtake one that is being tried again.
        is_behind = sa.exists().where(
            earlier.c.channel == channel,
            earlier.c.conversation_id == outbox.c.conversation_id,
            earlier.c.created_at < outbox.c.created_at,
            earlier.c.attempts > 0,
            earlier.c.held_because.is_(None),
        )
        query = outbox.select().where(
            outbox.c.channel == channel, outbox.c.due_at <= now(), ~_is_held(channel), ~is_behind
        )
        row = self._connection.execute(query.order_by(outbox.c.due_at).limit(1)).first()
        return OutboxMessage(**row._asdict()) if row else None

    def take(self, message: OutboxMessage, lease: timedelta) -> OutboxMessage | None:
        """None if another process has it. If this one dies, the message falls due again after the lease."""
        untaken = outbox.update().where(outbox.c.id == message.id, outbox.c.attempts == message.attempts)
        taken = self._connection.execute(untaken.values(attempts=message.attempts + 1, due_at=now() + lease))
        return replace(message, attempts=message.attempts + 1) if taken.rowcount else None

    def put_off(self, message: OutboxMessage, wait: timedelta) -> None:
        self._connection.execute(outbox.update().where(outbox.c.id == message.id).values(due_at=now() + wait))

    def amend(self, message: OutboxMessage, **changes: Any) -> None:
        self._connection.execute(
            outbox.update().filter_by(id=message.id).values(payload={**message.payload, **changes})
        )

    def bring_forward(self, channel: OutboxChannel, conversation_id: str) -> None:
        untried = outbox.update().filter_by(channel=channel, conversation_id=conversation_id, attempts=0)
        self._connection.execute(untried.values(due_at=now()))

    def hold(self, message: OutboxMessage, cause: str) -> None:
        """It gets back its place in the order."""
        own = outbox.update().where(outbox.c.id == message.id)
        self._connection.execute(own.values(held_because=cause, due_at=message.due_at))

    def backlogs(self) -> list[Backlog]:
        found = []
        for channel in get_args(OutboxChannel):
            query = sa.select(outbox.c.held_because, outbox.c.payload["to"]).where(_is_held(channel))
            if held := self._connection.execute(query).all():
                causes = {cause for cause, _ in held if cause}
                recipients = sorted({address for _, to in held for address in to or ()})
                found.append(
                    Backlog(channel, len(held), GONE in causes, "; ".join(sorted(causes)), recipients)
                )
        return found

    def release(self, channel: OutboxChannel) -> None:
        self._connection.execute(
            outbox.update().where(_is_held(channel)).values(held_because=None, attempts=0)
        )

    def discard(self, channel: OutboxChannel) -> None:
        self._connection.execute(outbox.delete().where(_is_held(channel)))

    def remove(self, message: OutboxMessage) -> None:
        self._connection.execute(outbox.delete().where(outbox.c.id == message.id))

    def withdraw_emails(self, conversation_id: str, message_ids: list[str]) -> None:
        """Those to the customer that carry these messages."""
        emails = outbox.delete().filter_by(conversation_id=conversation_id, channel="customer_email")
        self._connection.execute(emails.where(outbox.c.payload["message_id"].as_string().in_(message_ids)))
