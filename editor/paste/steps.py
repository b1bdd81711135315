"""Any text but a level file takes three steps:

text --cleaning--> plain text --finding--> matrices --choosing--> boards

What is found depends on the symbols that are looked for. So the first three puzzles have a pass to themselves, which
no later puzzle can change, and the others get further passes where that one does not settle it.
"""

import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from editor.engine.jobs import Job, Progress
from editor.files.board import MAX_BOARDS, Board, NoBoardError, UnclearError, how_to_choose, too_many_boards
from editor.files.cleaning import clean
from editor.files.matrix import Matrix, Row, at_line
from editor.kit.judge import Judge
from editor.kit.puzzle import Puzzle
from editor.model.errors import LevelError
from editor.model.level import EMPTY, WALL
from editor.model.messages import joined, msg
from editor.paste.choosing import Claimants, Fitting, Likeliest
from editor.paste.embedded import Stretch, read_level_file, stretches
from editor.paste.finding.alphabet import Alphabet
from editor.paste.finding.blocks import Blocks
from editor.paste.finding.passage import Passage
from editor.paste.finding.scanner import Scanner
from editor.paste.naming import named_in
from editor.paste.posted import with_posted_answers
from editor.paste.readings import Headings, Reading, chosen_readings, every_reading
from editor.puzzles import FIRST, PUZZLES, all_judges

_SLICE_SECONDS = 0.01
_LONGEST_PATTERN = 64
_CLEANED_AT_ONCE = 2**16
_READING = msg("Reading the text")
_FIRST_READINGS = tuple(Reading(puzzle, notation) for puzzle in FIRST for notation in puzzle.notations)


def boards_in(text: str, prefer: str | None, puzzle: Puzzle | None, judge: Judge | None) -> Job[list[Board]]:
    """`puzzle` and `judge` settle whose they are; `prefer` only breaks a tie among the first three."""
    headings = Headings(text)
    if puzzle is None:
        boards = yield from _whoever_fits(text, headings, prefer)
    elif puzzle in FIRST:
        boards = yield from _pasted(text, Likeliest(_FIRST_READINGS, headings, puzzle.id), [])
    else:
        readings = chosen_readings(puzzle, judge or next(iter(puzzle.judges), None))
        claimants = Likeliest(readings, headings)
        try:
            boards = yield from _further_pass(text, claimants, headings)
        except NoBoardError:  # rows of dots alone are no sign of a board in prose, but here they are all that there is
            if not (text.split() and set("".join(text.split())) <= {EMPTY, WALL}):
                raise
            rows = [
                Row(number, "".join(line.split())) for number, line in enumerate(text.split("\n"), 1) if line.strip()
            ]
            boards = [claimants.board(Matrix(rows, rows[0].line))]
    return with_posted_answers(boards, text)


def _whoever_fits(text: str, headings: Headings, prefer: str | None) -> Job[list[Board]]:
    others = list(every_reading(puzzle for puzzle in PUZZLES.values() if puzzle not in FIRST))
    sound, damage = list[Board](), None
    try:
        sound = yield from _pasted(text, Likeliest(_FIRST_READINGS, headings, prefer, others), sound)
    except LevelError as error:
        damage = error
    if named := (yield from _as_named(text, headings, sound)):
        return named
    if damage is None:
        return sound
    for has_digits in () if sound else (False, True):
        claimants = Fitting([reading for reading in others if reading.has_digits == has_digits], headings)
        with suppress(LevelError):
            sound = yield from _further_pass(text, claimants, headings)
        if sound and not has_digits and not any(board.others for board in sound):
            return sound
        if sound:
            raise _unclear(with_posted_answers(sound, text), damage)
    raise damage


def _as_named(text: str, headings: Headings, sound: list[Board]) -> Job[list[Board] | None]:
    """For the one problem that the text names and that fits, unless that would lose a board of the first three."""
    judges, fitting = all_judges(), []
    for judge in named_in(text, [judge for _, judge in judges.values()]):
        if (puzzle := judges[judge.id][0]) not in FIRST:
            with suppress(LevelError):
                boards = yield from _further_pass(text, Likeliest(chosen_readings(puzzle, judge), headings), headings)
                is_finished = not any(puzzle.lacks(board.level) for board in boards)
                if is_finished and {board.last_line for board in sound} <= {board.last_line for board in boards}:
                    fitting.append((judge, boards))
    if len(fitting) != 1:
        return None
    judge, (first, *rest) = fitting[0]
    notice = at_line(first.line, msg("This was read as {judge}, which the text names.", judge=judge.title))
    return [first if first.level.source else replace(first, notices=(notice, *first.notices)), *rest]


