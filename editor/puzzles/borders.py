"""Borders: neighbours that differ by enough, but not by too much, share their people."""

from editor.kit import (
    Figures,
    Grid,
    Line,
    Message,
    Picture,
    Process,
    Side,
    Value,
    cell_numbers,
    define,
    msg,
    np,
    online_judge,
    phase,
    plural,
    regions,
    setting,
)


class Sharing(Process):
    turn_name = msg("Day {n}")

    def start(self) -> None:
        self.people = self.level.numbers.copy()
        self.groups: Figures = np.zeros(self.level.shape, np.int64)
        self.find_links()

    def find_links(self) -> None:
        """On a board of twice the size, a link is a cell between two cells, so that linked cells form a region."""
        low, high = self.level.rules["low"], self.level.rules["high"]
        self.links = np.zeros((2 * self.level.height - 1, 2 * self.level.width - 1), np.bool_)
        for axis, between in ((0, self.links[1::2, ::2]), (1, self.links[::2, 1::2])):
            gaps = abs(np.diff(self.people, axis=axis))
            between[:] = (low <= gaps) & (gaps <= high)

    @phase(msg("Link"))
    def link(self) -> Message:
        joined = self.links.copy()
        joined[::2, ::2] = True
        labels = regions(joined).labels[::2, ::2]
        is_shared = np.bincount(labels.ravel()) > 1
        self.groups = np.where(is_shared, np.cumsum(is_shared), 0)[labels]
        return plural("{n:,} group", "{n:,} groups", int(is_shared.sum()))

    @phase(msg("Share"))
    def share(self) -> Message:
        sums = np.bincount(self.groups.ravel(), self.people.ravel()).astype(np.int64)
        means = sums // np.maximum(1, np.bincount(self.groups.ravel()))
        self.people = np.where(self.groups > 0, means[self.groups], self.people)
        self.find_links()
        return msg("{count:,} cells take their group's mean", count=int(np.count_nonzero(self.groups)))

    def over(self) -> bool:
        return not self.links.any()

    def answer(self) -> int:
        return self.turns_done

    def show(self, picture: Picture) -> None:
        picture.numbers(self.people, highest=int(self.level.numbers.max()))
        picture.groups(self.groups)

    def explain(self, picture: Picture) -> Message:
        picture.numbers(self.people, highest=int(self.level.numbers.max()))
        return msg(
            "At the end no neighbours differ by {low:,} to {high:,}. The small figures are the start.",
            **self.level.rules,
        )


PUZZLE = define(
    Sharing,
    id="borders",
    name=msg("Borders"),
    group="simulations",
    goal=msg("Count the days on which some neighbours link up and share their numbers."),
    about=msg(
        "Each morning, cells that share a side are linked if their numbers differ by at least the low gap and at most"
        " the high one. Every linked group's cells then become its mean, rounded down. It ends on the first morning "
        "with no link."
    ),
    unit=lambda count: plural("{n:,} day", "{n:,} days", count),
    grounds=[],
    numbers=cell_numbers(msg("People"), 0, 9999, "accent"),
    settings=[
        setting("low", msg("Low gap"), 10, 1, 9999, hint=msg("Neighbours are linked if they differ by at least this.")),
        setting(
            "high", msg("High gap"), 30, 1, 9999, hint=msg("Neighbours are linked if they differ by at most this.")
        ),
    ],
    judges=[
        online_judge(
            "boj16234",
            Line(Side(1, 50), Value("low", 1, 100), Value("high", 1, 100)),
            Grid(numbers=(0, 100)),
            objection=lambda level: (
                msg("its low gap is at most its high one") if level.rules["low"] > level.rules["high"] else None
            ),
            most_answer=2000,
            title=msg("Baekjoon 16234"),
            problem="인구 이동",
        )
    ],
    example="""
        10 35 90 85 40
        15 80 20 60 45
        70 75 25  5 95
        30 68 62  8 90
        33 90 55 50 12
    """,
)
