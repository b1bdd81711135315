"""Judges' inputs and tables, which are read exactly; and with them, the matrices in the rest of the text."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from editor.engine.jobs import Job
from editor.files.board import MAX_BOARDS, Board, NoBoardError, too_many_boards
from editor.kit.judge import Judge
from editor.kit.puzzle import Puzzle
from editor.kit.search import why_not_posed
from editor.model.errors import LevelError
from editor.paste.choosing import Hints, as_named
from editor.paste.exact.forms import Form, forms_of, inputs_of, tables_of
from editor.paste.exact.locating import Fit, Rank, Site, is_all_of, locate
from editor.paste.passes import Pass
from editor.paste.whose import hints_in, is_in_digits, matrices_of, matrices_of_anyone
from editor.puzzles import PUZZLES, judge_named, puzzle_of


def boards_of(text: str, puzzle: Puzzle, judge: Judge | None) -> Job[list[Board]]:
    """Where the user has said whose they are."""
    sites = yield from locate(text, forms_of(puzzle, judge))
    boards = [board for site in sites if site.fits for board in _boards(site, site.fits[0])]
    rest = yield from matrices_of(_without(text, sites), puzzle, judge, has_others=bool(boards))
    for site in sites:
        # A plain board is read however it is laid out.
        if site.error and not _covers(rest, site) and (site.rank > Rank.SCRAP or _is_empty(rest)):
            raise site.error
    return _together(boards, rest)


def boards_of_anyone(text: str, current: Puzzle | None) -> Job[list[Board]]:
    """Some may be left open. `current` is the window's puzzle."""
    hints = hints_in(text, current)
    matrices = yield from matrices_of_anyone(text, hints)
    if matrices.error and len(matrices.boards) == MAX_BOARDS:
        raise matrices.error
    sites, damage = yield from _hinted(text, hints, matrices)
    if sites:
        boards = [board for site in sites for board in _boards(site, site.fits[0])]
        if (judge := sites[0].fits[0].form.judge) and any(each.judge is judge for each in hints.named):
            boards[0] = as_named(boards[0], judge)
    else:
        sites = yield from _anyones(text, matrices)
        boards = [board for site in sites for board in _open_boards(site, matrices, hints)]
    if damage and not boards and matrices.error:
        raise damage
    return _together(boards, (yield from matrices_of_anyone(_without(text, sites), hints)) if sites else matrices)


def _hinted(text: str, hints: Hints, matrices: Pass) -> Job[tuple[list[Site], LevelError | None]]:
    """The inputs of the one problem that the text names, or else of the window's puzzle; or their damage."""
    named = {each.judge: each.puzzle for each in hints.named if each.judge}
    sought = [[form for judge, puzzle in named.items() for form in forms_of(puzzle, judge)]]
    sought += [forms_of(each.puzzle) for each in hints.current[:1]]
    damage = None
    for forms in sought:
        sites = yield from locate(text, forms)
        is_beside_a_board = any(not (each.candidates or is_in_digits(each)) for each in matrices.boards)
        if any(site.rank < Rank.INPUT and is_beside_a_board for site in sites):
            continue
        if forms is sought[0] and len({fit.form.judge for site in sites for fit in site.fits}) > 1:
            continue
        error = next((site.error for site in sites if site.error and not _covers(matrices, site)), None)
        sound = [site for site in sites if site.fits]
        if error and sound:
            raise error
        if sound:
            return sound, None
        damage = damage or (error if error and sites[0].rank > Rank.SCRAP else None)
    return [], damage


def _anyones(text: str, matrices: Pass) -> Job[list[Site]]:
    """Beside boards that are settled, digits are looked for only in lists that a judge could pose."""
    forms = [form for each in PUZZLES.values() for form in inputs_of(each, each.judges) if not _is_plain(form)]
    if matrices.is_settled:
        has_digits = any(map(is_in_digits, matrices.boards))
        forms = [form for form in forms if not form.input.is_in_digits or (has_digits and _is_one_list(form))]
    elif len(text) < 2**20 or not matrices.boards:
        forms += [form for each in PUZZLES.values() for form in tables_of(each) if form.is_rows_alone]
    found = yield from locate(text, forms)
    sites = []
    for site in found:
        fits = [fit for fit in site.fits if fit.cases[0].is_as_declared]
        fits = [fit for fit in fits if not fit.form.is_table] or [
            fit for fit in fits if not fit.form.puzzle.lacks(fit.cases[0].level)
        ]
        if fits and (
            not fits[0].form.is_table or (site.rank > Rank.SCRAP and len(found) == 1 and is_all_of(text, site))
        ):
            matrix = _matrix_at(site, matrices)
            if not matrix or matrix.candidates or (is_in_digits(matrix) and not fits[0].form.is_table):
                sites.append(site._replace(fits=fits))
    if sites and (error := next((site.error for site in found if site.error and not _covers(matrices, site)), None)):
        raise error
    return sites


