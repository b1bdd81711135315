"""What a process draws on. Each method copies what it is given, which the next phase may change."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import TYPE_CHECKING

from editor.kit.floods import Area, mask_of, table_of
from editor.kit.makers import ColourName, colour_named
from editor.kit.vetting import check_choice
from editor.model.arrays import ArrayLike, np
from editor.model.colours import OwnColour
from editor.model.level import Cell, Level
from editor.model.scene import ROUTE, Badges, Heat, Layer, Pieces, Scene, Strokes, Tint, points

if TYPE_CHECKING:
    from editor.kit.puzzle import Puzzle

_GROUP_COLOURS = (
    OwnColour("#e8792b", "#f08c44"),
    OwnColour("#1f9d6b", "#33b884"),
    OwnColour("#9a5be0", "#ad7bf0"),
    OwnColour("#d9b300", "#e0c02e"),
    OwnColour("#e0508c", "#ee6fa3"),
    OwnColour("#6b9e1c", "#8cc236"),
    OwnColour("#a8643c", "#c4825a"),
)


class Picture:
    def __init__(self, puzzle: "Puzzle", level: Level) -> None:
        self._puzzle, self._shape = puzzle, level.shape
        self._own_highest = int(level.numbers.max()) if puzzle.numbers else 0
        self._layers: list[Layer] = []
        self._pieces: dict[str, Pieces] = {}
        self._listed: set[str] = set()  # those whose order tells them apart

    def numbers(
        self,
        values: "ArrayLike | Mapping[Cell, int]",
        where: "Area | None" = None,
        *,
        colour: ColourName | None = None,
        highest: int | None = None,
    ) -> None:
        """A table, or a dict for some cells, as figures over a tint that is deepest at `highest`."""
        if isinstance(values, Mapping):
            table, where = np.zeros(self._shape, np.int64), list(values) if where is None else where
            for cell, value in values.items():
                table[cell] = value
        else:
            table = table_of(values, self._shape).astype(np.int64)
        own = self._puzzle.numbers
        paint = colour_named(colour) if colour else own.colour if own else "amber"
        deepest = int(highest or self._own_highest or table.max())
        self._layers.append(Heat(paint, table, max(1, deepest), None if where is None else mask_of(where, self._shape)))

    def tint(self, cells: Area, colour: ColourName = "accent", sign: str = "") -> None:
        self._layers.append(Tint(colour_named(colour), mask_of(cells, self._shape), 0.3, str(sign)))

    def groups(self, labels: ArrayLike) -> None:
        """A colour for each number in a table, and none for 0."""
        table = table_of(labels, self._shape)
        hues = np.where(table > 0, (table - 1) % len(_GROUP_COLOURS), -1).astype(np.int8)
        self._layers += (Tint(colour, hues == index, 0.7) for index, colour in enumerate(_GROUP_COLOURS))

    def pieces(self, symbol: str, cells: Area) -> None:
        """In place of the level's own. Those of a list that keeps its length slide from phase to phase."""
        check_choice("symbol", symbol, tuple(self._puzzle.symbols))
        if isinstance(cells, list | tuple) and all(isinstance(cell, tuple) for cell in cells):
            self._listed.add(symbol)
            at = points(cells)
        else:
            at = points(np.argwhere(mask_of(cells, self._shape)))
        self._pieces[symbol] = Pieces.like(self._puzzle.tile(symbol), at)

    def route(self, cells: Iterable[Cell], colour: ColourName = "accent") -> None:
        """Arrows from each cell to the next, joined up where they go straight on."""
        from editor.kit.moves.stage import straightened

        self._layers.append(Strokes(ROUTE, colour_named(colour), straightened(points(list(cells)))))

    def labels(self, texts: Mapping[Cell, object], colour: ColourName = "ink") -> None:
        self._layers.append(Badges("pill", colour_named(colour), points(list(texts)), list(map(str, texts.values()))))

    def scene(self, before: "Picture | None" = None, fraction: float = 1.0) -> Scene:
        """Part of the way from the picture before."""
        shown = self if before is None or fraction >= 0.5 else before
        pieces = dict(shown._pieces)
        for symbol in self._listed & before._listed if before else ():
            assert before is not None
            old, new = before._pieces[symbol], self._pieces[symbol]
            if old.at.shape == new.at.shape:
                pieces[symbol] = replace(new, at=old.at + (new.at - old.at) * fraction)
        return Scene((*shown._layers, *pieces.values()), lifted="".join(pieces))
