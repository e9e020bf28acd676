"""A real server under load, on loopback: many customers, many turns, and many stored conversations."""

import asyncio
import random
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import AsyncExitStack
from dataclasses import dataclass, field
from itertools import cycle, islice
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import httpx
import sqlalchemy as sa

from app.evaluation.conversation_search import fill
from app.evaluation.generated_shop import generate_products, questions_about, write_shop
from app.evaluation.server_process import Server, running_server
from app.storage.database import open_database

CUSTOMERS = (1, 8, 64)
IDLE_WIDGETS = 500
_PRODUCTS = 40
_SECONDS = 25
# In the long run, the others are repeats, as in real traffic.
_NEW_ONE_IN = 5
_READINGS = 5
# Small, so that it is full early and its filling is not taken for a leak.
_CACHE = {"NOVA_CACHE_SIZE": "200"}
_TIMED_TURNS = 60


@dataclass
class LoadStep:
    customers: int
    seconds: float = 0
    replies_ms: list[float] = field(default_factory=list)
    refusals_ms: list[float] = field(default_factory=list)
    health_ms: list[float] = field(default_factory=list)
    # Neither a reply, nor a refusal with Retry-After.
    others: Counter[int] = field(default_factory=Counter)


@dataclass(frozen=True)
class LoadTimings:
    steps: list[LoadStep]
    # By the number of turns served.
    megabytes: dict[int, float]
    empty_ms: float
    full_ms: float


async def measure_load(turns: int, stored: int) -> LoadTimings:
    products = generate_products(_PRODUCTS, random.Random(0))
    asked = [question for question, _ in questions_about(products, random.Random(0))]
    # The number makes each a message that no cache has seen.
    fresh = (f"{question} ({n})" for n, question in enumerate(cycle(asked)))
    async with AsyncExitStack() as stack:
        unlimited = httpx.Limits(max_connections=None, max_keepalive_connections=max(CUSTOMERS))
        http = await stack.enter_async_context(httpx.AsyncClient(limits=unlimited, timeout=120))
        root = Path(stack.enter_context(TemporaryDirectory()))
        kb = write_shop(root / "kb", products)
        _fill(root / "full", stored)
        server = await stack.enter_async_context(running_server(http, kb, root / "empty", _CACHE))
        async with running_server(http, kb, root / "full", _CACHE) as full:
            timed = [
                [await s.remote.play(["Hello", text]) for s in (server, full)]
                for text in islice(fresh, _TIMED_TURNS)
            ]
        async with AsyncExitStack() as widgets:
            for _ in range(IDLE_WIDGETS):
                await _connect_widget(server, widgets)
            steps = [await _run_step(server, customers, fresh) for customers in CUSTOMERS]
        empty_ms, full_ms = (
            median(reply.milliseconds for reply in replies) for replies in zip(*timed, strict=True)
        )
        return LoadTimings(steps, await _memory_over(server, turns, fresh, asked[:50]), empty_ms, full_ms)


async def _connect_widget(server: Server, stack: AsyncExitStack) -> None:
    """On a bare socket, because a pool of 500 connections would slow this client more than the server."""
    url = httpx.URL(server.remote.url)
    conversation = (await server.remote.http.post(url.join("/v1/conversations"))).json()["conversation_id"]
    reader, writer = await asyncio.open_connection(url.host, url.port)
    stack.callback(writer.close)
    writer.write(f"GET /v1/conversations/{conversation}/events HTTP/1.1\r\nHost: {url.host}\r\n\r\n".encode())
    await reader.readuntil(b"200 OK")


async def _run_step(server: Server, customers: int, questions: Iterator[str]) -> LoadStep:
    step, start, http, url = LoadStep(customers), time.perf_counter(), server.remote.http, server.remote.url

    async def timed(method: str, path: str, body: object = None) -> tuple[httpx.Response, float]:
        began = time.perf_counter()
        return await http.request(method, url + path, json=body), 1000 * (time.perf_counter() - began)

    async def customer() -> None:
        while time.perf_counter() < start + _SECONDS:
            response, milliseconds = await timed("POST", "/v1/chat", {"message": next(questions)})
            if response.is_success:
                step.replies_ms.append(milliseconds)
            elif response.status_code in (429, 503) and "Retry-After" in response.headers:
                step.refusals_ms.append(milliseconds)
                await asyncio.sleep(float(response.headers["Retry-After"]))
            else:
                step.others[response.status_code] += 1

    async def probe() -> None:
        while time.perf_counter() < start + _SECONDS:
            step.health_ms.append((await timed("GET", "/healthz"))[1])
            await asyncio.sleep(0.2)

    await asyncio.gather(probe(), *(customer() for _ in range(customers)))
    step.seconds = time.perf_counter() - start
    return step


async def _memory_over(
    server: Server, turns: int, fresh: Iterator[str], usual: Sequence[str]
) -> dict[int, float]:
    readings, numbers = {0: server.memory[-1] / 1e6}, iter(range(1, turns + 1))

    async def customer() -> None:
        for n in numbers:
            await server.remote.play([usual[n % len(usual)] if n % _NEW_ONE_IN else next(fresh)])
            if n % max(1, turns // _READINGS) == 0:
                readings[n] = median(server.memory[-50:]) / 1e6

    await asyncio.gather(*(customer() for _ in range(4)))
    return readings


def _fill(data: Path, count: int) -> None:
    data.mkdir()
    engine = open_database(sa.URL.create("sqlite", database=str(data / "assistant.db")))
    fill(engine, count)
    engine.dispose()
