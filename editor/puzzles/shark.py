"""Baby Shark: it eats the nearest smaller fish, and grows."""

from editor.kit import (
    Cell,
    Figure,
    Grid,
    Line,
    Message,
    Picture,
    Process,
    Side,
    define,
    distances,
    msg,
    np,
    online_judge,
    phase,
    piece,
    plural,
    polygon,
    way_to,
)

SHARK, FISH = "S", "123456"


class Hunting(Process):
    turn_name = msg("Meal {n}")

    def start(self) -> None:
        self.fish = sum(self.level.mask(size) * int(size) for size in FISH) + np.zeros(self.level.shape, np.int64)
        self.shark, self.size, self.eaten, self.seconds = self.level.find(SHARK), 2, 0, 0
        self.meals: dict[Cell, str] = {}  # each with its number, and an arrow for how a tie went
        self.way: list[Cell] = []
        self.rivals: list[Cell] = []
        self.look()

    def look(self) -> None:
        """The nearest of the smaller fish that it can reach, in reading order."""
        self.steps = distances([self.shark], through=self.fish <= self.size)
        is_prey = (self.fish > 0) & (self.fish < self.size) & (self.steps > 0)
        nearest = is_prey & (self.steps == self.steps.min(where=is_prey, initial=self.steps.size))
        self.nearest = [(row, column) for row, column in np.argwhere(nearest).tolist()]

    @phase(msg("Eat"))
    def eat(self) -> Message:
        prey, *self.rivals = self.nearest
        self.way = way_to(prey, self.steps)
        self.shark, self.fish[prey], self.seconds = prey, 0, self.seconds + len(self.way) - 1
        tie = "" if not self.rivals else "←" if self.rivals[0][0] == prey[0] else "↑"
        self.meals[prey] = f"{len(self.meals) + 1}{tie}"
        self.eaten += 1
        if self.eaten == self.size:
            self.size, self.eaten = self.size + 1, 0
        self.look()
        why = {"": msg("nearest"), "←": msg("a tie: leftmost"), "↑": msg("a tie: topmost")}[tie]
        return msg(
            "{prey}, {why} · {seconds:,} s · size {size}", prey=prey, why=why, seconds=self.seconds, size=self.size
        )

    def over(self) -> bool:
        return not self.nearest

    def answer(self) -> int:
        return self.seconds

    def show(self, picture: Picture) -> None:
        picture.tint(self.rivals, "amber", "=")
        picture.route(self.way, "blue")
        for size in FISH:
            picture.pieces(size, self.fish == int(size))
        picture.pieces(SHARK, [self.shark])
        picture.labels({(self.shark[0] + 0.32, self.shark[1] + 0.3): self.size}, "blue")

    def explain(self, picture: Picture) -> Message:
        picture.tint(self.meals, "blue")
        picture.tint(self.fish > 0, "red", "×")
        picture.labels({(row + 0.3, column + 0.3): meal for (row, column), meal in self.meals.items()}, "blue")
        told = msg("Its meals are numbered. Of fish equally near, ↑ was the topmost and ← the leftmost.")
        return msg("{told} The crossed fish are too large, or out of reach.", told=told) if self.fish.any() else told


def fish(colour: str, scale: float) -> list[Figure]:
    return [polygon(colour, (0, 0.1), (-0.24, 0.48), (0.24, 0.48), scale=scale), Figure("disc", colour, scale)]


FIN = polygon("blue", (-0.15, -0.14), (-0.46, 0.12), (-0.18, 0.16))
BODY = polygon(
    "blue",
    (0, -0.48),
    (-0.2, -0.2),
    (-0.2, 0.1),
    (-0.04, 0.32),
    (-0.24, 0.48),
    (0.24, 0.48),
    (0.06, 0.32),
    (0.2, 0),
    (0.18, -0.26),
)
COLOURS = "#e8a33d", "#e8792b", "#e0508c", "#9a5be0", "#1f9d6b", "#7a5540"

PUZZLE = define(
    Hunting,
    id="shark",
    name=msg("Baby Shark"),
    group="simulations",
    goal=msg("Count the seconds until the shark can reach no smaller fish."),
    about=msg(
        "The shark starts at size 2. A step takes a second, and may pass any fish that is no larger than it. It eats "
        "the nearest smaller fish; of several, the topmost, and then the leftmost. After as many meals as its size it"
        " grows by one, and counts afresh."
    ),
    unit=lambda count: plural("{n:,} second", "{n:,} seconds", count),
    grounds=[],
    pieces=[
        *(
            piece(size, msg("Fish {size}", size=size), colour, fish(colour, 0.62 + 0.07 * int(size)))
            for size, colour in zip(FISH, COLOURS, strict=True)
        ),
        piece(SHARK, msg("Shark"), "blue", [FIN, BODY], single=True, label=""),
    ],
    judges=[
        online_judge(
            "boj16236",
            Line(Side(2, 20)),
            Grid({"0": ".", "9": SHARK}),
            title=msg("Baekjoon 16236"),
            problem="아기 상어",
        )
    ],
    max_side=64,
    example="""
        2..4.1
        ..1...
        .1S.3.
        5.....
        .2..66
        1..36.
    """,
)
