"""A worksheet: several levels to a page with room to answer, then the key on pages of its own. All in vectors."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from PySide6.QtCore import QBuffer, QIODevice, QLineF, QMarginsF, QRect, QRectF
from PySide6.QtGui import QPagedPaintDevice, QPageSize, QPainter, QPdfWriter, QPen

from editor.drawing.board import paint_board, paint_numbers
from editor.drawing.fonts import can_show
from editor.drawing.heat import least_cell
from editor.drawing.theme import LIGHT, Theme
from editor.drawing.view import View
from editor.engine.jobs import Job, Progress, reported_as
from editor.exporting.lettering import Label, height_of, paint_lines, wrapped
from editor.exporting.selection import SelectedItem, Selection, refusal, refuse_larger, solved
from editor.exporting.subject import goal_of
from editor.kit.parts import Story
from editor.kit.story import tell
from editor.language import show, tr
from editor.model.errors import UserError
from editor.model.level import Level
from editor.model.messages import msg
from editor.model.scene import NOTHING
from editor.puzzles import puzzle_of

PAPERS = {"a4": QPageSize.PageSizeId.A4, "letter": QPageSize.PageSizeId.Letter}
GRIDS = {1: (1, 1), 2: (2, 1), 4: (2, 2), 6: (3, 2)}  # levels to a page: rows and columns of them
LARGEST_SIDE = 64
_UNITS_AN_INCH, _MARGIN, _GAP, _HEADER, _LINE = 96, 44, 26, 44, 26
_LARGEST_CELL, _MOST_IN_A_QUARTER = 46, 20
_MOST_WORDS = 220  # the height of a title, a long goal and the lines to answer on
# Lines that survive a photocopier, and walls that the pieces' greys cannot be taken for.
_INKS = {
    "grid": "#9a9a9a",
    "border": "#444444",
    "wall": "#3c3c3c",
    "muted": "#333333",
    "ink": "#000000",
    "canvas": "#ffffff",
    "amber": "#9a5c00",
}
_PAPER = Theme(False, {**LIGHT.names, **_INKS})


@dataclass(frozen=True)
class PageLayout:
    paper: str = "a4"
    per_page: int | None = None  # by default it follows the boards' size
    with_key: bool = True
    first_index: int = 0


class _Answer(NamedTuple):
    story: Story
    solution: str


class Worksheet(NamedTuple):
    selection: Selection
    layout: PageLayout
    per_page: int
    answers: list[_Answer]


def prepared(selection: Selection, layout: PageLayout, seconds: float | None = None) -> Job[Worksheet]:
    """All that can fail, so that no page goes to a printer before it."""
    refuse_larger(selection, LARGEST_SIDE, msg("A worksheet"))
    if not can_show(
        "".join((tr("Answer key"), show(selection.title), *(show(item.title) for item in selection.items)))
    ):
        raise UserError(
            msg("No Korean font is installed, so the worksheet could not be read. Install one, such as Noto Sans CJK.")
        )
    per_page, answers = _levels_a_page(selection, layout), []
    for item, outcome in (yield from solved(selection, seconds)) if layout.with_key or not selection.items else ():
        story = yield from reported_as(tell(puzzle_of(item.level), item.level, outcome), Progress(msg("Drawing…")))
        plan = puzzle_of(item.level).written(item.level, outcome, layout.first_index) if outcome.solved else None
        answers.append(_Answer(story._replace(playback=None), show(plan or story.detail)))
    return Worksheet(selection, layout, per_page, answers)


def _levels_a_page(selection: Selection, layout: PageLayout) -> int:
    """Fewer than usual, where numbers would otherwise be too small to read."""
    items, paper = selection.items, QPageSize(PAPERS[layout.paper]).rectPixels(_UNITS_AN_INCH)
    usual = 4 if all(max(item.level.shape) <= _MOST_IN_A_QUARTER for item in items) else 2
    most = layout.per_page or min(usual, max(1, len(items)) + (len(items) == 3))

    def unreadable(per_page: int) -> list[SelectedItem]:
        width, height = _box_size(paper, per_page)
        room = width - _GAP, height - _GAP - _MOST_WORDS
        return [item for item in items if _cell_within(item.level, *room) < least_cell(item.level)]

    if large := unreadable(1):
        raise refusal([(item, msg("Its numbers would be too small to read, even alone on a page.")) for item in large])
    fitting = max(count for count in GRIDS if count <= most and not unreadable(count))
    if layout.per_page and fitting < most:
        cause = msg("Its numbers would be too small to read. Put at most {count} to a page.", count=fitting)
        raise refusal([(item, cause) for item in unreadable(most)])
    return fitting


def _box_size(paper: QRect, per_page: int) -> tuple[int, int]:
    """Of one level, with the gap after it."""
    rows, columns = GRIDS[per_page]
    return (paper.width() - 2 * _MARGIN + _GAP) // columns, (paper.height() - 2 * _MARGIN - _HEADER + _GAP) // rows


def _cell_within(level: Level, width: float, height: float) -> float:
    return min(_LARGEST_CELL, (width - 32) / level.width, height / level.height)


def pdf(sheet: Worksheet) -> Job[bytes]:
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setPageSize(QPageSize(PAPERS[sheet.layout.paper]))
    writer.setPageMargins(QMarginsF())
    writer.setTitle(show(sheet.selection.title))
    writer.setCreator("Gridwright")
    yield from print_on(writer, sheet)
    return bytes(buffer.data().data())


def print_on(device: QPagedPaintDevice, sheet: Worksheet, abort: Callable[[], object] = bool) -> Job[None]:
    """The device's origin is the corner of its paper. `abort` keeps a cancelled job from printing its first pages."""
    items, paper = sheet.selection.items, device.pageLayout().fullRectPixels(_UNITS_AN_INCH)
    per_page = sheet.per_page
    columns, (width, height) = GRIDS[per_page][1], _box_size(paper, per_page)
    pages = [
        (is_key, first)
        for is_key in (False, True)[: 1 + bool(sheet.answers)]
        for first in range(0, len(items), per_page)
    ]
    painter = QPainter()
    if not painter.begin(device):
        raise UserError(msg("The printer could not be started."))
    try:
        painter.scale(*[device.logicalDpiX() / _UNITS_AN_INCH] * 2)
        for number, (is_key, first) in enumerate(pages):
            if number:
                device.newPage()
            _paint_header(painter, sheet, is_key, f"{number + 1} / {len(pages)}", QRectF(paper))
            for index in range(first, min(first + per_page, len(items))):
                yield Progress(msg("Drawing…"), number / len(pages))
                row, column = divmod(index - first, columns)
                box = QRectF(_MARGIN + column * width, _MARGIN + _HEADER + row * height, width - _GAP, height - _GAP)
                _paint_level(painter, sheet, index, sheet.answers[index] if is_key else None, box)
    except GeneratorExit:
        abort()
        raise
    finally:
        painter.end()


