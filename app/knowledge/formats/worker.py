"""Converts a file in a process of its own.

The libraries are pure Python, so in the server they would hold up every chat; and a damaged file can make
them loop or fill the memory.
"""

import logging
import os
import sys
import threading
import warnings
from pkgutil import resolve_name
from typing import Any

from loky import BrokenProcessPool, get_reusable_executor

from app.knowledge.document import UnreadableDocument
from app.knowledge.formats.outline import Converted

READERS = {
    ".pdf": "pdf:read_pdf",
    ".docx": "docx:read_docx",
    ".html": "html:read_html",
    ".htm": "html:read_html",
    ".csv": "csv:read_csv",
    ".tsv": "csv:read_csv",
    ".xlsx": "xlsx:read_xlsx",
}
MAX_SECONDS = 180
_MAX_MEMORY_BYTES = 2_000_000_000
_IDLE_SECONDS = 20
_ONE_AT_A_TIME = threading.Lock()
_started: list[Any] = []
# Loky replaces a worker that has grown, as one does after OCR, and warns of a leak.
warnings.filterwarnings("ignore", "A worker was restarted")


def convert(suffix: str, content: bytes) -> Converted:
    with _ONE_AT_A_TIME:
        worker = get_reusable_executor(
            1, timeout=_IDLE_SECONDS, initializer=_confine, env={"OPENBLAS_NUM_THREADS": "1"}
        )
        _started[:] = [worker]
        try:
            converted: Converted = worker.submit(_convert, suffix, content).result(MAX_SECONDS)
        except (TimeoutError, BrokenProcessPool):
            worker.shutdown(kill_workers=True)
            raise UnreadableDocument(f"the file could not be read in {MAX_SECONDS} s; split it") from None
        return converted


def stop_worker() -> None:
    """A server ends by a signal, which skips Python's own tidying up."""
    while _started:
        _started.pop().shutdown(kill_workers=True)


def _confine() -> None:
    logging.disable()
    warnings.simplefilter("ignore")
    if sys.platform == "linux":
        import resource

        os.nice(10)
        resource.setrlimit(resource.RLIMIT_DATA, (_MAX_MEMORY_BYTES, _MAX_MEMORY_BYTES))


def _convert(suffix: str, content: bytes) -> Converted:
    read = resolve_name(f"{__package__}.{READERS[suffix]}")
    try:
        converted: Converted = read(content)
    except UnreadableDocument:
        raise
    except MemoryError:
        raise UnreadableDocument("the file unpacks to more than can be held in memory") from None
    except Exception as error:  # The libraries raise all kinds.
        cause = f"the file is damaged, or is not really {suffix[1:].upper()} ({type(error).__name__})"
        raise UnreadableDocument(cause) from None
    return converted
