"""How often one client may call."""

import math
import time
from datetime import timedelta

import limits
from anyio import to_thread
from fastapi import HTTPException, Request

from app.api.clients import client_of
from app.storage.store import Store


class RateLimit:
    def __init__(self, rate: str, store: Store) -> None:
        self._rate, self._store = None if rate == "off" else limits.parse(rate), store
        self._own = limits.strategies.MovingWindowRateLimiter(limits.storage.MemoryStorage())

    async def count(self, request: Request) -> None:
        if self._rate and (until := await self._barred_until(self._rate, client_of(request))):
            wait = max(1, math.ceil(until - time.time()))
            raise HTTPException(
                429, f"The limit is {self._rate}. Try again in {wait} s.", {"Retry-After": str(wait)}
            )

    async def _barred_until(self, rate: limits.RateLimitItem, client: str) -> float | None:
        # This replica's own count comes first, so that a flood does not reach the database.
        if not self._own.hit(rate, client):
            return self._own.get_window_stats(rate, client).reset_time
        return await to_thread.run_sync(self._count_for_all, rate, client) if self._store.is_shared else None

    def _count_for_all(self, rate: limits.RateLimitItem, client: str) -> float | None:
        with self._store.writing() as records:
            tally = records.tallies.add(f"client {client}", timedelta(seconds=rate.get_expiry()))
        return tally.ends_at.timestamp() if tally.count > rate.amount else None
