"""Lets a bounded number of messages in, and those of one conversation one at a time, as they arrived."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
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
        self.in_hand = 0

    @asynccontextmanager
    async def turn(self, conversation_id: str | None) -> AsyncIterator[None]:
        if self.in_hand >= self._capacity:
            raise Unavailable(
                "The assistant is busy, and nothing was stored. Send the message again shortly."
            )
        self.in_hand += 1
        try:
            lock = (
                self._locks.setdefault(conversation_id, asyncio.Lock()) if conversation_id else asyncio.Lock()
            )
            async with (
                self._in_line(conversation_id, lock) if conversation_id and self._store.is_shared else lock
            ):
                yield
        finally:
            self.in_hand -= 1

    async def renew_places(self) -> None:
        if places := list(self._places):
            # With a thread of its own, because a place must not run out behind a queue of requests.
            await to_thread.run_sync(self._renew, places, limiter=CapacityLimiter(1))

    @asynccontextmanager
    async def _in_line(self, conversation_id: str, lock: asyncio.Lock) -> AsyncIterator[None]:
        async with lock:
            place = await to_thread.run_sync(self._take, conversation_id)
        self._places.add(place)
        try:
            while not await to_thread.run_sync(self._is_first, conversation_id, place):  # noqa: ASYNC110 (another replica has it)
                await asyncio.sleep(_POLL_SECONDS)
            yield
        finally:
            self._places.discard(place)
            await to_thread.run_sync(self._leave, place)

    def _take(self, conversation_id: str) -> int:
        with self._store.writing() as records:
            records.conversations.touch(conversation_id)
            return records.places.take(conversation_id)

    def _is_first(self, conversation_id: str, place: int) -> bool:
        with self._store.reading() as records:
            return records.places.is_first(conversation_id, place)

    def _renew(self, places: list[int]) -> None:
        with self._store.writing() as records:
            records.places.renew(places)

    def _leave(self, place: int) -> None:
        """If this fails the place runs out, and a turn that was stored is still sent."""
        with suppress(*FAILURES), self._store.writing() as records:
            records.places.leave(place)
