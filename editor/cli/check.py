"""`gridwright check`: looks for a board on which a program is wrong."""

import argparse
import json
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from editor.checking.check import DEFAULT_SECONDS, Report, check
from editor.checking.running.commands import CommandLine
from editor.checking.submissions import Submission, read_source
from editor.checking.trials import PASSED
from editor.cli.inputs import seconds
from editor.cli.terminal import run_with_progress, say, write_output
from editor.language import tr
from editor.model.errors import UserError
from editor.model.messages import msg, verbatim
from editor.puzzles import all_judges

FAILED = 1
# Starting Python and leaving it again are part of the command's time too.
_START_AND_EXIT_SECONDS = 0.4


def configure(parser: argparse.ArgumentParser) -> None:
    parser.usage = "%(prog)s --judge ID [--json] [--seed N] [--seconds S] [--time-limit S] (SOURCE | -- COMMAND...)"
    parser.epilog = tr("The program runs with your own rights. Check only code that you trust.")
    parser.add_argument(
        "source", nargs="?", type=Path, metavar="SOURCE", help=tr("a Python, C, C++, Java or JavaScript file")
    )
    parser.add_argument("--judge", required=True, metavar="ID", help=", ".join(all_judges()))
    parser.add_argument("--json", action="store_true", help=tr("print the result as one JSON object"))
    parser.add_argument("--seed", type=int, metavar="N", help=tr("the same seed tries the same boards"))
    parser.add_argument(
        "--seconds",
        type=seconds,
        default=DEFAULT_SECONDS,
        metavar="S",
        help=tr("the time for the whole check; {seconds} if left out", seconds=DEFAULT_SECONDS),
    )
    parser.add_argument(
        "--time-limit", type=seconds, metavar="S", help=tr("the time for one run; 2 for C and C++, otherwise 8")
    )


def execute(arguments: argparse.Namespace) -> int:
    if arguments.time_limit == 0:
        raise UserError(msg("--time-limit must be more than 0."))
    allowed = arguments.seconds - min(_START_AND_EXIT_SECONDS, arguments.seconds / 4)
    job = check(
        _submission(arguments), arguments.judge, seed=arguments.seed, seconds=allowed, time_limit=arguments.time_limit
    )
    with _ending_tidily():
        report = run_with_progress(job)
    write_output(_as_json(report) if arguments.json else _as_text(report))
    for remark in report.remarks:
        say(remark)
    if report.compiler_output and report.compiler_output not in map(str, report.remarks):
        say(verbatim(report.compiler_output.rstrip()))
    if report.failure and report.failure.errors.strip():
        say(msg("Its error output:\n{errors}", errors=report.failure.errors.rstrip()))
    if report.verdict == PASSED:
        say(msg("To try more boards, run it again with a larger --seconds or another --seed."))
    elif report.failure:
        say(msg("To see this board and its right answer, paste the input into the window."))
    return 0 if report.verdict == PASSED else FAILED


def _submission(arguments: argparse.Namespace) -> Submission:
    if (arguments.source is None) == (not arguments.command):
        raise UserError(msg("Give either a source file, or -- and the command that runs the program."))
    return CommandLine(tuple(arguments.command), Path.cwd()) if arguments.command else read_source(arguments.source)


@contextmanager
def _ending_tidily() -> Iterator[None]:
    """The program runs in a session of its own, so it would outlive a plain kill or a closed terminal."""
    names = ("SIGTERM", "SIGHUP") if threading.current_thread() is threading.main_thread() else ()
    numbers = [getattr(signal, name) for name in names if hasattr(signal, name)]
    before = {
        number: signal.signal(number, lambda number, frame: sys.exit(128 + number))
        for number in numbers
        if signal.getsignal(number) == signal.SIG_DFL
    }
    try:
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)


def _as_json(report: Report) -> str:
    fields: dict[str, object] = {"verdict": report.verdict, "boards": report.boards}
    if failure := report.failure:
        fields |= {"input": failure.input, "expected": failure.expected, "got": failure.got, "errors": failure.errors}
    if report.compiler_output:
        fields["compiler_output"] = report.compiler_output
    fields |= {"remarks": list(map(str, report.remarks)), "seed": report.seed}
    return json.dumps(fields, ensure_ascii=False) + "\n"


def _as_text(report: Report) -> str:
    lines = [f"{report.headline} (boards tried: {report.boards}, seed: {report.seed})"]
    if failure := report.failure:
        lines += [
            "",
            "Input:",
            failure.input,
            "Expected:",
            failure.expected,
            "",
            "Got:",
            failure.got or "(nothing)",
            "",
        ]
    return "\n".join(lines) + "\n"
