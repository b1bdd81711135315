"""A program that is built once and run many times."""

import shutil
import tempfile
import threading
import weakref
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple, Self, TypeVar

from editor.checking.languages import LANGUAGES
from editor.checking.languages.build import Build
from editor.checking.running.commands import CommandLine, build_command
from editor.checking.running.containment import KEPT_ERRORS, MIB, Limits, run_contained
from editor.checking.running.faults import STACK_OVERFLOW, diagnose, presentable, stacks_in, without_paths
from editor.checking.running.outcomes import CompileError, Run
from editor.checking.running.recipe import (
    BATCH_MARK,
    BATCH_VARIABLE,
    INPUT_FILE,
    OUTPUT_FILE,
    RETURNED_FILE,
    SKIP_SAMPLES_VARIABLE,
    STACKS_FILE,
    WATCHED_FILE,
    Purpose,
    Recipe,
)
from editor.checking.running.sites import SIDE_VARIABLE, Site
from editor.checking.submissions import Submission, tidied
from editor.engine.jobs import Job, Progress
from editor.kit.judge import Judge
from editor.model.errors import UserError
from editor.model.messages import msg

T = TypeVar("T")

TICK_SECONDS = 0.015
_MEMORY_LIMIT = 512 * MIB
_ANSWER_LIMIT = 8 * MIB
_DEBUG_PRINT_LIMIT = 64 * MIB
_WATCHING_SECONDS = 8.0  # a backstop: the watcher ends by itself well before


class Inspected(NamedTuple):
    run: Run
    stacks: list[list[int]]  # the program's own lines in each, the innermost first


