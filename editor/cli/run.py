"""`gridwright run`: runs a program on one board, and says where its tables first go wrong."""

import argparse
import json
import os

from editor.checking.report import Report
from editor.checking.single_run import run
from editor.checking.watching.table import ProgramTable
from editor.cli import programs
from editor.cli.inputs import STANDARD_INPUT, chosen_boards, positive
from editor.cli.terminal import say, write_output
from editor.language import tr
from editor.model.messages import msg
from editor.puzzles import judge_named


def configure(parser: argparse.ArgumentParser) -> None:
    parser.usage = "%(prog)s --judge ID [OPTION...] (SOURCE [FILE] | [FILE] -- COMMAND...)"
    programs.configure(parser)
    parser.add_argument("file", nargs="?", metavar="FILE", help=tr("the board; standard input if left out"))
    parser.add_argument("--board", type=positive, metavar="N", help=tr("which board of the text, counting from 1"))
    parser.add_argument("--until-complete", action="store_true", help=tr("take as long as it takes to settle a cause"))
    parser.set_defaults(puzzle=None)


def execute(arguments: argparse.Namespace) -> int:
    if arguments.command and arguments.source and not arguments.file:
        arguments.source, arguments.file = None, os.fspath(arguments.source)
    submission = programs.submission(arguments)
    has_cases = judge_named(arguments.judge)[1].input.cases is not None
    levels = [board.level for board in chosen_boards(arguments.file or STANDARD_INPUT, arguments, several=has_cases)]
    job = run(
        submission, arguments.judge, *levels, time_limit=arguments.time_limit, until_complete=arguments.until_complete
    )
    report = programs.finish(job)
    write_output(_as_json(report) if arguments.json else _as_text(report))
    programs.say_remarks(report)
    if report.attempt and (prints := report.attempt.prints.removesuffix(report.attempt.errors).rstrip()):
        say(msg("Its prints:\n{prints}", prints=prints))
    if report.observation and report.observation.note:
        say(report.observation.note)
    if report.can_go_on:
        say(msg("To go on, run it again with --until-complete."))
    return programs.exit_code(report)


def _described(table: ProgramTable) -> dict[str, object]:
    """As it stood at the end. Infinity is not JSON."""
    entries = [
        {"cell": key.cell, "indices": key.rest, "value": "inf" if value == float("inf") else value}
        | {"line": None if write is None else table.writes[write].line}
        for key, (value, write) in table.after(len(table.writes)).items()
    ]
    return {"name": table.name, "writes": len(table.writes), "entries": entries}


def _as_json(report: Report) -> str:
    tables = report.observation.tables if report.observation else ()
    fields = {
        "verdict": report.verdict,
        **programs.fields(report),
        "prints": report.attempt.prints if report.attempt else "",
    }
    return json.dumps(fields | {"tables": list(map(_described, tables))}, ensure_ascii=False) + "\n"


def _as_text(report: Report) -> str:
    lines = [str(report.headline), *programs.figures(report)]
    if report.attempt:
        lines += ["", *programs.answers(report.attempt)]
    if report.observation and report.observation.tables:
        lines.append(f"Tables: {', '.join(table.name for table in report.observation.tables)}")
    return "\n".join(lines + programs.first_difference(report)) + "\n"
