"""Long work is a generator that yields its progress. Whoever drives it decides when to stop."""

import math
import time
from collections.abc import Callable, Generator
from contextlib import closing
from dataclasses import dataclass
from typing import Any, TypeVar

from editor.model.messages import Message

T = TypeVar("T")


@dataclass(frozen=True)
class Progress:
    message: Message
    fraction: float | None = None
    # What the job would answer if it were stopped here, if anything.
    so_far: Any = None


Job = Generator[Progress, None, T]


class Deadline:
    def __init__(self, seconds: float | None) -> None:
        self._seconds = math.inf if seconds is None else seconds
        self._start = time.monotonic()

    @property
    def elapsed(self) -> float:
        return time.monotonic() - self._start

    @property
    def remaining(self) -> float:
        return max(0.0, self._seconds - self.elapsed)

    @property
    def passed(self) -> bool:
        return self.elapsed >= self._seconds

    @property
    def fraction(self) -> float | None:
        if self._seconds == math.inf:
            return None
        return 1.0 if self.passed else self.elapsed / self._seconds


def finish(job: Job[T], watch: Callable[[Progress], object] | None = None) -> T:
    """Run a job to its end."""
    with closing(job):
        try:
            while True:
                progress = next(job)
                if watch is not None:
                    watch(progress)
        except StopIteration as end:
            result: T = end.value
            return result


def until(job: Job[T], enough: Callable[[Progress], bool]) -> Job[T | None]:
    """Run a job until it ends, or until `enough` says so: then the result is None."""
    with closing(job):
        while True:
            try:
                progress = next(job)
            except StopIteration as end:
                result: T = end.value
                return result
            if enough(progress):
                return None
            yield progress


def reported_as(job: Job[T], progress: Progress) -> Job[T]:
    """Run a job as one step of a larger one, whose progress stands in for its own."""
    with closing(job):
        while True:
            try:
                next(job)
            except StopIteration as end:
                result: T = end.value
                return result
            yield progress


def at_once(result: T) -> Job[T]:
    """A job with no slow part."""
    yield from ()
    return result
