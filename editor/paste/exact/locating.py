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
from editor.kit.inputs.declared import Parameter
from editor.kit.inputs.sources import Argument, Arguments, Lines, Words
from editor.kit.reader import ReadCase, read_cases
from editor.model.errors import LevelError
from editor.model.messages import Message, joined, msg
from editor.paste.embedded import Stretch
from editor.paste.exact.arguments import arguments
from editor.paste.exact.forms import Form
from editor.paste.exact.head import Head, are_unspaced_rows
from editor.paste.exact.lines import Vocabulary, data_lines
from editor.paste.passes import Pacer, parts_of

T = TypeVar("T")
S = TypeVar("S", Lines, Arguments)
_OPENS = re.compile(r"""[\s`]*+(?:[a-z]++\n)?[\s|"]*+(?:[-0-9\[{]|[^\n=]{1,60}=\s*+[\[{])""")
_BOARD_NAME = re.compile(r"board|grid|map", re.IGNORECASE)
_BROKEN_OFF = msg(
    "The input breaks off here, and more of it follows. Take out what parts them, or put back what is missing."
)


class Rank(IntEnum):
    SCRAP = 0  # such as a column of answers: it counts only where the text is nothing else
    TABLE = 1
    INPUT = 2


class Fit(NamedTuple):
    form: Form
    cases: list[ReadCase]


class Failure(NamedTuple):
    error: LevelError | None = None
    form: Form | None = None
    reach: tuple[int, int] = (-1, 0)  # how much was read before it
    is_after_board: bool = False

    @property
    def line(self) -> int:
        return (self.error.line or 0) if self.error else 0


class Site(NamedTuple):
    """An input in a text: each form that reads it, the likeliest first; or why none does."""

    rank: Rank
    line: int
    last_line: int
    fits: Sequence[Fit] = ()
    failure: Failure = Failure()


def locate(text: str, forms: Sequence[Form], *, every_fit: bool = False) -> Job[list[Site]]:
    """In order."""
    locator = _Locator(forms, every_fit)
    for part, _ in parts_of(text) if forms else ():
        yield from locator.pacer.pause()
        if isinstance(part, Stretch):
            yield from locator.look_in(part)
    sites = sorted(locator.sites, key=lambda site: site.line)
    highest = max((site.rank for site in sites), default=Rank.SCRAP)
    if highest is Rank.SCRAP and not (len(sites) == 1 and is_all_of(text, sites[0])):
        return []
    return [site for site in sites if site.rank is highest]


def may_be_all_of(text: str) -> bool:
    """Whether it starts and ends as a table or a list does."""
    return _OPENS.match(text) is not None and text.rstrip("` \t\n,;")[-1:] in '0123456789]}|"'


def is_all_of(text: str, site: Site) -> bool:
    lines = text.split("\n", site.last_line)
    return not "".join(lines[: site.line - 1] + lines[site.last_line :]).strip("` \t\n")


