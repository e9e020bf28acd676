"""Tickets: a conversation's need for a person."""

from dataclasses import dataclass, field, replace
from datetime import datetime
from enum import IntEnum
from typing import Any, Literal

import sqlalchemy as sa

from app.domain.values import new_id, now
from app.errors import NotFound
from app.storage.repository import Repository
from app.storage.tables import TICKET_IS_IN_INBOX, TICKET_IS_OPEN, ticket_notes, tickets

TicketFilter = Literal["open", "resolved", "all"]


class Priority(IntEnum):
    NORMAL = 0
    HIGH = 1
    URGENT = 2


@dataclass(frozen=True)
class Ticket:
    conversation_id: str
    reason: str
    priority: int
    subject: str
    language: str
    id: str = field(default_factory=new_id)
    created_at: datetime = field(default_factory=now)
    email: str | None = None
    claimed_by: str | None = None
    waiting_since: datetime | None = field(default_factory=now)
    last_reply_at: datetime | None = None
    resolved_at: datetime | None = None
    order_card: dict[str, Any] | None = None
    label: str | None = None
    first_reply_at: datetime | None = None
    channel: str = "chat"
    helpdesk: Literal["chatwoot", "zendesk"] | None = None
    reference: str | None = None

    @property
    def is_with_staff(self) -> bool:
        return self.last_reply_at is not None

    @property
    def reason_name(self) -> str:
        return self.label or self.reason.replace("_", " ")

    @property
    def priority_name(self) -> str:
        return Priority(self.priority).name.lower()

    @property
    def status(self) -> str:
        return "resolved" if self.resolved_at else "open"


@dataclass(frozen=True)
class Note:
    """For staff alone. It belongs to the conversation, so a later ticket shows it too."""

    conversation_id: str
    author: str
    text: str
    id: str = field(default_factory=new_id)
    created_at: datetime = field(default_factory=now)


class Tickets(Repository):
    def add_note(self, note: Note) -> Note:
        self._insert(ticket_notes, note)
        return note

    def notes(self, conversation_id: str) -> list[Note]:
        query = ticket_notes.select().filter_by(conversation_id=conversation_id)
        return self._load(Note, query.order_by(ticket_notes.c.created_at))

    def add(self, ticket: Ticket) -> Ticket:
        self._insert(tickets, ticket)
        return ticket

    def update(self, ticket: Ticket, **changes: Any) -> Ticket:
        self._connection.execute(tickets.update().where(tickets.c.id == ticket.id).values(changes))
        return replace(ticket, **changes)

    def get(self, ticket_id: str) -> Ticket:
        if found := self._load(Ticket, tickets.select().where(tickets.c.id == ticket_id)):
            return found[0]
        raise NotFound("No ticket has this id.")

    def open_in(self, conversation_id: str) -> Ticket | None:
        found = self._load(
            Ticket, tickets.select().where(tickets.c.conversation_id == conversation_id, TICKET_IS_OPEN)
        )
        return found[0] if found else None

    def all_in(self, conversation_id: str) -> list[Ticket]:
        query = tickets.select().filter_by(conversation_id=conversation_id)
        return self._load(Ticket, query.order_by(tickets.c.created_at))

    def page(self, status: TicketFilter, skip: int, limit: int) -> list[Ticket]:
        """Open ones first, by priority and then by age; resolved ones latest first."""
        wanted = {"open": TICKET_IS_IN_INBOX, "resolved": ~TICKET_IS_OPEN, "all": sa.true()}[status]
        order = tickets.c.resolved_at.desc().nulls_first(), tickets.c.priority.desc(), tickets.c.created_at
        return self._load(Ticket, tickets.select().where(wanted).order_by(*order).offset(skip).limit(limit))

    def silent_since(self, moment: datetime) -> list[Ticket]:
        """Staff get the whole time again whenever the customer starts waiting."""
        since = sa.func.coalesce(tickets.c.waiting_since, tickets.c.last_reply_at)
        return self._load(
            Ticket,
            tickets.select().where(TICKET_IS_OPEN, tickets.c.last_reply_at.is_not(None), since <= moment),
        )

    def passed_on_before(self, moment: datetime) -> list[Ticket]:
        is_there = tickets.c.reference.is_not(None)
        return self._load(
            Ticket, tickets.select().where(TICKET_IS_OPEN, is_there, tickets.c.created_at < moment)
        )

    def opened_since(self, moment: datetime) -> list[Ticket]:
        return self._load(
            Ticket, tickets.select().where(tickets.c.created_at >= moment).order_by(tickets.c.created_at)
        )
