"""`gridwright convert`: one board in another form."""

import argparse
from pathlib import Path

from editor.cli.inputs import STANDARD_INPUT, add_whose, chosen_boards, positive
from editor.cli.terminal import say, write_output
from editor.files.writers import FORMS, write
from editor.language import tr
from editor.model.errors import UserError
from editor.model.messages import msg
from editor.paste.reader import read


def configure(parser: argparse.ArgumentParser) -> None:
    about = tr("a level file or any text that holds boards; standard input if left out or -")
    parser.add_argument("file", nargs="?", default=STANDARD_INPUT, metavar="FILE", help=about)
    parser.add_argument("--board", type=positive, metavar="N", help=tr("which of several boards to take, from 1"))
    add_whose(parser, tr("read the text with this judge's notation and rules"))
    parser.add_argument("--to", required=True, choices=list(FORMS), help=tr("the form to write"))
    parser.add_argument(
        "-o", "--output", type=Path, metavar="OUT", help=tr("the file to write; standard output if left out")
    )


def execute(arguments: argparse.Namespace) -> int:
    (board,) = chosen_boards(arguments.file, arguments)
    keeps_everything = board.is_level_file and arguments.to == "grid"
    if not keeps_everything and _is_same_file(arguments.file, arguments.output):
        raise UserError(msg("{file} is the input, and would be lost. Choose another name.", file=arguments.output))
    written = write(board.level, arguments.to, read)
    for loss in written.losses:
        say(loss)
    write_output(written.text, arguments.output)
    return 0


def _is_same_file(name: str, output: Path | None) -> bool:
    return name != STANDARD_INPUT and output is not None and output.is_file() and output.samefile(name)
