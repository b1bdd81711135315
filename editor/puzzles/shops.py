"""Shops: keep the few that leave the houses nearest to one."""

from collections.abc import Mapping
from functools import reduce

from editor.kit import (
    Cell,
    Figure,
    Grid,
    Level,
    Line,
    Message,
    Picture,
    Placements,
    Side,
    Value,
    define,
    msg,
    np,
    online_judge,
    piece,
    plural,
    polygon,
    setting,
)

HOUSE, SHOP, KEPT = "H", "C", "K"


class Keeping(Placements):
    """Shops that the level has as kept already count towards those to keep."""

    seeks = "fewest"
    how_to_play = msg("Click a shop to keep it, and click it again to let it go.")

    def __init__(self, level: Level) -> None:
        super().__init__(level)
        self.houses, self.kept = level.find_all(HOUSE), level.find_all(KEPT)
        homes = np.array(self.houses, np.int64).reshape(-1, 2)
        self.distances = {shop: abs(homes - shop).sum(axis=1) for shop in level.find_all(SHOP + KEPT)}

    def choices(self) -> list[tuple[Cell, str]]:
        return [(cell, KEPT) for cell in self.level.find_all(SHOP)]

    def count(self) -> int:
        return max(0, self.level.rules["keep"] - len(self.kept))

    def won(self, placed: Mapping[Cell, str]) -> bool:
        return len(placed) + len(self.kept) == self.level.rules["keep"]

    def score(self, placed: Mapping[Cell, str]) -> int:
        to_shops = [self.distances[shop] for shop in (*self.kept, *placed)]
        return int(reduce(np.minimum, to_shops).sum()) if to_shops else 0

    def draw_answer(self, picture: Picture, placed: Mapping[Cell, str]) -> Message:
        ties, paid = [], {}
        for index, house in enumerate(self.houses):
            distance, shop = min((self.distances[shop][index], shop) for shop in (*self.kept, *placed))
            ties.append((house, shop))
            paid[house[0] + 0.3, house[1] + 0.3] = distance
        picture.lines(ties, "amber")
        picture.labels(paid)
        return msg("Each house is tied to its nearest shop, and shows the rows plus the columns between them.")


def unless_enough(level: Level) -> Message | None:
    if level.count(HOUSE) > 2 * level.height:
        return msg("its houses are at most twice its side")
    return msg("it has at least as many shops as are kept") if level.count(SHOP) < level.rules["keep"] else None


def stall(colour: str) -> list[Figure]:
    awning = (-0.34, -0.3), (-0.34, 0.3), (-0.06, 0.42), (-0.06, -0.42)
    walls = (
        (-0.02, -0.31),
        (-0.02, 0.31),
        (0.34, 0.31),
        (0.34, 0.1),
        (0.1, 0.1),
        (0.1, -0.1),
        (0.34, -0.1),
        (0.34, -0.31),
    )
    return [polygon(colour, *awning), polygon(colour, *walls)]


ROOF = polygon(
    "blue", (-0.32, 0), (-0.04, 0.32), (-0.04, 0.22), (0.27, 0.22), (0.27, -0.22), (-0.04, -0.22), (-0.04, -0.32)
)

PUZZLE = define(
    Keeping,
    id="shops",
    name=msg("Shops"),
    group="placements",
    goal=msg("Keep a few of the shops, so that the houses' distances to the nearest add up to the least."),
    about=msg(
        "Exactly the given number of shops stay open. Each house pays the rows plus the columns between it and the "
        "nearest of those. Nothing blocks the way."
    ),
    unit=lambda count: plural("{n:,} step", "{n:,} steps", count),
    grounds=[],
    pieces=[
        piece(HOUSE, msg("House"), "blue", [ROOF], label=""),
        piece(SHOP, msg("Shop"), "muted", stall("#a4abbd"), label=""),
        piece(KEPT, msg("Kept"), "amber", stall("amber"), label=""),
    ],
    settings=[setting("keep", msg("Shops kept"), 2, 1, 99, hint=msg("Exactly this many shops stay open."))],
    judges=[
        online_judge(
            "boj15686",
            Line(Side(2, 50), Value("keep", 1, 13)),
            Grid({"0": ".", "1": HOUSE, "2": SHOP}, counts={HOUSE: (1, 100), SHOP: (1, 13), KEPT: (0, 0)}),
            objection=unless_enough,
            title=msg("Baekjoon 15686"),
            problem="치킨 배달",
        )
    ],
    max_side=64,
    example="""
        H.....H
        .C...C.
        H......
        ...C..H
        .......
        H...H..
        ..C...H
    """,
)
