"""A puzzle of your own. Change this file, save it, and choose Design > Reload puzzle types.

The manual's page your-puzzle.md explains every part, and also puzzles in which things are placed.
"""

from typing import NamedTuple

from editor.kit import Cell, Moves, define, neighbour, piece


class State(NamedTuple):
    """All that can change during a game. Use tuples and frozensets, not lists and sets."""

    player: Cell  # (row, column), from (0, 0) at the top left
    coins: frozenset[Cell]  # those still on the board


class Rules(Moves[State]):
    """`self.level` is the board as it was drawn. It never changes."""

    def start(self) -> State:
        return State(self.level.find("P"), frozenset(self.level.find_all("C")))

    def move(self, state: State, key: str) -> State | None:
        """`key` is U, D, L or R. Return the next state, or None if the move is not allowed."""
        cell = neighbour(state.player, key)
        if self.level.at(cell) == "#":  # outside the board counts as wall too
            return None
        return State(cell, state.coins - {cell})

    def won(self, state: State) -> bool:
        return not state.coins and self.level.at(state.player) == "E"

    def where(self, state: State) -> dict[str, list[Cell]]:
        """Where to draw the pieces that move or vanish. The player's comes first."""
        return {"P": [state.player], "C": list(state.coins)}


PUZZLE = define(
    Rules,
    id="my_puzzle",  # level files name it by this, so settle it before you save any
    name="My puzzle",
    goal="Collect every coin and reach the exit, in the fewest steps.",
    unit=("step", "steps"),
    # Every puzzle has "." for an empty cell and "#" for a wall. A level needs exactly one of each single piece.
    pieces=[
        piece("P", "Player", "blue", single=True),
        piece("C", "Coin", "amber", "star"),
        piece("E", "Exit", "green", "square", single=True),
    ],
    example="""
        P..#..C
        .#.#.#.
        .#.....
        C#.##.#
        ...C..E
    """,
)
