"""Speed and memory of a real server process, beside a baseline measured in the same run."""

import asyncio
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import httpx

from app.evaluation.cases import Case
from app.evaluation.server_process import WARM_UP, running_server
from app.evaluation.targets import Remote

CUSTOMERS_AT_ONCE = 8


@dataclass(frozen=True)
class Timings:
    uncached_ms: float
    cached_ms: float
    baseline_ms: float | None
    replies_per_second_alone: float
    replies_per_second_together: float
    peak_megabytes: float
    first_start_seconds: float
    later_start_seconds: float


async def benchmark(kb: Path, cases: Sequence[Case], baseline_url: str | None) -> Timings:
    # A conversation that another one starts with would come from the cache.
    openings = {tuple(case.turns[:length]) for case in cases for length in range(len(case.turns))}
    conversations = [c for c in dict.fromkeys(tuple(case.turns) for case in cases) if c not in openings]
    memory: list[int] = []
    turns = sum(map(len, conversations))
    async with httpx.AsyncClient() as http:
        baseline = Remote(http, baseline_url) if baseline_url else None
        if baseline:
            await baseline.play(WARM_UP)
        with TemporaryDirectory() as data:
            async with running_server(http, kb, Path(data)) as server:
                ours = server.remote
                uncached, theirs = [], []
                # Turn about, so that a machine which speeds up or slows down treats both alike.
                for conversation in conversations:
                    uncached.append((await ours.play(conversation)).milliseconds)
                    theirs += [(await baseline.play(conversation)).milliseconds] if baseline else []
                cached = [(await ours.play(conversation)).milliseconds for conversation in conversations]
            memory += server.memory
            rates, first_start = [], server.start_seconds
            for customers in (1, CUSTOMERS_AT_ONCE):
                # A new process each time, so that nothing is remembered.
                async with running_server(http, kb, Path(data)) as server:
                    rates.append(turns / await _seconds_to_serve(server.remote, conversations, customers))
                memory += server.memory
    alone, together = rates
    baseline_ms = median(theirs) if theirs else None
    peak, starts = max(memory) / 1e6, (first_start, server.start_seconds)
    return Timings(median(uncached), median(cached), baseline_ms, alone, together, peak, *starts)


async def _seconds_to_serve(target: Remote, conversations: Sequence[Sequence[str]], customers: int) -> float:
    waiting = iter(conversations)

    async def customer() -> None:
        for conversation in waiting:
            await target.play(conversation)

    start = time.perf_counter()
    await asyncio.gather(*(customer() for _ in range(customers)))
    return time.perf_counter() - start
