"""Empties the outbox. A message is removed once it is delivered. One that cannot be is held for staff."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta

from anyio import to_thread

from app.domain.values import now
from app.outbox.helpdesk import take_back
from app.outbox.notifier import Notifier
from app.outbox.senders import Undelivered
from app.storage.audit import AuditEntry
from app.storage.conversations import UnknownConversation
from app.storage.outbox import Backlog, OutboxChannel, OutboxMessage
from app.storage.store import Store

logger = logging.getLogger(__name__)

Sender = Callable[[OutboxMessage], Awaitable[None]]

_KINDS = {"chatwoot": "message to Chatwoot", "zendesk": "call to Zendesk"}
_SECONDS_BEFORE_RETRIES = (2, 10, 60, 300, 1800, 7200, 18_000, 36_000, 50_400, 72_000, 86_400)
_LEASE = timedelta(seconds=35)
_ATTEMPT_SECONDS = 30
_FAILURES_BEFORE_A_NOTICE = 4
# A customer is waiting for a person, so our inbox takes the ticket after about a minute.
_TRIES_AT_A_HELPDESK, _LONGEST_WAIT_FOR_A_HELPDESK = 4, 600


@dataclass(frozen=True)
class OutboxDispatcher:
    store: Store
    senders: Mapping[OutboxChannel, Sender]
    notifier: Notifier
    waits: Sequence[float] = _SECONDS_BEFORE_RETRIES

    async def deliver(self, channel: OutboxChannel) -> None:
        """Everything on the channel that is due."""
        while message := await to_thread.run_sync(self._take, channel):
            try:
                async with asyncio.timeout(_ATTEMPT_SECONDS):
                    await self.senders[channel](message)
            except TimeoutError:
                await to_thread.run_sync(self._failed, message, Undelivered("no answer in time"))
            except Undelivered as failure:
                await to_thread.run_sync(self._failed, message, failure)
            except Exception as error:  # One message must not hold up the rest, or fail for ever.
                await to_thread.run_sync(self._failed, message, Undelivered(type(error).__name__))
            else:
                await self.store.write(lambda records: records.outbox.remove(message))

    def backlogs(self) -> list[Backlog]:
        with self.store.reading() as records:
            return records.outbox.backlogs()

    def resume(self, channel: OutboxChannel, actor: str) -> None:
        with self.store.writing() as records:
            records.outbox.release(channel)
            records.audit.add(AuditEntry(actor, "outbox.resumed", channel))

    def discard(self, channel: OutboxChannel, actor: str) -> None:
        with self.store.writing() as records:
            records.outbox.discard(channel)
            records.audit.add(AuditEntry(actor, "outbox.discarded", channel))

    def _take(self, channel: OutboxChannel) -> OutboxMessage | None:
        with self.store.reading() as records:
            message = records.outbox.next_due(channel)
        if not message:
            return None
        with self.store.writing() as records:
            return records.outbox.take(message, _LEASE)

    def _failed(self, message: OutboxMessage, failure: Undelivered) -> None:
        kind = _KINDS.get(message.channel, message.channel.replace("_", " "))
        with self.store.writing() as records:
            ticket_id = message.payload.get("ticket_id") or message.payload.get("adds_to")
            is_hopeless = failure.is_final or failure.retry_after > _LONGEST_WAIT_FOR_A_HELPDESK
            if ticket_id and (is_hopeless or message.attempts >= _TRIES_AT_A_HELPDESK):
                records.outbox.remove(message)
                cause = str(failure) if failure.is_a_fault else None
                with suppress(UnknownConversation):
                    take_back(records, self.notifier, records.tickets.get(ticket_id), cause)
                return
            if not failure.is_final and message.attempts <= len(self.waits):
                logger.warning("A %s will be tried again: %s.", kind, failure)
                records.outbox.put_off(
                    message, timedelta(seconds=max(self.waits[message.attempts - 1], failure.retry_after))
                )
                if message.attempts == _FAILURES_BEFORE_A_NOTICE:
                    text = f"A {kind} keeps failing, and will be tried again: {failure}."
                    self.notifier.add_notice(records, f"failing {kind} {now().date()}", text)
                return
            records.outbox.hold(message, str(failure))
            text = f"A {kind} could not be delivered: {failure}. It is kept; send it again from the console."
            self.notifier.add_notice(records, f"undelivered {kind} {now().date()}", text)
