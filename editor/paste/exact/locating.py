"""Tries the exact reader wherever an input could start.

Pages and programs are full of numbers, so what is found has a rank, and only the highest rank in a text counts.
"""

import re
from collections.abc import Callable, Container, Iterable, Sequence
from enum import IntEnum
from itertools import groupby, islice
from typing import NamedTuple, TypeVar

from editor.engine.jobs import Job
from editor.files.board import MAX_BOARDS, too_many_boards
from editor.kit.inputs.declared import Parameter, is_integer
from editor.kit.inputs.sources import Argument, Arguments, Lines, Words
from editor.kit.puzzle import MAX_SIDE
from editor.kit.reader import ReadCase, read_cases
from editor.model.errors import LevelError
from editor.model.messages import msg
from editor.paste.embedded import Stretch
from editor.paste.exact.arguments import arguments
from editor.paste.exact.forms import Form
from editor.paste.exact.lines import Vocabulary, data_lines
from editor.paste.passes import Pacer, parts_of

T = TypeVar("T")
S = TypeVar("S", Lines, Arguments)
_BOARD_NAME = re.compile(r"board|grid|map", re.IGNORECASE)


class Rank(IntEnum):
    SCRAP = 0  # such as a column of answers: it counts only where the text is nothing else
    TABLE = 1
    INPUT = 2


class Fit(NamedTuple):
    form: Form
    cases: list[ReadCase]


class Site(NamedTuple):
    """An input in a text: each form that reads it, the likeliest first; or why none does."""

    rank: Rank
    line: int
    last_line: int
    fits: Sequence[Fit] = ()
    error: LevelError | None = None


def locate(text: str, forms: Sequence[Form]) -> Job[list[Site]]:
    """In order."""
    locator = _Locator(forms)
    for part, _ in parts_of(text) if forms else ():
        yield from locator.pacer.pause()
        if isinstance(part, Stretch):
            yield from locator.look_in(part)
    sites = sorted(locator.sites, key=lambda site: site.line)
    highest = max((site.rank for site in sites), default=Rank.SCRAP)
    if highest is Rank.SCRAP and not (len(sites) == 1 and is_all_of(text, sites[0])):
        return []
    return [site for site in sites if site.rank is highest]


def is_all_of(text: str, site: Site) -> bool:
    lines = text.split("\n", site.last_line)
    return not "".join(lines[: site.line - 1] + lines[site.last_line :]).strip("` \t\n")


