"""A user's puzzle with all that a cell can hold, and one with all but numbers."""

SOURCE = """
from editor.kit import Moves, cell_numbers, choice, define, entry_list, ground, neighbour, piece, setting


class Rules(Moves):
    def start(self):
        return self.level.find("@")

    def move(self, state, key):
        cell = neighbour(state, key)
        return None if self.level.at(cell) == "#" else cell

    def cost(self, state, key):
        cell = neighbour(state, key)
        return abs(self.level.number(cell)) + (5 if self.level.has(cell, "~") else 1)

    def won(self, state):
        return self.level.has(state, "g")

    def where(self, state):
        return {"@": [state]}


COLUMNS = [setting("second", "Second", 1, 1, 99), choice("way", "Way", {"L": "Left", "D": "Right"})]
TILES = dict(
    goal="Drive to a goal.",
    grounds=[ground("#", "Wall", "wall", "block"), ground("~", "Mud", "tan"), ground("g", "Goal", "green", "ring")],
    pieces=[
        piece("@", "Cart", single=True, turns=True),
        piece("b", "Box", "amber", "square", shares=True),
        piece("=", "Bench", "red", "square", single=True, cells=2),
    ],
    lists=[entry_list("turns", "Turns", COLUMNS)],
)
DEPOT = define(Rules, id="depot", name="Depot", example="@~~g\\n.b#.\\n==..", **TILES)
HEIGHTS = cell_numbers("Height", -9, 999)
HILLS = define(Rules, id="hills", name="Hills", example="@1 ~2 3 g\\n0 b4 # 12\\n= = -5 0", numbers=HEIGHTS, **TILES)
"""


def any_level(puzzle, rng, largest=6):
    """Sound, though seldom finished."""
    height, width = rng.randint(1, largest), rng.randint(1, largest)
    level = puzzle.level(tuple("".join(rng.choices("..#~g", k=width)) for _ in range(height)))
    free = [(row, column) for row in range(height) for column in range(width) if level.at((row, column)) != "#"]
    for cell, tile in zip(rng.sample(free, len(free) // 2), puzzle.pieces, strict=False):
        copies, heading = rng.randint(1, 3) if tile.shares else 1, rng.choice("URDL") if tile.turns else "U"
        level = level.with_pieces(tile.symbol, [cell] * copies, heading)
    if puzzle.numbers:
        level = level.with_numbers([rng.choices((0, 0, -9, 7, 999), k=width) for _ in range(height)])
    return level.with_entries("turns", [(rng.randint(1, 99), rng.choice("LD")) for _ in range(rng.randint(0, 2))])
