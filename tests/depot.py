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
