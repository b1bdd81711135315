"""`gridwright testset`: pairs of input and output files for a judge."""

import argparse
from pathlib import Path

from editor.checking import testset
from editor.checking.testset_files import replaced_by, write_pairs
from editor.cli import outputs
from editor.cli.inputs import positive
from editor.cli.terminal import run_with_progress, say
from editor.language import tr
from editor.model.messages import plural
from editor.puzzles import judge_ids


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--judge", required=True, metavar="ID", help=", ".join(judge_ids()))
    parser.add_argument("-o", "--output", required=True, type=Path, metavar="DIR", help=tr("the folder to write to"))
    parser.add_argument(
        "--count",
        type=positive,
        default=testset.DEFAULT_COUNT,
        metavar="N",
        help=tr("how many pairs to write; {count} if left out", count=testset.DEFAULT_COUNT),
    )
    parser.add_argument("--seed", type=int, metavar="N", help=tr("the same seed gives the same set"))
    parser.add_argument("--numbered", action="store_true", help=tr("name them 1.in, 1.out and so on"))
    parser.add_argument("--force", action="store_true", help=tr("replace the set that the folder holds"))


def execute(arguments: argparse.Namespace) -> int:
    pairs = run_with_progress(testset.make_pairs(arguments.judge, arguments.count, arguments.seed, arguments.numbered))
    outputs.guard(arguments, others=run_with_progress(replaced_by(pairs, arguments.output)))
    run_with_progress(write_pairs(pairs, arguments.output))
    folder = str(arguments.output)
    say(plural("Wrote {n:,} test to {folder}.", "Wrote {n:,} tests to {folder}.", len(pairs), folder=folder))
    if caveat := testset.caveat(arguments.judge):
        say(caveat)
    return 0
