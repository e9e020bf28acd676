"""Keeps PyTorch to one team of threads.

Each thread that runs a model gets its own OpenMP team. Once the teams outnumber the cores, OpenMP sleeps
between operations instead of spinning, which slows a short inference badly.
"""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from multiprocessing.pool import ThreadPool
from typing import TypeVar

T = TypeVar("T")


class InferenceThread:
    """Runs model work one piece at a time: one inference already uses every core."""

    def __init__(self) -> None:
        self._executor = ThreadPoolExecutor(1)

    async def run(self, work: Callable[[], T]) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._executor, work)


def in_passing_thread(work: Callable[[], T]) -> T:
    """Run occasional model work in a thread that then ends, and its team with it."""
    with ThreadPool(1) as pool:
        return pool.apply(work)
