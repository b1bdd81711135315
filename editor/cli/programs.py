"""What `check` and `run` share: the program that they take, and how they report on it."""

import argparse
import signal
import sys
import threading
from pathlib import Path
from typing import TypeVar

from editor.checking.reading import read_source
from editor.checking.report import Attempt, Report
from editor.checking.running.commands import CommandLine
from editor.checking.submissions import Submission
from editor.checking.trials import PASSED
from editor.checking.watching.table import Difference
from editor.cli.inputs import seconds
from editor.cli.terminal import GAVE_UP, run_with_progress, say
from editor.engine.jobs import Anytime
from editor.language import tr
from editor.model.errors import UserError
from editor.model.messages import msg, verbatim
from editor.puzzles import judge_ids

T = TypeVar("T")

FAILED = 1


def configure(parser: argparse.ArgumentParser, needs_judge: bool = True) -> None:
    parser.epilog = tr("The program runs with your own rights. Check only code that you trust.")
    about = tr("a Python, C, C++, Java, Kotlin or JavaScript file, or a post with one in it")
    parser.add_argument("source", nargs="?", type=Path, metavar="SOURCE", help=about)
    parser.add_argument("--judge", required=needs_judge, metavar="ID", help=", ".join(judge_ids()))
    parser.add_argument("--json", action="store_true", help=tr("print the result as one JSON object"))
    parser.add_argument(
        "--time-limit",
        type=seconds,
        metavar="S",
        help=tr("the processor time for one run; 2 for C and C++, otherwise 8"),
    )


def check_usage(arguments: argparse.Namespace) -> None:
    if arguments.time_limit == 0:
        raise UserError(msg("--time-limit must be more than 0."))
    if (arguments.source is None) == (not arguments.command):
        raise UserError(msg("Give either a source file, or -- and the command that runs the program."))


def submission(arguments: argparse.Namespace) -> Submission:
    check_usage(arguments)
    return CommandLine(tuple(arguments.command), Path.cwd()) if arguments.command else read_source(arguments.source)


def finish(job: Anytime[object, T]) -> T:
    """The program runs in a session of its own, so it would outlive a plain kill or a closed terminal."""
    names = ("SIGTERM", "SIGHUP") if threading.current_thread() is threading.main_thread() else ()
    numbers = [getattr(signal, name) for name in names if hasattr(signal, name)]
    before = {
        number: signal.signal(number, lambda number, frame: sys.exit(128 + number))
        for number in numbers
        if signal.getsignal(number) == signal.SIG_DFL
    }
    try:
        return run_with_progress(job)
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)


def fields(report: Report) -> dict[str, object]:
    found: dict[str, object] = {}
    if attempt := report.attempt:
        found |= {"input": attempt.input, "expected": attempt.expected, "got": attempt.got, "errors": attempt.errors}
        found["cases"] = len(attempt.boards)
    if report.compiler_output:
        found["compiler_output"] = report.compiler_output
    found["first_difference"] = report.difference and _described(report.difference)
    cause = report.cause.id if report.cause else None
    found |= {"seconds": report.seconds, "memory_mib": report.memory_mib}
    return found | {"remarks": list(map(str, report.remarks)), "cause": cause, "line": report.line}


def figures(report: Report) -> list[str]:
    lines = [f"Line: {report.line}"] if report.line else []
    if report.seconds:
        memory = f", largest: {report.memory_mib:.0f} MiB" if report.memory_mib else ""
        lines.append(f"Slowest run: {report.seconds:.2f} s{memory}")
    return lines


def _described(difference: Difference) -> dict[str, object]:
    found = {
        "cell": difference.cell,
        "text": str(difference.finding.words),
        "table": difference.name,
        "line": difference.finding.line,
    }
    return found | (
        {"turn": difference.turn, "phase": difference.phase and str(difference.phase)} if difference.turn else {}
    )


def first_difference(report: Report) -> list[str]:
    return [f"First difference: {report.difference.finding.words}"] if report.difference else []


def answers(attempt: Attempt) -> list[str]:
    return ["Expected:", attempt.expected, "", "Got:", attempt.got or "(nothing)", ""]


def say_remarks(report: Report) -> None:
    for remark in report.remarks:
        say(remark)
    if report.compiler_output and report.compiler_output not in map(str, report.remarks):
        say(verbatim(report.compiler_output.rstrip()))
    if report.attempt and report.attempt.errors.strip():
        say(msg("Its error output:\n{errors}", errors=report.attempt.errors.rstrip()))


def exit_code(report: Report) -> int:
    return 0 if report.verdict == PASSED else FAILED if report.complete else GAVE_UP
