"""Iceberg: the year in which melting splits it."""

from editor.kit import (
    Columns,
    Grid,
    Level,
    Line,
    Message,
    Picture,
    Process,
    Rows,
    all_at_once,
    cell_numbers,
    define,
    msg,
    np,
    online_judge,
    phase,
    plural,
    regions,
)


class Melting(Process):
    turn_name = msg("Year {n}")
    why_not = msg("There is no water, so the ice never melts.")

    def start(self) -> None:
        self.ice = self.level.numbers.astype(np.int8)  # the smaller the numbers, the faster the years
        self.pieces = regions(self.ice)
        self.has_split = False

    @phase(msg("Melt"))
    def melt(self) -> Message:
        """All at once, each cell loses one for each neighbour that is water."""
        before = int(self.ice.sum())
        for cells in all_at_once(self):
            water = np.pad(self.ice == 0, 1).view(np.int8)
            sides = water[:-2, 1:-1] + water[2:, 1:-1] + water[1:-1, :-2] + water[1:-1, 2:]
            self.ice -= np.minimum(self.ice, sides * cells)
        left = int(self.ice.sum())
        return msg("{lost:,} melts, {left:,} left", lost=before - left, left=left)

    @phase(msg("Count"))
    def count(self) -> Message:
        self.pieces = regions(self.ice)
        self.has_split = len(self.pieces.sizes) > 1
        return plural("{n:,} piece", "{n:,} pieces", len(self.pieces.sizes))

    def over(self) -> bool:
        return self.has_split or not self.pieces.sizes or bool(self.ice.all())

    def answer(self) -> int | None:
        return None if self.ice.all() else self.turns_done if self.has_split else 0

    def show(self, picture: Picture) -> None:
        picture.numbers(self.ice, self.ice > 0, highest=int(self.level.numbers.max()))
        picture.tint(self.ice == 0, "blue")
        if self.has_split:
            picture.groups(self.pieces.labels)

    def explain(self, picture: Picture) -> Message | None:
        self.show(picture)
        if self.has_split:
            return msg(
                "This is the ice after that year, with a colour for each piece. The small figures are the start."
            )
        return None if self.ice.all() else msg("It melts away without ever splitting, so the answer is 0.")


def unless_one_piece(level: Level) -> Message | None:
    sizes = regions(level.numbers).sizes
    return None if len(sizes) == 1 and sizes[0] <= 10_000 else msg("its ice is one piece of 1 to 10,000 cells")


PUZZLE = define(
    Melting,
    id="iceberg",
    name=msg("Iceberg"),
    group="spreading",
    goal=msg("Find the first year after which the ice is in two pieces or more; 0 if it melts away first."),
    about=msg(
        "A number is the height of the ice, and 0 is water. Each year, all at once, every cell loses one for each "
        "side that touches water. Ice that shares a side is one piece."
    ),
    unit=lambda count: plural("{n:,} year", "{n:,} years", count),
    grounds=[],
    numbers=cell_numbers(msg("Ice"), 0, 99, ("#22b8cf", "#66d9e8")),
    judges=[
        online_judge(
            "boj2573",
            Line(Rows(3, 300), Columns(3, 300)),
            Grid(numbers=(0, 10), rim="."),
            objection=unless_one_piece,
            title=msg("Baekjoon 2573"),
            problem="빙산",
        )
    ],
    example="""
        0 0 0 0 0 0 0 0
        0 6 9 3 2 5 8 0
        0 8 9 4 3 9 9 0
        0 5 7 2 1 8 7 0
        0 0 4 0 0 6 0 0
        0 0 0 0 0 0 0 0
    """,
)