def _rule(painter: QPainter, left: float, right: float, top: float) -> None:
    painter.setPen(QPen(_PAPER.colour("grid"), 0.8))
    painter.drawLine(QLineF(left, top, right, top))


def _paint_header(painter: QPainter, sheet: Worksheet, is_key: bool, page: str, paper: QRectF) -> None:
    right, aside = round(paper.width()) - _MARGIN, 200
    words = wrapped(
        show(sheet.selection.title), _MARGIN, _MARGIN - 8, right - _MARGIN - aside - 16, size=20, bold=True, most=1
    )
    words += wrapped(
        tr("Answer key") if is_key else tr("Name:"), right - aside, _MARGIN - 2, aside, size=14, bold=is_key, most=1
    )
    paint_lines(
        painter, [*words, Label(page, round(paper.width() / 2) - 12, round(paper.height()) - 26, 10, False)], _PAPER
    )
    _rule(painter, _MARGIN, right, _MARGIN + 24)


def _paint_level(painter: QPainter, sheet: Worksheet, index: int, answer: _Answer | None, box: QRectF) -> None:
    item, left, top, width = sheet.selection.items[index], round(box.left()), round(box.top()), round(box.width())
    level = item.level
    words = wrapped(f"{index + 1}. {show(item.title)}", left, top, width, size=14, bold=True, most=2)
    if answer is None:
        words += wrapped(goal_of(level), left, top + height_of(words), width, size=11, most=5)
        below = _LINE * (2 if box.height() < 400 else 3)
    else:
        words += wrapped(show(answer.story.headline), left, top + height_of(words), width, size=14, bold=True, most=1)
        words += wrapped(answer.solution, left, top + height_of(words), width, size=11, most=12)
        below = 0
    paint_lines(painter, words, _PAPER)
    top += height_of(words) + 28
    cell = _cell_within(level, width, box.bottom() - top - below - 8)
    view = View(left + 26, top, cell, box.adjusted(-8, -8, 8, 8), _PAPER, ratio=4, vector=True)
    paint_board(painter, view, level, answer.story.still if answer else NOTHING)
    paint_numbers(painter, view, level, sheet.layout.first_index)
    first_line = math.ceil(top + cell * level.height) + 6 + _LINE
    for line in range(first_line, first_line + below, _LINE):
        _rule(painter, left, box.right(), line)
    if answer is None:
        paint_lines(painter, [Label(tr("Answer:"), left, first_line - 5, 11, True)], _PAPER)