class _Locator:
    def __init__(self, forms: Sequence[Form]) -> None:
        self._of_lines = [form for form in forms if not form.input.is_function]
        self._of_calls = [form for form in forms if form.input.is_function]
        self._vocabulary = Vocabulary(word for form in forms for word in form.words())
        self.pacer, self.sites, self._count = Pacer(), list[Site](), 0

    def look_in(self, stretch: Stretch) -> Job[None]:
        if self._of_calls and ("[" in stretch.text or "{" in stretch.text or "Of(" in stretch.text):
            yield from self._runs(arguments(stretch.text, stretch.line), Arguments, self._call)
        if self._of_lines:
            taken: Container[int] = {line for site in self.sites for line in range(site.line, site.last_line + 1)}
            yield from self._runs(data_lines(stretch.text, stretch.line, self._vocabulary, taken), Lines, self._lines)

    def _runs(
        self, items: Iterable[T | None], kind: Callable[[Iterable[T]], S], step: Callable[[S], Job[S]]
    ) -> Job[None]:
        for is_data, run in groupby(items, lambda item: item is not None):
            if is_data:
                source = kind(item for item in run if item)
                while source.next:
                    source = yield from step(source)
                    yield from self.pacer.pause()
            else:
                for _ in run:
                    yield from self.pacer.pause()

    def _add(self, site: Site) -> None:
        self._count += len(site.fits[0].cases) if site.fits and site.rank > Rank.SCRAP else 0
        if self._count > MAX_BOARDS:
            raise too_many_boards(site.line)
        if site.rank > Rank.SCRAP or len(self.sites) < 2:  # two scraps say as much as more
            self.sites.append(site)

    def _try(self, forms: Iterable[Form], start: S) -> Job[tuple[list[Fit], S, LevelError | None]]:
        """The forms that read furthest and where they end; and the error of the one that came furthest without."""
        fits, end, error, furthest = list[Fit](), start, None, (-1, 0)
        for form in forms:
            source, cases = start.copy(), list[ReadCase]()
            try:
                for case in islice(read_cases(form.puzzle, form.input, source), MAX_BOARDS + 1):
                    cases.append(case)
                    yield from self.pacer.pause()
            except LevelError as fault:
                if (reach := (source.taken, source.rows_taken)) > furthest:
                    error, furthest = fault, reach
                continue
            if source.taken > end.taken:
                fits, end = [], source
            if source.taken == end.taken:
                fits.append(Fit(form, cases))
        fits.sort(key=lambda fit: (not fit.cases[0].is_as_declared, fit.form.is_table))
        return fits, end, error

    def _lines(self, start: Lines) -> Job[Lines]:
        """Reads on from here, and returns where that ends."""
        head = list(islice(start.copy().paragraph(), MAX_SIDE + 2))
        widths = {len(line.words) for line in head}
        is_headed = _starts_with_size(head)
        is_table = len(head) > 1 and (widths != {1} or _are_unspaced_rows(head))
        is_headed_table = is_headed or (is_table and len(head[0].words) != len(head[1].words))
        # Where the rows are all alike, a table's fault is a better thing to name than that it has no first line.
        forms = sorted(self._of_lines, key=lambda form: form.is_rows_alone == is_headed_table)
        fits, end, error = yield from self._try(
            (each for each in forms if not (is_headed and each.is_rows_alone)), start
        )
        if fits and not (fault := self._left_over(fits[0], end)):
            first = fits[0].cases[0]
            is_scrap = first.level.size == 1 and widths == {1} if not fits[0].form.is_table else not is_table
            rank = Rank.SCRAP if is_scrap else Rank.TABLE if fits[0].form.is_rows_alone else Rank.INPUT
            self._add(Site(rank, head[0].line, end.line, fits))
            return end
        if fits and fault and not (error and (error.line or 0) >= (fault.line or 0)):
            error = fault
        if is_headed and error and error.line == head[0].line and (table := self._as_table(head)):
            error = table
        end = end if fits else start
        for _ in end.paragraph():
            yield from self.pacer.pause()
        is_several = sum(len(line.words) > 1 for line in head) > 1 or _are_unspaced_rows(head[1:])
        rank = Rank.SCRAP if not (is_several or is_headed) else Rank.INPUT if is_headed_table else Rank.TABLE
        self._add(Site(rank, head[0].line, end.line, error=error))
        return end

    def _left_over(self, fit: Fit, end: Lines) -> LevelError | None:
        """What touches an input is the next one, or its answers; or else more than its sizes and counts call for."""
        rest = list(islice(end.copy().paragraph(), 3))
        if not rest:
            return None
        width = fit.cases[-1].level.width
        is_row = width > 2 and width == (len(rest[0].words) if len(rest[0].words) > 1 else len(rest[0].words[0]))
        if rest[0].is_apart:
            is_extra = is_row and len(rest) == 1 and len(rest[0].words) > 1
        elif all(len(line.words) == 1 for line in rest) and not is_row and not _are_unspaced_rows(rest[1:]):
            is_extra = False
        else:
            is_extra = not any(_reads(form, end) for form in self._of_lines if _may_follow(form, fit.form))
        cause = msg("This line is left over: the input above is complete on line {last}.", last=end.line)
        return LevelError(cause, rest[0].line) if is_extra else None

    def _as_table(self, head: Sequence[Words]) -> LevelError | None:
        if len(head[0].words) != len(head[1].words) or not any(form.is_table for form in self._of_lines):
            return None
        cause = msg(
            "This line starts with the size of the rows under it, and {puzzle} has no such first line. "
            "If it is a row, put the size above it, as ROWS COLUMNS.",
            puzzle=self._of_lines[0].puzzle.name,
        )
        return LevelError(cause, head[0].line) if self._of_lines[0].puzzle.numbers else None

    def _call(self, start: Arguments) -> Job[Arguments]:
        """Reads on from here, and returns where that ends."""
        given = list(islice(start.copy().paragraph(), 1))
        forms = [form for form in self._of_calls if self._has_shape(form, start)]
        fits, end, error = yield from self._try(forms, start)
        if not fits:
            for _ in (end := start.copy()).paragraph():
                yield from self.pacer.pause()
        if forms:
            (first,), form = given, fits[0].form if fits else forms[0]
            rank = _rank_of_list(first) if form.is_rows_alone else Rank.INPUT if fits or not first.name else Rank.SCRAP
            self._add(
                Site(
                    rank,
                    first.line,
                    max(end.line, error.line or 0) if error and not fits else end.line,
                    fits,
                    None if fits else error,
                )
            )
        return end

    def _has_shape(self, form: Form, start: Arguments) -> bool:
        source, signature = start.copy(), form.input.signature
        given = [source.take(msg("more lines")) for _ in signature if source.next]
        return len(given) == len(signature) and all(map(self._is_like, given, signature))

    def _is_like(self, argument: Argument, parameter: Parameter) -> bool:
        if not (argument.is_list and parameter.depth):
            return argument.is_list == bool(parameter.depth)
        rows = [row.words for row in islice(argument.rows(), 8) if row.words]
        is_flat = argument.depth == 1 and not argument.has_strings
        if rows and is_flat != (parameter.depth == 1 and parameter.type == "int"):
            return False
        return 2 * sum(map(self._vocabulary.share, rows)) > len(rows) or not (rows or parameter.name == "board")


