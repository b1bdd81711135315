"""Holding off the garbage collector's full passes, which stop every thread while they look at every object."""

import gc
import threading
from collections.abc import Iterator
from contextlib import contextmanager

_lock = threading.RLock()
_saved: list[tuple[int, int, int]] = []  # for each holder, the thresholds that it found


@contextmanager
def without_full_collections() -> Iterator[None]:
    """Holders may overlap in any order: the last to leave restores what the first found."""
    with _lock:
        _saved.append(gc.get_threshold())
        gc.set_threshold(*_saved[0][:2], 2**30)
    try:
        yield
    finally:
        with _lock:
            gc.set_threshold(*_saved.pop())
