"""What stays of a conversation when it is erased: its counts, and its records with no text."""

from typing import Any

import sqlalchemy as sa

from app.domain.values import new_id, now
from app.storage import tables
from app.storage.replies import message_facts
from app.storage.repository import Repository
from app.storage.tables import approvals, conversations, drafts, messages, tickets


class AnonymousRecords(Repository):
    def keep_eval_cases(self, conversation_id: str) -> None:
        cases = sa.select(messages.c.eval_case).where(
            messages.c.conversation_id == conversation_id, messages.c.eval_case.is_not(None)
        )
        self._copy(cases.order_by(messages.c.position), tables.past_eval_cases)

    def keep_blank_records(self, conversation_id: str) -> list[str]:
        """Gives the approvals that this cancelled."""
        # The old id is itself a key to the customer's browser.
        key = new_id()
        self._keep_counts(conversation_id, key)
        self._blank_tickets(conversation_id, key)
        own_entries = tables.audit.update().where(tables.audit.c.conversation_id == conversation_id)
        self._connection.execute(own_entries.values(conversation_id=None, order_number=None))
        return self._blank_approvals(conversation_id)

    def _keep_counts(self, conversation_id: str, key: str) -> None:
        self._copy(
            message_facts(sa.literal(key)).where(conversations.c.id == conversation_id), tables.past_messages
        )
        judged = sa.select(drafts.c.topic, drafts.c.status, drafts.c.created_at)
        self._copy(judged.where(drafts.c.conversation_id == conversation_id), tables.past_drafts)

    def _copy(self, rows: sa.Select[*tuple[Any, ...]], table: sa.Table) -> None:
        self._connection.execute(table.insert().from_select(rows.selected_columns.keys(), rows))

    def _blank_tickets(self, conversation_id: str, key: str) -> None:
        """They move to an empty conversation."""
        are_its = tickets.c.conversation_id == conversation_id
        if not self._exists(are_its):
            return
        self._connection.execute(conversations.insert().values(id=key, created_at=now(), erased_at=now()))
        closed = sa.func.coalesce(tickets.c.resolved_at, sa.literal(now(), tickets.c.resolved_at.type))
        blank = {
            "subject": "",
            "email": None,
            "waiting_since": None,
            "last_reply_at": None,
            "order_card": sa.null(),
        }
        self._connection.execute(
            tickets.update().where(are_its).values(conversation_id=key, resolved_at=closed, **blank)
        )

    def _blank_approvals(self, conversation_id: str) -> list[str]:
        own = approvals.update().where(approvals.c.conversation_id == conversation_id)
        # One that may have been made keeps its claim, so that it cannot be asked for again.
        claim = sa.case(
            ((approvals.c.status == "approved") & (approvals.c.kind != "address_change"), approvals.c.claim)
        )
        cancelling = own.where(tables.APPROVAL_IS_OPEN).values(status="cancelled", claim=claim)
        cancelled = list(self._connection.scalars(cancelling.returning(approvals.c.id)))
        self._connection.execute(
            own.values(conversation_id=None, request=sa.null(), reference=None, note=None)
        )
        return cancelled
