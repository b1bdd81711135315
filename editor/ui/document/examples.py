"""The levels that come with the program. They open as untitled copies, in the user's language."""

from dataclasses import replace
from pathlib import Path

from editor.files import level_file
from editor.kit.puzzle import Puzzle
from editor.language import translate_bundled
from editor.locations import bundled
from editor.model.level import Level
from editor.ui.document.document import Origin
from editor.ui.document.workspace import Workspace


def is_bundled(path: Path) -> bool:
    return path.resolve().is_relative_to(bundled("levels").resolve())


def translated(level: Level) -> Level:
    return replace(level, title=translate_bundled(level.title), notes=translate_bundled(level.notes))


def _example_path(puzzle: Puzzle) -> Path:
    return bundled("levels") / puzzle.id / (puzzle.example or "")


def example_level(puzzle: Puzzle) -> Level:
    if puzzle.example is None:
        return puzzle.new_level()
    return translated(level_file.loads(_example_path(puzzle).read_text("utf-8")))


def open_example(workspace: Workspace, puzzle: Puzzle) -> None:
    workspace.open(example_level(puzzle), Origin(_example_path(puzzle), bundled=True)).passing = True
