"""Where model work runs.

Each thread that runs a model on several cores gets its own OpenMP team. Once the teams outnumber the cores,
OpenMP sleeps between operations instead of spinning, which slows a short inference badly.
"""

import asyncio
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from multiprocessing.pool import ThreadPool
from typing import Any, TypeVar

T = TypeVar("T")


class InferenceExecutor:
    """Work that comes alone gets every core. In a queue, a second worker takes one of them.

    Short texts keep two cores only partly busy, so two turns finish sooner side by side.
    """

    def __init__(self, cores: int, use_cores: Callable[[int], object]) -> None:
        self._cores, self._use_cores = cores, use_cores
        self._main, self._side = ThreadPoolExecutor(1), ThreadPoolExecutor(1)
        self._waiting: dict[ThreadPoolExecutor, set[Future[Any]]] = {self._main: set(), self._side: set()}

    async def run(self, work: Callable[[], T]) -> T:
        main, side = len(self._waiting[self._main]), len(self._waiting[self._side])
        worker = self._side if self._cores > 1 and side * (self._cores - 1) < main else self._main
        future = worker.submit(self._run, work, worker)
        self._waiting[worker].add(future)
        try:
            return await asyncio.wrap_future(future)
        finally:
            self._waiting[worker].discard(future)

    def run_in_background(self, work: Callable[[], T]) -> T:
        """For a short step of a long job. It waits its turn in the second worker, and blocks this thread."""
        future = self._side.submit(self._run, work, self._side)
        self._waiting[self._side].add(future)
        try:
            return future.result()
        finally:
            self._waiting[self._side].discard(future)

    def _run(self, work: Callable[[], T], worker: ThreadPoolExecutor) -> T:
        spare = max(1, self._cores - bool(self._waiting[self._side]))
        self._use_cores(1 if worker is self._side else spare)
        return work()


def in_temporary_thread(work: Callable[[], T]) -> T:
    """Run occasional model work in a thread that then ends, and its team with it."""
    with ThreadPool(1) as pool:
        return pool.apply(work)
