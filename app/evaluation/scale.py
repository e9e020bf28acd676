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
from wordfreq import top_n_list

from app.evaluation.server_process import Server, running_server
from app.evaluation.targets import Observation

# A heading, what is said under it, and the question that it answers.
_TOPICS = (
    (
        "Warranty",
        "The {name} has a warranty of {n} months from delivery.",
        "How long is the warranty on the {name}?",
    ),
    ("Weight", "The {name} weighs {n} kg with its packaging.", "How heavy is the {name}?"),
    ("Delivery", "We deliver the {name} within {n} working days.", "When would the {name} arrive?"),
    (
        "Assembly",
        "Assembling the {name} takes about {n} minutes.",
        "How long does it take to put the {name} together?",
    ),
    (
        "Spare parts",
        "A spare parts kit for the {name} costs €{n}.",
        "What do spare parts for the {name} cost?",
    ),
    ("Size", "The {name} is {n} cm wide.", "How wide is the {name}?"),
    (
        "Cleaning",
        "Clean the {name} with a damp cloth every {n} days.",
        "How often should I clean the {name}?",
    ),
    ("Returns", "You can return the {name} within {n} days.", "How long do I have to return the {name}?"),
    ("Recycling", "The {name} is made of {n}% recycled material.", "How much of the {name} is recycled?"),
    (
        "Collection",
        "We collect your old {name} for a fee of €{n}.",
        "What do you charge to take away my old {name}?",
    ),
)
_KINDS = ("desk", "lamp", "sofa", "heater", "bicycle", "tent", "shelf", "grill", "mirror", "stroller", "fan")
_ASKED_PRODUCTS, _QUESTIONS, _IMPORTED_PRODUCTS = 20, 40, 60


@dataclass(frozen=True)
class Product:
    name: str
    figures: Sequence[int]

    @property
    def page(self) -> str:
        sections = zip(_TOPICS, self.figures, strict=True)
        return f"# {self.name}\n\n" + "".join(
            f"## {heading}\n\n{text.format(name=self.name, n=n)}\n\n" for (heading, text, _), n in sections
        )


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
    products = generate_products(max(sizes) // len(_TOPICS) + _IMPORTED_PRODUCTS, rng)
    every = [
        (question.format(name=product.name), str(n))
        for product in products[:_ASKED_PRODUCTS]
        for (_, _, question), n in zip(_TOPICS, product.figures, strict=True)
    ]
    rng.shuffle(every)
    asked, spare = every[:_QUESTIONS], [question for question, _ in every[_QUESTIONS:]]
    async with AsyncExitStack() as stack:
        http = await stack.enter_async_context(httpx.AsyncClient())
        root = Path(stack.enter_context(TemporaryDirectory()))
        empty, *servers = [
            await stack.enter_async_context(
                running_server(
                    http, _written(root / f"kb{n}", products[: size // len(_TOPICS)]), root / f"data{n}"
                )
            )
            for n, size in enumerate([0, *sizes])
        ]
        # Turn about, so that a machine which speeds up or slows down treats all alike.
        replies = [[await s.remote.play([question]) for s in (empty, *servers)][1:] for question, _ in asked]
        shops = [
            _timings(size, server, empty, seen, [figure for _, figure in asked])
            for size, server, seen in zip(sizes, servers, zip(*replies, strict=True), strict=True)
        ]
        return shops, await _during_an_import(servers[0], products[-_IMPORTED_PRODUCTS:], spare)


def generate_products(count: int, rng: random.Random) -> list[Product]:
    words = [word for word in top_n_list("en", 30_000 + 2 * count)[8000:] if word.isalpha() and len(word) > 4]
    return [
        Product(f"{word.title()} {rng.choice(_KINDS)}", [rng.randrange(11, 99) for _ in _TOPICS])
        for word in rng.sample(words, count)
    ]


def _written(folder: Path, products: Sequence[Product]) -> Path:
    folder.mkdir()
    for number, product in enumerate(products):
        (folder / f"{number}.md").write_text(product.page, "utf-8")
    return folder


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
