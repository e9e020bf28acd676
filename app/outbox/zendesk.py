"""Opens a Zendesk ticket for a handoff, once, and adds what the customer writes later."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import partial
from typing import Any

import httpx

from app.domain.values import now
from app.outbox.helpdesk import check, summary, written_out
from app.outbox.oauth import AccessToken
from app.outbox.senders import TIMEOUT_SECONDS, Undelivered
from app.storage.outbox import OutboxMessage
from app.storage.store import Records, Store

# Zendesk remembers an Idempotency-Key for two hours.
_KEY_LASTS = timedelta(minutes=115)
# It cuts a comment off at 64 kB.
_TRANSCRIPT_BYTES, _SUBJECT_CHARACTERS = 55_000, 150


@dataclass(frozen=True)
class Zendesk:
    http: httpx.AsyncClient
    url: str
    token: AccessToken

    async def call(self, method: str, path: str, body: object, **headers: str) -> httpx.Response:
        response = await self._send(method, path, body, headers)
        if response.status_code == 401:  # A token can be revoked before its time.
            self.token.forget()
            response = await self._send(method, path, body, headers)
        return response

    async def _send(self, method: str, path: str, body: object, headers: dict[str, str]) -> httpx.Response:
        headers = {**headers, "Authorization": f"Bearer {await self.token()}"}
        try:
            return await self.http.request(
                method, f"{self.url}/api/v2/{path}", json=body, headers=headers, timeout=TIMEOUT_SECONDS
            )
        except httpx.HTTPError as error:
            raise Undelivered(f"Zendesk did not answer ({type(error).__name__})") from None


@dataclass(frozen=True)
class ZendeskSender:
    store: Store
    zendesk: Zendesk

    async def __call__(self, message: OutboxMessage) -> None:
        if "adds_to" in message.payload:
            await self._add(message)
        elif body := await self.store.write(partial(_frozen_body, message=message)):
            response = await self.zendesk.call("POST", "tickets", body, **{"Idempotency-Key": message.id})
            check(response, "Zendesk")
            await self.store.write(
                partial(_arrived, message=message, number=str(response.json()["ticket"]["id"]))
            )

    async def _add(self, message: OutboxMessage) -> None:
        ticket = await self.store.read(lambda records: records.tickets.get(message.payload["adds_to"]))
        if ticket.helpdesk and ticket.reference:
            changes: dict[str, Any] = {"comment": {"body": message.payload["note"], "public": False}}
            if address := message.payload.get("requester"):
                changes["requester"] = {"name": address, "email": address}
            raised = {"priority": ticket.priority_name} if ticket.priority else {}
            check(
                await self.zendesk.call("PUT", f"tickets/{ticket.reference}", {"ticket": changes | raised}),
                "Zendesk",
            )


def _frozen_body(records: Records, message: OutboxMessage) -> Any:
    """Zendesk refuses a changed body under the same key, so it is stored before the first try."""
    ticket = records.tickets.get(message.payload["ticket_id"])
    if ticket.reference or not ticket.helpdesk or ticket.resolved_at:
        return None
    if body := message.payload.get("body"):
        if now() - datetime.fromisoformat(message.payload["first_tried_at"]) > _KEY_LASTS:
            raise Undelivered("an earlier try went unanswered, so look for it there too", is_final=True)
        return body
    if not ticket.email:
        raise Undelivered("the customer left no email address", is_final=True, is_a_fault=False)
    transcript = records.conversations.transcript(ticket.conversation_id)
    latest = written_out(transcript).encode()[-_TRANSCRIPT_BYTES:].decode(errors="ignore")
    thread = records.threads.of(ticket.conversation_id)
    warning = (
        "" if thread and thread.is_vouched else "Nobody has checked that the address is this customer's.\n"
    )
    mail = thread.details if thread else {}
    subject = " ".join((mail.get("subject") or ticket.subject).split())
    body = {
        "ticket": {
            "subject": subject[:_SUBJECT_CHARACTERS] or "A customer asked for a person",
            "comment": {
                "body": f"{warning}{summary(records, ticket, transcript)}\n\nTranscript:\n\n{latest}",
                "public": False,
            },
            "requester": {"name": mail.get("name") or ticket.email, "email": ticket.email},
            "priority": ticket.priority_name,
        }
    }
    records.outbox.amend(message, body=body, first_tried_at=now().isoformat())
    return body


def _arrived(records: Records, message: OutboxMessage, number: str) -> None:
    records.tickets.update(records.tickets.get(message.payload["ticket_id"]), reference=number)
