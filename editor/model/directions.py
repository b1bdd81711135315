"""The four directions, named by the letters that solutions are written in."""

from collections.abc import Mapping
from typing import Any

from editor.model.arrays import NDArray, np
from editor.model.errors import UserError
from editor.model.level import Cell
from editor.model.messages import msg, quoted

# A direction's index // 2 is its axis, and index ^ 1 is its opposite.
LETTERS = "UDLR"
STEPS = {"U": (-1, 0), "D": (1, 0), "L": (0, -1), "R": (0, 1)}
ARROWS = {"U": "↑", "D": "↓", "L": "←", "R": "→"}
NAMES = {"U": msg("Up"), "D": msg("Down"), "L": msg("Left"), "R": msg("Right")}

# Besides letters and arrows: the Korean words, and what the same keys type under a Korean input method.
_SPELLINGS: Mapping[int, str | int | None] = str.maketrans(
    "udlr↑↓←→상하좌우ㅕㅇㅣㄱ", LETTERS * 4, " \t\r\n\u00a0,\"'[]->"
)


def neighbour(cell: Cell, direction: str) -> Cell:
    down, right = STEPS[direction]
    return cell[0] + down, cell[1] + right


def spelt(directions: "NDArray[np.integer[Any]]") -> str:
    """Indices into LETTERS, as moves."""
    return np.frombuffer(LETTERS.encode(), np.uint8).take(directions).tobytes().decode()


def direction_towards(start: Cell, end: Cell) -> str:
    """The direction that brings `start` most quickly nearer to a different cell."""
    down, right = end[0] - start[0], end[1] - start[1]
    if abs(down) > abs(right):
        return "D" if down > 0 else "U"
    return "R" if right > 0 else "L"


def read_moves(text: str, keys: str = LETTERS) -> str:
    """Typed or pasted moves, as letters. A leading count, as judges print it, is dropped."""
    spellings = {**_SPELLINGS} | {ord(key.swapcase()): key for key in keys} | {ord(key): key for key in keys}
    moves = text.strip().lstrip("".join(set("0123456789") - set(keys))).translate(spellings)
    for number, move in enumerate(moves, 1):
        if move not in keys:
            cause = msg("Move {number} is {move}. Use {keys}.", number=number, move=quoted(move), keys=", ".join(keys))
            raise UserError(cause)
    return moves
