"""Puts news of the desk in the outbox, in the same transaction as the change itself."""

import logging
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from app.domain.values import now
from app.language.wording import Wording
from app.storage.approvals import Approval
from app.storage.drafts import Draft
from app.storage.outbox import OutboxMessage
from app.storage.store import Records, Store
from app.storage.tickets import Ticket

logger = logging.getLogger(__name__)


_WORTH_AN_EMAIL = {
    "ticket.opened": "New ticket",
    "ticket.escalated": "Ticket escalated",
    "ticket.customer_replied": "A customer has written again",
    "ticket.handed_back": "Ticket still waiting",
}


@dataclass(frozen=True)
class Notifier:
    store: Store
    wording: Wording
    # The server's own, which is a last resort unless the operator has said that it is public.
    address: str
    is_address_public: bool = False
    has_webhook: bool = False
    has_email: bool = False
    reads_email: bool = False
    staff_emails: tuple[str, ...] = ()
    # How long a customer has to see a reply in the chat before it is emailed.
    email_delay: timedelta = timedelta(minutes=1)

    def ticket(self, records: Records, event: str, ticket: Ticket) -> None:
        """Neither carries the customer's words, nor the conversation's id, which opens its transcript."""
        if ticket.helpdesk:  # That tells its own staff.
            return
        link = f"{self._console(records)}#/inbox/{ticket.id}"
        data = {
            "ticket_id": ticket.id,
            "reason": ticket.reason,
            **({"label": ticket.label} if ticket.label else {}),
            "priority": ticket.priority_name,
            "status": ticket.status,
            "url": link,
        }
        self._webhook(records, event, data)
        is_being_answered = event == "ticket.customer_replied" and ticket.is_with_staff
        if (headline := _WORTH_AN_EMAIL.get(event)) and not is_being_answered:
            subject = f"{headline}: {ticket.reason_name} ({ticket.priority_name})"
            self._email_staff(records, subject, f"A customer is waiting for a person.\n\n{link}")

    def draft(self, records: Records, draft: Draft) -> None:
        link = f"{self._console(records)}#/inbox"
        # One email for each time that the queue stops being empty.
        if len(records.drafts.pending(0, 2)) == 1:
            self._email_staff(records, "A draft is waiting", link)
        self._webhook(records, "draft.created", {"draft_id": draft.id, "url": link})

    def approval(self, records: Records, approval: Approval) -> None:
        link = f"{self._console(records)}#/approvals"
        data = {"approval_id": approval.id, "kind": approval.kind, "url": link}
        self._webhook(records, f"approval.{approval.status}", data)
        if approval.status == "pending":
            self._email_staff(
                records,
                f"{'An' if approval.noun[0] == 'a' else 'A'} {approval.noun} is waiting for approval",
                link,
            )

    def staff_reply(self, records: Records, ticket: Ticket, message_id: str, text: str) -> None:
        if ticket.email:
            self.email_customer(
                records,
                ticket.conversation_id,
                ticket.email,
                ticket.language,
                message_id,
                text,
                self.reads_email,
            )

    def email_customer(
        self,
        records: Records,
        conversation_id: str,
        address: str,
        language: str,
        message_id: str,
        text: str,
        is_answerable: bool = False,
    ) -> None:
        """Unless they see the message in the chat first, or it has gone to the conversation's thread."""
        if self.has_email and not records.threads.of(conversation_id):
            payload = {
                "to": [address],
                "subject": self.wording.say("email_subject", language),
                "text": self.wording.say(
                    "email_body_answerable" if is_answerable else "email_body", language, reply=text
                ),
                "message_id": message_id,
                "is_answerable": is_answerable,
            }
            records.outbox.add(
                OutboxMessage("customer_email", payload, conversation_id, now() + self.email_delay)
            )

    def email_code(
        self, records: Records, conversation_id: str, address: str, code: str, language: str
    ) -> None:
        subject, text = (self.wording.say(key, language, code=code) for key in ("code_subject", "code_email"))
        payload = {"to": [address], "subject": subject, "text": text}
        records.outbox.add(OutboxMessage("customer_email", payload, conversation_id))

    def notice(self, key: str, text: str) -> None:
        """Staff hear of each key once."""
        with self.store.writing() as records:
            self.add_notice(records, key, text)

    def withdraw_notices(self, key_prefix: str, but: str) -> None:
        with self.store.writing() as records:
            records.notices.remove(key_prefix, but)

    def add_notice(self, records: Records, key: str, text: str) -> None:
        if records.notices.add(key, text):
            logger.warning(text)
            self._webhook(records, "notice.created", {"text": text})
            self._email_staff(records, "Notice from the assistant", text)

    def note_console_address(self, url: str) -> None:
        """A server cannot tell how it is reached, but a member of staff's browser can."""
        with self.store.writing() as records:
            records.console_address.set_note(url)

    def _console(self, records: Records) -> str:
        seen = None if self.is_address_public else records.console_address.note()
        return seen or f"{self.address}/console"

    def _webhook(self, records: Records, event: str, data: Mapping[str, Any]) -> None:
        if self.has_webhook:
            records.outbox.add(
                OutboxMessage("webhook", {"type": event, "timestamp": now().isoformat(), "data": data})
            )

    def _email_staff(self, records: Records, subject: str, text: str) -> None:
        if self.has_email and self.staff_emails:
            records.outbox.add(
                OutboxMessage("staff_email", {"to": self.staff_emails, "subject": subject, "text": text})
            )
