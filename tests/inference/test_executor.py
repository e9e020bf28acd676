import asyncio
import gc
import threading
import weakref

import pytest

from app.inference.executor import InferenceExecutor
from app.settings import Settings
from app.wiring.services import load_models

pytestmark = pytest.mark.anyio


async def test_work_alone_gets_every_core_and_two_pieces_run_side_by_side():
    used, both_running = [], threading.Barrier(2, timeout=30)
    executor = InferenceExecutor(4, used.append)
    assert (await executor.run(lambda: "done"), used) == ("done", [4])
    assert sorted(await asyncio.gather(executor.run(both_running.wait), executor.run(both_running.wait))) == [
        0,
        1,
    ]
    assert 1 in used


def test_the_models_are_never_left_for_another_thread_to_free(models):
    held = weakref.ref(load_models(Settings.model_construct()))
    gc.collect()
    assert held() is not None