class Program:
    """Made by `build`. Its folder goes when it is dropped, or when it is closed, so let its runs end first."""

    def __init__(
        self, recipe: Recipe, home: Path, further: Mapping[Purpose, Callable[[threading.Event], Recipe]]
    ) -> None:
        self.warnings, self.compiler_warnings = recipe.warnings, recipe.compiler_warnings
        self.time_limit, self.most_effort = recipe.time_limit, recipe.most_effort
        self.batches, self.can_be_watched = recipe.batches, "watch" in further
        self.can_skip_samples, self.needs_length = recipe.can_skip_samples, recipe.needs_length
        self._recipe, self._home, self._further = recipe, home, further
        self._built: dict[Purpose, Recipe | None] = {}
        self.close = weakref.finalize(self, shutil.rmtree, home, ignore_errors=True)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    @property
    def is_there(self) -> bool:
        """A system may clear out its temporary files while the window stays open."""
        return self._home.is_dir()

    def run(self, text: str, stop: threading.Event, time_limit: float | None = None) -> Run:
        """Runs it on one input, in a new process and a folder of its own. Several threads may do so at once."""
        recipe, seconds = self._recipe, time_limit or self.time_limit
        if recipe.mirror is None:
            with self._folder() as folder:
                return self._run_in(folder, recipe, text, stop, seconds)
        with _reporting_disk_trouble(), recipe.mirror.lent() as copy:
            in_copy = replace(recipe, argv=tuple(map(copy.filled_in, recipe.argv)), shown_paths=copy.shown_paths)
            return self._run_in(copy.folder, in_copy, text, stop, seconds)

    def run_without_samples(self, text: str, seconds: float, stop: threading.Event) -> Run:
        with self._folder() as folder:
            return self._run_in(folder, _with(self._recipe, {SKIP_SAMPLES_VARIABLE: "1"}), text, stop, seconds)

    def run_many(self, texts: Sequence[str], stop: threading.Event, seconds: float) -> list[str]:
        """The outputs for the first few inputs, up to one on which anything went wrong. That one needs a `run`."""
        recipe, data = self._recipe, "".join(f"{text}\0" for text in texts).encode()
        with self._folder() as folder:
            environment = {**recipe.environment, BATCH_VARIABLE: "1"}
            ending = run_contained(recipe.argv, folder, environment, self._limits(seconds), stop, data)
        is_whole = ending.exceeded is None or ending.printed <= KEPT_ERRORS
        parts = ending.output.split(BATCH_MARK)[:-1] if is_whole else []
        return parts[bool(recipe.function) :: 2][: min(len(parts) // 2, len(texts))]

    def watch(self, text: str, side: int, stop: threading.Event) -> tuple[Run, Sequence[Site], bytes] | None:
        """A run that gives no verdict, and its notes."""
        if (recipe := self._recipe_for("watch", stop)) is None:
            return None
        with self._folder() as folder:
            recipe = _with(recipe, {SKIP_SAMPLES_VARIABLE: "1", SIDE_VARIABLE: str(side)})
            run, notes = self._run_in(folder, recipe, text, stop, _WATCHING_SECONDS), folder / WATCHED_FILE
            return run, recipe.sites, notes.read_bytes() if notes.is_file() else b""

    def inspect(
        self, purpose: Purpose, text: str, seconds: float, stop: threading.Event, variables: Mapping[str, str] = {}
    ) -> Inspected | None:
        """A run that gives no verdict. None if there is no build for the purpose."""
        if (recipe := self._recipe_for(purpose, stop)) is None:
            return None
        recipe = _with(recipe, variables)
        with self._folder() as folder:
            run, file = self._run_in(folder, recipe, text, stop, seconds), folder / STACKS_FILE
            stacks = file.read_text("utf-8", errors="replace") if file.is_file() else ""
            if stacks and recipe.symbolizer:
                limits = self._limits(_WATCHING_SECONDS)
                stacks = run_contained(
                    recipe.symbolizer, folder, recipe.environment, limits, stop, stacks.encode()
                ).output
            return Inspected(run, stacks_in(stacks))

    def _recipe_for(self, purpose: Purpose, stop: threading.Event) -> Recipe | None:
        """Built when first wanted. None if the language has no such build, or this program does not survive it."""
        if purpose in self._further and purpose not in self._built:
            try:
                with _reporting_disk_trouble():
                    self._built[purpose] = self._further[purpose](stop)
            except CompileError:
                self._built[purpose] = None
        return self._built.get(purpose)

    @contextmanager
    def _folder(self) -> Iterator[Path]:
        with _reporting_disk_trouble():
            folder = Path(tempfile.mkdtemp(prefix="run-", dir=self._home))
            try:
                yield folder
            finally:
                shutil.rmtree(folder, ignore_errors=True)

    def _limits(self, seconds: float) -> Limits:
        recipe = self._recipe
        return Limits(seconds, _MEMORY_LIMIT + recipe.stack, _DEBUG_PRINT_LIMIT if recipe.function else _ANSWER_LIMIT)

    def _run_in(self, folder: Path, recipe: Recipe, text: str, stop: threading.Event, seconds: float) -> Run:
        limits, data = self._limits(seconds), text.encode()
        if recipe.uses_files:
            (folder / INPUT_FILE).write_bytes(data)
        output_file = folder / OUTPUT_FILE if recipe.uses_files else None
        ending = run_contained(recipe.argv, folder, recipe.environment, limits, stop, data, output_file)

        fault, note = diagnose(ending, replace(limits, memory=_MEMORY_LIMIT)) or (None, None)
        if ending.exceeded == "memory" and recipe.stack >= _MEMORY_LIMIT:  # a heap so bounded never gets that far
            fault, note = "runtime_error", STACK_OVERFLOW
        output, prints = ending.output, without_paths(ending.errors, recipe.shown_paths)
        if recipe.function:
            returned = _returned_value(folder)
            output, prints = returned or "", output[-KEPT_ERRORS:] + prints
            if returned is None and fault is None:
                fault, note = "runtime_error", msg("It exited before {name}() returned.", name=recipe.function)
        if note is None and ending.left_children:
            note = msg("It left a child process running, which was ended.")
        errors = presentable(ending.errors, recipe.shown_paths)
        # A file, or a command's /dev/stdin, can be read without a trace.
        is_unsure = recipe.function or (not ending.read_input and (recipe.uses_files or recipe.mirror))
        read_input = None if is_unsure else ending.read_input
        return Run(
            fault,
            note,
            output,
            errors,
            ending.seconds,
            ending.left_children,
            prints,
            read_input,
            ending.processor_seconds,
            ending.memory,
        )


def _with(recipe: Recipe, variables: Mapping[str, str]) -> Recipe:
    return replace(recipe, environment={**recipe.environment, **variables})


def build(submission: Submission, *, judge: Judge, stop: threading.Event) -> Program:
    """Compiles the submission. If the judge calls a function, so does a run, whose text is the arguments."""
    with _reporting_disk_trouble():
        # Resolved, because runtimes report real paths, and those must be recognised in error output.
        home = Path(tempfile.mkdtemp(prefix="gridwright-")).resolve()
        try:
            if isinstance(submission, CommandLine):
                return Program(build_command(submission, home), home, {})
            language, code, name = LANGUAGES[submission.language], tidied(submission.code), submission.shown_name

            def recipe_for(purpose: Purpose, stop: threading.Event) -> Recipe:
                folder = Path(tempfile.mkdtemp(prefix="build-", dir=home))
                return language.build(Build(language, code, name, judge, folder, stop, purpose))

            recipe = recipe_for("judge", stop)
            further = {purpose: partial(recipe_for, purpose) for purpose in language.further_purposes}
            warnings = (*filter(None, (submission.remark,)), *recipe.warnings)
            return Program(replace(recipe, most_effort=language.most_effort, warnings=warnings), home, further)
        except BaseException:
            shutil.rmtree(home, ignore_errors=True)
            raise


def on_a_thread(work: Callable[[threading.Event], T], progress: Progress) -> Job[T]:
    """Work that blocks, as a job. Closing the job sets the event, and waits for the work to end."""
    stop = threading.Event()
    with ThreadPoolExecutor(1, thread_name_prefix="program") as thread:
        future = thread.submit(work, stop)
        try:
            while not wait([future], TICK_SECONDS).done:
                yield progress
        finally:
            stop.set()
    return future.result()


class Builds:
    """Keeps the last program that was built, so that the same source is not compiled again."""

    def __init__(self) -> None:
        self._last: tuple[object, Program] | None = None

    def program(self, submission: Submission, judge: Judge) -> Job[Program]:
        key = submission, judge
        if (last := self._last) and last[0] == key and last[1].is_there and not isinstance(submission, CommandLine):
            return last[1]
        preparing = Progress(msg("Preparing the program…"))
        program = yield from on_a_thread(lambda stop: build(submission, judge=judge, stop=stop), preparing)
        self._last = key, program
        return program

    def close(self) -> None:
        if self._last is not None:
            self._last[1].close()
            self._last = None


def _returned_value(folder: Path) -> str | None:
    try:
        with (folder / RETURNED_FILE).open("rb") as file:
            return file.read(_ANSWER_LIMIT).decode(errors="replace")
    except FileNotFoundError:
        return None


@contextmanager
def _reporting_disk_trouble() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise UserError(msg("Cannot use the temporary folder: {reason}", reason=error.strerror or error)) from error
