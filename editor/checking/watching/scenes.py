"""A program's table, and a wrong plan beside the right one, as layers over the board."""

from collections import defaultdict
from collections.abc import Iterator

from editor.checking.watching.containers import Content, Path
from editor.checking.watching.observation import Observation
from editor.checking.watching.table import ProgramTable, spelt
from editor.kit.art import straightened
from editor.kit.check_part import Sketch
from editor.kit.puzzle import Puzzle
from editor.model.arrays import np
from editor.model.directions import ARROWS
from editor.model.level import WALL, Cell
from editor.model.scene import Badges, Layer, Pen, Pieces, Scene, Strokes, Tint, points

CellContents = dict[Cell, list[tuple[Path, Content, int | None]]]  # further indices, value and write

_RIGHT = Pen(0.05, 2.0, 0.8, has_head=True)
_WRONG = Pen(0.05, 2.0, 0.95, dashes=(1.6, 2.2), has_head=True)
_FRAME = Pen(0.05, 2.5, is_round=False)
_ASIDE = 0.35  # so that the plans leave the middle of a cell to its figure, and to each other


def _sketched(sketch: Sketch, pen: Pen, colour: str, aside: float, sign: str) -> Iterator[Layer]:
    yield Strokes(pen, colour, straightened(points(sketch.route)) + aside)
    labels = [
        sign if symbol == WALL else "".join(ARROWS.get(each, each) for each in symbol) for _, symbol in sketch.puts
    ]
    yield Badges("pill", colour, points([cell for cell, _ in sketch.puts]) + np.array((0.3, aside)), labels)


def _frame(cell: Cell, colour: str) -> Strokes:
    corners = points([(-1, -1), (-1, 1), (1, 1), (1, -1), (-1, -1)]) * 0.47 + cell
    return Strokes(_FRAME, colour, straightened(corners))


def faults(observation: Observation) -> Scene:
    """What goes on top of the right answer."""
    layers = list(_sketched(observation.wrong, _WRONG, "red", _ASIDE, "✕")) if observation.wrong else []
    cell = observation.difference and observation.difference.cell
    return Scene((*layers, *([_frame(cell, "amber")] if cell else ())))


def shown_entries(table: ProgramTable, layer: Path | None, count: int) -> CellContents:
    cells: CellContents = defaultdict(list)
    for (cell, rest), (value, write) in table.after(count).items():
        is_blank = value is False or (str(value) == str(table.blank(cell)) and (write is None or table.is_board))
        if layer in (None, rest) and not is_blank:
            cells[cell].append((rest, value, write))
    return cells


def _label(values: list[Content]) -> str:
    if all(value is True for value in values):
        return "✓" if len(values) == 1 else f"✓×{len(values)}"
    numbers = [value for value in values if isinstance(value, int | float)]
    return spelt(min(numbers)) if numbers else str(values[-1])


def table_scene(puzzle: Puzzle, observation: Observation, table: ProgramTable, layer: Path | None, count: int) -> Scene:
    """After `count` writes. With no `layer`, each cell has the least of its numbers, or the count of its marks."""
    level, entries = observation.level, shown_entries(table, layer, count)
    layers: list[Layer] = [Tint("accent", level.mask_of(entries), 0.12)]
    if observation.right:
        layers += _sketched(observation.right, _RIGHT, "green", -_ASIDE, "✓")
    layers += [
        Pieces.like(tile, np.argwhere(level.mask(tile.symbol)) + np.array((-0.3, 0.3)), 0.42) for tile in puzzle.pieces
    ]
    layers += faults(observation).layers
    if 0 < count < len(table.writes):
        layers.append(_frame(table.writes[count - 1].key.cell, "accent"))
    for ink, on_wall in (("ink", False), ("white", True)):
        cells = [cell for cell in entries if (level.at(cell) == WALL) == on_wall]
        labels = [_label([value for _, value, _ in entries[cell]]) for cell in cells]
        layers.append(Badges("text", ink, points(cells), labels))
    return Scene(tuple(layers), lifted="".join(tile.symbol for tile in puzzle.pieces))
