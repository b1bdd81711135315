"""`gridwright render`: a picture of a board and its answer, with no display."""

import argparse
from pathlib import Path

from editor.cli import inputs
from editor.cli.terminal import GAVE_UP, run_with_progress, say
from editor.drawing.availability import require_qt
from editor.engine.jobs import Deadline
from editor.files.disk import write_safely
from editor.kit.search import posed, search
from editor.kit.story import tell
from editor.language import LANGUAGES, tr, use_language
from editor.model.errors import LevelError, UserError
from editor.model.messages import msg
from editor.puzzles import puzzle_of


def configure(parser: argparse.ArgumentParser) -> None:
    inputs.add_one_board_arguments(parser)
    option = parser.add_argument
    option("-o", "--output", type=Path, required=True, metavar="OUT", help=tr("a .png, .svg or .gif file"))
    option("--no-answer", action="store_true", help=tr("draw the bare board"))
    option("--steps", action="store_true", help=tr("draw a strip of numbered steps (.png only)"))
    option("--dark", action="store_true", help=tr("use the dark colours"))
    option("--count-from", type=int, choices=(0, 1), default=0, help=tr("the number of the first row and column"))
    option("--language", choices=LANGUAGES, help=tr("the language of the caption"))
    option("--seconds", type=inputs.seconds, metavar="S", help=tr("give up the search after this long"))


def execute(arguments: argparse.Namespace) -> int:
    deadline = Deadline(arguments.seconds)
    if arguments.language:
        use_language(arguments.language)
    suffix = arguments.output.suffix.lower()
    if suffix not in (".png", ".svg", ".gif"):
        raise UserError(msg("The picture's name must end in .png, .svg or .gif."))
    if arguments.steps and (suffix != ".png" or arguments.no_answer):
        raise UserError(msg("--steps draws the answer's steps into a .png file, and cannot go with --no-answer."))
    board = inputs.one_board(arguments)
    puzzle, story = puzzle_of(board.level), None
    if not arguments.no_answer:
        try:
            level = posed(puzzle, board.level)
        except LevelError as error:
            cause = msg("{cause} Use --no-answer to draw it as it is.", cause=error.message)
            raise UserError(inputs.in_file(arguments.file, cause)) from None
        outcome = run_with_progress(search(puzzle, level, deadline))
        if outcome.status == "gave_up":
            say(msg("{cause} Use --no-answer to draw it as it is.", cause=outcome.why))
            return GAVE_UP
        story = run_with_progress(tell(puzzle, level, outcome))

    require_qt()
    from editor.drawing import fonts, theme
    from editor.exporting import pictures

    fonts.start_without_display()
    colours = theme.DARK if arguments.dark else theme.LIGHT
    subject = pictures.Subject(board.level, story, colours, arguments.count_from)
    if not fonts.can_show(board.level.title + subject.caption.detail):
        say(msg("No installed font has Korean letters, so they are drawn as boxes. Install one, such as Nanum Gothic."))
    draw = pictures.strip if arguments.steps else pictures.BY_SUFFIX[suffix]
    write_safely(arguments.output, run_with_progress(draw(subject)))
    return 0
