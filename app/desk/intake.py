"""The customer's side of a ticket: opening it, raising it, and leaving an email address."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import tzinfo

from app.desk.hours import BusinessHours
from app.domain.profile import ShopProfile
from app.domain.reply import SERIOUS
from app.domain.values import now
from app.language.wording import Wording
from app.outbox.notifier import Notifier
from app.storage.message_rules import MessageRule
from app.storage.store import Records
from app.storage.tickets import Priority, Ticket

_PRIORITIES = {"safety": Priority.URGENT} | dict.fromkeys(("fraud", "legal", "frustration"), Priority.HIGH)
_SUBJECT_CHARACTERS = 300


@dataclass(frozen=True)
class TicketRequest:
    reason: str
    subject: str
    language: str
    is_frustrated: bool = False
    rule: MessageRule | None = None

    @property
    def priority(self) -> int:
        usual = _PRIORITIES.get(self.reason, Priority.HIGH if self.is_frustrated else Priority.NORMAL)
        return max(usual, self.rule.priority) if self.rule else usual

    @property
    def label(self) -> str | None:
        return self.rule.label if self.rule else None


@dataclass(frozen=True)
class TicketIntake:
    notifier: Notifier
    wording: Wording
    profile: Callable[[], ShopProfile]
    timezone: tzinfo | None

    def open(self, records: Records, conversation_id: str, request: TicketRequest) -> Ticket:
        """The conversation's one open ticket, new or raised to meet the need."""
        records.conversations.touch(conversation_id)
        if ticket := records.tickets.open_in(conversation_id):
            return self.raise_to(records, self.note_waiting(records, ticket), request)
        subject = request.subject[:_SUBJECT_CHARACTERS]
        ticket = Ticket(
            conversation_id, request.reason, request.priority, subject, request.language, label=request.label
        )
        self.notifier.ticket(records, "ticket.opened", records.tickets.add(ticket))
        return ticket

    def raise_to(self, records: Records, ticket: Ticket, request: TicketRequest) -> Ticket:
        reason = next(
            (serious for serious in SERIOUS if serious in (ticket.reason, request.reason)), ticket.reason
        )
        priority = max(ticket.priority, request.priority)
        subject = ticket.subject if reason == ticket.reason and ticket.subject else request.subject
        label = ticket.label or request.label
        is_raised = (reason, priority, label) != (ticket.reason, ticket.priority, ticket.label)
        ticket = records.tickets.update(
            ticket, reason=reason, priority=priority, label=label, subject=subject[:_SUBJECT_CHARACTERS]
        )
        if is_raised:
            self.notifier.ticket(records, "ticket.escalated", ticket)
        return ticket

    def note_waiting(self, records: Records, ticket: Ticket) -> Ticket:
        """The customer has had the last word. Staff hear of it once, until they reply again."""
        if not ticket.waiting_since:
            ticket = records.tickets.update(ticket, waiting_since=now())
            self.notifier.ticket(records, "ticket.customer_replied", ticket)
        return ticket

    def take_email(self, records: Records, ticket: Ticket, email: str) -> Ticket:
        records.conversations.touch(ticket.conversation_id)
        ticket = records.tickets.update(ticket, email=email)
        self.notifier.ticket(records, "ticket.updated", ticket)
        return ticket

    def away_until(self, language: str) -> str | None:
        hours = self.profile().opening_hours
        opening = BusinessHours(hours, self.timezone).next_opening(now(), language) if hours else None
        return opening and self.wording.say("closed_until", language, when=opening)

    def what_happens_next(self, ticket: Ticket, language: str, ignores_hours: bool = False) -> str:
        lines = [away] if not ignores_hours and (away := self.away_until(language)) else []
        if self.notifier.has_email:
            phrase = "email_taken" if ticket.email else "offer_email"
        else:
            phrase = "email_noted" if ticket.email else "reply_here"
        return " ".join([*lines, self.wording.say(phrase, language, email=ticket.email)])
