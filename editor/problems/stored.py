"""The problem as one TOML file, which a person can read and hand on."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import MISSING, fields
from itertools import count
from pathlib import Path
from typing import Any, get_args

from editor.checking.languages import LANGUAGES
from editor.checking.submissions import Source
from editor.files.decoding import decode
from editor.files.disk import cause_of, read_bytes, write_safely
from editor.files.toml_text import TomlText, spelt
from editor.kit.inputs import parts
from editor.kit.inputs.parts import Cases, Line
from editor.kit.puzzle import Puzzle
from editor.kit.vetting import check_choice
from editor.model.errors import UserError
from editor.model.messages import msg
from editor.problems import SUFFIX
from editor.problems.declaring import puzzle_from
from editor.problems.problem import HABITS, Form, Problem
from editor.puzzles import own

FORMAT = 1
_KINDS = {kind.__name__: kind for kind in (*get_args(parts.Item), *get_args(parts.Part))}
_PAIRS = ("numbers", "sides")
_OURS = re.compile(r"gridwright\W+problem", re.IGNORECASE)  # loosely, so that a spoilt one is still reported


def dumps(problem: Problem, id: str) -> str:
    form = problem.form
    head = {"gridwright": "problem", "format": FORMAT, "id": id, "name": problem.name, "function": form.is_function}
    rest = {"cases": form.cases, "size": form.size, "habits": form.habits, "lists": form.lists}
    lines = [f"{key} = {_spelt(value)}" for key, value in (head | rest).items() if value]
    lines += ["input = [", *(f"    {_spelt(part)}," for part in form.parts), "]"]
    lines += ["samples = [", *(f"{spelt(sample.strip() + chr(10))}," for sample in problem.samples), "]"]
    program = problem.program
    return "\n".join((*lines, f"language = {spelt(program.language)}", f"program = {spelt(program.code)}", ""))


def _spelt(value: Any) -> str:
    if isinstance(value, Line):
        value = value.items
    if isinstance(value, Cases | parts.Item | parts.Part):
        usual = {each.name: each.default for each in fields(value) if each.default is not MISSING}
        given = {key: each for key, each in vars(value).items() if each != usual.get(key, {}) and each != []}
        value = given if isinstance(value, Cases) else {"part": type(value).__name__, **given}
    if isinstance(value, Mapping):
        keys = (key if re.fullmatch(r"[a-z][a-z_0-9]*", key) else spelt(key) for key in value)
        return "{" + ", ".join(f"{key} = {_spelt(each)}" for key, each in zip(keys, value.values(), strict=True)) + "}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_spelt, value))}]"
    return spelt(value) if isinstance(value, str) else json.dumps(value)


def loads(text: str) -> tuple[Problem, str]:
    """With its id."""
    data = TomlText(text).data
    if data.get("gridwright") != "problem" or type(data.get("format")) is not int:
        raise UserError(msg("This is not a problem file."))
    if data["format"] > FORMAT:
        raise UserError(msg("This problem was saved by a later Gridwright. Update to open it."))
    if missing := [key for key in ("id", "name", "input", "samples", "language", "program") if not data.get(key)]:
        raise UserError(msg("It lacks its {key}.", key=missing[0]))
    check_choice("language", data["language"], tuple(LANGUAGES))
    for habit in data.get("habits", ()):
        check_choice("habits", habit, list(HABITS))
    cases, size = Cases(**data["cases"]) if "cases" in data else None, tuple(data.get("size", ())) or None
    form = Form(
        list(map(_part, data["input"])),
        data.get("lists", {}),
        cases,
        bool(data.get("function")),
        size,
        data.get("habits", []),
    )
    program = Source(str(data["program"]), data["language"])
    return Problem(str(data["name"]), list(map(str, data["samples"])), program, form), data["id"]


def _part(data: Any) -> Any:
    if isinstance(data, list):
        return Line(*map(_part, data))
    check_choice("part", data.get("part"), tuple(_KINDS))
    given = {key: tuple(value) if key in _PAIRS else value for key, value in data.items() if key != "part"}
    given |= {"limits": list(map(_part, given["limits"]))} if "limits" in given else {}
    given |= {"counts": {key: tuple(span) for key, span in data["counts"].items()}} if "counts" in given else {}
    return _KINDS[data["part"]](**given)


def load(path: Path) -> list[Puzzle]:
    """None from another tool's file, such as a linter's settings. It runs nothing."""
    try:
        text = decode(read_bytes(path)).text
        return [puzzle_from(*loads(text), path)] if _OURS.search(text) else []
    except (OSError, UserError) as error:
        cause = cause_of(error)
    except (TypeError, ValueError, LookupError, AttributeError, ArithmeticError) as error:  # edited by hand
        cause = msg("Its input is not declared as the manual says: {error}", error=str(error)[:200])
    raise UserError(msg("{file}: {cause}", file=path.name, cause=cause))


def save(problem: Problem, id: str, path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    write_safely(path, dumps(problem, id).encode(errors="replace"))


def new_place(name: str, taken: Iterable[str]) -> tuple[str, Path]:
    """An id and a file that are free."""
    stem = "-".join(re.findall(r"[a-z0-9]+", name.lower()))[:24].strip("-")
    stem, used = stem if stem[:1].isalpha() else f"problem-{stem}".strip("-"), set(taken)
    ids: Iterator[str] = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
    places = ((each, own.folder() / f"{each}{SUFFIX}") for each in ids if each not in used)
    return next((id, path) for id, path in places if not path.exists())
