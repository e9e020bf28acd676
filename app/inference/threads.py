"""Keeps PyTorch to one team of threads.

Each thread that runs a model gets its own OpenMP team. Once the teams outnumber the cores, OpenMP sleeps
between operations instead of spinning, which slows a short inference badly.
"""

from collections.abc import Callable
from multiprocessing.pool import ThreadPool
from typing import TypeVar

T = TypeVar("T")


def in_passing_thread(work: Callable[[], T]) -> T:
    """Run occasional model work in a thread that then ends, and its team with it."""
    with ThreadPool(1) as pool:
        return pool.apply(work)
