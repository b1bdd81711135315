"""The user's own puzzles: each a file in one folder of the settings. No code is loaded from anywhere else."""

import os
import sys
from collections.abc import Callable, Collection, Iterable, Mapping
from functools import partial
from itertools import count
from pathlib import Path
from types import ModuleType
from typing import NoReturn

from editor.kit.guard import guarded
from editor.kit.puzzle import Puzzle
from editor.locations import bundled, settings_folder
from editor.model.errors import UserError
from editor.model.messages import Message, msg, quoted


def folder() -> Path:
    return settings_folder() / "puzzles"


def load_folder(
    reserved: Mapping[str, Collection[str]], readers: Mapping[str, Callable[[Path], list[Puzzle]]]
) -> tuple[dict[str, Puzzle], tuple[Message, ...]]:
    """Each puzzle by its id, and what is wrong with each file that gave none.

    `reserved` has the ids of puzzles, each with its judges', that a user's own cannot take.
    """
    puzzles, taken, faults = dict[str, Puzzle](), dict(reserved), []
    try:
        names = sorted(os.listdir(folder()))  # noqa: PTH208 - glob would take a locked folder for an empty one
    except (FileNotFoundError, NotADirectoryError):
        names = []
    except OSError as error:
        return puzzles, (msg("{file}: {cause}", file=folder(), cause=error.strerror),)
    for name in names:
        if (read := {".py": _load, **readers}.get(Path(name).suffix.lower())) and not name.startswith("."):
            try:
                for puzzle in read(folder() / name):
                    _check_ids(name, puzzle, taken)
                    puzzles[puzzle.id], taken[puzzle.id] = puzzle, [judge.id for judge in puzzle.judges]
            except UserError as error:
                faults.append(error.message)
    return puzzles, tuple(faults)


def _load(path: Path) -> list[Puzzle]:
    module = ModuleType(f"gridwright_puzzle_{path.stem}")
    sys.modules[module.__name__] = module  # where dataclasses look for it
    # Standard input and output carry boards and answers.
    vars(module).update(__file__=str(path), print=partial(print, file=sys.stderr), input=_no_input)
    guarded(str(path), lambda: exec(compile(path.read_bytes(), path, "exec"), vars(module)), bool)
    if puzzles := list(dict.fromkeys(value for value in vars(module).values() if isinstance(value, Puzzle))):
        return puzzles
    raise UserError(msg("{file}: It holds no puzzle. End it with PUZZLE = define(…).", file=path.name))


def _no_input(*_: object) -> NoReturn:
    raise UserError(msg("A puzzle reads no input: its board is self.level."))


def _check_ids(name: str, puzzle: Puzzle, others: Mapping[str, Collection[str]]) -> None:
    judges = {judge for each in others.values() for judge in each}
    if taken := ({puzzle.id} & others.keys()) or judges.intersection(judge.id for judge in puzzle.judges):
        raise UserError(msg("{file}: The id {id} is taken. Choose another.", file=name, id=quoted(min(taken))))


def write_template(taken: Iterable[str]) -> tuple[Path, str]:
    """A new file that already works, and its puzzle's id."""
    template, ids = (bundled("resources") / "my_puzzle.py").read_text("utf-8"), set(taken)
    folder().mkdir(parents=True, exist_ok=True)
    suffixes = ("" if number == 1 else f"_{number}" for number in count(1))
    suffix = next(s for s in suffixes if f"my_puzzle{s}" not in ids and not (folder() / f"my_puzzle{s}.py").exists())
    path, text = folder() / f"my_puzzle{suffix}.py", template.replace('"my_puzzle"', f'"my_puzzle{suffix}"')
    with path.open("x", encoding="utf-8") as file:
        file.write(text.replace('"My puzzle"', f'"My puzzle{suffix.replace("_", " ")}"'))
    return path, path.stem
