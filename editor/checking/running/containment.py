"""Running one process to its end, or to a limit.

Its standard streams are files, not pipes. So nothing can block: not a program that never reads, nor a child that
keeps the output open. A thread waits for the exit, so the limits' polling adds nothing to a short run.
"""

import os
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO, TYPE_CHECKING, Literal

from editor.checking.running.outcomes import Stopped
from editor.files.decoding import LOST, decode
from editor.model.errors import UserError
from editor.model.messages import msg

if TYPE_CHECKING:
    from editor.checking.running.tree import ProcessTree

MIB = 1 << 20
_FIRST_POLL_SECONDS, _POLL_SECONDS = 0.003, 0.025
_CHILD_GRACE_SECONDS = 0.1
KEPT_ERRORS = 64 * 1024
# A program that gets less of a processor than this is waiting, and not merely on a busy machine.
_LEAST_SHARE = 0.025
# Held while a process starts. It shares our open files until then, so a program that was just copied could not run.
STARTING = threading.Lock()

Exceeded = Literal["time", "waiting", "memory", "output"]


@dataclass(frozen=True)
class Limits:
    seconds: float  # of the processor, so that a busy machine makes no program too slow
    memory: int
    output: int
    errors: int = 64 * MIB

    @property
    def longest_wait(self) -> float:
        """By the clock: for a program that hardly uses the processor, as in a deadlock."""
        return max(2 * self.seconds, 2.0)


@dataclass(frozen=True)
class Ending:
    exceeded: Exceeded | None
    exit_code: int
    output: str
    errors: str
    printed: int
    """Bytes, on both streams."""
    seconds: float  # by the clock
    processor_seconds: float
    memory: int
    left_children: bool
    read_input: bool


def run_contained(
    argv: Sequence[str],
    folder: Path,
    environment: Mapping[str, str],
    limits: Limits,
    stop: threading.Event,
    text: bytes = b"",
    output_file: Path | None = None,
) -> Ending:
    """`output_file`, if the process writes it, stands in for a blank standard output. Otherwise it is a log."""
    from editor.checking.running.tree import MARK_VARIABLE, ProcessTree

    if stop.is_set():
        raise Stopped
    with (
        tempfile.TemporaryFile() as stdin,
        tempfile.TemporaryFile(buffering=0) as stdout,
        tempfile.TemporaryFile(buffering=0) as stderr,
    ):
        stdin.write(text)
        stdin.seek(0)

        def aside() -> int:
            return _size(stderr) + (output_file.stat().st_size if output_file and output_file.is_file() else 0)

        def overflowed() -> bool:
            return _size(stdout) > limits.output or aside() > limits.errors

        tree = ProcessTree()
        with STARTING:
            process = _start(argv, folder, {**environment, MARK_VARIABLE: tree.mark}, (stdin, stdout, stderr))
        tree.adopt(process.pid)
        exceeded, seconds, used, memory, left_children = _supervise(process, tree, limits, stop, overflowed)
        if exceeded is None and overflowed():
            exceeded = "output"
        kept_output = limits.output if exceeded is None else KEPT_ERRORS
        output = _excerpt(stdout, kept_output)
        if not output.strip() and output_file and output_file.is_file():
            with output_file.open("rb") as file:
                output = _excerpt(file, kept_output if _size(file) <= kept_output else KEPT_ERRORS)
        errors, printed = _excerpt(stderr, KEPT_ERRORS), _size(stdout) + aside()
        read_input = os.lseek(stdin.fileno(), 0, os.SEEK_CUR) > 0  # the process shared this position
        return Ending(
            exceeded, process.returncode, output, errors, printed, seconds, used, memory, left_children, read_input
        )


