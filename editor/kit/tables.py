"""Tables of figures: as tab-separated text that pastes into a spreadsheet, and as the pages of a search view."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from editor.engine.jobs import Job, Progress
from editor.kit.parts import SearchView
from editor.language import show
from editor.model.arrays import NDArray, np
from editor.model.colours import Colour
from editor.model.level import WALL, Cell, Level, Mask
from editor.model.messages import Message, joined, msg, verbatim
from editor.model.scene import Badges, Layer, Pieces, Scene, Tint, points
from editor.model.tiles import Tile

_WRITING = Progress(msg("Writing the table…"))


def tab_separated(headings: Sequence[Message], rows: Iterable[Iterable[object]]) -> Job[str]:
    lines = ["\t".join(map(show, headings))] if headings else []
    for row in rows:
        lines.append("\t".join(map(str, row)))
        if len(lines) % 2048 == 0:
            yield _WRITING
    return "\n".join(lines) + "\n"


class Table(NamedTuple):
    """A page of a search view."""

    title: Message
    values: NDArray["np.int64"]  # for each cell; negative where there is none
    colour: Colour = "ink"


def view_of(
    pieces: Sequence[Tile], level: Level, tables: Sequence[Table], caption: Message, tinted: Mask
) -> Job[SearchView]:
    """The pieces shrink into a corner, to leave their cells' figures readable."""
    aside = [Pieces.like(tile, np.argwhere(level.mask(tile.symbol)) - 0.3, 0.42) for tile in pieces]
    scenes = []
    for _, values, colour in tables:
        layers: list[Layer] = [Tint("accent", tinted, 0.14), *aside]
        for ink, cells in ((colour, ~level.mask(WALL)), ("white", level.mask(WALL))):
            yield _WRITING
            layers.append(
                Badges("text", ink, points(np.argwhere(cells & (values >= 0))), values[cells & (values >= 0)])
            )
        scenes.append(Scene(tuple(layers), lifted="".join(tile.symbol for tile in pieces)))

    def rows(origin: int) -> Iterator[Iterable[object]]:
        for row in range(level.height):
            for column, figures in enumerate(zip(*(table.values[row].tolist() for table in tables), strict=True)):
                if max(figures) >= 0:
                    yield row + origin, column + origin, *(figure if figure >= 0 else "" for figure in figures)

    def about(page: int, cell: Cell) -> Message | None:
        known = [table for table in tables if level.holds(cell) and table.values[cell] >= 0]
        figures = [joined((table.title, verbatim(f"{table.values[cell]:,}")), ": ") for table in known]
        return joined(figures, " · ") if figures else None

    titles = [table.title for table in tables]
    return SearchView(
        caption,
        len(tables),
        scenes.__getitem__,
        titles.__getitem__,
        lambda origin: tab_separated((msg("Row"), msg("Column"), *titles), rows(origin)),
        about,
    )