def _reads(form: Form, start: Lines) -> bool:
    try:
        return next(read_cases(form.puzzle, form.input, start.copy()), None) is not None
    except LevelError:
        return False


def _may_follow(form: Form, above: Form) -> bool:
    """Rows could be the rest of a board; and a case after the last that was counted shows that the count is wrong."""
    is_counted = above.input.cases is not None and above.input.cases.ended_by is None
    return not form.is_rows_alone and not (is_counted and form.judge is above.judge and form.input.cases is None)


def _starts_with_size(lines: Sequence[Words]) -> bool:
    """Whether the first line starts with the sides of the rows under it, in either order, or with their one side."""
    if len(lines) < 3 or not all(map(is_integer, first := lines[0].words[:2])) or len(lines[0].words) > 8:
        return False
    size, height, row = list(map(int, first)), len(lines) - 1, lines[1].words
    widths = {len(row), len(row[0])} if len(row) == 1 else {len(row)}
    return any(
        width > 1 and (sorted(size) == sorted((height, width)) or size[0] == height == width) for width in widths
    )


def _are_unspaced_rows(lines: Sequence[Words]) -> bool:
    """And not a column of answers."""
    lengths = [len(line.words[0]) for line in lines if len(line.words) == 1]
    if len(lengths) < 3 or 2 * lengths.count(lengths[0]) <= len(lengths):
        return False
    return lengths[0] > 4 or 2 < lengths[0] == len(lengths)


def _rank_of_list(argument: Argument) -> Rank:
    """Programs hold directions, coordinates and first states in small lists."""
    if argument.name and _BOARD_NAME.search(argument.name):
        return Rank.INPUT
    rows = list(islice(argument.rows(), 3))
    cells = rows[0].words if rows and argument.lists else "".join(rows[0].words) if rows else ""
    return Rank.TABLE if min(len(rows), len(cells)) > 2 else Rank.SCRAP
