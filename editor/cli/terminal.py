"""The two streams: results on standard output; warnings, errors and progress, translated, on standard error."""

import sys
import time
from pathlib import Path
from typing import Any, TypeVar

from editor.engine.jobs import Anytime, Progress, finish
from editor.files.disk import write_safely
from editor.language import show
from editor.model.messages import Message

T = TypeVar("T")

GAVE_UP = 3  # the exit code
QUIET_SECONDS = 0.5  # work that is over sooner shows no progress
_REDRAW_SECONDS = 0.1


class _Bar:
    """The one line of progress. Whatever else is written takes it away first; the next step brings it back."""

    def __init__(self) -> None:
        self._shown: Any = None
        self.due = 0.0

    def update(self, progress: Progress[object]) -> None:
        if time.monotonic() < self.due:
            return
        self.due = time.monotonic() + _REDRAW_SECONDS
        if self._shown is None:
            from tqdm import tqdm

            self._shown = tqdm(total=1.0, leave=False, file=sys.stderr, dynamic_ncols=True, bar_format="{desc}")
        self._shown.bar_format = "{desc}" if progress.fraction is None else "{desc} {percentage:3.0f}%|{bar}|"
        self._shown.n = min(1.0, progress.fraction or 0.0)
        self._shown.set_description_str(show(progress.message))

    def clear(self) -> None:
        if self._shown is not None:
            self._shown.clear()

    def close(self) -> None:
        if self._shown is not None:
            self._shown.close()
            self._shown = None


_bar = _Bar()


def say(message: Message) -> None:
    _bar.clear()
    if sys.stderr is not None:  # print() would fall back on standard output
        print(show(message), file=sys.stderr, flush=True)


def run_with_progress(job: Anytime[object, T]) -> T:
    """Run a job to its end. If that takes a while and standard error is a terminal, show its progress there."""
    if sys.stderr is None or not sys.stderr.isatty():
        return finish(job)
    _bar.due = time.monotonic() + QUIET_SECONDS
    try:
        return finish(job, _bar.update)
    finally:
        _bar.close()


def write_output(text: str, path: Path | None = None) -> None:
    """To a file, safely; or to standard output, if there is no path or it is `-`."""
    if path is not None and str(path) != "-":
        write_safely(Path(path), text.encode())
    elif sys.stdout is not None:
        if sys.stdout.isatty():
            _bar.clear()
        sys.stdout.write(text)
        sys.stdout.flush()