def _start(
    argv: Sequence[str], folder: Path, environment: Mapping[str, str], streams: tuple[IO[bytes], ...]
) -> subprocess.Popen[bytes]:
    flags = 0
    if sys.platform == "win32":
        # The error mode is inherited, and keeps a crash from waiting on a dialog.
        import ctypes

        no_dialogs = 0x8003
        ctypes.windll.kernel32.SetErrorMode(no_dialogs)
        flags = subprocess.CREATE_NO_WINDOW
    try:
        return subprocess.Popen(
            argv,
            cwd=folder,
            env=environment,
            stdin=streams[0],
            stdout=streams[1],
            stderr=streams[2],
            start_new_session=sys.platform != "win32",
            creationflags=flags,
        )
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or str(error)
        raise UserError(msg("Cannot start {name}: {reason}", name=argv[0], reason=reason)) from error


def _supervise(
    process: subprocess.Popen[bytes],
    tree: "ProcessTree",
    limits: Limits,
    stop: threading.Event,
    overflowed: Callable[[], bool],
) -> tuple[Exceeded | None, float, float, int, bool]:
    """The limit that was passed, both times, the most memory, and whether children were left. No process lives on."""
    started = last_at_work = polled = time.monotonic()
    used = used_by_then = 0.0
    memory = 0
    exited = threading.Event()
    exceeded: Exceeded | None = None

    def await_exit() -> None:
        process.wait()
        exited.set()

    try:
        _set_backstops(process.pid, limits)
        threading.Thread(target=await_exit, name="program exit", daemon=True).start()
        while exceeded is None and not exited.wait(min(_POLL_SECONDS, _FIRST_POLL_SECONDS + 2 * (polled - started))):
            if stop.is_set():
                raise Stopped
            usage, polled = tree.usage(), time.monotonic()
            memory = max(memory, usage.resident_bytes)
            # Never more than the clock shows: a runtime's own threads, such as Java's compiler, run beside the program.
            used = max(used, min(usage.processor_seconds, time.monotonic() - started))
            if used - used_by_then >= _LEAST_SHARE * limits.longest_wait:
                last_at_work, used_by_then = time.monotonic(), used
            if overflowed():
                exceeded = "output"
            elif used >= limits.seconds:
                exceeded = "time"
            elif time.monotonic() - last_at_work >= limits.longest_wait:
                exceeded = "waiting"
            elif usage.resident_bytes > limits.memory:
                exceeded = "memory"
        seconds = time.monotonic() - started
        used += min(started + seconds - polled, _POLL_SECONDS)  # it is taken to have worked since it was last seen
        return exceeded, seconds, used, memory, exceeded is None and _has_left_children(tree)
    finally:
        if not exited.is_set():
            # Seen now, while their parent links still lead here.
            tree.descendants()
            process.kill()
            process.wait()
        tree.end_descendants()


def _has_left_children(tree: "ProcessTree") -> bool:
    """A child that is merely on its way out, such as a runtime's own helper, does not count."""
    deadline = time.monotonic() + _CHILD_GRACE_SECONDS
    while tree.descendants():
        if time.monotonic() > deadline:
            return True
        time.sleep(0.005)
    return False


def _set_backstops(pid: int, limits: Limits) -> None:
    """Limits that hold even if this process is killed, and no core dumps, which make a crash slow."""
    if sys.platform == "linux":
        import resource

        processor_seconds = int(min(limits.seconds, 1e6) + 5) * (os.cpu_count() or 1)
        for kind, most in (
            (resource.RLIMIT_CORE, 0),
            (resource.RLIMIT_FSIZE, 1024 * MIB),
            (resource.RLIMIT_CPU, processor_seconds),
        ):
            with suppress(OSError, ValueError):
                resource.prlimit(pid, kind, (most, most))


def _size(file: IO[bytes]) -> int:
    return os.fstat(file.fileno()).st_size


def _excerpt(file: IO[bytes], most: int) -> str:
    """The file's text; of a long one, both ends, since runtimes differ on which end names the error."""
    size = _size(file)
    file.seek(0)
    if size <= most:
        return _text(file.read(size))
    start = file.read(most // 2)
    file.seek(size - most // 2)
    return f"{_text(start)}\n…\n{_text(file.read(most // 2))}"


def _text(data: bytes) -> str:
    text = data.decode(errors="replace")
    if LOST in text:  # on Windows, a command prints in the system's code page
        with suppress(UserError):
            text = decode(data).text
    return text.replace("\r\n", "\n")
