"""Four Blocks: squares of one letter vanish, and the rest fall."""

from colorsys import hsv_to_rgb
from string import ascii_uppercase

from editor.kit import (
    Columns,
    Figure,
    Grid,
    Line,
    Message,
    Picture,
    Process,
    Rows,
    all_at_once,
    define,
    ground,
    msg,
    np,
    online_judge,
    phase,
    plural,
)

GAP = "."


class Clearing(Process):
    turn_name = msg("Round {n}")

    def start(self) -> None:
        self.blocks = np.array([list(row) for row in self.level.rows])
        self.came_from = np.indices(self.level.shape)[0]  # the row in which each block started
        self.removed_in = np.zeros(self.level.shape, np.int64)  # by where it started
        self.find_squares()

    def find_squares(self) -> None:
        """Squares may overlap, so all are marked before any is removed."""
        corners = [np.s_[:-1, :-1], np.s_[:-1, 1:], np.s_[1:, :-1], np.s_[1:, 1:]]
        left = self.blocks.copy()
        for cells in all_at_once(self):
            first, *others = (left[corner] for corner in corners)
            is_square = cells[corners[0]] & (first != GAP) & (first == others).all(axis=0)
            for corner in corners:
                left[corner][is_square] = GAP
        self.marked = left != self.blocks

    @phase(msg("Remove"))
    def remove(self) -> Message:
        self.blocks[self.marked] = GAP
        self.removed_in[self.came_from[self.marked], self.marked.nonzero()[1]] = self.turns_done + 1
        return msg("{count:,} blocks, {total:,} in all", count=int(self.marked.sum()), total=self.answer())

    @phase(msg("Fall"))
    def fall(self) -> Message:
        order = np.argsort(self.blocks != GAP, axis=0, kind="stable")
        self.blocks, self.came_from = (np.take_along_axis(each, order, 0) for each in (self.blocks, self.came_from))
        self.find_squares()
        return msg("new squares form") if self.marked.any() else msg("no square is left")

    def over(self) -> bool:
        return not self.marked.any()

    def answer(self) -> int:
        return int(np.count_nonzero(self.removed_in))

    def show(self, picture: Picture) -> None:
        picture.tint(self.marked, "red")
        for letter in sorted(set("".join(self.level.rows)) - {GAP}):  # column by column, so that each keeps its place
            picture.pieces(letter, [(row, column) for column, row in np.argwhere(letter == self.blocks.T).tolist()])

    def explain(self, picture: Picture) -> Message:
        picture.tint(self.removed_in > 0, "ink")
        gone = np.argwhere(self.removed_in).tolist()
        picture.labels({(row + 0.27, column + 0.27): self.removed_in[row, column] for row, column in gone})
        if not gone:
            return msg("No four blocks of one letter form a square.")
        return msg("Each block that goes is marked where it starts, with the round in which it goes.")


def colour_of(index: int) -> str:
    return "#" + bytes(round(part * 255) for part in hsv_to_rgb(index * 0.382 % 1, 0.55, 0.82 - index % 3 * 0.08)).hex()


PUZZLE = define(
    Clearing,
    id="blocks",
    name=msg("Four Blocks"),
    group="simulations",
    goal=msg("Count the blocks that vanish, as squares of one letter are removed and the rest fall."),
    about=msg(
        "Every block that is in a 2 × 2 square of one letter is removed, all at once. Then the blocks of each column "
        "fall to the bottom. This repeats until there is no such square."
    ),
    unit=lambda count: plural("{n:,} block", "{n:,} blocks", count),
    most_a_cell=1,
    grounds=[
        ground(each, each, colour_of(n), [Figure("square", colour_of(n), 1.35)], label=each)
        for n, each in enumerate(ascii_uppercase)
    ],
    judges=[
        online_judge(
            "programmers17679",
            Line(Rows(2, 30), Columns(2, 30)),
            Grid(spaced=False, counts={GAP: (0, 0)}),
            function=True,
            title=msg("Programmers 17679"),
            problem="프렌즈4블록",
        )
    ],
    max_side=64,
    example="""
        DBBACD
        CAADCB
        BAAABD
        ABBAAC
        DCDAAB
        CDCBDA
    """,
)
