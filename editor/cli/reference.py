"""`--reference`: a judge that is made on the spot, of samples and an accepted program."""

import argparse
from pathlib import Path

from editor.checking.reading import read_source
from editor.cli.terminal import say
from editor.files.decoding import decode
from editor.files.disk import cause_of, read_bytes
from editor.language import tr
from editor.model.errors import UserError
from editor.model.messages import joined, msg
from editor.puzzles import PUZZLES

_ID = "the-accepted-program"


def configure(parser: argparse.ArgumentParser) -> None:
    about = tr("in place of a judge, an accepted program for any problem")
    parser.add_argument("--reference", type=Path, metavar="SOURCE", help=about)
    about = tr("one of that problem's sample inputs; give each that you have")
    parser.add_argument("--sample", type=Path, action="append", default=[], metavar="FILE", help=about)
    parser.add_argument("--function", action="store_true", help=tr("the samples are the arguments of solution(…)"))


def settle_judge(arguments: argparse.Namespace) -> None:
    """Sets `judge`, if the options make one."""
    if bool(arguments.judge) == bool(arguments.reference):
        raise UserError(msg("Give either --judge, or --reference with a --sample."))
    if bool(arguments.reference) != bool(arguments.sample) or (arguments.function and not arguments.reference):
        raise UserError(msg("--reference needs a --sample, and --sample and --function need --reference."))
    if arguments.judge:
        return
    from editor.problems.declaring import puzzle_from
    from editor.problems.describing import described
    from editor.problems.guessing import forms_of
    from editor.problems.problem import Problem

    samples = list(map(_sample, arguments.sample))
    form = forms_of(samples, arguments.function)[0]
    puzzle = puzzle_from(Problem(arguments.reference.name, samples, read_source(arguments.reference), form), _ID)
    assert puzzle.parts.reference is not None
    puzzle.parts.reference.allow()
    PUZZLES.add(puzzle)
    heading = msg("The input is taken to be as follows. To correct it, use More → Another problem in the window.")
    say(joined((heading, *described(form)), "\n  "))
    arguments.judge = _ID


def _sample(path: Path) -> str:
    try:
        return decode(read_bytes(path)).text
    except (OSError, UserError) as error:
        raise UserError(msg("{file}: {cause}", file=path, cause=cause_of(error))) from None
