"""Finding, reading and removing all that is stored about a person."""

from datetime import datetime
from typing import Any, Literal

import sqlalchemy as sa

from app.domain.values import digest
from app.storage import tables
from app.storage.repository import Repository
from app.storage.tables import approvals, conversations, messages, metadata, tickets

# Strongest first. Anybody can type an address, so a mention alone does not show whose conversation it is.
Link = Literal["signed_in", "return", "order", "ticket", "email", "mention"]

_SIGNED_IN = messages.c.details["customer"].as_string()
_GIVEN_FOR_AN_ORDER = messages.c.details[("order_state", "email")].as_string()
_PROVEN = sa.case((messages.c.details[("order_state", "is_proven")].as_boolean(), _GIVEN_FOR_AN_ORDER))
# Weakest first: where a conversation's owners stand, by their address in lower case.
_OWNERS: list[tuple[Link, sa.Table, sa.ColumnElement[Any]]] = [
    ("email", tables.threads, tables.threads.c.address),
    ("ticket", tickets, sa.func.lower(tickets.c.email)),
    ("order", messages, _PROVEN),
    ("return", approvals, sa.func.lower(approvals.c.request["email"].as_string())),
]
_HAS_OPEN_WORK = sa.or_(
    sa.exists().where(tickets.c.conversation_id == conversations.c.id, tables.TICKET_IS_OPEN),
    sa.exists().where(tables.inbound.c.conversation_id == conversations.c.id),
    sa.exists().where(approvals.c.conversation_id == conversations.c.id, tables.APPROVAL_IS_OPEN),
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


class PersonalData(Repository):
    def owned_by(self, email: str) -> dict[str, Link]:
        found: dict[str, Link] = {}
        for link, table, owner in _OWNERS:
            found |= dict.fromkeys(self._conversations(table, owner == email.lower()), link)
        return found | dict.fromkeys(self.signed_in(customer_mark(email)), "signed_in")

    def signed_in(self, mark: str) -> list[str]:
        return self._conversations(messages, mark == _SIGNED_IN)

    def giving_for_an_order(self, email: str) -> list[str]:
        """Whether or not that proved the order."""
        return self._conversations(messages, email.lower() == _GIVEN_FOR_AN_ORDER)

    def messages_holding(self, text: str) -> list[tuple[str, str, str]]:
        """The conversation, role and content of each. `text` is in lower case."""
        query = sa.select(messages.c.conversation_id, messages.c.role, messages.c.content)
        holds = sa.func.lower(messages.c.content).contains(text, autoescape=True)
        return [(key, role, content) for key, role, content in self._connection.execute(query.where(holds))]

    def addresses(self) -> set[str]:
        """All that were given for a reply, an order or a return."""
        columns = (_GIVEN_FOR_AN_ORDER, *(owner for *_, owner in _OWNERS))
        found = (self._connection.scalars(sa.select(column).distinct()) for column in columns)
        return {address for addresses in found for address in addresses if address}

    def has_owner(self, conversation_id: str) -> bool:
        """Whether anybody signed in to it, proved an order in it, or left their address in it."""
        owners = [(messages, _SIGNED_IN), *((table, owner) for _, table, owner in _OWNERS)]
        named = (
            sa.exists().where(table.c.conversation_id == conversation_id, owner.is_not(None))
            for table, owner in owners
        )
        return bool(self._connection.scalar(sa.select(sa.or_(*named))))

    def _conversations(self, table: sa.Table, which: sa.ColumnElement[bool]) -> list[str]:
        return list(self._connection.scalars(sa.select(table.c.conversation_id).where(which).distinct()))

    def rows(self, conversation_id: str) -> dict[str, list[dict[str, Any]]]:
        """By table, from every table that belongs to a conversation."""
        own = [t for t in metadata.sorted_tables if "conversation_id" in t.c and t.name != "places"]
        queries = {
            t.name: t.select().filter_by(conversation_id=conversation_id).order_by(*t.primary_key)
            for t in own
        }
        return {
            name: [row._asdict() for row in self._connection.execute(query)]
            for name, query in queries.items()
        }

    def expired(self, cutoff: datetime, limit: int) -> list[str]:
        return list(self._connection.scalars(_expired(cutoff).limit(limit)))

    def has_expired(self, conversation_id: str, cutoff: datetime) -> bool:
        return bool(self._connection.scalar(_expired(cutoff).where(conversations.c.id == conversation_id)))
