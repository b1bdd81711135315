"""Tables of figures: as tab-separated text that pastes into a spreadsheet, and as the pages of a search view."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from editor.engine.jobs import Job, Progress
from editor.kit.makers import ColourName
from editor.kit.parts import Growth, SearchView
from editor.kit.picture import Picture
from editor.language import show
from editor.model.arrays import NDArray, np
from editor.model.level import Cell, Level
from editor.model.messages import Message, joined, msg, verbatim
from editor.model.scene import Layer, Scene

if TYPE_CHECKING:
    from editor.kit.puzzle import Puzzle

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
    colour: ColourName = "accent"


def drawn(puzzle: "Puzzle", level: Level, table: Table, mark: Layer, highest: int) -> Scene:
    picture = Picture(puzzle, level)
    picture.numbers(table.values, table.values >= 0, colour=table.colour, highest=2 * highest + 2)
    return Scene((*picture.still().layers, mark))


def view_of(
    puzzle: "Puzzle",
    level: Level,
    tables: Sequence[Table],
    caption: Message,
    mark: Layer,
    growth: Callable[[int], Job[Growth]],
) -> SearchView:
    """`mark` shows a best solution on every page."""
    scenes = [drawn(puzzle, level, table, mark, int(table.values.max())) for table in tables]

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
        growth,
        about,
    )
