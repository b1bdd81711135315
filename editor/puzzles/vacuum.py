"""Vacuum: a robot that cleans by a few fixed rules."""

from editor.kit import (
    Cell,
    Columns,
    Figure,
    Grid,
    Heading,
    Line,
    Message,
    Picture,
    Position,
    Process,
    Rows,
    define,
    msg,
    neighbour,
    online_judge,
    phase,
    piece,
    plural,
)

ROBOT = "V"
LEFT_OF = {"U": "L", "L": "D", "D": "R", "R": "U"}


class Cleaning(Process):
    turn_name = msg("Move {n}")

    def start(self) -> None:
        self.cell = self.level.find(ROBOT)
        self.heading = self.level.heading(self.cell)
        self.cleaned = {self.cell: 1}  # with the order
        self.is_stuck = False

    def is_dirty(self, cell: Cell) -> bool:
        return self.level.at(cell) != "#" and cell not in self.cleaned

    @phase(msg("Move"))
    def move(self) -> Message:
        if any(self.is_dirty(neighbour(self.cell, key)) for key in "URDL"):
            self.heading = LEFT_OF[self.heading]
            if not self.is_dirty(ahead := neighbour(self.cell, self.heading)):
                return msg("turns left")
            self.cell, self.cleaned[ahead] = ahead, len(self.cleaned) + 1
            return msg("turns left, and cleans {cell}", cell=ahead)
        behind = neighbour(self.cell, LEFT_OF[LEFT_OF[self.heading]])
        if self.level.at(behind) == "#":
            self.is_stuck = True
            return msg("stops, with a wall behind it")
        self.cell = behind
        return msg("backs to {cell}", cell=behind)

    def over(self) -> bool:
        return self.is_stuck

    def answer(self) -> int:
        return len(self.cleaned)

    def show(self, picture: Picture) -> None:
        picture.numbers(self.cleaned, colour="green")
        picture.pieces(ROBOT, [self.cell], self.heading)

    def explain(self, picture: Picture) -> Message:
        self.show(picture)
        picture.tint(missed := set(self.level.find_all(".")) - self.cleaned.keys(), "amber", "•")
        told = msg(
            "The cells are numbered in the order of cleaning. It stops where it is drawn, with a wall behind it."
        )
        return msg("{told} It misses the dotted cells.", told=told) if missed else told


PUZZLE = define(
    Cleaning,
    id="vacuum",
    name=msg("Vacuum"),
    group="simulations",
    goal=msg("Count the cells that the robot cleans before it stops."),
    about=msg(
        "The robot cleans its cell. If any neighbour is dirty floor, it turns a quarter left, and steps forward if "
        "that cell is dirty. If none is, it steps back without turning, or stops if a wall is behind it."
    ),
    unit=lambda count: plural("{n:,} cell", "{n:,} cells", count),
    most_a_cell=1,
    pieces=[
        piece(
            ROBOT,
            msg("Robot"),
            "blue",
            [Figure("disc", "blue"), Figure("disc", "#ffffff", 0.55), Figure("disc", "blue", 0.35)],
            single=True,
            turns=True,
            label="",
        )
    ],
    judges=[
        online_judge(
            "boj14503",
            Line(Rows(3, 50), Columns(3, 50)),
            Line(Position(ROBOT), Heading(ROBOT)),
            Grid({"0": ".", "1": "#"}, rim="#"),
            title=msg("Baekjoon 14503"),
            problem="로봇 청소기",
        )
    ],
    walled=True,
    example="""
        ########
        #....#.#
        #.#....#
        #..V.#.#
        #.##...#
        #....#.#
        ########
    """,
)
