"""School Run: count the walks that go only right or down."""

from editor.kit import (
    Columns,
    Figure,
    Line,
    Message,
    Picture,
    Places,
    Process,
    Rows,
    define,
    ground,
    msg,
    online_judge,
    phase,
    piece,
    plural,
    polygon,
)

HOME, SCHOOL, PUDDLE = "H", "S", "#"


class Counting(Process):
    """A walk enters a cell from above or from the left, so their counts add up. Each turn fills in a row."""

    turn_name = msg("Row {n}")

    def start(self) -> None:
        self.ways: list[tuple[int, ...]] = []

    @phase(msg("Add up"))
    def add_up(self) -> Message:
        above = self.ways[-1] if self.ways else (1, *[0] * self.level.width)
        row, left = [], 0
        for symbol, ways in zip(self.level.rows[self.turns_done], above, strict=False):
            row.append(left := 0 if symbol == PUDDLE else left + ways)
        self.ways.append(tuple(row))
        return msg("{ways:,} to its last cell", ways=left)

    def over(self) -> bool:
        return self.turns_done == self.level.height

    def answer(self) -> int:
        return self.ways[-1][-1]

    def show(self, picture: Picture) -> None:
        counts = {(r, c): ways for r, row in enumerate(self.ways) for c, ways in enumerate(row)}
        dry = {cell: ways for cell, ways in counts.items() if self.level.at(cell) != PUDDLE}
        most = 9_999_999 if self.level.width <= 16 else 99_999  # what a cell has room for
        picture.numbers({cell: ways for cell, ways in dry.items() if ways <= most}, colour="green")
        picture.labels(
            {cell: f"{ways:.1e}".replace("+0", "").replace("+", "") for cell, ways in dry.items() if ways > most},
            "green",
        )

    def explain(self, picture: Picture) -> Message:
        self.show(picture)
        return msg(
            "Each figure counts the walks to its cell: those to the cell above, plus those to the cell on its left."
        )


HOUSE = polygon(
    "blue", (-0.4, 0), (-0.05, 0.4), (-0.05, 0.28), (0.33, 0.28), (0.33, -0.28), (-0.05, -0.28), (-0.05, -0.4)
)
FLAG = polygon("red", (-0.4, -0.22), (-0.2, 0.34), (0, -0.14), (0.36, -0.14), (0.36, -0.22))
RIPPLES = [Figure("disc", "#5aa9f0", 1.3), Figure("disc", "#a9d3fa", 0.8), Figure("disc", "#5aa9f0", 0.55)]

PUZZLE = define(
    Counting,
    id="schoolrun",
    name=msg("School Run"),
    group="paths",
    goal=msg("Count the walks from home to school that go only right or down, and miss every puddle."),
    about=msg(
        "Home is the top left cell, and school the bottom right. Each step goes one cell right or down, and never "
        "into a puddle. Two walks differ if any step does."
    ),
    unit=lambda count: plural("{n:,} walk", "{n:,} walks", count),
    grounds=[ground(PUDDLE, msg("Puddle"), "#5aa9f0", RIPPLES)],
    pieces=[
        piece(HOME, msg("Home"), "blue", [HOUSE], single=True, within=((0, 0), (0, 0)), label=""),
        piece(SCHOOL, msg("School"), "red", [FLAG], single=True, within=((-1, -1), (-1, -1)), label=""),
    ],
    judges=[
        online_judge(
            "programmers42898",
            Line(Columns(1, 100), Rows(1, 100)),
            Places(PUDDLE, 0, 10, origin=1, column_first=True),
            function=True,
            output=lambda outcome: (outcome.best or 0) % 1_000_000_007,
            output_words=msg("the number of walks, modulo 1,000,000,007"),
            title=msg("Programmers 42898"),
            problem="등굣길",
        )
    ],
    max_side=128,
    example="""
        H..#...
        .......
        .#...#.
        .......
        ...#..S
    """,
)
