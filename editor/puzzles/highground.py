"""High Ground: the water level that leaves the most dry regions."""

from editor.kit import (
    Grid,
    Line,
    Message,
    Picture,
    Process,
    Regions,
    Side,
    cell_numbers,
    define,
    msg,
    np,
    online_judge,
    phase,
    plural,
    regions,
)


class Flooding(Process):
    """The regions change only when the water covers another height, so each turn raises it to the next."""

    turn_name = msg("Rise {n}")

    def start(self) -> None:
        self.waters: list[int] = np.unique(np.append(self.level.numbers, 0)).tolist()
        self.water = self.best_water = 0
        self.most = len(self.dry().sizes)

    def dry(self) -> Regions:
        return regions(self.level.numbers > self.water)

    @phase(msg("Rise"))
    def rise(self) -> Message:
        self.water = self.waters[self.turns_done + 1]
        count = len(self.dry().sizes)
        if count > self.most:
            self.most, self.best_water = count, self.water
        return plural("water at {water:,}: {n:,} region", "water at {water:,}: {n:,} regions", count, water=self.water)

    def over(self) -> bool:
        return self.water == self.waters[-1]

    def answer(self) -> int:
        return self.most

    def show(self, picture: Picture) -> None:
        labels, _, firsts = self.dry()
        picture.numbers(self.level.numbers, labels > 0)
        picture.tint(labels == 0, "blue")
        picture.groups(labels)
        picture.labels({(row - 0.33, column - 0.26): f"#{n}" for n, (row, column) in enumerate(firsts, 1)})

    def explain(self, picture: Picture) -> Message:
        self.water = self.best_water
        self.show(picture)
        return msg("This is the water at {water:,}. No other level leaves more dry regions.", water=self.water)


PUZZLE = define(
    Flooding,
    id="highground",
    name=msg("High Ground"),
    group="regions",
    goal=msg("Find the most dry regions that any level of the water leaves."),
    about=msg(
        "Each cell has a height. Water at a whole level, from 0 up, covers every cell that is no higher. Dry cells "
        "that share a side are one region."
    ),
    unit=lambda count: plural("{n:,} region", "{n:,} regions", count),
    most_a_cell=1,
    grounds=[],
    numbers=cell_numbers(msg("Height"), 0, 999, ("#7d8a4a", "#a9b86c")),
    judges=[
        online_judge(
            "boj2468", Line(Side(2, 100)), Grid(numbers=(1, 100)), title=msg("Baekjoon 2468"), problem="안전 영역"
        )
    ],
    example="""
        7 6 2 3 8 9
        5 4 1 2 4 7
        2 3 6 3 1 2
        1 2 8 5 2 4
        6 3 2 1 3 9
        8 5 3 7 2 6
    """,
)
