"""A user's puzzles whose judges take inputs of every shape, and levels to write in them. Their rules do nothing."""

from editor.model.level import HEADINGS
from editor.puzzles import PUZZLES

HEAD = """
from editor.kit import *

class Idle(Moves):
    def start(self): return 0
    def move(self, state, direction): return None
    def where(self, state): return {}
    def won(self, state): return True

def puzzle(id, example, *judges, **more):
    return define(Idle, id=id, name=id.title(), goal="None.", example=example, judges=judges, **more)
"""
PUZZLE_TEXTS = {
    "heights": """"1 2",
        online_judge("dry", Line(Side(2, 100)), Grid(numbers=(1, 100))),
        online_judge("melt", Line(Rows(3, 300), Columns(3, 300)), Grid(numbers=(0, 10), rim=".")),
        online_judge("link", Line(Side(1, 50), Value("low", 1, 100), Value("high", 1, 100)), Grid(numbers=(0, 100))),
        grounds=[], numbers=cell_numbers("Height", 0, 100),
        settings=[setting("low", "Low", 1), setting("high", "High", 5)]""",
    "switch": """"SLE",
        online_judge("pull", Grid({"O": ".", "X": "#"}, spaced=False, sides=(5, 100)), function=True),
        pieces=[piece(symbol, symbol, single=True) for symbol in "SLE"]""",
    "puddles": """".~",
        online_judge(
            "wade", Line(Columns(1, 100), Rows(1, 100)), Places("~", 0, 10, origin=1, column_first=True), function=True
        ),
        grounds=[ground("~", "Puddle")]""",
    "stores": """"HC",
        online_judge(
            "keep", Line(Side(2, 50), Value("keep", 1, 13)),
            Grid({"0": ".", "1": "H", "2": "C"}, counts={"H": (1, 100), "C": (1, 13)}),
        ),
        grounds=[], pieces=[piece("H", "House"), piece("C", "Shop")], settings=[setting("keep", "Keep", 1)]""",
    "letters": """"AB",
        online_judge(
            "fall", Line(Rows(2, 30), Columns(2, 30)), Grid(spaced=False, counts={".": (0, 0)}), function=True
        ),
        grounds=[ground(chr(code), chr(code)) for code in range(65, 91)]""",
    "fish": """"K 1",
        online_judge("eat", Line(Side(2, 20)), Grid({"9": "K"}, numbers=(0, 6))),
        grounds=[], pieces=[piece("K", "Shark", single=True)], numbers=cell_numbers("Fish", 0, 6)""",
    "cleaner": """"V.",
        online_judge(
            "sweep", Line(Rows(3, 50), Columns(3, 50)), Line(Position("V"), Heading("V")),
            Grid({"0": ".", "1": "#"}, rim="#"),
        ),
        pieces=[piece("V", "Vacuum", single=True, turns=True)]""",
    "worm": """"A.",
        online_judge(
            "crawl", Line(Side(2, 100)), Line(Count("A")), Places("A", 0, 100, origin=1),
            Line(Count("turns")), Entries("turns", 1, 100, rising=True),
        ),
        grounds=[], pieces=[piece("A", "Apple")],
        lists=[entry_list("turns", "Turns", [setting("at", "At", 1, 1), choice("way", "Way", {"L": "L", "D": "R"})])]
    """,
    "escape": """"R 1 E",
        online_judge(
            "flee", Line(Side(4, 10), Count("R"), Value("seconds", 1, 100)), Grid(numbers=(0, 9)),
            Places("R", 1, 10, origin=1), Line(Position("E", origin=1)),
        ),
        grounds=[], pieces=[piece("R", "Runner", shares=True), piece("E", "Exit", single=True)],
        numbers=cell_numbers("Wall", 0, 9), settings=[setting("seconds", "Seconds", 5)]""",
    "crates": """"PBG",
        online_judge(
            "push", Cases(ended_by=""), Line(Rows(1, 9), Columns(1, 9)),
            Grid({"$": "B", "*": "BG", "+": "PG"}, spaced=False),
        ),
        grounds=[ground("#", "Wall"), ground("G", "Goal")], pieces=[piece("B", "B"), piece("P", "P", single=True)]""",
    "hills": """"Y 1", pieces=[piece("Y", "Hiker", single=True)], numbers=cell_numbers("Height", -50, 5000)""",
}


def source(name, text=None):
    return f"{HEAD}\nPUZZLE = puzzle({name!r}, {text or PUZZLE_TEXTS[name]}\n)\n"


def any_level(name, rng, shape):
    """With a little of all that the puzzle has, and its fixed pieces in place."""
    puzzle, (height, width) = PUZZLES[name], shape
    grounds = [tile.symbol for tile in puzzle.grounds if not (name == "letters" and tile.symbol == ".")]
    level = puzzle.level(tuple("".join(rng.choices(grounds, k=width)) for _ in range(height)))
    fixed = puzzle.fixed_on(height, width)
    free = [(r, c) for r in range(height) for c in range(width) if (r, c) not in fixed]
    rng.shuffle(free)
    level = level.with_cells(fixed)
    for tile in (tile for tile in puzzle.pieces if tile.symbol not in fixed.values()):
        cells = [
            free.pop() for _ in range(tile.cells if tile.single else min(rng.randint(0, 2), len(free) - 2)) if free
        ]
        heading = rng.choice(HEADINGS) if tile.turns else HEADINGS[0]
        level = level.with_cells(dict.fromkeys(cells, ".")).with_pieces(tile.symbol, cells * (1 + tile.shares), heading)
    if puzzle.numbers:
        highest = rng.choice((1, min(9, puzzle.numbers.highest), puzzle.numbers.highest))
        cells = [*level.find_all("."), *fixed]
        level = level.with_cells({cell: rng.randint(puzzle.numbers.lowest, highest) for cell in cells})
    for each in puzzle.lists:
        level = level.with_entries(each.key, [(3 * n + 1, rng.choice("LD")) for n in range(rng.randint(0, 3))])
    return level