class _Locator:
    def __init__(self, forms: Sequence[Form], every_fit: bool) -> None:
        self._of_lines = [form for form in forms if not form.input.is_function]
        self._of_calls = [form for form in forms if form.input.is_function]
        self._line_words = Vocabulary(word for form in self._of_lines for word in form.words())
        self._call_words = Vocabulary(word for form in self._of_calls for word in form.words())
        self._wants_every_fit = every_fit
        # How far a form has looked for its end mark in vain, which need not be done again from each case.
        self._unended: dict[Form, int] = {}
        self._incomplete: Site | None = None
        # For each input of several cases that ran out of lines: the last of them, and whether that was inside a case.
        self._cut_short: dict[Form, tuple[int, bool]] = {}
        self.pacer, self.sites, self._count = Pacer(), list[Site](), 0

    def look_in(self, stretch: Stretch) -> Job[None]:
        if self._of_calls:
            yield from self._runs(arguments(stretch.text, stretch.line), Arguments, self._call)
        if self._of_lines:
            taken: Container[int] = {line for site in self.sites for line in range(site.line, site.last_line + 1)}
            yield from self._runs(data_lines(stretch.text, stretch.line, self._line_words, taken), Lines, self._lines)

    def _runs(
        self, items: Iterable[T | None], kind: Callable[[Iterable[T]], S], step: Callable[[S], Job[S]]
    ) -> Job[None]:
        for is_data, run in groupby(items, lambda item: item is not None):
            if is_data:
                source, self._unended = kind(item for item in run if item), {}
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

    def _try(self, forms: Iterable[Form], start: S) -> Job[tuple[list[Fit], S, Failure]]:
        """The forms that read furthest and where they end; and the error of the one that came furthest without."""
        fits, end, failure = list[Fit](), start, Failure()
        for form in (form for form in forms if start.taken >= self._unended.get(form, 0)):
            source, cases, whole = start.copy(), list[ReadCase](), start.taken
            try:
                for case in islice(read_cases(form.puzzle, form.input, source), MAX_BOARDS + 1):
                    cases.append(case)
                    whole = source.taken
                    yield from self.pacer.pause()
            except LevelError as error:
                failure = max(
                    failure,
                    Failure(error, form, (source.taken, source.rows_taken), source.has_board),
                    key=lambda each: each.reach,
                )
                if form.input.cases and source.has_run_out:
                    self._cut_short[form] = source.line, _is_inside_case(source, whole)
                if len(cases) > 1 and form.input.cases and form.input.cases.ended_by is not None:
                    self._unended[form] = source.taken
                continue
            if len(cases) > MAX_BOARDS:
                raise too_many_boards(cases[-1].line)
            if source.taken > end.taken:
                fits, end = [], source
            if source.taken == end.taken:
                fits.append(Fit(form, cases))
            if source.next is None and cases[0].is_as_declared and not self._wants_every_fit:
                break
        fits.sort(key=lambda fit: (not fit.cases[0].is_as_declared, fit.form.is_table))
        return fits, end, failure

    def _lines(self, start: Lines) -> Job[Lines]:
        """Reads on from here, and returns where that ends."""
        head = Head.at(start)
        if len(self.sites) > 1 and (
            head.is_digit_column or (len(head.lines) == len(head.lines[0].words) == 1 and start.is_at_last())
        ):
            return (yield from self._past_paragraph(start))  # stray numbers, of which pages and programs are full
        above = {form: cut for form, cut in self._cut_short.items() if 0 < start.next_line - cut[0] <= 2}
        fits, end, of_input = yield from self._try((form for form in self._of_lines if not form.is_rows_alone), start)
        failure = of_input
        if not (fits or head.starts_with_size or of_input.is_after_board):  # a size is never taken for a row
            fits, end, of_rows = yield from self._try((form for form in self._of_lines if form.is_rows_alone), start)
            is_table = of_rows.reach >= of_input.reach and not (head.has_first_line and of_input.error)
            failure = of_rows if is_table else of_input
            if fits and fits[0].form.is_table and fits[0].cases[0].level.width == 1:  # more likely unspaced rows
                fits, end = [], start
        extra = self._left_over(fits[0], end, failure) if fits else None
        if fits and extra is None:
            site = Site(_rank_of_fit(fits[0], head), start.next_line, end.line, fits)
        else:
            if extra and failure.line < extra.line:
                cause = msg("This line is left over: the input above is complete on line {last}.", last=end.line)
                failure = Failure(extra.error(cause), fits[0].form)
            elif failure.error and failure.line == start.next_line and failure is of_input:
                failure = failure._replace(error=LevelError(self._of_first_line(head, failure.error), failure.line))
            end = yield from self._past_paragraph(end)
            is_cut = of_input.reach[0] == end.taken > start.taken + 3 and len("".join(head.lines[-1].words)) > 2
            is_input = is_cut or of_input.is_after_board or (head.is_table and head.has_first_line)
            rank = Rank.INPUT if is_input else Rank.TABLE if head.is_table else Rank.SCRAP
            site = Site(rank, start.next_line, end.line, failure=failure)
        is_begun = len(head.lines) > 1 or len(head.lines[0].words) > 1
        for form, (line, is_inside) in above.items():
            if rank_of_rest := _as_rest_of(form, site, head, end, is_inside_case=is_inside):
                site = Site(rank_of_rest, line, site.last_line, failure=Failure(LevelError(_BROKEN_OFF, line), form))
        self._add(self._continued(site, of_input if is_begun and of_input.reach[0] >= end.taken else Failure()))
        return end

    def _continued(self, site: Site, incomplete: Failure) -> Site:
        """Rows just under an input that is not complete are the rest of it, beyond some damage."""
        above, form = self._incomplete, site.fits[0].form if site.fits else None
        is_same = incomplete.form and (form is None or site.rank is Rank.SCRAP or form.judge is incomplete.form.judge)
        self._incomplete = site._replace(failure=incomplete) if is_same and not (form and form.input.cases) else None
        is_rows = site.rank is Rank.TABLE or (form and form.is_table)
        if above and is_rows and site.line <= above.last_line + 2:
            cause = msg("This line is parted from the rows below it. If it is one of them, take out what parts them.")
            is_row = above.fits and above.fits[0].form.is_table
            failure = Failure(LevelError(cause, above.last_line), above.fits[0].form) if is_row else above.failure
            return Site(Rank.INPUT, above.line, site.last_line, failure=failure)
        return site

    def _past_paragraph(self, start: S) -> Job[S]:
        for _ in (end := start.copy()).paragraph():
            yield from self.pacer.pause()
        return end

    def _left_over(self, fit: Fit, end: Lines, failure: Failure) -> Words | None:
        """What touches an input is the next one, or its answers; or else more than its sizes and counts call for."""
        rest = list(islice(end.copy().paragraph(), 4))
        if not rest:
            return None
        first = rest[0].words
        is_row = 2 < fit.cases[-1].level.width == len(first if len(first) > 1 else first[0])
        if rest[0].is_apart:
            return rest[0] if is_row and len(rest) == 1 < len(first) else None
        are_answers = all(len(line.words) == 1 for line in rest) and not (is_row or are_unspaced_rows(rest[1:]))
        if are_answers and failure.reach[0] <= end.taken + 1:  # or another form made more of them
            return None
        return None if any(_reads(form, end) for form in self._of_lines if _may_follow(form, fit.form)) else rest[0]

    def _of_first_line(self, head: Head, error: LevelError) -> Message:
        """Where a bare table would do, that line may have been meant for a row."""
        if len(head.lines) < 2 or not any(form.is_table and form.judge is None for form in self._of_lines):
            return error.cause
        count, width = (len(line.words) for line in head.lines[:2])
        if count != width > 1:
            return joined((error.cause, msg("If it is a row, the next has {width} cells.", width=width)))
        cause = msg(
            "This line starts with the size of the rows under it, and {puzzle} has no such first line. "
            "If it is a row, put the size above it, as ROWS COLUMNS.",
            puzzle=self._of_lines[0].puzzle.name,
        )
        return cause if head.starts_with_size and count == width > 1 else error.cause

    def _call(self, start: Arguments) -> Job[Arguments]:
        """Reads on from here, and returns where that ends."""
        first = next(start.copy().paragraph())
        forms = [form for form in self._of_calls if self._has_shape(form, start)]
        forms = [form for form in forms if not form.is_rows_alone] or forms
        fits, end, failure = yield from self._try(forms, start)
        if not fits:
            end = yield from self._past_paragraph(start)
        if forms:
            # In a program, variables may follow each other in the same way by chance.
            rank = Rank.INPUT if fits or not first.name else Rank.SCRAP
            rank = _rank_of_list(first) if (fits[0].form if fits else forms[0]).is_rows_alone else rank
            self._add(Site(rank, first.line, end.line, fits, Failure() if fits else failure))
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
        return 2 * sum(map(self._call_words.share, rows)) > len(rows) or not (rows or parameter.name == "board")


