"""Times staff's search of conversations, in throwaway databases of several sizes."""

import random
import time
from collections.abc import Callable, Iterator
from datetime import timedelta
from functools import partial
from itertools import accumulate
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

import sqlalchemy as sa
from wordfreq import top_n_list

from app.domain.values import new_id, now
from app.storage.conversation_search import ConversationFilter
from app.storage.database import open_database
from app.storage.store import Store
from app.storage.tables import conversations, messages

_BATCH, _REPEATS, _PAGE, _DAYS = 2000, 5, 51, 90
_VOCABULARY = top_n_list("en", 20_000)
_BY_FREQUENCY = [*accumulate(1 / rank for rank in range(1, len(_VOCABULARY) + 1))]


def searches() -> dict[str, ConversationFilter]:
    day = now() - timedelta(_DAYS // 2)
    return {
        "The latest": ConversationFilter(),
        "A rare word": ConversationFilter(_VOCABULARY[15_000]),
        "Two common words": ConversationFilter("time people"),
        "The commonest word": ConversationFilter("the"),
        "An email address": ConversationFilter("customer7@example.com"),
        "An order number": ConversationFilter("AB-100007"),
        "Not answered, and marked down": ConversationFilter(outcome="unanswered", is_helpful=False),
        "An outcome that none has": ConversationFilter(outcome="handed_off"),
        "One day": ConversationFilter(start=day, end=day + timedelta(1)),
    }


def measure_search(size: int) -> dict[str, float]:
    """Median milliseconds, in SQLite."""
    with TemporaryDirectory() as folder:
        engine = open_database(sa.URL.create("sqlite", database=str(Path(folder, "assistant.db"))))
        fill(engine, size)
        timings = time_searches(Store(engine))
        engine.dispose()
    return timings


def time_searches(store: Store) -> dict[str, float]:
    def find(wanted: ConversationFilter) -> None:
        with store.reading() as records:
            records.conversation_search.find(wanted, 0, _PAGE)

    return {
        name: median(_ms(partial(find, one)) for _ in range(_REPEATS)) for name, one in searches().items()
    }


def fill(engine: sa.Engine, size: int) -> None:
    """Conversations of four messages, in words drawn by their frequency in English."""
    rng, first = random.Random(size), now() - timedelta(_DAYS)
    for start in range(0, size, _BATCH):
        numbers = range(start, min(size, start + _BATCH))
        begun = [{"id": new_id(), "created_at": first + timedelta(_DAYS * n / size)} for n in numbers]
        said = [row for n, one in zip(numbers, begun, strict=True) for row in _messages(n, one, rng)]
        with engine.begin() as connection:
            connection.execute(conversations.insert(), begun)
            connection.execute(messages.insert(), said)


def _messages(number: int, conversation: dict[str, Any], rng: random.Random) -> Iterator[dict[str, Any]]:
    for role, length in (("user", 12), ("assistant", 50)) * 2:
        text = " ".join(rng.choices(_VOCABULARY, cum_weights=_BY_FREQUENCY, k=length))
        is_reply = role == "assistant"
        yield {
            "id": new_id(),
            "conversation_id": conversation["id"],
            "created_at": conversation["created_at"],
            "role": role,
            "content": text if is_reply else f"{text} AB-{100_000 + number} customer{number}@example.com",
            "details": {"outcome": rng.choices(["answered", "handoff"], [9, 1])[0]} if is_reply else {},
            "trace": {"sources": [text] * 4} if is_reply else None,
            "is_helpful": rng.choices([None, True, False], [90, 7, 3])[0] if is_reply else None,
        }


def _ms(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return 1000 * (time.perf_counter() - start)
