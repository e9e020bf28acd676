"""Passing a ticket to the shop's own helpdesk, and taking it back into our inbox if that fails."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import timedelta

import httpx

from app.domain.message import CustomerMessage, ReplyDetails, ReplyMessage, StoredMessage
from app.domain.values import now
from app.outbox.notifier import Notifier
from app.outbox.senders import Undelivered
from app.storage.outbox import OutboxMessage
from app.storage.store import Records
from app.storage.tickets import Note, Ticket

# How long a customer has to give their address before the ticket opens in our inbox instead.
_WAIT_FOR_AN_ADDRESS = timedelta(minutes=5)
# So that the reply which announces the handoff goes first.
_AFTER_THE_REPLY = timedelta(seconds=0.5)
_SPEAKERS = {"user": "Customer", "assistant": "Assistant", "staff": "Staff"}
_QUESTIONS_SHOWN, _QUESTION_CHARACTERS, _LONGEST_WAIT_SECONDS = 8, 300, 3600


def pass_on(records: Records, ticket: Ticket) -> None:
    assert ticket.helpdesk
    needs_address = ticket.helpdesk == "zendesk" and not ticket.email
    due_at = now() + (_WAIT_FOR_AN_ADDRESS if needs_address else _AFTER_THE_REPLY)
    payload = {"ticket_id": ticket.id}
    records.outbox.add(
        OutboxMessage(
            ticket.helpdesk, payload, ticket.conversation_id, due_at, created_at=now() + _AFTER_THE_REPLY
        )
    )


def add_to_zendesk(records: Records, ticket: Ticket, text: str, requester: str | None = None) -> None:
    later = now() + _AFTER_THE_REPLY
    payload = {"adds_to": ticket.id, "note": text, "requester": requester}
    records.outbox.add(OutboxMessage("zendesk", payload, ticket.conversation_id, later, created_at=later))


def take_back(records: Records, notifier: Notifier, ticket: Ticket, cause: str | None = None) -> Ticket:
    records.conversations.touch(ticket.conversation_id)
    if ticket.resolved_at or not (helpdesk := ticket.helpdesk):
        return ticket
    ticket = records.tickets.update(ticket, helpdesk=None, reference=None)
    notifier.ticket(records, "ticket.opened", ticket)
    if cause:
        text = f"It could not be passed to {helpdesk.title()}: {cause}."
        records.tickets.add_note(Note(ticket.conversation_id, "Assistant", text))
        notice = f"A ticket is in this inbox, since it could not be passed to {helpdesk.title()}: {cause}."
        notifier.add_notice(records, f"{helpdesk} {now().date()}", notice)
    if ticket.email and ticket.channel == "chat" and not notifier.has_email:  # They were promised an email.
        text = notifier.wording.say("reply_here_instead", ticket.language)
        records.conversations.add(ticket.conversation_id, "assistant", text, ReplyDetails(is_notice=True))
    return ticket


def summary(records: Records, ticket: Ticket, transcript: Sequence[StoredMessage]) -> str:
    """Why a person is needed, what was asked, and what was tried."""
    lines = [
        f"Reason: {ticket.reason_name} ({ticket.priority_name} priority)",
        f"Open question: {ticket.subject}",
    ]
    if order := ticket.order_card:
        lines.append(f"Order: {order['number']}, {order['status']}")
    return "\n".join([*lines, "", "What was tried:", *[*_attempts(records, transcript)][-_QUESTIONS_SHOWN:]])


def written_out(transcript: Sequence[StoredMessage]) -> str:
    """Later lines are indented, so that a customer cannot pass their words off as ours."""
    return "\n\n".join(
        f"{_SPEAKERS[one.role]}: {_with_files(one)}".replace("\n", "\n    ") for one in transcript
    )


def check(response: httpx.Response, name: str) -> None:
    if response.is_success:
        return
    status, wait = response.status_code, 0.0
    with suppress(ValueError):
        wait = min(float(response.headers.get("retry-after", 0)), _LONGEST_WAIT_SECONDS)
    is_final = status < 500 and status not in (408, 409, 429)
    raise Undelivered(f"{name} answered HTTP {status}", is_final=is_final, retry_after=wait)


def _with_files(message: StoredMessage) -> str:
    files = message.details.attachments if isinstance(message, CustomerMessage) else ()
    return message.content + (f"\n(Attached: {', '.join(files)})" if files else "")


def _attempts(records: Records, transcript: Sequence[StoredMessage]) -> Iterator[str]:
    for asked, reply in zip(transcript, [*transcript[1:], None], strict=False):
        if not isinstance(asked, CustomerMessage):
            continue
        result = "no reply"
        if isinstance(reply, ReplyMessage):
            details, trace = reply.details, records.replies.trace(reply.id)
            result = (details.reason or details.outcome or reply.role).replace("_", " ")
            if details.citations:
                result += f" from {', '.join(dict.fromkeys(one.title for one in details.citations))}"
            elif trace and trace.passages:
                result += f"; the nearest page was {trace.passages[0].document}"
        yield f"- “{' '.join(asked.content.split())[:_QUESTION_CHARACTERS]}”: {result}"
