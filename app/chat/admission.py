"""Admit: lets a bounded number of messages in, and a conversation's one at a time, in order."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, nullcontext, suppress
from weakref import WeakValueDictionary

from anyio import CapacityLimiter, to_thread

from app.errors import Unavailable
from app.storage.database import FAILURES
from app.storage.store import Store

_POLL_SECONDS = 0.05


class Admission:
    def __init__(self, store: Store, capacity: int) -> None:
        self._store, self._capacity = store, capacity
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._places: set[int] = set()
        self.in_progress = 0

    @asynccontextmanager
    async def admit(self, conversation_id: str | None) -> AsyncIterator[None]:
        if self.in_progress >= self._capacity:
            raise Unavailable(
                "The assistant is busy, and nothing was stored. Send the message again shortly."
            )
        self.in_progress += 1
        try:
            async with self._in_order(conversation_id) if conversation_id else nullcontext():
                yield
        finally:
            self.in_progress -= 1

    async def renew_places(self) -> None:
        if places := list(self._places):
            # With a thread of its own, because a place must not run out behind a queue of requests.
            await to_thread.run_sync(self._renew, places, limiter=CapacityLimiter(1))

    @asynccontextmanager
    async def _in_order(self, conversation_id: str) -> AsyncIterator[None]:
        """A lock orders this process's messages, and a queue in the database those of all replicas."""
        async with self._locks.setdefault(conversation_id, asyncio.Lock()):
            if not self._store.is_shared:
                yield
                return
            place = await self._store.write(lambda records: records.turn_queue.take(conversation_id))
        self._places.add(place)
        try:
            # Only the database can tell that another replica has finished.
            while not await self._store.read(lambda r: r.turn_queue.is_first(conversation_id, place)):  # noqa: ASYNC110
                await asyncio.sleep(_POLL_SECONDS)
            yield
        finally:
            self._places.discard(place)
            with suppress(*FAILURES):  # The place then runs out, and a turn that was stored is still sent.
                await self._store.write(lambda records: records.turn_queue.leave(place))

    def _renew(self, places: list[int]) -> None:
        with self._store.writing() as records:
            records.turn_queue.renew(places)
