"""How indexing, memory and replies grow with the number of passages."""

import asyncio
import random
from collections.abc import Sequence
from contextlib import AsyncExitStack
from dataclasses import dataclass
from pathlib import Path
from statistics import mean, median
from tempfile import TemporaryDirectory

import httpx

from app.evaluation import generated_shop
from app.evaluation.generated_shop import PASSAGES_PER_PRODUCT, Product, questions_about, write_shop
from app.evaluation.server_process import Server, running_server
from app.evaluation.targets import Observation

_ASKED_PRODUCTS, _QUESTIONS, _IMPORTED_PRODUCTS = 20, 40, 60


@dataclass(frozen=True)
class ShopTimings:
    passages: int
    indexing_seconds: float
    megabytes: float
    median_ms: float
    right: float


async def measure_scale(sizes: Sequence[int]) -> tuple[list[ShopTimings], float]:
    """Also the median reply of the smallest shop while it imports a large file."""
    rng = random.Random(0)
    products = generated_shop.generate_products(max(sizes) // PASSAGES_PER_PRODUCT + _IMPORTED_PRODUCTS, rng)
    every = questions_about(products[:_ASKED_PRODUCTS], rng)
    asked, spare = every[:_QUESTIONS], [question for question, _ in every[_QUESTIONS:]]
    async with AsyncExitStack() as stack:
        http = await stack.enter_async_context(httpx.AsyncClient())
        root = Path(stack.enter_context(TemporaryDirectory()))
        counts = [size // PASSAGES_PER_PRODUCT for size in [0, *sizes]]
        folders = [write_shop(root / f"kb{n}", products[:count]) for n, count in enumerate(counts)]
        starting = [running_server(http, kb, root / f"data{n}") for n, kb in enumerate(folders)]
        empty, *servers = [await stack.enter_async_context(server) for server in starting]
        # Turn about, so that a machine which speeds up or slows down treats all alike.
        replies = [[await s.remote.play([question]) for s in (empty, *servers)][1:] for question, _ in asked]
        shops = [
            _timings(size, server, empty, seen, [figure for _, figure in asked])
            for size, server, seen in zip(sizes, servers, zip(*replies, strict=True), strict=True)
        ]
        return shops, await _during_an_import(servers[0], products[-_IMPORTED_PRODUCTS:], spare)


def _timings(
    size: int, server: Server, empty: Server, seen: Sequence[Observation], figures: Sequence[str]
) -> ShopTimings:
    return ShopTimings(
        size,
        server.start_seconds - empty.start_seconds,
        (server.memory[-1] - empty.memory[-1]) / 1e6,
        median(reply.milliseconds for reply in seen),
        mean(figure in reply.answer for reply, figure in zip(seen, figures, strict=True)),
    )


async def _during_an_import(server: Server, products: Sequence[Product], questions: Sequence[str]) -> float:
    url, body = (
        f"{server.remote.url}/v1/documents/more.md?audience=customers",
        "".join(p.page for p in products),
    )
    upload = asyncio.create_task(
        server.remote.http.put(url, content=body, headers=server.staff, timeout=None)
    )
    times = [
        (await server.remote.play([question])).milliseconds for question in questions if not upload.done()
    ]
    (await upload).raise_for_status()
    return median(times)
