"""The memory limit, for a search whose states are objects of any size."""

import sys
import time
from collections.abc import Sized

from editor.engine import kernels

_LEAST_BYTES = 128  # for a state, which counts even if the system has swapped it out
_SECONDS_BETWEEN = 0.01
_SOON = 20_000  # entries that may be added before the next look


class Allowance:
    """The search may take its budget, and whatever more the process can take without passing the limit."""

    def __init__(self) -> None:
        self._looked = time.monotonic()
        self._most = kernels.MEMORY_BUDGET * 13 // 10  # the limit, less a margin
        self._before: int | None = None

    def check(self, table: Sized) -> None:
        """Raises MemoryError. `table` is the dict that holds the states."""
        if len(table) * _LEAST_BYTES > self._most:
            raise MemoryError
        if time.monotonic() - self._looked < _SECONDS_BETWEEN:
            return
        import psutil

        used, self._looked = psutil.Process().memory_info().rss, time.monotonic()
        self._before = self._before or used
        # A dict is copied into one of twice the size when two thirds of a power of two are filled.
        if (len(table) * 3 // 2).bit_length() < ((len(table) + _SOON) * 3 // 2).bit_length():
            used += sys.getsizeof(table) * 5 // 4
        if used > max(self._most, self._before + kernels.MEMORY_BUDGET):
            raise MemoryError
