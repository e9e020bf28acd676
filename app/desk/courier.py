"""Empties the outbox. A letter is removed once it is delivered. One that cannot be is held for staff."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass
from datetime import timedelta

from anyio import to_thread

from app.desk.notifier import Notifier
from app.desk.senders import Undelivered
from app.storage.audit import AuditEntry
from app.storage.outbox import Backlog, Channel, Letter
from app.storage.store import Store
from app.storage.values import now

logger = logging.getLogger(__name__)

Sender = Callable[[Letter], Awaitable[None]]

_SECONDS_BEFORE_RETRIES = (2, 10, 60, 300, 1800, 7200, 18_000, 36_000, 50_400, 72_000, 86_400)
_LEASE = timedelta(seconds=60)
_ATTEMPT_SECONDS = 30
_FAILURES_BEFORE_A_NOTICE = 4


@dataclass(frozen=True)
class Courier:
    store: Store
    senders: Mapping[Channel, Sender]
    notifier: Notifier
    waits: Sequence[float] = _SECONDS_BEFORE_RETRIES

    async def deliver(self, channel: Channel) -> None:
        """Everything on the channel that is due."""
        while letter := await to_thread.run_sync(self._take, channel):
            try:
                async with asyncio.timeout(_ATTEMPT_SECONDS):
                    await self.senders[channel](letter)
            except TimeoutError:
                await to_thread.run_sync(self._failed, letter, Undelivered("no answer in time"))
            except Undelivered as failure:
                await to_thread.run_sync(self._failed, letter, failure)
            except Exception as error:  # One letter must not hold up the rest, or fail for ever.
                await to_thread.run_sync(self._failed, letter, Undelivered(type(error).__name__))
            else:
                await to_thread.run_sync(self._remove, letter)

    def backlogs(self) -> list[Backlog]:
        with self.store.reading() as records:
            return records.outbox.backlogs()

    def resume(self, channel: Channel, actor: str) -> None:
        with self.store.writing() as records:
            records.outbox.release(channel)
            records.audit.add(AuditEntry(actor, "outbox.resumed", channel))

    def discard(self, channel: Channel, actor: str) -> None:
        with self.store.writing() as records:
            records.outbox.discard(channel)
            records.audit.add(AuditEntry(actor, "outbox.discarded", channel))

    def _take(self, channel: Channel) -> Letter | None:
        with self.store.reading() as records:
            letter = records.outbox.next_due(channel)
        if not letter:
            return None
        with self.store.writing() as records:
            return records.outbox.take(letter, _LEASE)

    def _remove(self, letter: Letter) -> None:
        with self.store.writing() as records:
            records.outbox.remove(letter)

    def _failed(self, letter: Letter, failure: Undelivered) -> None:
        kind = letter.channel.replace("_", " ")
        with self.store.writing() as records:
            if not failure.is_final and letter.attempts <= len(self.waits):
                logger.warning("A %s will be tried again: %s.", kind, failure)
                records.outbox.put_off(letter, timedelta(seconds=self.waits[letter.attempts - 1]))
                if letter.attempts == _FAILURES_BEFORE_A_NOTICE:
                    text = f"A {kind} keeps failing, and will be tried again: {failure}."
                    self.notifier.add_notice(records, f"failing {kind} {now().date()}", text)
                return
            records.outbox.hold(letter, str(failure))
            text = f"A {kind} could not be delivered: {failure}. It is kept; send it again from the console."
            self.notifier.add_notice(records, f"undelivered {kind} {now().date()}", text)
