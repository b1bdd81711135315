"""Tomatoes: the days until ripeness has spread through a box."""

from functools import cached_property

from editor.kit import (
    Columns,
    Figure,
    Figures,
    Grid,
    Line,
    Message,
    Picture,
    Process,
    Rows,
    define,
    distances,
    ground,
    msg,
    np,
    online_judge,
    phase,
    piece,
    plural,
    polygon,
)

UNRIPE, VACANT, RIPE = ".", "#", "R"


class Ripening(Process):
    """Each day, every unripe tomato beside a ripe one ripens. So a tomato's day is its distance from the nearest."""

    turn_name = msg("Day {n}")
    why_not = msg("Some tomatoes never ripen.")

    def start(self) -> None:
        tomatoes = ~self.level.mask(VACANT)
        self.days = distances(self.level.mask(RIPE), through=tomatoes, small=True)
        self.never, self.last_day = tomatoes & (self.days < 0), int(self.days.max(initial=0))

    @cached_property
    def unripe(self) -> Figures:
        """How many are left after each day."""
        ripening = np.bincount(self.days[self.days > 0], minlength=1)
        return np.asarray(self.level.count(UNRIPE) - ripening.cumsum())

    @phase(msg("Ripen"))
    def ripen(self) -> Message:
        before, after = self.unripe[self.turns_done : self.turns_done + 2].tolist()
        return msg("{today:,} more ripe, {left:,} left", today=before - after, left=after)

    def known_turns(self) -> int:
        return self.last_day

    def over(self) -> bool:
        return self.turns_done >= self.last_day

    def answer(self) -> int | None:
        return None if self.never.any() or not self.over() else self.turns_done

    def show(self, picture: Picture) -> None:
        ripened = (self.days > 0) & (self.days <= self.turns_done)
        picture.pieces(UNRIPE, self.never | (self.days > self.turns_done))
        picture.numbers(self.days, ripened, colour="red", highest=self.last_day)

    def explain(self, picture: Picture) -> Message:
        self.show(picture)
        if self.never.any():
            picture.tint(self.never, "amber", "×")
            return msg("No chain of tomatoes leads from a ripe one to those that are crossed.")
        if not self.turns_done:
            picture.tint(self.level.mask(RIPE), "red")
            return msg("None is unripe at the start.")
        return msg("Each figure is the day on which that tomato ripens. The answer is the last of them.")


def tomato(colour: str, scale: float) -> list[Figure]:
    leaves = (-0.2, 0), (-0.24, -0.2), (-0.31, -0.07), (-0.43, 0.02), (-0.31, 0.07), (-0.24, 0.2)
    return [Figure("disc", colour, scale), polygon("green", *leaves, scale=scale * 0.85)]


PUZZLE = define(
    Ripening,
    id="tomatoes",
    name=msg("Tomatoes"),
    group="spreading",
    goal=msg("Count the days until every tomato is ripe. Each day, those beside a ripe one ripen."),
    about=msg(
        "Each day, every unripe tomato that shares a side with a ripe one ripens. Nothing passes a vacant cell. The "
        "answer is 0 if none is unripe, and there is none if one never ripens."
    ),
    unit=lambda count: plural("{n:,} day", "{n:,} days", count),
    most_a_cell=1,
    grounds=[
        ground(UNRIPE, msg("Unripe"), "#a5cf7c", tomato("#a5cf7c", 0.85)),
        ground(VACANT, msg("Vacant"), "wall", "block"),
    ],
    pieces=[piece(RIPE, msg("Ripe"), "red", tomato("red", 1.15), label="")],
    judges=[
        online_judge(
            "boj7576",
            Line(Columns(2, 1000), Rows(2, 1000)),
            Grid({"1": RIPE, "0": UNRIPE, "-1": VACANT}),
            objection=lambda level: msg("its boxes hold a tomato") if level.count(VACANT) == level.size else None,
            title=msg("Baekjoon 7576"),
            problem="토마토",
        )
    ],
    max_side=1024,
    example="""
        R..#....
        .#.#.##.
        .#...#..
        .####..#
        ....#..R
    """,
)
