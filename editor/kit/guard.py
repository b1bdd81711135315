"""Calling a user's code, so that whatever goes wrong in it is a message with its file and line.

A call that does not return is ended by raising an exception in its thread. That needs no subprocess, through which
every state would have to be pickled. It cannot end one call into C that never returns, such as a sleep.
"""

import threading
import time
import traceback
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

from editor.model.errors import UserError
from editor.model.messages import Message, msg, verbatim

T = TypeVar("T")

MOST_SECONDS = 3.0
_begun: dict[int, float] = {}  # for each thread that is in a user's code


class RulesError(UserError):
    """A user's puzzle is at fault."""


class _Stuck(BaseException):
    """Not an Exception, which a loop might catch."""


def guarded(file: str, function: Callable[..., Any], check: Callable[[Any], T], *arguments: Any) -> T:
    """`check` gives the result its form, or raises UserError."""
    thread = threading.get_ident()
    _watch()
    try:
        _begun[thread] = time.monotonic()
        try:
            return check(function(*arguments))
        finally:
            _begun.pop(thread, None)
    except (MemoryError, RulesError):
        raise
    except (Exception, SystemExit, _Stuck) as error:
        raise RulesError(_located(error, file, function)) from None


def _located(error: BaseException, file: str, function: Callable[..., Any]) -> Message:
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
            time.sleep(0.1)
            for thread, begun in _begun.copy().items():
                if time.monotonic() - begun > MOST_SECONDS and _begun.get(thread) == begun:
                    _begun[thread] = time.monotonic()
                    ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(thread), ctypes.py_object(_Stuck))

    threading.Thread(target=watch, name="rules", daemon=True).start()
