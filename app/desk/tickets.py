"""What staff do with a ticket: claim it, reply, and resolve it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import timedelta

from app.auth.staff import SHARED, StaffMember, holder_called
from app.domain.message import ReplyDetails, StoredMessage
from app.domain.reply import Citation
from app.domain.trace import TracedPassage
from app.domain.values import now
from app.errors import Conflict, Invalid
from app.guards.payment import without_payment_details
from app.language.wording import Wording
from app.outbox.notifier import Notifier
from app.storage.audit import AuditEntry
from app.storage.conversations import request_digest
from app.storage.store import Records, Store
from app.storage.tickets import Note, Ticket, TicketFilter


@dataclass(frozen=True)
class TicketService:
    store: Store
    notifier: Notifier
    wording: Wording
    silence: timedelta
    first_stale: Callable[[Sequence[Citation]], int | None]

    def page(self, status: TicketFilter, skip: int, limit: int) -> list[Ticket]:
        with self.store.reading() as records:
            return records.tickets.page(status, skip, limit)

    def of_conversation(self, conversation_id: str) -> list[Ticket]:
        with self.store.reading() as records:
            return records.tickets.all_in(conversation_id)

    def read(self, ticket_id: str) -> tuple[Ticket, list[StoredMessage], list[TracedPassage]]:
        """With its transcript, and the passages tried for the latest question that was searched for."""
        with self.store.reading() as records:
            ticket = records.tickets.get(ticket_id)
            messages = records.conversations.transcript(ticket.conversation_id)
            traces = (records.replies.trace(m.id) for m in reversed(messages) if m.role != "user")
            passages = next((trace.passages for trace in traces if trace and trace.passages), [])
            return ticket, messages, passages

    def claim(self, ticket_id: str, staff: StaffMember, take_over: bool = False) -> Ticket:
        if not staff.name:
            raise Invalid("staff: with the shared key, give your name.")
        with self.store.writing() as records:
            ticket = _open_to(staff, _locked(records, ticket_id), may_be_anothers=take_over)
            if ticket.claimed_by != staff.name:
                ticket = records.tickets.update(ticket, claimed_by=staff.name)
                self._record(records, "ticket.claimed", ticket, staff)
            return ticket

    def assign(self, ticket_id: str, name: str, staff: StaffMember) -> Ticket:
        with self.store.writing() as records:
            ticket = _open_to(staff, _locked(records, ticket_id), may_be_anothers=True)
            if not (colleague := holder_called(records, name)) or colleague.name == SHARED:
                raise Invalid(f"Nobody called {name} is on the staff.")
            if ticket.claimed_by != colleague.name:
                ticket = records.tickets.update(ticket, claimed_by=colleague.name)
                self._record(records, "ticket.assigned", ticket, staff, f"to {colleague.name}")
            return ticket

    def add_note(self, ticket_id: str, text: str, staff: StaffMember) -> Note:
        with self.store.writing() as records:
            ticket = records.tickets.get(ticket_id)
            records.conversations.touch(ticket.conversation_id)
            records.audit.add(AuditEntry(staff.actor, "ticket.noted", ticket.id))
            note = Note(ticket.conversation_id, staff.name or staff.actor, without_payment_details(text))
            return records.tickets.add_note(note)

    def notes(self, ticket: Ticket) -> list[Note]:
        with self.store.reading() as records:
            return records.tickets.notes(ticket.conversation_id)

    def release(self, ticket_id: str, staff: StaffMember) -> Ticket:
        with self.store.writing() as records:
            ticket = _open_to(staff, _locked(records, ticket_id))
            records.audit.add(AuditEntry(staff.actor, "ticket.released", ticket.id))
            return records.tickets.update(ticket, claimed_by=None)

    def reply(
        self,
        ticket_id: str,
        text: str,
        staff: StaffMember,
        citations: Sequence[Citation] = (),
        key: str | None = None,
    ) -> Ticket:
        """Takes the conversation over, and claims the ticket if nobody has. A repeated key does nothing."""
        if stale := self.first_stale(citations):
            raise Invalid(f"Source {stale} is not in a customers' document in force.")
        text, digest = without_payment_details(text), request_digest(ticket_id, key)
        with self.store.writing() as records:
            ticket = _locked(records, ticket_id)
            if digest and records.conversations.sent_with(digest):
                return ticket
            _open_to(staff, ticket)
            details = ReplyDetails(author=staff.name, citations=tuple(citations))
            message_id = records.conversations.add(
                ticket.conversation_id, "staff", text, details, request_key=digest
            )
            records.drafts.overtake(ticket.conversation_id)
            ticket = records.tickets.update(
                ticket,
                claimed_by=ticket.claimed_by or staff.name,
                first_reply_at=ticket.first_reply_at or now(),
                last_reply_at=now(),
                waiting_since=None,
            )
            self._record(records, "ticket.replied", ticket, staff)
            self.notifier.staff_reply(records, ticket, message_id, text)
            return ticket

    def resolve(self, ticket_id: str, staff: StaffMember) -> Ticket:
        with self.store.writing() as records:
            if (ticket := _locked(records, ticket_id)).resolved_at:
                return ticket
            _open_to(staff, ticket)
            records.drafts.overtake(ticket.conversation_id, promising=ticket.id)
            self._tell_customer(records, ticket, "resolved")
            ticket = records.tickets.update(ticket, resolved_at=now(), last_reply_at=None, waiting_since=None)
            self._record(records, "ticket.resolved", ticket, staff)
            return ticket

    def hand_back_silent(self) -> None:
        """The assistant answers again where staff have gone quiet. The ticket stays open, unclaimed."""
        with self.store.reading() as records:
            silent = records.tickets.silent_since(now() - self.silence)
        for seen in silent:
            with self.store.writing() as records:
                # Staff, or another replica, may have got there first.
                if _locked(records, seen.id) == seen:
                    ticket = records.tickets.update(seen, last_reply_at=None, claimed_by=None)
                    if ticket.waiting_since:
                        self._tell_customer(records, ticket, "handed_back")
                        self.notifier.ticket(records, "ticket.handed_back", ticket)

    def close_passed_on(self) -> None:
        """One stays open for a day, so that asking again adds to it and opens no second one."""
        with self.store.reading() as records:
            old = records.tickets.passed_on_before(now() - timedelta(days=1))
        for ticket in old:
            with self.store.writing() as records:
                records.tickets.update(_locked(records, ticket.id), resolved_at=now(), waiting_since=None)

    def _record(
        self, records: Records, event: str, ticket: Ticket, staff: StaffMember, detail: str | None = None
    ) -> None:
        records.audit.add(AuditEntry(staff.actor, event, ticket.id, detail))
        self.notifier.ticket(records, event, ticket)

    def _tell_customer(self, records: Records, ticket: Ticket, phrase: str) -> None:
        details = ReplyDetails(is_notice=True, starts_afresh=True)
        records.conversations.add(
            ticket.conversation_id, "assistant", self.wording.say(phrase, ticket.language), details
        )


def _locked(records: Records, ticket_id: str) -> Ticket:
    if not (ticket := records.tickets.get(ticket_id)).resolved_at:
        records.conversations.touch(ticket.conversation_id)
    return records.tickets.get(ticket_id)


def _open_to(staff: StaffMember, ticket: Ticket, may_be_anothers: bool = False) -> Ticket:
    if ticket.resolved_at:
        raise Conflict("This ticket has been resolved.")
    if ticket.helpdesk:
        raise Conflict(f"This ticket has been passed to {ticket.helpdesk.title()}.")
    is_anothers = ticket.claimed_by and ticket.claimed_by.casefold() != (staff.name or "").casefold()
    if is_anothers and not may_be_anothers:
        raise Conflict(f"{ticket.claimed_by} has claimed this ticket. Take it over first.")
    return ticket
