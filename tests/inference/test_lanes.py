import asyncio
import gc
import threading
import weakref

import pytest

from app.inference.threads import Lanes
from app.main import load_models
from app.settings import Settings

pytestmark = pytest.mark.anyio


async def test_work_alone_gets_every_core_and_two_pieces_run_side_by_side():
    used, both_running = [], threading.Barrier(2, timeout=30)
    lanes = Lanes(4, used.append)
    assert (await lanes.run(lambda: "done"), used) == ("done", [4])
    assert sorted(await asyncio.gather(lanes.run(both_running.wait), lanes.run(both_running.wait))) == [0, 1]
    assert 1 in used


def test_the_models_are_never_left_for_another_thread_to_free(models):
    held = weakref.ref(load_models(Settings.model_construct()))
    gc.collect()
    assert held() is not None
