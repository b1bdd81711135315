"""Problems that are not bundled, made of sample inputs and an accepted program."""

from pathlib import Path

from editor.kit.puzzle import Puzzle
from editor.puzzles import READERS

SUFFIX = ".toml"


def register() -> None:
    """From now on, the user's own puzzles include the problem files. Every way into the program begins with this."""
    READERS[SUFFIX] = _load


def _load(path: Path) -> list[Puzzle]:
    from editor.problems.stored import load  # which brings in the checker

    return load(path)
