"""`gridwright generate`: a new level of a chosen size and difficulty."""

import argparse
import re
import secrets
from pathlib import Path

from editor.cli.inputs import positive, seconds
from editor.cli.terminal import run_with_progress, say, write_output
from editor.design.generator import Generated, TargetError, generate
from editor.engine.jobs import Progress, until
from editor.files.saving import dumps
from editor.language import tr
from editor.model.errors import UserError
from editor.model.level import Cell
from editor.model.messages import msg, quoted
from editor.puzzles import PUZZLES

DEFAULT_SECONDS = 30.0
MISSED = 3


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--puzzle", required=True, choices=list(PUZZLES), help=tr("the puzzle to make a level of"))
    parser.add_argument(
        "--size", required=True, type=_size, metavar="ROWSxCOLUMNS", help=tr("the whole grid, such as 10x10")
    )
    goal = parser.add_mutually_exclusive_group(required=True)
    goal.add_argument("--target", type=int, metavar="N", help=tr("the answer that the level must have"))
    goal.add_argument("--hardest", action="store_true", help=tr("the highest answer that can be found"))
    parser.add_argument("--seed", type=int, metavar="N", help=tr("which level to make; random if left out"))
    effort = parser.add_mutually_exclusive_group()
    effort.add_argument("--seconds", type=seconds, metavar="S", help=tr("how long to search; 30 if left out"))
    effort.add_argument(
        "--steps", type=positive, metavar="N", help=tr("how many boards to try; with --seed, every run is the same")
    )
    parser.add_argument(
        "-o", "--output", type=Path, metavar="OUT", help=tr("the file to write; standard output if left out")
    )


def execute(arguments: argparse.Namespace) -> int:
    _check_output(arguments.output)
    seed = secrets.randbelow(10**6) if arguments.seed is None else arguments.seed
    limit = DEFAULT_SECONDS if arguments.seconds is None and arguments.steps is None else arguments.seconds
    job = generate(
        arguments.puzzle, arguments.size, target=arguments.target, seed=seed, seconds=limit, steps=arguments.steps
    )
    so_far: Generated | None = None

    def remember(progress: Progress) -> bool:
        nonlocal so_far
        so_far = progress.so_far
        return False

    try:
        return _deliver(run_with_progress(until(job, remember)), seed, arguments)
    except TargetError as error:
        say(error.message)
        return MISSED
    except KeyboardInterrupt:
        if arguments.hardest:
            _deliver(so_far, seed, arguments)
        raise


def _deliver(made: Generated | None, seed: int, arguments: argparse.Namespace) -> int:
    if made is None:
        return MISSED
    measure = PUZZLES[arguments.puzzle].measure
    if not made.reached:
        say(
            msg(
                "The target of {target} was not reached; the nearest was {best}. No level was written."
                " Try a longer search, another seed or another size.",
                target=measure(arguments.target),
                best=measure(made.best),
            )
        )
        return MISSED
    write_output(dumps(made.level), arguments.output)
    say(msg("Made a level of {best} with seed {seed}.", best=made.words, seed=seed))
    return 0


def _check_output(path: Path | None) -> None:
    """Before the search, so that a slip in the name does not cost its result."""
    if path is None or str(path) == "-":
        return
    if path.is_dir():
        raise UserError(msg("{file} is a folder. Name a file to write.", file=path))
    if not path.parent.is_dir():
        raise UserError(msg("There is no folder {folder} to write in.", folder=path.parent))


def _size(text: str) -> Cell:
    if match := re.fullmatch(r"([0-9]{1,9})[xX×]([0-9]{1,9})", text):
        return int(match[1]), int(match[2])
    raise argparse.ArgumentTypeError(tr("{text} is not a size such as 10x10", text=quoted(text)))
