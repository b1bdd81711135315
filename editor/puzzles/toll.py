"""Toll Road: the walk whose cells add up to the least."""

from functools import cached_property

from editor.kit import (
    Cases,
    Cell,
    Figures,
    Grid,
    Level,
    Line,
    Message,
    Moves,
    Side,
    cell_numbers,
    cheapest_moves,
    define,
    distances,
    msg,
    neighbour,
    online_judge,
    piece,
    plural,
)

START, FINISH = "S", "F"
CORNERS = {START: [(0, 0)], FINISH: [(-1, -1)]}


class Paying(Moves[Cell]):
    """Every cell of the walk is paid for, the first and the last too."""

    def start(self) -> Cell:
        return self.level.find(START)

    def move(self, state: Cell, key: str) -> Cell | None:
        cell = neighbour(state, key)
        return cell if self.level.holds(cell) else None

    def start_cost(self) -> int:
        return self.level.number(self.start())

    def cost(self, state: Cell, key: str) -> int:
        return self.level.number(neighbour(state, key))

    def won(self, state: Cell) -> bool:
        return self.level.at(state) == FINISH

    def where(self, state: Cell) -> dict[str, list[Cell]]:
        return {START: [state]}

    def best_moves(self, state: Cell) -> str:
        return cheapest_moves(state, self.level.find(FINISH), self.level.numbers)

    def least_cost_left(self, state: Cell) -> int:
        return int(self.tolls_left[state])

    @cached_property
    def tolls_left(self) -> Figures:
        """A walk back from the finish passes the same cells, but pays for the other end."""
        tolls, finish = self.level.numbers, self.level.find(FINISH)
        return distances([finish], costs=tolls) - tolls + self.level.number(finish)


def unless_ends_are_free(level: Level) -> Message | None:
    is_free = level.number(level.find(START)) == level.number(level.find(FINISH)) == 0
    return None if is_free else msg("its first and last cells hold 0")


PUZZLE = define(
    Paying,
    id="toll",
    name=msg("Toll Road"),
    group="paths",
    goal=msg("Walk from start to finish for the least. Each cell costs its toll, the first and the last too."),
    about=msg(
        "A step goes up, down, left or right. The walk pays the toll of every cell that it is on, the start and the "
        "finish included. A toll may be 0."
    ),
    unit=lambda count: plural("{n:,} coin", "{n:,} coins", count),
    grounds=[],
    numbers=cell_numbers(msg("Toll"), 0, 9999),
    pieces=[
        piece(START, msg("Start"), "green", single=True),
        piece(FINISH, msg("Finish"), "ink", "square", single=True),
    ],
    judges=[
        online_judge(
            "boj4485",
            Cases(ended_by="0"),
            Line(Side(2, 125)),
            Grid(numbers=(0, 9), fixed=CORNERS),
            label="Problem {}: ",
            title=msg("Baekjoon 4485"),
            problem="녹색 옷 입은 애가 젤다지?",
        ),
        online_judge(
            "swea1249",
            Cases(),
            Line(Side(2, 100)),
            Grid(numbers=(0, 9), fixed=CORNERS, spaced=False),
            objection=unless_ends_are_free,
            label="#{} ",
            main_class="Solution",
            title=msg("SWEA 1249"),
            problem="보급로",
        ),
    ],
    max_side=1024,
    example="""
        S1  9  1  1  2  1
         2  8  1  9  9  1
         1  9  0  8  7  2
         1  2  1  9  9  1
         8  7  9  9  8  1
         4  3  5  6  9 F1
    """,
)
