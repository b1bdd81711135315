"""Long work is a generator that yields its progress. Whoever drives it decides when to stop."""

import math
import time
from collections.abc import Callable, Generator
from contextlib import closing
from dataclasses import dataclass
from typing import TYPE_CHECKING, Generic, Never, TypeVar

from editor.model.messages import Message

T = TypeVar("T")
R = TypeVar("R")
S = TypeVar("S")
if TYPE_CHECKING:
    import typing_extensions

    SoFar = typing_extensions.TypeVar("SoFar", covariant=True, default=Never)
else:
    SoFar = TypeVar("SoFar")  # Python has defaults only from 3.13


@dataclass(frozen=True)
class Progress(Generic[SoFar]):
    message: Message
    fraction: float | None = None
    # What the job would answer if it were stopped here, if anything.
    so_far: SoFar | None = None
    # False for a pause that the clock asked for: a bound on the work must not count it, or a seed would not repeat.
    is_counted: bool = True


Job = Generator[Progress[Never], None, T]
# A job that has something to show before it ends. To run one inside a job of another kind, use `quietly`.
Anytime = Generator[Progress[S], None, T]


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


def finish(job: Anytime[S, T], watch: Callable[[Progress[S]], object] | None = None) -> T:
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


def until(job: Anytime[S, T], enough: Callable[[Progress[S]], bool]) -> Anytime[S, T | None]:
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


def retold(job: Anytime[S, T], tell: Callable[[Progress[S]], Progress[R]]) -> Anytime[R, T]:
    with closing(job):
        while True:
            try:
                progress = next(job)
            except StopIteration as end:
                result: T = end.value
                return result
            yield tell(progress)


def reported_as(job: Anytime[object, T], progress: Progress[S]) -> Anytime[S, T]:
    """Run a job as one step of a larger one, whose progress stands in for its own."""
    return retold(job, lambda _: progress)


def quietly(job: Anytime[object, T]) -> Job[T]:
    """Run a job without what it has found so far."""
    return retold(job, lambda progress: Progress(progress.message, progress.fraction, None, progress.is_counted))


def showing(job: Anytime[object, T], so_far: Callable[[], S]) -> Anytime[S, T]:
    """Run a job as one step of a larger one, which has something to show."""
    return retold(job, lambda progress: Progress(progress.message, progress.fraction, so_far()))


def at_once(result: T) -> Job[T]:
    """A job with no slow part."""
    yield from ()
    return result
