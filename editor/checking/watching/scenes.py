"""A program's table, and a wrong plan beside the right one, as layers over the board."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from editor.checking.watching.containers import Content, Path
from editor.checking.watching.observation import Observation
from editor.checking.watching.table import ProgramTable, spelt
from editor.checking.watching.turns import Frame
from editor.kit.art import straightened
from editor.kit.check_part import Sketch
from editor.kit.puzzle import Puzzle
from editor.model.arrays import np
from editor.model.directions import ARROWS
from editor.model.level import WALL, Cell, Level
from editor.model.scene import Badges, Heat, Layer, Pen, Pieces, Scene, Strokes, Tint, points

CellContents = dict[Cell, list[tuple[Path, Content, int | None]]]  # further indices, value and write

_RIGHT = Pen(0.05, 2.0, 0.8, has_head=True, is_beaded=False)
_WRONG = Pen(0.05, 2.0, 0.95, dashes=(1.6, 2.2), has_head=True, is_beaded=False)
_FRAME = Pen(0.05, 2.5, is_beaded=False)
_ASIDE = 0.35  # so that the plans leave the middle of a cell to its figure, and to each other
_LARGEST_SHADED = 99_999  # a longer number would make every figure too small to read


def _sketched(sketch: Sketch, pen: Pen, colour: str, aside: float, sign: str) -> Iterator[Layer]:
    yield Strokes(pen, colour, straightened(points(sketch.route)) + aside)
    labels = [
        sign if symbol == WALL else "".join(ARROWS.get(each, each) for each in symbol) for _, symbol in sketch.puts
    ]
    yield Badges("pill", colour, points([cell for cell, _ in sketch.puts]) + np.array((0.3, aside)), labels)


def framed(cells: Iterable[Cell], colour: str, reach: float = 0.46) -> Strokes:
    sides = straightened(points([(-1, -1), (-1, 1), (1, 1), (1, -1), (-1, -1)]) * reach)
    return Strokes(_FRAME, colour, points([sides + cell * 2 for cell in cells], 4))


def faults(observation: Observation) -> Scene:
    """What goes on top of the right answer."""
    layers = list(_sketched(observation.wrong, _WRONG, "red", _ASIDE, "✕")) if observation.wrong else []
    cell = observation.difference and observation.difference.cell
    return Scene((*layers, *([framed([cell], "amber")] if cell else ())))


def shown_entries(table: ProgramTable, layer: Path | None, count: int, copy: int | None = None) -> CellContents:
    cells: CellContents = defaultdict(list)
    for (cell, rest), (value, write) in table.after(count, copy).items():
        is_blank = value is False or (str(value) == str(table.blank(cell)) and (write is None or table.is_board))
        if layer in (None, rest) and not is_blank:
            cells[cell].append((rest, value, write))
    return cells


def _figure(values: list[Content]) -> Content:
    """The least of a cell's numbers, or the count of its marks."""
    if all(value is True for value in values):
        return "✓" if len(values) == 1 else f"✓×{len(values)}"
    numbers = [value for value in values if isinstance(value, int | float)]
    return min(numbers) if numbers else values[-1]


def _figures(entries: CellContents) -> dict[Cell, Content]:
    return {cell: _figure([value for _, value, _ in own]) for cell, own in entries.items()}


def _written(level: Level, figures: dict[Cell, Content], like: Heat | None) -> Iterator[Layer]:
    """`like` is the heat that they replace, in whose colours they are shaded."""
    numbers = {
        cell: each for cell, each in figures.items() if like and type(each) is int and abs(each) <= _LARGEST_SHADED
    }
    if like:
        values = np.zeros(level.shape, np.int64)
        for cell, number in numbers.items():
            values[cell] = number
        yield Heat(like.colour, values, like.highest or max(9, int(abs(values).max())), level.mask_of(numbers))
    others = [cell for cell in figures if cell not in numbers]
    yield Tint("accent", level.mask_of(others), 0.12)
    for ink, on_wall in (("ink", False), ("white", True)):
        cells = [cell for cell in others if (level.at(cell) == WALL) == on_wall]
        yield Badges("figure", ink, points(cells), [spelt(figures[cell]) for cell in cells])


def _own_heat(puzzle: Puzzle, level: Level) -> Heat | None:
    return Heat(puzzle.numbers.colour, level.numbers, 0) if puzzle.numbers else None


def _untouched(table: ProgramTable, cells: Iterable[Cell]) -> dict[Cell, Content]:
    return {cell: value for cell in cells if (value := table.blank(cell)) is not None and value is not False}


def table_scene(puzzle: Puzzle, observation: Observation, table: ProgramTable, layer: Path | None, count: int) -> Scene:
    """After `count` writes, with the plans and the first difference."""
    level, figures = observation.level, _figures(shown_entries(table, layer, count))
    if puzzle.numbers and table.is_board:
        figures = _untouched(table, np.ndindex(level.shape)) | figures
    layers = list(_written(level, figures, _own_heat(puzzle, level)))
    if observation.right:
        layers += _sketched(observation.right, _RIGHT, "green", -_ASIDE, "✓")
    layers += [
        Pieces.like(tile, np.argwhere(level.mask(tile.symbol)) + np.array((-0.3, 0.3)), 0.42) for tile in puzzle.pieces
    ]
    return Scene((*layers, *faults(observation).layers), lifted="".join(tile.symbol for tile in puzzle.pieces))


def turn_scenes(puzzle: Puzzle, level: Level, table: ProgramTable | None, frame: Frame) -> tuple[Scene, Scene]:
    """The true board and the program's. Whatever moves is drawn only where the program is seen to have it."""
    lifted = frame.right.lifted + "".join(frame.pieces)
    heat = next((each for each in frame.right.layers if isinstance(each, Heat)), _own_heat(puzzle, level))
    figures, pieces = dict[Cell, Content](), {symbol: list(cells) for symbol, cells in frame.pieces.items()}
    if table:
        hidden = (
            cell for cell in np.ndindex(level.shape) if puzzle.numbers or (table.is_board and level.at(cell) in lifted)
        )
        figures = _untouched(table, hidden) | _figures(shown_entries(table, None, frame.writes, frame.copy))
    for cell, figure in list(figures.items()):
        if isinstance(figure, str) and figure.isalpha() and figure in set(lifted) - set(frame.pieces):
            pieces.setdefault(figure, []).append(cell)
            del figures[cell]
    covered = {cell for cells in pieces.values() for cell in cells}
    figures = {cell: figure for cell, figure in figures.items() if figure or cell not in covered}
    drawn = [Pieces.like(puzzle.tile(symbol), cells) for symbol, cells in pieces.items()]
    frames = framed(frame.differing, "red")
    return (
        Scene((*frame.right.layers, frames), frame.right.lifted),
        Scene((*_written(level, figures, heat), *drawn, frames), lifted),
    )
