"""The levels that come with the program. Their words are in the user's language."""

from dataclasses import replace
from pathlib import Path

from editor.files import level_file
from editor.kit.puzzle import Puzzle
from editor.language import show, translate_bundled
from editor.locations import bundled
from editor.model.level import Level


def is_bundled(path: Path) -> bool:
    return path.resolve().is_relative_to(bundled("levels").resolve())


def translated(level: Level) -> Level:
    return replace(level, title=translate_bundled(level.title), notes=translate_bundled(level.notes))


def example_path(puzzle: Puzzle) -> Path | None:
    return bundled("levels") / puzzle.id / puzzle.example if isinstance(puzzle.example, str) else None


def example_level(puzzle: Puzzle) -> Level:
    if isinstance(puzzle.example, Level):
        return replace(puzzle.example, title=show(puzzle.name))
    path = bundled("levels") / puzzle.id / puzzle.example
    return translated(level_file.loads(path.read_text("utf-8")))
