"""Judges' inputs of every form, for puzzles whose rules do not matter."""

from editor import kit
from editor.kit import Cases, Columns, Count, Entries, Grid, Heading, Line, Places, Position, Rows, Side, Value


class Counting(kit.Process):
    def start(self):
        pass

    def show(self, picture):
        pass

    @kit.phase("Wait")
    def wait(self):
        pass

    def over(self):
        return True

    def answer(self):
        return self.level.size


def puzzle(*parts, example=".", function=False, poses=lambda level: True, output=None, **contents):
    judge = kit.online_judge("any", *parts, function=function, poses=poses, output=output)
    contents = {"grounds": [], **contents}
    return kit.define(Counting, id="any", name="Any", goal="Any.", example=example, judges=[judge], **contents)


def one(symbol, **options):
    return kit.piece(symbol, symbol, single=True, **options)


def numbers(highest):
    return kit.cell_numbers("Number", 0, highest)


def is_one_piece(level):
    return len(kit.regions(level.numbers > 0).sizes) == 1 and (level.numbers > 0).sum() <= 10_000


def all_on_floor(level):
    return not any(map(level.number, level.find_all("RE")))


WALL = kit.ground("#", "Wall")
FROM_1 = {"origin": 1}
TURNS = kit.entry_list(
    "turns", "Turns", [kit.setting("second", "Second", 1, 1, 10_000), kit.choice("way", "Way", {"L": "L", "D": "R"})]
)
FORMS = {
    "heights": lambda: puzzle(Line(Side(2, 100)), Grid(numbers=(1, 100)), numbers=numbers(100), example="1"),
    "dotted": lambda: puzzle(Line(Side(2, 9)), Grid({".": "."}, numbers=(1, 9), spaced=False), numbers=numbers(20)),
    "iceberg": lambda: puzzle(
        Line(Rows(3, 110), Columns(3, 110)), Grid(numbers=(0, 10), rim="."), numbers=numbers(10), poses=is_one_piece
    ),
    "lever": lambda: puzzle(
        Grid({"O": ".", "X": "#"}, spaced=False, sides=(5, 100)),
        function=True,
        grounds=[WALL],
        pieces=list(map(one, "SLE")),
        example="SLE",
    ),
    "puddles": lambda: puzzle(
        Line(Columns(1, 100), Rows(1, 100)),
        Places("P", 0, 10, origin=1, column_first=True),
        function=True,
        grounds=[kit.ground("P", "Puddle")],
        poses=lambda level: level.size > 1 and "P" not in level.rows[0][0] + level.rows[-1][-1],
    ),
    "shops": lambda: puzzle(
        Line(Side(2, 50), Value("keep", 1, 13)),
        Grid({"0": ".", "1": "H", "2": "S"}, counts={"H": (1, 100), "S": (1, 13)}),
        pieces=[kit.piece("H", "House"), kit.piece("S", "Shop")],
        settings=[kit.setting("keep", "Keep", 1)],
        poses=lambda level: level.count("H") <= 2 * level.height and level.rules["keep"] <= level.count("S"),
    ),
    "letters": lambda: puzzle(
        Line(Rows(2, 30), Columns(2, 30)),
        Grid(spaced=False, counts={".": (0, 0)}),
        function=True,
        grounds=[kit.ground(letter, letter) for letter in "ABCDEFGHIJKLMNOPQRSTUVWXYZ"],
    ),
    "shark": lambda: puzzle(
        Line(Side(2, 20)), Grid({"9": "S"}, numbers=(0, 6)), numbers=numbers(6), pieces=[one("S")], example="S"
    ),
    "borders": lambda: puzzle(
        Line(Side(1, 50), Value("low", 1, 100), Value("high", 1, 100)),
        Grid(numbers=(0, 100)),
        numbers=numbers(100),
        settings=[kit.setting("low", "Low", 1), kit.setting("high", "High", 1)],
        poses=lambda level: level.rules["low"] <= level.rules["high"],
    ),
    "vacuum": lambda: puzzle(
        Line(Rows(3, 50), Columns(3, 50)),
        Line(Position("V"), Heading("V")),
        Grid({"0": ".", "1": "#"}, rim="#"),
        grounds=[WALL],
        pieces=[one("V", turns=True)],
        example="V",
    ),
    "snake": lambda: puzzle(
        Line(Side(2, 100)),
        Line(Count("A")),
        Places("A", 0, 100, **FROM_1),
        Line(Count("turns")),
        Entries("turns", 1, 100, rising=True),
        pieces=[kit.piece("A", "Apple")],
        lists=[TURNS],
        poses=lambda level: level.at((0, 0)) != "A",
    ),
    "purifier": lambda: puzzle(
        Line(Rows(6, 50), Columns(6, 50)),
        Grid({"-1": "P"}, numbers=(0, 1000)),
        numbers=numbers(1000),
        pieces=[one("P", cells=2)],
        example="P P",
        poses=lambda level: all(c == 0 and 2 <= r < level.height - 2 for r, c in level.find_all("P")),
    ),
    "runners": lambda: puzzle(
        Line(Side(4, 10), Count("R"), Value("seconds", 1, 100)),
        Grid(numbers=(0, 9)),
        Places("R", 1, 10, **FROM_1),
        Line(Position("E", **FROM_1)),
        numbers=numbers(9),
        pieces=[kit.piece("R", "Runner", shares=True), one("E")],
        settings=[kit.setting("seconds", "Seconds", 1)],
        example="R E",
        poses=all_on_floor,
    ),
    "crates": lambda: puzzle(
        Cases(ended_by=""),
        Line(Rows(3, 4), Columns(7, 30)),
        Grid({"$": "B", "*": "BG", "+": "PG"}, spaced=False),
        grounds=[WALL, kit.ground("G", "Goal")],
        pieces=[kit.piece("B", "Box"), one("P")],
        example="PBG",
        poses=lambda level: level.count("B") == level.count("G") > 0,
    ),
}
