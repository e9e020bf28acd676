"""Empties the outbox. A letter is removed only once it has been delivered, or given up on."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass
from datetime import timedelta

from anyio import to_thread

from app.desk.notifier import Notifier
from app.desk.senders import Undelivered
from app.storage.outbox import Channel, Letter
from app.storage.store import Store
from app.storage.values import now

logger = logging.getLogger(__name__)

Sender = Callable[[Letter], Awaitable[None]]

_SECONDS_BEFORE_RETRIES = (2, 10, 60, 300, 1800, 7200, 18_000, 36_000, 50_400, 72_000, 86_400)
_LEASE = timedelta(seconds=60)
_ATTEMPT_SECONDS = 30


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
            else:
                await to_thread.run_sync(self._remove, letter)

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
        if failure.is_final or letter.attempts > len(self.waits):
            self._remove(letter)
            self.notifier.notice(
                f"undelivered {kind} {now().date()}", f"A {kind} was given up on: {failure}."
            )
            return
        logger.warning("A %s will be tried again: %s.", kind, failure)
        with self.store.writing() as records:
            records.outbox.put_off(letter, timedelta(seconds=self.waits[letter.attempts - 1]))
