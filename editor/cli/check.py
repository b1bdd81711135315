"""`gridwright check`: looks for a board on which a program is wrong."""

import argparse
import json

from editor.checking.check import DEFAULT_SECONDS, check
from editor.checking.report import Report
from editor.checking.trials import PASSED
from editor.cli import check_class, programs, reference
from editor.cli.inputs import seconds
from editor.cli.terminal import say, write_output
from editor.language import tr
from editor.model.messages import msg

# Starting Python and leaving it again are part of the command's time too.
_START_AND_EXIT_SECONDS = 0.4


def configure(parser: argparse.ArgumentParser) -> None:
    parser.usage = (
        "%(prog)s (--judge ID | --reference SOURCE --sample FILE...) [OPTION...] (SOURCE... | FOLDER | -- COMMAND...)"
    )
    programs.configure(parser, needs_judge=False)
    reference.configure(parser)
    check_class.configure(parser)
    parser.add_argument("--seed", type=int, metavar="N", help=tr("the same seed tries the same boards"))
    parser.add_argument(
        "--seconds",
        type=seconds,
        default=DEFAULT_SECONDS,
        metavar="S",
        help=tr("the time for the whole check; {seconds} if left out", seconds=DEFAULT_SECONDS),
    )
    parser.add_argument(
        "--until-complete",
        action="store_true",
        help=tr(
            "go past that time until the edge cases, the traps and the judge's largest boards are tried, "
            "and until a cause is settled"
        ),
    )


def execute(arguments: argparse.Namespace) -> int:
    reference.settle_judge(arguments)
    if check_class.is_wanted(arguments):
        return check_class.execute(arguments, _fields)
    job = check(
        programs.submission(arguments),
        arguments.judge,
        seed=arguments.seed,
        seconds=arguments.seconds - min(_START_AND_EXIT_SECONDS, arguments.seconds / 4),
        time_limit=arguments.time_limit,
        until_complete=arguments.until_complete,
        origin=0,
    )
    report = programs.finish(job)
    write_output(json.dumps(_fields(report), ensure_ascii=False) + "\n" if arguments.json else _as_text(report))
    programs.say_remarks(report)
    if not report.complete and arguments.until_complete:
        say(msg("If it was time that ran out, a larger --time-limit gives it longer on that board."))
    elif report.can_go_on:
        say(msg("To go on, run it again with --until-complete."))
    elif report.verdict == PASSED:
        say(msg("To try more boards, run it again with a larger --seconds or another --seed."))
    elif report.failure and not arguments.reference:
        say(msg("To see this board and its right answer, paste the input into the window."))
    return programs.exit_code(report)


def _fields(report: Report) -> dict[str, object]:
    fields = {"verdict": report.verdict, "boards": report.boards, **programs.fields(report)}
    return fields | {"seed": report.seed, "complete": report.complete}


def _as_text(report: Report) -> str:
    lines = [f"{report.headline} (boards tried: {report.boards}, seed: {report.seed})", *programs.figures(report)]
    if failure := report.failure:
        lines += ["", "Input:", failure.input, *programs.answers(failure), *programs.first_difference(report)]
    return "\n".join(lines) + "\n"
