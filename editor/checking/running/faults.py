"""Saying how a run went wrong."""

import re
import signal
from collections import Counter
from collections.abc import Mapping

from editor.checking.running.containment import MIB, Ending, Limits
from editor.checking.running.outcomes import Fault
from editor.model.messages import Message, msg

STACK_OVERFLOW = msg("Its recursion went too deep: a stack overflow.")
ENDLESS_OUTPUT = msg("It printed without end, and was stopped.")
_OUT_OF_MEMORY = r"^MemoryError\b|\bOutOfMemoryError\b|\bheap out of memory\b|\bstd::bad_alloc\b|\bst9bad_alloc\b"
_OUT_OF_STACK = r"^RecursionError\b|\bStackOverflowError\b|\bMaximum call stack size exceeded\b|^Stack overflow$"
_OUT_OF_STACK += r"|Sanitizer: stack-overflow\b"
_BETWEEN_STACKS = r"^(?:--|0x0*1|Timeout \(.*)$"
_EXCEPTION = (
    r"""^(?:Exception in thread "[^"]*" |terminate called [^']*')?((?:\w+\.)*\w*(?:Error|Exception)|std::\w+)\b"""
)
_WINDOWS_STACK_OVERFLOW = 0xC00000FD
_WINDOWS_CRASHES = {0xC0000005: "SIGSEGV", 0xC0000094: "SIGFPE", 0xC0000409: "SIGABRT", 0xC000001D: "SIGILL"}
_MUCH_PRINTING = 256 * 1024
_KEPT_LINES_AT_EACH_END = 30
_KEPT_CHARACTERS_AT_EACH_END = 4000


def diagnose(ending: Ending, limits: Limits) -> tuple[Fault, Message] | None:
    if ending.exceeded == "output":
        return "runtime_error", ENDLESS_OUTPUT
    if ending.exceeded == "time":
        if ending.printed > _MUCH_PRINTING:
            return "time_limit", msg("It was still printing after {seconds:g} s.", seconds=limits.seconds)
        return "time_limit", msg("It was still running after {seconds:g} s.", seconds=limits.seconds)
    if ending.exceeded == "waiting":
        cause = msg(
            "It did almost nothing for {seconds:g} s. It may be waiting for something, such as an empty queue.",
            seconds=limits.longest_wait,
        )
        return "time_limit", cause
    if ending.exceeded == "memory":
        return "memory_limit", msg("It used more than {size} MiB of memory.", size=limits.memory // MIB)
    if ending.exit_code == 0:
        return None
    if re.search(_OUT_OF_MEMORY, ending.errors, re.MULTILINE):
        return "memory_limit", msg("It ran out of memory; the limit is {size} MiB.", size=limits.memory // MIB)
    return "runtime_error", _crash(ending.exit_code, ending.errors)


def _crash(exit_code: int, errors: str) -> Message:
    if exit_code == _WINDOWS_STACK_OVERFLOW or is_stack_overflow(errors):
        return STACK_OVERFLOW
    if exceptions := re.findall(_EXCEPTION, errors, re.MULTILINE):
        return msg("It ended with an uncaught {name}.", name=exceptions[-1])
    name = _signal_name(-exit_code) if exit_code < 0 else _WINDOWS_CRASHES.get(exit_code)
    if name in ("SIGSEGV", "SIGBUS"):
        return msg("It crashed on a bad memory access ({signal}), such as an index out of range.", signal=name)
    if name == "SIGFPE":
        return msg("It crashed on an arithmetic error ({signal}), such as a division by zero.", signal=name)
    if name:
        return msg("It was killed by signal {signal}.", signal=name)
    return msg("It ended with exit code {code}.", code=exit_code)


def _signal_name(number: int) -> str:
    try:
        return signal.Signals(number).name
    except ValueError:
        return str(number)


def is_stack_overflow(errors: str) -> bool:
    return bool(re.search(_OUT_OF_STACK, errors, re.MULTILINE))


def line_named(errors: str, source_name: str) -> int | None:
    """Where a compiler's first error or a traceback's innermost frame lies in the source."""
    name = rf"(?<![\w-]){re.escape(source_name)}"
    traceback = re.findall(rf'File "{name}", line (\d+)(?!\d| in )', errors)[::-1]
    frames = traceback or re.findall(rf'{name}(?::|", line )(\d+)', errors)
    if frames and is_stack_overflow(errors):
        return recursing_line(list(map(int, frames)))
    # An error inside a template is reported in the library, with the way there. So is a header, which is innocent.
    compilers = rf"{name}:(\d+):(?:\d+:)? +(?:(?:fatal )?error|required from here|note: in instantiation of)"
    return next(map(int, re.findall(compilers, errors) or frames), None)


def recursing_line(frames: list[int]) -> int:
    """The innermost frame of an overflow may be anywhere. The call that recurs is the one that is there most often."""
    return Counter(frames).most_common(1)[0][0]


def stacks_in(text: str) -> list[list[int]]:
    """Of each stack that a harness noted, the lines that are the program's own, the innermost first."""
    stacks = re.split(_BETWEEN_STACKS, text, flags=re.MULTILINE)
    lines = (re.findall(r"""\b[Ss]ubmitted\.\w+(?::|", line )([1-9]\d*)""", stack) for stack in stacks)
    return [list(map(int, each)) for each in lines if each]


def without_paths(words: str, shown_paths: Mapping[str, str]) -> str:
    if not (words and shown_paths):
        return words
    paths = "|".join(map(re.escape, sorted(shown_paths, key=len, reverse=True)))
    return re.sub(paths, lambda found: shown_paths[found[0]], words)


def presentable(words: str, shown_paths: Mapping[str, str]) -> str:
    """Error output without temporary paths, and without the middle if it is long."""
    words = without_paths(words, shown_paths)
    lines = words.splitlines(keepends=True)
    if len(lines) > 2 * _KEPT_LINES_AT_EACH_END:
        words = "".join([*lines[:_KEPT_LINES_AT_EACH_END], "…\n", *lines[-_KEPT_LINES_AT_EACH_END:]])
    if len(words) > 2 * _KEPT_CHARACTERS_AT_EACH_END:
        words = f"{words[:_KEPT_CHARACTERS_AT_EACH_END]}\n…\n{words[-_KEPT_CHARACTERS_AT_EACH_END:]}"
    return words
