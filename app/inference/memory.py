"""Returns to the system the memory that loading a model leaves behind."""

import ctypes
import gc
import platform

_IS_GLIBC = platform.libc_ver()[0] == "glibc"
_M_TRIM_THRESHOLD, _M_MMAP_MAX, _M_ARENA_MAX = -1, -4, -8


def share_one_heap() -> None:
    """glibc gives each thread a heap, so what one thread frees is of no use to the next."""
    if _IS_GLIBC:
        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)


def keep_freed_memory() -> None:
    """For training, where every step would otherwise fetch its large tensors from the system again."""
    if _IS_GLIBC:
        ctypes.CDLL(None).mallopt(_M_MMAP_MAX, 0)
        ctypes.CDLL(None).mallopt(_M_TRIM_THRESHOLD, -1)


def release_free_memory() -> None:
    gc.collect()
    if _IS_GLIBC:
        ctypes.CDLL(None).malloc_trim(0)