def _is_plain(form: Form) -> bool:
    return form.judge is not None and form.judge.input.is_plain


def _is_one_list(form: Form) -> bool:
    return form.input.is_function and form.is_rows_alone and not form.is_table


def _open_boards(site: Site, matrices: Pass, hints: Hints) -> Iterator[Board]:
    """Each with its candidates, unless its letters are one puzzle's, or it is a list that one judge would pose."""
    fits = [fit for fit in site.fits if len(fit.cases) == len(site.fits[0].cases)]
    matrix, form = _matrix_at(site, matrices), fits[0].form
    for own in zip(*(_boards(site, fit) for fit in fits), strict=True):
        others = (matrix.candidates or (matrix,)) if matrix else ()
        if (
            matrix
            and not matrix.candidates
            and any(each.puzzle.id == matrix.level.puzzle for each in (*hints.named, *hints.current))
        ):
            yield matrix
            continue
        boards = [*others, *own] if form.is_table else sorted((*others, *own), key=lambda each: _doubts(each, form))
        posed = [each for each in boards if _is_one_list(form) and not any(_doubts(each, form)) and _is_posed(each)]
        if all(
            fit.form.puzzle is form.puzzle and not (fit.form.is_table or fit.form.input.is_in_digits) for fit in fits
        ):
            yield own[0]
        elif len(posed) == 1 and not hints.is_foreign:
            yield posed[0]
        else:
            distinct = {board.level: board for board in reversed(boards)}
            yield replace(boards[0], candidates=tuple(each for each in boards if distinct[each.level] is each))


def _doubts(board: Board, form: Form) -> tuple[bool, bool]:
    """Whether its judge lays a board out otherwise, and whether it would refuse this one."""
    if board.judge is None:
        return True, True
    puzzle, judge = judge_named(board.judge)
    return judge.input.layout != form.input.layout, bool(puzzle.lacks(board.level) or judge.objection(board.level))


def _is_posed(board: Board) -> bool:
    return not why_not_posed(puzzle_of(board.level), judge_named(board.judge or "")[1], board.level)


def _boards(site: Site, fit: Fit) -> list[Board]:
    return [replace(fit.form.board(case), input_lines=(site.line, site.last_line)) for case in fit.cases]


def _matrix_at(site: Site, matrices: Pass) -> Board | None:
    """The board that is just these lines."""
    board = matrices.board_on(site.last_line)
    is_one = site.fits and len(site.fits[0].cases) == 1
    is_list = is_one and site.fits[0].form.input.is_function and site.fits[0].form.is_rows_alone
    if is_list:  # a matrix starts and ends with its rows, and not with the brackets round them
        board = board or matrices.board_on(site.last_line - 1)
    return board if board and is_one and (is_list or board.line == site.line) else None


def _covers(matrices: Pass, site: Site) -> bool:
    """Whether a board was read from the first of these lines, through the one at fault."""
    board = matrices.board_on(site.error.line if site.error else None)
    return board is not None and board.line <= site.line + (board.line > site.line and board.last_line < site.last_line)


def _is_empty(matrices: Pass) -> bool:
    return isinstance(matrices.error, NoBoardError)


def _without(text: str, sites: Sequence[Site]) -> str:
    """With a fence in place of each line that was read, which no matrix runs through."""
    if not (read := [site for site in sites if site.fits]):
        return text
    lines = text.split("\n")
    for site in read:
        lines[site.line - 1 : site.last_line] = ["```", *[""] * (site.last_line - site.line)]
    return "\n".join(lines)


def _together(boards: list[Board], matrices: Pass) -> list[Board]:
    if matrices.error and not (boards and _is_empty(matrices)):
        raise matrices.error
    boards = sorted((*boards, *matrices.boards), key=lambda board: board.line)
    if len(boards) > MAX_BOARDS:
        raise too_many_boards(boards[MAX_BOARDS].line)
    return boards