def _unclear(boards: list[Board], damage: LevelError) -> UnclearError:
    choice = how_to_choose(reading for board in boards for reading in (board, *board.others))
    if isinstance(damage, NoBoardError):
        error = UnclearError(joined((msg("The text does not say which puzzle this is."), choice)), boards[0].line)
    else:
        error = UnclearError(joined((damage.cause, msg("Or it is another puzzle."), choice)), damage.line)
    error.boards, error.damage = boards, damage
    return error


def _further_pass(text: str, claimants: Claimants, headings: Headings) -> Job[list[Board]]:
    has_given = any(reading.judge and reading.judge.given for reading in claimants.readings)
    return _pasted(headings.as_sizes() if has_given else text, claimants, [])


def _pasted(text: str, claimants: Claimants, boards: list[Board]) -> Job[list[Board]]:
    """If any is damaged, `boards` is left with a sound one, where the text has one."""
    weak: list[Matrix] = []
    due, damage = time.monotonic() + _SLICE_SECONDS, None
    try:
        for found, position in _findings(text, claimants.alphabet):
            if isinstance(found, Matrix) and found.may_be_data and not claimants.is_sound(found):
                found = None
            if isinstance(found, Matrix) and found.is_weak and len(found.rows) <= claimants.alphabet.max_side:
                weak = [*weak[:1], found]
            elif found is not None:
                if len(boards) == MAX_BOARDS:
                    raise too_many_boards(found.line)
                try:
                    boards.append(found if isinstance(found, Board) else claimants.board(found))
                except LevelError as error:
                    damage = damage or error
            if damage and (boards or isinstance(claimants, Fitting)):
                break
            if time.monotonic() > due:
                yield Progress(_READING, min(1.0, position / len(text)))
                due = time.monotonic() + _SLICE_SECONDS
    except LevelError as error:
        damage = damage or error
    if damage:
        raise damage
    if boards:
        return boards
    if len(weak) == 1:
        return [claimants.board(weak[0])]
    if weak:
        cause = msg(
            "This could be a very small board, or just data like that on line {other}. Give one such board at a time.",
            other=weak[1].line,
        )
        raise NoBoardError(cause, weak[0].line)
    raise NoBoardError(msg("There is no board in this text. Give a level file, a judge's input, or a list of rows."))


def _findings(text: str, alphabet: Alphabet) -> Iterator[tuple[Board | Matrix | None, int]]:
    """What is found, with None in between at short intervals, and how far the reading has come."""
    parts, done = stretches(text), 0
    for stretch in parts:
        rest: Stretch | None = stretch
        if stretch.is_level_file:
            is_alone = len(parts) == 1 and len(stretch.text) == len(text)
            board, rest = read_level_file(stretch, is_alone=is_alone)
            yield board, done
        if rest is not None:
            cleaned = []
            for chunk in _chunks(rest.text):
                cleaned.append(clean(chunk))
                yield None, done
            scanner = Scanner(Passage(_without_long_repeats("".join(cleaned)), rest.line, alphabet))
            for matrix in Blocks(scanner.items(), alphabet).matrices():
                yield matrix, done + scanner.done
        done += len(stretch.text)


def _chunks(text: str) -> Iterator[str]:
    start = 0
    while start < len(text):
        end = text.find("\n", start + _CLEANED_AT_ONCE) + 1 or len(text)
        yield text[start:end]
        start = end


def _without_long_repeats(text: str) -> str:
    """A short pattern that repeats more often than a text may hold boards has shown all it can. Its lines stay."""
    pieces, done = [], 0
    for start in range(0, len(text), MAX_BOARDS):
        period = text.find(text[start : start + _LONGEST_PATTERN], start + 1, start + 2 * _LONGEST_PATTERN) - start
        unit = text[start : start + max(0, period)]
        if unit and start >= done and text.startswith(unit * (MAX_BOARDS + 2), start):
            cut = end = start + period * (MAX_BOARDS + 2)
            while text.startswith(unit * 100, end):
                end += period * 100
            pieces += [text[done:cut], "\n" * text.count("\n", cut, end)]
            done = end
    return "".join((*pieces, text[done:]))
