"""A problem as a puzzle like the others, whose rules are its accepted program."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, fields, replace
from functools import partial
from itertools import cycle
from pathlib import Path
from typing import Any

from editor.kit import (
    Picture,
    Process,
    cell_numbers,
    choice,
    define,
    entry_list,
    ground,
    online_judge,
    phase,
    piece,
    setting,
)
from editor.kit.inputs.bounds import ground_at
from editor.kit.inputs.parts import Count, Entries, Grid, Places, Position, Value
from editor.kit.inputs.sources import Argument, Arguments, Lines
from editor.kit.judge import Judge
from editor.kit.puzzle import Parts, Puzzle
from editor.kit.reader import read_cases
from editor.kit.settings import EntryList
from editor.model.arrays import np
from editor.model.errors import UserError
from editor.model.level import EMPTY, WALL, Level
from editor.model.messages import Message, msg
from editor.model.outcome import Outcome
from editor.model.tiles import Tile
from editor.problems.describing import named
from editor.problems.outlines import arguments_in, in_sample, lines_of
from editor.problems.problem import HABITS, Form, Habit, Problem
from editor.problems.reference import Reference

_COLOURS = ("green", "amber", "blue", "red", "orchid", "teal", "sienna", "slategray")
_WIDEST = 2**63 - 1
_FIRST_LABEL = re.compile(r"^(\s*(?:#|(?:test ?)?case ?#?|problem ))1\b", re.IGNORECASE)


class _Answered(Process):
    """It has no turns of its own: they are read off the accepted program."""

    def start(self) -> None:
        pass

    @phase(msg("Turn"))
    def turn(self) -> None:
        pass

    def over(self) -> bool:
        return True

    def answer(self) -> int:
        return 0

    def show(self, picture: Picture) -> None:
        pass


@dataclass(frozen=True, eq=False, kw_only=True)
class _Judge(Judge):
    def answer(self, outcome: Outcome, number: int = 1) -> str:
        """The program was given the case alone, and so called it the first."""
        output = str(outcome.state) if outcome.solved else self.no_answer
        return _FIRST_LABEL.sub(rf"\g<1>{number}", output)


def puzzle_from(problem: Problem, id: str, path: Path | None = None) -> Puzzle:
    """It runs nothing."""
    puzzle, samples = drafted(problem.form, problem.samples, id, problem.name)
    reference = Reference(problem, puzzle, samples, path)
    parts = Parts(search=reference.search, explain=reference.explain, checks=reference.checks, reference=reference)
    return replace(puzzle, parts=parts)


def drafted(
    form: Form, samples: Sequence[str], id: str = "the-form-in-hand", name: str = ""
) -> tuple[Puzzle, list[Level]]:
    """The puzzle without its program, and the samples as its levels."""
    declared = form.input
    grid, tiles = declared.grid or Grid(), list(_tiles(form))
    levels: list[Level] = []
    judge = online_judge(
        id,
        *filter(None, [form.cases]),
        *form.parts,
        function=form.is_function,
        size=form.size,
        output=lambda outcome: outcome.state,
        objection=partial(_against_habits, form, levels),
        title=name,
    )
    puzzle = define(
        _Answered,
        id=id,
        name=name,
        goal=msg("The right answer is what the accepted program gives."),
        example=EMPTY,
        grounds=[tile for tile in tiles if tile.is_ground],
        pieces=[tile for tile in tiles if not tile.is_ground],
        numbers=grid.numbers and cell_numbers(msg("Number"), *((-(2**31), 2**31 - 1) if grid.spaced else (0, 9))),
        settings=[
            setting(each.key, named(each.key), each.least, -_WIDEST, _WIDEST, hint=f"{each.least:,} … {each.most:,}")
            for each in declared.every(Value)
        ],
        lists=[_list(form, part) for part in declared.every(Entries)],
        judges=[judge],
    )
    own = _Judge(**{each.name: getattr(puzzle.judges[0], each.name) for each in fields(Judge)})
    levels += [level for number, sample in enumerate(samples, 1) for level in _read(puzzle, own, sample, number)]
    if numbers := puzzle.numbers and grid.numbers:  # which the palette and the tint go by
        least, most = (
            min(numbers[0], *(each.numbers.min() for each in levels)),
            max(numbers[1], *(each.numbers.max() for each in levels)),
        )
        puzzle = replace(puzzle, numbers=cell_numbers(msg("Number"), int(least), int(most)))
    first = levels[0]
    return replace(
        puzzle,
        judges=(own,),
        read_example=lambda _: first,
        default_size=first.shape,
        rules=tuple(rule._replace(default=first.rules[rule.key]) for rule in puzzle.rules),
        lists=tuple(each._replace(default=first.entries(each.key)) for each in puzzle.lists),
    ), levels


def _tiles(form: Form) -> Iterator[Tile]:
    declared, colours = form.input, cycle(_COLOURS)
    grid = declared.grid or Grid()
    counted = [each.of for each in declared.every(Count)]
    for word, symbol in grid.symbols.items():
        if symbol in (EMPTY, WALL):
            yield ground(symbol, word, *(("floor", "floor") if symbol == EMPTY else ("wall", "block")))
        elif grid.counts.get(symbol) == (1, 1) and symbol not in counted:
            yield piece(symbol, word, next(colours), single=True, label=word)
        else:
            yield ground(symbol, word, next(colours), "square", label=word)
    for part in declared.flat:
        if isinstance(part, Position | Places):
            yield piece(part.symbol, part.symbol, next(colours), single=isinstance(part, Position))


def _list(form: Form, part: Entries) -> EntryList:
    least = {each.key: each.least for each in part.limits}
    sides = {key: name for pair in part.cells for key, name in zip(pair, (msg("Row"), msg("Column")), strict=False)}
    columns = [
        choice(key, named(key), {word: word for word in words})
        if words
        else setting(key, sides.get(key, named(key)), least.get(key, part.origin), *_room(key in sides), hint=" ")
        for key, words in form.lists[part.key].items()
    ]
    return entry_list(part.key, named(part.key), columns)


def _room(is_of_a_cell: bool) -> tuple[int, int]:
    """Wider than the form's limits, so that a level still opens when those are narrowed."""
    return (0, 1024) if is_of_a_cell else (-_WIDEST, _WIDEST)


def _read(puzzle: Puzzle, judge: Judge, sample: str, number: int) -> list[Level]:
    source = Arguments(map(_argument, arguments_in(sample, number))) if judge.function else Lines(lines_of(sample))
    try:
        return [case.level for case in read_cases(puzzle, judge.input, source)]
    except UserError as error:
        raise in_sample(number, error) from None


def _argument(value: Any) -> Argument:
    if not isinstance(value, list):
        return Argument([str(value)], 1, 1)
    lists = [_argument(each) for each in value if isinstance(each, list)]
    return Argument([str(each) for each in value if not isinstance(each, list)], 1, 1, True, lists)


def _corners(form: Form, level: Level) -> list[str | int]:
    return [ground_at(form.input, level, cell) for cell in ((0, 0), (level.height - 1, level.width - 1))]


def _against_habits(form: Form, samples: Sequence[Level], level: Level) -> Message | None:
    tests: dict[Habit, Callable[[], bool]] = {
        "odd": lambda: level.height % 2 == level.width % 2 == 1,
        "corners": lambda: _corners(form, level) == _corners(form, samples[0]),
        "different": lambda: len(np.unique(level.numbers)) == level.size,
        "symmetric": lambda: np.array_equal(level.packed, level.packed.T),
    }
    return next((msg("its form says “{rule}”", rule=HABITS[each]) for each in form.habits if not tests[each]()), None)
