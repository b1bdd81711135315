"""A user's puzzles whose rules do nothing, for their inputs; and levels of any puzzle to write."""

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
    grounds = [tile.symbol for tile in puzzle.grounds if not (name == "blocks" and tile.symbol == ".")]
    level = puzzle.level(tuple("".join(rng.choices(grounds, k=width)) for _ in range(height)))
    fixed = puzzle.fixed_on(height, width)
    free = [(r, c) for r in range(height) for c in range(width) if (r, c) not in fixed]
    rng.shuffle(free)
    level = level.with_cells(fixed)
    unwritten = (*fixed.values(), *"K" * (name == "shops"))  # a kept shop is part of an answer
    for tile in (tile for tile in puzzle.pieces if tile.symbol not in unwritten):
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
