"""Returns to the system the memory that loading a model leaves behind."""

import ctypes
import gc
import platform

_IS_GLIBC = platform.libc_ver()[0] == "glibc"
_M_ARENA_MAX = -8


def share_one_heap() -> None:
    """glibc gives each thread a heap, so what one thread frees is of no use to the next."""
    if _IS_GLIBC:
        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)


def release_free_memory() -> None:
    gc.collect()
    if _IS_GLIBC:
        ctypes.CDLL(None).malloc_trim(0)
