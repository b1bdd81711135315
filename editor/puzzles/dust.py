"""Dust: it spreads through a room, while a purifier blows it round two rings."""

from itertools import pairwise

from editor.kit import (
    Cell,
    Columns,
    Figure,
    Grid,
    Level,
    Line,
    Message,
    Picture,
    Process,
    Rows,
    Value,
    all_at_once,
    cell_numbers,
    define,
    msg,
    np,
    online_judge,
    phase,
    piece,
    plural,
    setting,
    star,
)

PURIFIER = "P"
# For each side: the cells that have a neighbour there, and those neighbours.
ALL, FORE, AFT = slice(None), slice(None, -1), slice(1, None)
SIDES = ((AFT, ALL), (FORE, ALL)), ((FORE, ALL), (AFT, ALL)), ((ALL, AFT), (ALL, FORE)), ((ALL, FORE), (ALL, AFT))


def ring(row: int, edge: int, width: int) -> list[Cell]:
    """From the purifier right along its row, along the last column to the row `edge`, left along that, and back."""
    rows = list(range(row, edge, 1 if edge > row else -1))
    out, back = [(row, column) for column in range(width - 1)], [(edge, column) for column in range(width - 1, 0, -1)]
    return [*out, *((each, width - 1) for each in rows), *back, (edge, 0), *((each, 0) for each in rows[::-1])]


class Airing(Process):
    turn_name = msg("Second {n}")
    why_not = msg("The room is too narrow for the air to go round.")

    def start(self) -> None:
        self.room = ~self.level.mask(PURIFIER)
        self.dust = self.level.numbers * self.room
        (upper, _), (lower, _) = self.level.find_all(PURIFIER)
        self.rings = ring(upper, 0, self.level.width), ring(lower, self.level.height - 1, self.level.width)
        self.indices = [tuple(np.transpose(cells)) for cells in self.rings]
        self.has_blown = False

    @phase(msg("Spread"))
    def spread(self) -> Message:
        """All at once, each cell gives a fifth, rounded down, to each neighbour but the purifier."""
        moved, self.has_blown = 0, False
        for cells in all_at_once(self):
            shares = self.dust // 5 * cells
            for givers, takers in SIDES:
                given = shares[givers] * self.room[takers]
                self.dust[givers] -= given
                self.dust[takers] += given
                moved += int(given.sum())
        return msg("{moved:,} moved", moved=moved)

    @phase(msg("Blow"))
    def blow(self) -> Message:
        """Each ring shifts by a cell. It starts at the purifier, which holds none, and ends there."""
        caught, self.has_blown = 0, True
        for rows, columns in self.indices:
            air = self.dust[rows, columns]
            self.dust[rows[1:-1], columns[1:-1]] = air[:-2]
            caught += int(air[-2])
        return msg("{caught:,} caught, {left:,} left", caught=caught, left=self.answer())

    def over(self) -> bool:
        return self.turns_done == self.level.rules["seconds"] or self.level.width < 2

    def answer(self) -> int | None:
        return int(self.dust.sum()) if self.level.width > 1 else None

    def show(self, picture: Picture) -> None:
        picture.numbers(self.dust, self.dust > 0)
        for cells in self.rings:
            picture.route(cells, "blue", 0.03)
            if self.has_blown:
                picture.carry(pairwise(cells))

    def explain(self, picture: Picture) -> Message:
        self.show(picture)
        start = int((self.level.numbers * self.room).sum())
        return msg(
            "Of {start:,} at the start (the small figures), the two rings of air took {caught:,} to the purifier.",
            start=start,
            caught=start - int(self.dust.sum()),
        )


def too_near_the_edge(level: Level) -> Message | None:
    (upper, _), (lower, _) = level.find_all(PURIFIER)
    return msg("its purifier has two rows above it and two below") if upper < 2 or lower > level.height - 3 else None


PUZZLE = define(
    Airing,
    id="dust",
    name=msg("Dust"),
    group="simulations",
    goal=msg("Sum the dust that is left. Each second it spreads, and the purifier blows it round two rings."),
    about=msg(
        "Each second, all at once, every cell gives a fifth of its dust, rounded down, to each neighbour but the "
        "purifier. Then the air shifts one cell round two rings, one above the purifier and one below. It leaves the "
        "purifier clean, and what enters is gone."
    ),
    unit=lambda count: plural("{n:,} speck", "{n:,} specks", count),
    grounds=[],
    numbers=cell_numbers(msg("Dust"), 0, 9999, ("#96683c", "#c99a62")),
    pieces=[
        piece(
            PURIFIER,
            msg("Purifier"),
            "blue",
            [Figure("square", "blue", 1.4), star("#ffffff", 4, 0.08, 0.32)],
            single=True,
            cells=2,
            within=((1, 0), (-2, 0)),
            label="",
        )
    ],
    settings=[setting("seconds", msg("Seconds"), 3, hint=msg("How long the purifier runs."))],
    judges=[
        online_judge(
            "boj17144",
            Line(Rows(6, 50), Columns(6, 50), Value("seconds", 1, 1000)),
            Grid({"-1": PURIFIER}, numbers=(0, 1000)),
            objection=too_near_the_edge,
            title=msg("Baekjoon 17144"),
            problem="미세먼지 안녕!",
        )
    ],
    example="""
        0   0   0   0   0   0  30
        0  45   0   0   0   0   0
        P   0   0   0  12   0   0
        P   0   0   0   0   0   0
        0   0   0  80   0   0   0
        25  0   0   0   0   0   7
    """,
)
