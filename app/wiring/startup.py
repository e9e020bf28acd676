"""How a process starts: its settings, its log and its parts. Heavy modules are imported only when needed."""

import gc
import sys
from typing import TYPE_CHECKING, Any

import httpx

from app.inference.executor import in_temporary_thread
from app.inference.memory import release_free_memory, share_one_heap
from app.knowledge.sources.folder import require_folder
from app.observability.logs import start_logging
from app.settings import Settings, load_settings
from app.terminal import console, note, progress

if TYPE_CHECKING:
    from app.storage.store import Store
    from app.wiring.services import Purpose, Services


def configure(is_server: bool = False, **options: Any) -> Settings:
    settings = load_settings(**options)
    is_unwatched = is_server and not sys.stderr.isatty()
    start_logging(as_json=settings.log_format == "json" or (settings.log_format == "auto" and is_unwatched))
    require_folder(settings.kb)
    return settings


def start(settings: Settings, purpose: "Purpose" = "command") -> "Services":
    note("Loading the models. The first start downloads them: about 1 GB.")
    share_one_heap()
    gc.disable()  # Importing makes a million objects that last, and each collection would walk them all.
    from app.wiring.services import Services

    gc.freeze()
    gc.enable()
    services = in_temporary_thread(lambda: Services(settings, httpx.AsyncClient(), None, progress, purpose))
    release_free_memory()
    gc.freeze()  # Otherwise every full collection walks the models and word lists, in the middle of a turn.
    # A model gives up the interpreter at every step, and would wait 5 ms each time behind an import.
    sys.setswitchinterval(0.0002)
    if not services.indexes.current().passages and not settings.source_url:
        note("No document is in force for customers, so every question will go to a person.")
    return services


def shared_key(settings: Settings, store: "Store") -> str | None:
    from app.auth.staff import generated_key

    if settings.staff_key:
        given = settings.staff_key.get_secret_value()
        return None if given.lower() == "off" else given
    key, new = generated_key(store, settings.data)
    if new:
        console().print(
            f"Staff key, shown only now and kept in {settings.data / 'staff.key'}: {new}", soft_wrap=True
        )
    return key
