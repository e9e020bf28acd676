"""Speed and memory of a real server process, beside a baseline measured in the same run."""

import asyncio
import os
import socket
import sys
import time
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import httpx
import psutil

from app.errors import SetupError
from app.evaluation.cases import Case
from app.evaluation.targets import Remote

CUSTOMERS_AT_ONCE = 8
_WARM_UP = ("How do I change my delivery address?", "¿Cómo cambio la dirección de entrega?")


@dataclass(frozen=True)
class Timings:
    uncached_ms: float
    cached_ms: float
    baseline_ms: float | None
    replies_per_second_alone: float
    replies_per_second_together: float
    peak_megabytes: float


async def benchmark(kb: Path, cases: Sequence[Case], baseline_url: str | None) -> Timings:
    # A conversation that another one starts with would come from the cache.
    openings = {tuple(case.turns[:length]) for case in cases for length in range(len(case.turns))}
    conversations = [c for c in dict.fromkeys(tuple(case.turns) for case in cases) if c not in openings]
    memory: list[int] = []
    turns = sum(map(len, conversations))
    async with httpx.AsyncClient() as http:
        baseline = Remote(http, baseline_url) if baseline_url else None
        if baseline:
            await baseline.play(_WARM_UP)
        with TemporaryDirectory() as data:
            async with _server(http, kb, data, memory) as ours:
                uncached, theirs = [], []
                # Turn about, so that a machine which speeds up or slows down treats both alike.
                for conversation in conversations:
                    uncached.append((await ours.play(conversation)).milliseconds)
                    theirs += [(await baseline.play(conversation)).milliseconds] if baseline else []
                cached = [(await ours.play(conversation)).milliseconds for conversation in conversations]
            rates = []
            for customers in (1, CUSTOMERS_AT_ONCE):
                # A new process each time, so that nothing is remembered.
                async with _server(http, kb, data, memory) as ours:
                    rates.append(turns / await _seconds_to_serve(ours, conversations, customers))
    alone, together = rates
    return Timings(
        median(uncached),
        median(cached),
        median(theirs) if theirs else None,
        alone,
        together,
        max(memory) / 1e6,
    )


async def _seconds_to_serve(target: Remote, conversations: Sequence[Sequence[str]], customers: int) -> float:
    waiting = iter(conversations)

    async def customer() -> None:
        for conversation in waiting:
            await target.play(conversation)

    start = time.perf_counter()
    await asyncio.gather(*(customer() for _ in range(customers)))
    return time.perf_counter() - start


@asynccontextmanager
async def _server(http: httpx.AsyncClient, kb: Path, data: str, memory: list[int]) -> AsyncIterator[Remote]:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    options = ["--kb", str(kb), "--data", data, "--host", "127.0.0.1", "--port", str(port)]
    environment = os.environ | {
        "NOVA_RATE_LIMIT": "off",
        "NOVA_DATABASE_URL": "",
        "NOVA_STAFF_KEY": os.urandom(16).hex(),
    }
    process = await asyncio.create_subprocess_exec(
        sys.executable, "-m", "app.cli", "serve", *options, env=environment, stdout=sys.stderr
    )
    sampler = asyncio.create_task(_sample_memory(psutil.Process(process.pid), memory))
    try:
        target = Remote(http, f"http://127.0.0.1:{port}")
        while not await _is_ready(target):
            if process.returncode is not None:
                raise SetupError("The server to be measured did not start.")
            await asyncio.sleep(0.5)
        await target.play(_WARM_UP)
        yield target
    finally:
        sampler.cancel()
        with suppress(ProcessLookupError):
            process.terminate()
        await process.wait()


async def _sample_memory(process: psutil.Process, samples: list[int]) -> None:
    with suppress(psutil.Error):
        while True:
            samples.append(process.memory_info().rss)
            await asyncio.sleep(0.1)


async def _is_ready(target: Remote) -> bool:
    try:
        return (await target.http.get(f"{target.url}/readyz")).status_code == 200
    except httpx.TransportError:
        return False
