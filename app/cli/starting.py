"""The slow start that the commands share."""

import gc
import sys
from typing import TYPE_CHECKING

import httpx

from app.cli.terminal import note, progress
from app.inference.memory import release_free_memory, share_one_heap
from app.inference.threads import in_passing_thread
from app.settings import Settings

if TYPE_CHECKING:
    from app.main import Role
    from app.service import Service


def start(settings: Settings, role: "Role" = "command") -> "Service":
    note("Loading the models. The first start downloads them: about 2 GB.")
    share_one_heap()
    from app.main import build_service

    service = in_passing_thread(lambda: build_service(settings, httpx.AsyncClient(), None, progress, role))
    release_free_memory()
    gc.freeze()  # Otherwise every full collection walks the models and word lists, in the middle of a turn.
    # A model gives up the interpreter at every step, and would wait 5 ms each time behind an import.
    sys.setswitchinterval(0.0002)
    assistant = service.assistant
    if not assistant.library.edition.index_for(assistant.today()).passages:
        note("No document is in force for customers, so every question will go to a person.")
    return service
