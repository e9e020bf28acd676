"""What staff do with a ticket: claim it, reply, and resolve it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from app.desk.notifier import Notifier, Say
from app.errors import Conflict
from app.guards.payment import without_payment_details
from app.storage.conversations import request_digest
from app.storage.store import Records, Store
from app.storage.tables import now
from app.storage.tickets import Ticket


@dataclass(frozen=True)
class TicketDesk:
    store: Store
    notifier: Notifier
    say: Say
    silence: timedelta

    def claim(self, ticket_id: str, staff: str, take_over: bool = False) -> Ticket:
        with self.store.writing() as records:
            ticket = self._open_ticket(records, ticket_id, staff, may_be_anothers=take_over)
            if ticket.claimed_by != staff:
                ticket = records.tickets.update(ticket, claimed_by=staff)
                self.notifier.ticket(records, "ticket.claimed", ticket)
            return ticket

    def release(self, ticket_id: str, staff: str | None) -> Ticket:
        with self.store.writing() as records:
            return records.tickets.update(self._open_ticket(records, ticket_id, staff), claimed_by=None)

    def reply(
        self,
        ticket_id: str,
        text: str,
        staff: str | None,
        citations: Sequence[Mapping[str, Any]] = (),
        key: str | None = None,
    ) -> Ticket:
        """Takes the conversation over, and claims the ticket if nobody has. A repeated key does nothing."""
        text, digest = without_payment_details(text), request_digest(ticket_id, key)
        with self.store.writing() as records:
            if digest and records.conversations.sent_with(digest):
                return records.tickets.get(ticket_id)
            ticket = self._open_ticket(records, ticket_id, staff)
            details = {"author": staff, "citations": citations}
            message_id = records.conversations.add(
                ticket.conversation_id, "staff", text, details=details, request_key=digest
            )
            records.drafts.overtake(ticket.conversation_id)
            ticket = records.tickets.update(
                ticket, claimed_by=ticket.claimed_by or staff, last_reply_at=now(), waiting_since=None
            )
            self.notifier.ticket(records, "ticket.replied", ticket)
            self.notifier.staff_reply(records, ticket, message_id, text)
            return ticket

    def resolve(self, ticket_id: str, staff: str | None) -> Ticket:
        with self.store.writing() as records:
            if (ticket := records.tickets.get(ticket_id)).resolved_at:
                return ticket
            ticket = self._open_ticket(records, ticket_id, staff)
            records.drafts.overtake(ticket.conversation_id, promising=ticket.id)
            self._tell_customer(records, ticket, "resolved")
            ticket = records.tickets.update(ticket, resolved_at=now(), last_reply_at=None, waiting_since=None)
            self.notifier.ticket(records, "ticket.resolved", ticket)
            return ticket

    def hand_back_silent(self) -> None:
        """The assistant answers again where staff have gone quiet. The ticket stays open, unclaimed."""
        with self.store.reading() as records:
            if not records.tickets.silent_since(now() - self.silence):
                return
        with self.store.writing() as records:
            for ticket in records.tickets.silent_since(now() - self.silence):
                records.conversations.touch(ticket.conversation_id)
                ticket = records.tickets.update(ticket, last_reply_at=None, claimed_by=None)
                if ticket.waiting_since:
                    self._tell_customer(records, ticket, "handed_back")
                    self.notifier.ticket(records, "ticket.handed_back", ticket)

    def _open_ticket(
        self, records: Records, ticket_id: str, staff: str | None, may_be_anothers: bool = False
    ) -> Ticket:
        records.conversations.touch(records.tickets.get(ticket_id).conversation_id)
        ticket = records.tickets.get(ticket_id)
        if ticket.resolved_at:
            raise Conflict("This ticket has been resolved.")
        is_anothers = ticket.claimed_by and ticket.claimed_by.casefold() != (staff or "").casefold()
        if is_anothers and not may_be_anothers:
            raise Conflict(f"{ticket.claimed_by} has claimed this ticket. Take it over first.")
        return ticket

    def _tell_customer(self, records: Records, ticket: Ticket, phrase: str) -> None:
        details = {"is_notice": True, "starts_afresh": True}
        records.conversations.add(
            ticket.conversation_id, "assistant", self.say(phrase, ticket.language), details=details
        )
