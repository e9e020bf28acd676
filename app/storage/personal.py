"""Finding, reading and removing all that is stored about a person."""

import re
from dataclasses import dataclass
from datetime import datetime
from typing import Any, Literal

import sqlalchemy as sa

from app.storage.tables import (
    APPROVAL_IS_OPEN,
    TICKET_IS_OPEN,
    approvals,
    audit,
    conversations,
    messages,
    metadata,
    tickets,
)
from app.storage.values import digest, new_id, now

# Strongest first. Anybody can type an address, so a mention alone does not show whose conversation it is.
Link = Literal["signed_in", "return", "ticket", "mention"]

_HAS_OPEN_WORK = sa.or_(
    sa.exists().where(tickets.c.conversation_id == conversations.c.id, TICKET_IS_OPEN),
    sa.exists().where(approvals.c.conversation_id == conversations.c.id, APPROVAL_IS_OPEN),
)


def customer_mark(email: str) -> str:
    return digest(email.lower())


def _expired(cutoff: datetime) -> sa.Select[Any]:
    is_recent = sa.exists().where(
        messages.c.conversation_id == conversations.c.id, messages.c.created_at >= cutoff
    )
    return sa.select(conversations.c.id).where(
        conversations.c.created_at < cutoff, conversations.c.erased_at.is_(None), ~is_recent, ~_HAS_OPEN_WORK
    )


@dataclass(frozen=True)
class Personal:
    _connection: sa.Connection

    def conversations_of(self, email: str) -> dict[str, Link]:
        email, details = email.lower(), messages.c.details
        said = sa.select(messages.c.conversation_id, messages.c.content).where(
            messages.c.role == "user", sa.func.lower(messages.c.content).contains(email, autoescape=True)
        )
        whole = re.compile(rf"(?<![\w.+-]){re.escape(email)}(?![\w-]|\.\w)", re.I)
        found: dict[str, Link] = {
            key: "mention" for key, text in self._connection.execute(said) if whole.search(text)
        }
        links: list[tuple[Link, sa.Table, sa.ColumnElement[bool]]] = [
            ("mention", messages, details[("errand", "email")].as_string() == email),
            ("ticket", tickets, sa.func.lower(tickets.c.email) == email),
            ("return", approvals, sa.func.lower(approvals.c.request["email"].as_string()) == email),
            ("signed_in", messages, details["customer"].as_string() == customer_mark(email)),
        ]
        for link, table, matches in links:
            found |= dict.fromkeys(
                self._connection.scalars(sa.select(table.c.conversation_id).where(matches)), link
            )
        return found

    def rows(self, conversation_id: str) -> dict[str, list[dict[str, Any]]]:
        """By table, from every table that belongs to a conversation."""
        queries = {
            table.name: table.select()
            .where(table.c.conversation_id == conversation_id)
            .order_by(*table.primary_key)
            for table in metadata.sorted_tables
            if "conversation_id" in table.c and table.name != "places"
        }
        return {
            name: [row._asdict() for row in self._connection.execute(query)]
            for name, query in queries.items()
        }

    def is_anothers(self, conversation_id: str, email: str) -> bool:
        """Whether somebody else signed in to it, left their address in it, or asked for a return."""
        owners = (
            (messages, messages.c.details["customer"].as_string(), customer_mark(email)),
            (tickets, sa.func.lower(tickets.c.email), email.lower()),
            (approvals, sa.func.lower(approvals.c.request["email"].as_string()), email.lower()),
        )
        others = (
            sa.exists().where(table.c.conversation_id == conversation_id, owner != own)
            for table, owner, own in owners
        )
        return bool(self._connection.scalar(sa.select(sa.or_(*others))))

    def expired(self, cutoff: datetime, limit: int) -> list[str]:
        return list(self._connection.scalars(_expired(cutoff).limit(limit)))

    def has_expired(self, conversation_id: str, cutoff: datetime) -> bool:
        return (
            self._connection.scalar(_expired(cutoff).where(conversations.c.id == conversation_id)) is not None
        )

    def keep_blank_records(self, conversation_id: str) -> dict[str, bool]:
        """Gives each approval that this cancelled, and whether the order system had been asked already."""
        run, own = (
            self._connection.execute,
            approvals.update().where(approvals.c.conversation_id == conversation_id),
        )
        # One that may have been made keeps its claim, so that it cannot be asked for again.
        claim = sa.case((approvals.c.status == "approved", approvals.c.claim))
        cancelling = own.where(APPROVAL_IS_OPEN).values(status="cancelled", claim=claim)
        cancelled = {
            row.id: row.attempts > 0
            for row in run(cancelling.returning(approvals.c.id, approvals.c.attempts))
        }
        run(own.values(conversation_id=None, request=sa.null(), reference=None))
        run(
            audit.update()
            .where(audit.c.conversation_id == conversation_id)
            .values(conversation_id=None, order_number=None)
        )
        if self._connection.scalar(sa.exists().where(tickets.c.conversation_id == conversation_id).select()):
            # They move to an empty conversation, since the old id is itself a key to the customer's browser.
            run(conversations.insert().values(id=(shell := new_id()), created_at=now(), erased_at=now()))
            closed = sa.func.coalesce(tickets.c.resolved_at, sa.literal(now(), tickets.c.resolved_at.type))
            blank = {
                "subject": "",
                "email": None,
                "waiting_since": None,
                "last_reply_at": None,
                "resolved_at": closed,
            }
            run(
                tickets.update()
                .where(tickets.c.conversation_id == conversation_id)
                .values(conversation_id=shell, **blank)
            )
        return cancelled
