"""Snake: the second in which it runs into the edge, or into itself."""

from collections import deque

from editor.kit import (
    Cell,
    Count,
    Entries,
    Figure,
    Line,
    Message,
    Picture,
    Places,
    Process,
    Side,
    choice,
    define,
    entry_list,
    msg,
    neighbour,
    online_judge,
    phase,
    piece,
    plural,
    polygon,
    setting,
)

SNAKE, APPLE, CLOCKWISE = "S", "A", "URDL"


class Crawling(Process):
    turn_name = msg("Second {n}")

    def start(self) -> None:
        self.body, self.heading = deque([self.level.find(SNAKE)]), "R"  # the head comes last
        self.covered, self.apples = set(self.body), set(self.level.find_all(APPLE))
        self.bends, self.crash = list(self.body), list[Cell]()
        self.quarters: dict[object, int] = {}  # to the right, after each second
        for second, way in self.level.entries("turns"):
            self.quarters[second] = self.quarters.get(second, 0) + (1 if way == "D" else -1)

    @phase(msg("Crawl"))
    def crawl(self) -> Message:
        """The head moves before the tail does, and a turn comes after both."""
        head = neighbour(self.body[-1], self.heading)
        if head in self.covered or not self.level.holds(head):
            self.crash = [head]
            return msg("runs into itself at {cell}", cell=head) if head in self.covered else msg("runs off the board")
        self.body.append(head)
        self.covered.add(head)
        if head in self.apples:
            self.apples.remove(head)
            told = msg("eats the apple at {cell}", cell=head)
        else:
            self.covered.remove(self.body.popleft())
            told = msg("to {cell}", cell=head)
        if not (quarters := self.quarters.get(self.turns_done + 1, 0)):
            return told
        self.heading = CLOCKWISE[(CLOCKWISE.index(self.heading) + quarters) % 4]
        self.bends.append(head)
        return msg("{told}, then turns right", told=told) if quarters > 0 else msg("{told}, then turns left", told=told)

    def over(self) -> bool:
        return bool(self.crash)

    def answer(self) -> int:
        return self.turns_done

    def show(self, picture: Picture) -> None:
        picture.route(self.body, "green", 0.5)
        picture.pieces(APPLE, self.apples)
        picture.pieces(SNAKE, [self.body[-1]], self.heading)
        head = self.body[-1]
        picture.labels({((head[0] + row) / 2, (head[1] + column) / 2): "×" for row, column in self.crash}, "red")

    def explain(self, picture: Picture) -> Message:
        picture.route([*self.bends, self.body[-1]], "muted", 0.04)
        self.show(picture)
        if self.crash[0] in self.covered:
            return msg("The line is its head's track. In the last second it runs into its own body.")
        return msg("The line is its head's track. In the last second it runs off the board.")


STALK = polygon("green", (-0.2, -0.02), (-0.42, 0.04), (-0.38, 0.2), (-0.24, 0.1))

PUZZLE = define(
    Crawling,
    id="snake",
    name=msg("Snake"),
    group="simulations",
    goal=msg("Find the second in which the snake runs off the board, or into itself."),
    about=msg(
        "The snake starts as one cell at the top left, heading right. Each second its head moves on. If an apple is "
        "there it grows; otherwise its tail follows. Its tail is still in place when the head arrives. After each "
        "second in the list, it turns."
    ),
    unit=lambda count: plural("{n:,} second", "{n:,} seconds", count),
    grounds=[],
    pieces=[
        piece(APPLE, msg("Apple"), "red", [Figure("disc", "red", 0.9), STALK], label=""),
        piece(
            SNAKE,
            msg("Snake"),
            "green",
            [Figure("disc", "green", 1.1), Figure("disc", "#ffffff", 0.3)],
            single=True,
            within=((0, 0), (0, 0)),
            label="",
        ),
    ],
    lists=[
        entry_list(
            "turns",
            msg("Turns"),
            [
                setting("second", msg("After second"), 1, 1, 10_000),
                choice("way", msg("Way"), {"L": msg("Left"), "D": msg("Right")}),
            ],
            default=[(4, "D"), (7, "D"), (9, "D"), (11, "D")],
        )
    ],
    judges=[
        online_judge(
            "boj3190",
            Line(Side(2, 100)),
            Line(Count(APPLE)),
            Places(APPLE, 0, 100, origin=1),
            Line(Count("turns")),
            Entries("turns", 1, 100, rising=True),
            title=msg("Baekjoon 3190"),
            problem="뱀",
        )
    ],
    example="""
        S.A.A.
        ......
        ....A.
        ...A..
        ......
        .A....
    """,
)
