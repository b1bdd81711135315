"""Calling a user's code, so that whatever goes wrong in it is a message with its file and line.

A call that does not return is ended by raising an exception in its thread. That needs no subprocess, through which
every state would have to be pickled. It cannot end one call into C that never returns, such as a sleep.
"""

import sys
import threading
import time
import traceback
from collections.abc import Callable
from contextlib import closing
from functools import cache
from pathlib import Path
from types import MethodType, TracebackType
from typing import Any, TypeVar

from editor.engine.jobs import Anytime
from editor.model.errors import UserError
from editor.model.level import Level
from editor.model.messages import Message, msg, verbatim

S = TypeVar("S")
T = TypeVar("T")

MOST_SECONDS = 3.0
_guards: "dict[int, Guard]" = {}  # the innermost of each thread that is in one


class RulesError(UserError):
    """A user's puzzle is at fault."""

    level: Level | None = None  # where it happened, if a tool made that up


class _Stuck(BaseException):
    """Not an Exception, which a loop might catch."""


class Guard:
    """Around one call of a user's code, or around a loop that sets `seconds` to 0 before each of its calls.

    The file "" is bundled code, which is not timed, and whose exceptions pass.
    """

    __slots__ = ("_function", "_outer", "file", "seconds")

    def __init__(self, file: str, function: Callable[..., Any] | None = None) -> None:
        """`function` is blamed for an error that was raised on no line of the file."""
        self.file, self._function, self.seconds = file, function, 0.0

    def __enter__(self) -> None:
        if self.file:
            _watch()
        self._outer = _guards.get(thread := threading.get_ident())
        self.seconds, _guards[thread] = 0.0, self

    def __exit__(self, kind: object, error: BaseException | None, trace: TracebackType | None) -> None:
        if self._outer is None:
            del _guards[threading.get_ident()]
        else:
            _guards[threading.get_ident()] = self._outer
        if error is None or not self.file or isinstance(error, MemoryError | RulesError):
            return
        if isinstance(error, Exception | SystemExit | _Stuck):
            raise RulesError(_located(error, self.file, self._function)) from None

    def over(self, job: Anytime[S, T]) -> Anytime[S, T]:
        """The job, with each of its slices guarded."""
        with closing(job):
            while True:
                with self:
                    try:
                        progress = next(job)
                    except StopIteration as end:
                        result: T = end.value
                        return result
                yield progress


def guarded(file: str, function: Callable[..., Any], check: Callable[[Any], T], *arguments: Any) -> T:
    """`check` gives the result its form, or raises UserError."""
    if not file:
        return check(function(*arguments))
    with Guard(file, function):
        return check(function(*arguments))


def guard_for(rules: object, function: Callable[..., Any] | None = None) -> Guard:
    """For a loop that calls the `bare` methods of any rules."""
    return Guard(getattr(rules, "file", ""), function)


def bare(rules: Any, name: str) -> Callable[..., Any]:
    """A method of any rules, with no guard or check of its own."""
    method: Callable[..., Any] = getattr(rules, name)
    return MethodType(method.written, rules.written) if hasattr(method, "written") else method


def calling_file() -> str:
    """The user's file that called the function which asks; "" for bundled code."""
    frame = sys._getframe(2)
    return "" if frame.f_globals.get("__name__", "").startswith("editor.") else frame.f_code.co_filename


def paused() -> Guard:
    """Around the kit's own work for a user's code, whose time does not count. Do not yield inside it."""
    return Guard("")


def _located(error: BaseException, file: str, function: Callable[..., Any] | None) -> Message:
    code = getattr(function, "__code__", None)
    lines = [line for frame, line in traceback.walk_tb(error.__traceback__) if frame.f_code.co_filename == file]
    line = lines[-1] if lines else code.co_firstlineno if code and code.co_filename == file else 1
    if isinstance(error, _Stuck):
        cause = msg("This was still running after {seconds:g} seconds, and was stopped.", seconds=MOST_SECONDS)
    elif isinstance(error, UserError):
        cause = error.message
    elif isinstance(error, SyntaxError) and error.filename == file:
        line, cause = error.lineno or 1, verbatim(f"{type(error).__name__}: {error.msg}")
    else:
        cause = verbatim(traceback.format_exception_only(error)[0].strip()[:300])
    return msg("{file}, line {line}: {cause}", file=Path(file).name, line=line, cause=cause)


@cache
def _watch() -> None:
    import ctypes

    def watch() -> None:
        while True:
            before = time.monotonic()
            time.sleep(0.1)
            # A long gap is the machine's doing, or the garbage collector's.
            passed = min(time.monotonic() - before, 0.5)
            for thread, guard in _guards.copy().items():
                guard.seconds += passed
                if guard.file and guard.seconds > MOST_SECONDS and _guards.get(thread) is guard:
                    guard.seconds = 0
                    ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(thread), ctypes.py_object(_Stuck))

    threading.Thread(target=watch, name="rules", daemon=True).start()
