"""A program that is built once and run many times."""

import shutil
import tempfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Self

from editor.checking.languages import LANGUAGES
from editor.checking.languages.build import Build
from editor.checking.running.commands import CommandLine, build_command
from editor.checking.running.containment import MIB, Limits, run_contained
from editor.checking.running.faults import diagnose, presentable
from editor.checking.running.outcomes import Run
from editor.checking.running.recipe import INPUT_FILE, OUTPUT_FILE, RETURNED_FILE, Recipe
from editor.checking.submissions import Submission, tidied
from editor.model.errors import UserError
from editor.model.messages import msg

_MEMORY_LIMIT = 512 * MIB
_ANSWER_LIMIT = 8 * MIB
_DEBUG_PRINT_LIMIT = 64 * MIB
_LONGEST_RETURNED = 64 * 1024


class Program:
    """Made by `build`. Closing it removes its temporary folder, so let its runs end first."""

    def __init__(self, recipe: Recipe, home: tempfile.TemporaryDirectory[str]) -> None:
        self.warnings = recipe.warnings
        self.time_limit, self.most_effort = recipe.time_limit, recipe.most_effort
        self._recipe = recipe
        self._home = home

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        self._home.cleanup()

    def run(self, text: str, stop: threading.Event, time_limit: float | None = None) -> Run:
        """Runs it on one input, in a folder of its own. Several threads may do so at once."""
        with _reporting_disk_trouble():
            folder = Path(tempfile.mkdtemp(prefix="run-", dir=self._home.name))
            try:
                return self._run_in(folder, text.encode(), stop, self.time_limit if time_limit is None else time_limit)
            finally:
                shutil.rmtree(folder, ignore_errors=True)

    def _run_in(self, folder: Path, text: bytes, stop: threading.Event, seconds: float) -> Run:
        recipe = self._recipe
        if recipe.furnish:
            recipe.furnish(folder)
        if recipe.uses_files:
            (folder / INPUT_FILE).write_bytes(text)
        limits = Limits(seconds, _MEMORY_LIMIT, _DEBUG_PRINT_LIMIT if recipe.function else _ANSWER_LIMIT)
        output_file = folder / OUTPUT_FILE if recipe.uses_files else None
        ending = run_contained(recipe.argv, folder, recipe.environment, limits, stop, text, output_file)

        fault, note = diagnose(ending, limits) or (None, None)
        output = ending.output
        if recipe.function:
            returned = _returned_value(folder)
            output = returned or ""
            if returned is None and fault is None:
                fault, note = "runtime_error", msg("It exited before {name}() returned.", name=recipe.function)
        if note is None and ending.left_children:
            note = msg("It left a child process running, which was ended.")
        errors = presentable(ending.errors, recipe.shown_paths)
        return Run(fault, note, output, errors, ending.seconds, ending.left_children)


def build(submission: Submission, *, function: str | None, stop: threading.Event) -> Program:
    """Compiles the submission. With `function`, a run calls that with the board, whose literal is the run's text."""
    with _reporting_disk_trouble():
        home = tempfile.TemporaryDirectory(prefix="gridwright-", ignore_cleanup_errors=True)
        try:
            if isinstance(submission, CommandLine):
                return Program(build_command(submission), home)
            # Resolved, because runtimes report real paths, and those must be recognised in error output.
            folder = Path(home.name).resolve() / "build"
            folder.mkdir()
            language, code = LANGUAGES[submission.language], tidied(submission.code)
            recipe = language.build(Build(language, code, submission.shown_name, function, folder, stop))
            return Program(replace(recipe, most_effort=language.most_effort), home)
        except BaseException:
            home.cleanup()
            raise


def _returned_value(folder: Path) -> str | None:
    try:
        with (folder / RETURNED_FILE).open("rb") as file:
            return file.read(_LONGEST_RETURNED).decode(errors="replace")
    except FileNotFoundError:
        return None


@contextmanager
def _reporting_disk_trouble() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise UserError(msg("Cannot use the temporary folder: {reason}", reason=error.strerror or error)) from error
