"""Posts replies and notes to a Chatwoot conversation, and opens it for the agents on a handoff."""

import re
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

import httpx

from app.domain.reply import Reply
from app.domain.values import now
from app.language.wording import Wording
from app.locales import ENGLISH
from app.outbox.helpdesk import check, summary
from app.outbox.plain_text import with_sources
from app.outbox.senders import TIMEOUT_SECONDS, Undelivered
from app.storage.outbox import OutboxMessage
from app.storage.store import Records, Store
from app.storage.threads import Thread

_IN_DOUBT = "The assistant cannot tell whether this reply was sent. Send it if it is not above:"
_GATEWAY_TIMEOUT = 504
# Chatwoot fills in Liquid, and alerts whoever a mention:// link names.
_ACTIVE = re.compile(r"(?<=\{)(?=[{%])|(?<=mention)(?=://)", re.I)


class _Unanswered(Undelivered):
    """The call may have taken effect."""


def add_draft_note(records: Records, conversation_id: str, draft: Reply) -> None:
    sources = [f"[{one.number}] {one.url or one.title}" for one in draft.citations]
    text = "\n\n".join(["Suggested reply:", draft.answer, *sources])
    records.outbox.add(OutboxMessage("chatwoot", {"note": text}, conversation_id))


@dataclass(frozen=True)
class Chatwoot:
    http: httpx.AsyncClient
    url: str
    token: str = field(repr=False)

    async def call(self, account: int, conversation: int, action: str, **body: object) -> httpx.Response:
        url = f"{self.url}/api/v1/accounts/{account}/conversations/{conversation}/{action}"
        try:
            response = await self.http.post(
                url, json=body, headers={"api_access_token": self.token}, timeout=TIMEOUT_SECONDS
            )
        except (httpx.ConnectError, httpx.ConnectTimeout, httpx.PoolTimeout) as error:
            raise Undelivered(f"Chatwoot cannot be reached ({type(error).__name__})") from None
        except httpx.HTTPError as error:
            raise _Unanswered(f"Chatwoot did not answer ({type(error).__name__})") from None
        if response.status_code == _GATEWAY_TIMEOUT:
            raise _Unanswered("Chatwoot did not answer (HTTP 504)")
        return response


@dataclass(frozen=True)
class ChatwootSender:
    store: Store
    chatwoot: Chatwoot
    wording: Wording

    async def __call__(self, message: OutboxMessage) -> None:
        if not (
            thread := await self.store.read(lambda records: records.threads.of(message.conversation_id or ""))
        ):
            return
        if "message_id" in message.payload:
            await self._reply(message, thread)
        elif "ticket_id" in message.payload:
            await self._hand_off(message, thread)
        else:
            await self._post_once(message, thread, message.payload["note"], is_private=True)

    async def _reply(self, message: OutboxMessage, thread: Thread) -> None:
        reply = await self.store.read(
            lambda records: records.conversations.reply(message.payload["message_id"])
        )
        if not reply:
            return
        details = reply.details
        text = with_sources(reply.content, details, self.wording, details.language or ENGLISH)
        if message.payload.get("is_posted"):
            # Chatwoot has no idempotency key, and a bot cannot list messages.
            await self._post(thread, f"{_IN_DOUBT}\n\n{text}", is_private=True)
            await self._open(thread)
            return
        # An answer that an agent has overtaken is theirs to use. News of a request is still sent.
        is_overtaken = (
            thread.is_with_agent
            and reply.role == "assistant"
            and not (details.is_notice or details.ticket_id)
        )
        await self._post_once(message, thread, text, is_private=is_overtaken)

    async def _hand_off(self, message: OutboxMessage, thread: Thread) -> None:
        def note(records: Records) -> str:
            ticket = records.tickets.get(message.payload["ticket_id"])
            return summary(records, ticket, records.conversations.transcript(ticket.conversation_id))

        quoted = (await self.store.read(note)).replace("`", "'")
        await self._post_once(
            message, thread, f"Handed over by the assistant.\n\n```\n{quoted}\n```", is_private=True
        )
        await self._open(thread)
        await self.store.write(partial(_close, ticket_id=message.payload["ticket_id"], thread=thread))

    async def _post_once(self, message: OutboxMessage, thread: Thread, text: str, is_private: bool) -> None:
        if message.payload.get("is_posted"):
            return
        await self.store.write(lambda records: records.outbox.amend(message, is_posted=True))
        try:
            await self._post(thread, text, is_private)
        except Undelivered as failure:
            if not isinstance(failure, _Unanswered):
                await self.store.write(lambda records: records.outbox.amend(message, is_posted=False))
            raise

    async def _post(self, thread: Thread, text: str, is_private: bool) -> None:
        body: dict[str, Any] = {
            "content": _ACTIVE.sub("\u200b", text),
            "message_type": "outgoing",
            "private": is_private,
        }
        check(await self.chatwoot.call(action="messages", **thread.details, **body), "Chatwoot")

    async def _open(self, thread: Thread) -> None:
        check(await self.chatwoot.call(action="toggle_status", status="open", **thread.details), "Chatwoot")
        await self.store.write(partial(_note_agent, conversation_id=thread.conversation_id))


def _note_agent(records: Records, conversation_id: str) -> None:
    records.arrivals.lock()
    if thread := records.threads.of(conversation_id):
        records.threads.put(replace(thread, is_with_agent=True, status_at=now()))


def _close(records: Records, ticket_id: str, thread: Thread) -> None:
    changes = {"reference": str(thread.details["conversation"]), "resolved_at": now(), "waiting_since": None}
    records.tickets.update(records.tickets.get(ticket_id), **changes)
