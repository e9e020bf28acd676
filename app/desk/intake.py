"""The customer's side of a ticket: opening it, raising it, and leaving an email address."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import tzinfo
from typing import Literal

from app.desk.hours import BusinessHours
from app.domain.profile import ShopProfile
from app.domain.reply import SERIOUS, Reason
from app.domain.values import now
from app.language.wording import Wording
from app.outbox.helpdesk import add_to_zendesk, pass_on, take_back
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
    has_zendesk: bool = False

    def open(self, records: Records, conversation_id: str, request: TicketRequest) -> Ticket:
        """The conversation's one open ticket, new or raised to meet the need."""
        records.conversations.touch(conversation_id)
        if ticket := records.tickets.open_in(conversation_id):
            return self.raise_to(records, self.note_waiting(records, ticket), request)
        subject = request.subject[:_SUBJECT_CHARACTERS]
        ticket = Ticket(
            conversation_id, request.reason, request.priority, subject, request.language, label=request.label
        )
        if thread := records.threads.of(conversation_id):
            ticket = replace(ticket, channel=thread.channel, email=thread.address)
        ticket = records.tickets.add(replace(ticket, helpdesk=self._helpdesk_for(ticket)))
        self.notifier.ticket(records, "ticket.opened", ticket)
        if ticket.helpdesk:
            pass_on(records, ticket)
        return ticket

    def _helpdesk_for(self, ticket: Ticket) -> Literal["chatwoot", "zendesk"] | None:
        if ticket.channel == "chatwoot":
            return "chatwoot"
        # One who discards a draft means to answer it here, and danger cannot wait for an address.
        stays = ticket.reason == Reason.APPROVAL or (ticket.priority == Priority.URGENT and not ticket.email)
        return "zendesk" if self.has_zendesk and not stays else None

    def raise_to(self, records: Records, ticket: Ticket, request: TicketRequest) -> Ticket:
        reason = next(
            (serious for serious in SERIOUS if serious in (ticket.reason, request.reason)), ticket.reason
        )
        priority = max(ticket.priority, request.priority)
        subject = ticket.subject if reason == ticket.reason and ticket.subject else request.subject
        is_news = request.subject[:_SUBJECT_CHARACTERS] not in ("", ticket.subject)
        label = ticket.label or request.label
        is_raised = (reason, priority, label) != (ticket.reason, ticket.priority, ticket.label)
        ticket = records.tickets.update(
            ticket, reason=reason, priority=priority, label=label, subject=subject[:_SUBJECT_CHARACTERS]
        )
        if is_raised:
            self.notifier.ticket(records, "ticket.escalated", ticket)
        if ticket.helpdesk == "zendesk" and not (ticket.email or self._helpdesk_for(ticket)):
            return take_back(records, self.notifier, ticket)
        if ticket.helpdesk == "zendesk" and ticket.email and (is_raised or is_news):
            add_to_zendesk(records, ticket, f"The customer has written again ({reason}): {request.subject}")
        return ticket

    def note_waiting(self, records: Records, ticket: Ticket) -> Ticket:
        """The customer has had the last word. Staff hear of it once, until they reply again."""
        if not ticket.waiting_since:
            ticket = records.tickets.update(ticket, waiting_since=now())
            self.notifier.ticket(records, "ticket.customer_replied", ticket)
        return ticket

    def take_email(self, records: Records, ticket: Ticket, email: str) -> Ticket:
        records.conversations.touch(ticket.conversation_id)
        before, ticket = ticket, records.tickets.update(ticket, email=email)
        is_untouched = not (ticket.helpdesk or before.email or ticket.claimed_by or ticket.first_reply_at)
        self.notifier.ticket(records, "ticket.updated", ticket)
        if is_untouched and (helpdesk := self._helpdesk_for(ticket)):
            pass_on(records, ticket := records.tickets.update(ticket, helpdesk=helpdesk))
        elif ticket.helpdesk == "zendesk" and before.email:
            add_to_zendesk(
                records, ticket, f"The customer has corrected their address. Reply to {email}.", email
            )
        elif ticket.helpdesk == "zendesk":
            records.outbox.bring_forward("zendesk", ticket.conversation_id)
        return ticket

    def away_until(self, language: str) -> str | None:
        hours = self.profile().opening_hours
        opening = BusinessHours(hours, self.timezone).next_opening(now(), language) if hours else None
        return opening and self.wording.say("closed_until", language, when=opening)

    def what_happens_next(self, ticket: Ticket, language: str, ignores_hours: bool = False) -> str:
        lines = [away] if not ignores_hours and (away := self.away_until(language)) else []
        if ticket.helpdesk == "zendesk":
            phrase = "reply_by_email" if ticket.email else "ask_email_first"
        elif ticket.channel != "chat":
            phrase = "reply_in_thread"
        elif self.notifier.has_email:
            phrase = "email_taken" if ticket.email else "offer_email"
        else:
            phrase = "email_noted" if ticket.email else "reply_here"
        return " ".join([*lines, self.wording.say(phrase, language, email=ticket.email)])
