"""Islands: count the groups of land."""

from collections import Counter

from editor.kit import (
    Cases,
    Columns,
    Count,
    Grid,
    Line,
    Message,
    Outcome,
    Picture,
    Places,
    Process,
    Rows,
    Side,
    define,
    ground,
    msg,
    online_judge,
    phase,
    plural,
    regions,
    setting,
)

WATER, LAND = ".", "L"


class Surveying(Process):
    """Reading the board row by row, each turn finds the next island."""

    turn_name = msg("Island {n}")

    def start(self) -> None:
        self.islands = regions(self.level.mask(LAND), diagonals=self.level.rules["diagonals"] == 1)

    @phase(msg("Find"))
    def find(self) -> Message:
        size, first = self.islands.sizes[self.turns_done], self.islands.firsts[self.turns_done]
        return plural("{n:,} cell, from {first}", "{n:,} cells, from {first}", size, first=first)

    def known_turns(self) -> int:
        return len(self.islands.sizes)

    def over(self) -> bool:
        return self.turns_done == self.known_turns()

    def answer(self) -> int:
        return self.turns_done

    def show(self, picture: Picture) -> None:
        labels, sizes, firsts = self.islands
        picture.groups(labels * (labels <= self.turns_done))
        picture.labels({firsts[index]: f"#{index + 1}: {sizes[index]}" for index in range(self.turns_done)})

    def explain(self, picture: Picture) -> Message:
        self.show(picture)
        if not self.turns_done:
            return msg("There is no land.")
        joins = msg("Sides and corners join land.") if self.level.rules["diagonals"] else msg("Only sides join land.")
        return msg("Each island has its own colour, with its number and its size. {joins}", joins=joins)


def count_and_sizes(outcome: Outcome) -> str:
    sizes = outcome.state.islands.sizes[: outcome.best]
    return str(len(sizes)) + "".join(f"\n{size}" * count for size, count in sorted(Counter(sizes).items()))


PUZZLE = define(
    Surveying,
    id="islands",
    name=msg("Islands"),
    group="regions",
    goal=msg("Count the islands that the land forms."),
    about=msg(
        "Each cell is land or water. Land that shares a side is one island. If corners join, land that only shares a "
        "corner is one island too."
    ),
    unit=lambda count: plural("{n:,} island", "{n:,} islands", count),
    most_a_cell=1,
    grounds=[
        ground(WATER, msg("Water"), ("#dcedfb", "#1a2c44")),
        ground(LAND, msg("Land"), ("#dcc894", "#8a7a52"), "block"),
    ],
    settings=[
        setting(
            "diagonals",
            msg("Corners join"),
            0,
            highest=1,
            hint=msg("With 1, land that only shares a corner is joined too."),
        )
    ],
    judges=[
        online_judge(
            "boj2667",
            Line(Side(5, 25)),
            Grid({"0": WATER, "1": LAND}, spaced=False),
            output=count_and_sizes,
            output_words=msg("the number of islands, and then their sizes from the smallest up, one a line"),
            title=msg("Baekjoon 2667"),
            problem="단지번호붙이기",
        ),
        online_judge(
            "boj1012",
            Cases(),
            Line(Columns(1, 50), Rows(1, 50), Count(LAND)),
            Places(LAND, least=1, column_first=True),
            title=msg("Baekjoon 1012"),
            problem="유기농 배추",
        ),
        online_judge(
            "boj4963",
            Cases(ended_by="0 0"),
            Line(Columns(1, 50), Rows(1, 50)),
            Grid({"0": WATER, "1": LAND}),
            settings={"diagonals": 1},
            title=msg("Baekjoon 4963"),
            problem="섬의 개수",
        ),
    ],
    max_side=1024,
    example="""
        LL...LL
        L..L..L
        ..LLL..
        ...L..L
        L.....L
        LL.L.LL
        .L..L..
    """,
)
