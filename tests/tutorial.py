"""The examples of docs/your-puzzle.md, as printed, and the template that the window writes."""

import re
from pathlib import Path

from editor.locations import bundled

PAGE = (Path(__file__).parents[1] / "docs" / "your-puzzle.md").read_text("utf-8")
FUEL, LAMPS, SAND = re.findall(r"(?s)```python\n(.*?)```", PAGE)
TEMPLATE = (bundled("resources") / "my_puzzle.py").read_text("utf-8")
SOURCES = {"fuel": FUEL, "lamps": LAMPS, "sand": SAND, "my_puzzle": TEMPLATE}
# Lamps, of which no two may share a row.
APART = LAMPS.replace(
    "    def won(",
    "    def allowed(self, placed):\n        return len({row for row, _ in placed}) == len(placed)\n\n    def won(",
)
# Not of the tutorial: a walk between corners whose cells cost 0 to 3, with a bound that a test fills in.
FERRY = """
from editor.kit import Moves, define, neighbour, piece

BOUNDS = {}


class Rules(Moves):
    def start(self):
        return 0, 0

    def move(self, state, key):
        cell = neighbour(state, key)
        return None if self.level.at(cell) == "#" else cell

    def won(self, state):
        return state == (self.level.height - 1, self.level.width - 1)

    def where(self, state):
        return {"F": [state]}

    def start_cost(self):
        return ".abc".index(self.level.at((0, 0)))

    def cost(self, state, key):
        return ".abc".index(self.level.at(neighbour(state, key)))

    def least_cost_left(self, state):
        return BOUNDS.get(state, 0)


PUZZLE = define(
    Rules, id="ferry", name="Ferry", goal="Cross.", pieces=[piece(each, each) for each in "Fabc"], example=".ab"
)
"""
