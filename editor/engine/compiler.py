"""Compiles kernel modules with Numba, on a background thread. No other module imports Numba.

Whatever goes wrong here costs speed and nothing else: the kernels then run as plain Python.
"""

import atexit
import gc
import os
import sys
import threading
import typing
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from types import FunctionType, ModuleType
from typing import Any

from editor.engine.collector import without_full_collections

_compiled: dict[Callable[..., int], Callable[..., int]] = {}
_done: dict[ModuleType, threading.Event] = {}
_starting = threading.Lock()
_compiling = threading.Lock()
_abandoned = False
_short_pauses = False

# Where colorama is installed, as on Windows, Numba would swap sys.stdout on its thread while others write to it.
os.environ.setdefault("NUMBA_DISABLE_ERROR_MESSAGE_HIGHLIGHTING", "1")


def compiled(function: Callable[..., int]) -> Callable[..., int] | None:
    return _compiled.get(function)


def start(module: ModuleType) -> threading.Event:
    """Begin compiling a module's kernels, unless that has begun. The event is set when it is over."""
    with _starting:
        if module not in _done:
            _done[module] = threading.Event()
            threading.Thread(target=_prepare, args=(module,), name="compiler", daemon=True).start()
        return _done[module]


def busy() -> bool:
    return not all(done.is_set() for done in list(_done.values()))


def keep_pauses_short() -> None:
    """For a program that owns its process and must repaint: keep the garbage collector off Numba's objects.

    A full collection over them holds the GIL for about 100 ms. The price is that reference cycles which
    exist when a compilation ends are never freed, so a library user is not made to pay it.
    """
    global _short_pauses
    _short_pauses = True


@contextmanager
def _frozen_afterwards() -> Iterator[None]:
    with without_full_collections():
        try:
            yield
        finally:
            gc.freeze()


@atexit.register
def _wait() -> None:
    """Tearing the interpreter down under a running LLVM can crash it."""
    for done in list(_done.values()):
        done.wait()


def _after_fork() -> None:
    """A child has no compiler thread, and may have inherited its locks shut. It stays with what is compiled."""
    global _starting, _abandoned
    _starting, _abandoned = threading.Lock(), _abandoned or busy()
    for module in _done:
        _done[module] = threading.Event()
        _done[module].set()


if sys.platform != "win32":
    os.register_at_fork(after_in_child=_after_fork)


def _prepare(module: ModuleType) -> None:
    try:
        if not (_abandoned or os.environ.get("GRIDWRIGHT_NO_NUMBA")):
            with _compiling, _frozen_afterwards() if _short_pauses else nullcontext():
                _compiled.update(_compile_module(module))
    except Exception:  # a missing or broken Numba raises all kinds
        if os.environ.get("GRIDWRIGHT_DEBUG"):
            sys.excepthook(*sys.exc_info())
    finally:
        _done[module].set()


def _compile_module(module: ModuleType) -> dict[Callable[..., int], Callable[..., int]]:
    import numba
    from numba.extending import register_jitable

    from editor.engine.kernel_cache import KernelCache

    if numba.config.DISABLE_JIT:  # it would hand back the plain functions, to be run on integers that wrap
        return {}
    functions = [
        item for item in vars(module).values() if isinstance(item, FunctionType) and item.__module__ == module.__name__
    ]
    kernels = [function for function in functions if hasattr(function, "is_kernel")]
    for function in functions:
        if function not in kernels:
            register_jitable(_nrt=False)(function)

    def compile_all(folder: Path | None) -> dict[Callable[..., int], Callable[..., int]]:
        # The setting is read as each function is wrapped; a program that uses Numba itself gets its own back.
        theirs, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(folder or "")
        try:
            # Kernels allocate nothing, so reference counting (_nrt) would only slow calls to helpers.
            options = {"nogil": True, "_nrt": False, "no_cfunc_wrapper": True, "cache": folder is not None}
            return {function: numba.njit(_signature(function), **options)(function) for function in kernels}
        finally:
            numba.config.CACHE_DIR = theirs

    warnings.filterwarnings("ignore", category=numba.NumbaWarning, module=module.__name__)
    try:
        with KernelCache(module, numba.__version__) as folder:
            return compile_all(folder)
    except Exception:  # an unwritable or damaged cache
        return compile_all(None)


def _signature(function: Callable[..., Any]) -> str:
    hints = typing.get_type_hints(function, include_extras=True)
    del hints["return"]
    types = ("int64" if hint is int else hint.__metadata__[0] for hint in hints.values())
    return f"int64({', '.join(types)})"