def _reads(form: Form, start: Lines) -> bool:
    try:
        return next(read_cases(form.puzzle, form.input, start.copy()), None) is not None
    except LevelError:
        return False


def _is_inside_case(source: Lines | Arguments, whole: int) -> bool:
    """And not just among answers under the last whole one."""
    return source.taken > whole and source.last is not None and len("".join(source.last.words)) > 1


def _as_rest_of(form: Form, site: Site, head: Head, end: Lines, *, is_inside_case: bool) -> Rank | None:
    """How surely a site goes on with the input that ran out just above it, so that a case would be dropped."""
    if judges := {fit.form.judge for fit in site.fits if not fit.form.is_table}:
        return Rank.INPUT if is_inside_case and form.judge in judges else None
    widths, mark = {len(line.words) for line in head.lines}, form.input.cases and form.input.cases.ended_by
    if mark and len(head.lines) > 1 and widths != {1}:
        return Rank.INPUT if any(line and line.words == mark.split() for line in (end.last, end.next)) else None
    return Rank.TABLE if form.input.grid is None and widths == {2} else None


def _may_follow(form: Form, above: Form) -> bool:
    """Rows could be the rest of a board; and a case after the last that was counted shows that the count is wrong."""
    is_counted = above.input.cases is not None and above.input.cases.ended_by is None
    is_table = form.is_rows_alone or ((form.is_table or above.is_table) and form is not above)
    return not is_table and not (is_counted and form.judge is above.judge and form.input.cases is None)


def _rank_of_fit(fit: Fit, head: Head) -> Rank:
    is_column = fit.cases[0].level.size == 1 and all(len(line.words) == 1 for line in head.lines)
    if not head.is_table and (fit.form.is_table or is_column):
        return Rank.SCRAP
    return Rank.TABLE if fit.form.is_rows_alone else Rank.INPUT


def _rank_of_list(argument: Argument) -> Rank:
    """Programs hold directions, coordinates and first states in small lists."""
    if argument.name and _BOARD_NAME.search(argument.name):
        return Rank.INPUT
    rows = list(islice(argument.rows(), 3))
    cells = rows[0].words if rows and argument.lists else "".join(rows[0].words) if rows else ""
    return Rank.TABLE if min(len(rows), len(cells)) > 2 else Rank.SCRAP
