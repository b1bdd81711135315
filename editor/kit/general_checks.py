"""The checks that follow from a judge's input."""

from collections.abc import Iterable
from functools import partial

from editor.engine.jobs import finish
from editor.kit.boards.changing import hindered, mutation
from editor.kit.boards.cutting import smaller
from editor.kit.boards.making import BoardMaker
from editor.kit.boards.space import JudgeSpace
from editor.kit.check_part import CheckPart, Mistake
from editor.kit.judge import Judge
from editor.kit.puzzle import Puzzle
from editor.kit.search import search_made_up
from editor.model.level import Level


def general_checks(
    puzzle: Puzzle, judge: Judge, mistakes: Iterable[Mistake], has_long_answers: bool = True
) -> CheckPart:
    def length(level: Level) -> int:
        outcome = finish(search_made_up(puzzle, level))
        return abs(outcome.best or 0) * outcome.solved

    space = JudgeSpace(puzzle, judge, puzzle.parts.stock is not None)
    maker = BoardMaker(space, length if has_long_answers else None)
    return CheckPart(
        space=space,
        edge_cases=maker.edge_cases,
        random_board=maker.random_board,
        roomy_board=maker.roomy_board,
        large_boards=maker.large_boards,
        mutate=mutation(space),
        hindered=partial(hindered, space),
        smaller=partial(smaller, space),
        symmetries=space.symmetries,
        trickiness=lambda level, outcome: 10 * min(abs(outcome.best or 0), level.size) / level.size,
        # A setting in the input is most often a number of turns, or of layers of a search.
        effort=lambda level: level.size * max((1, *(level.rules[key] for key in judge.input.given))),
        mistakes=tuple(mistakes),
    )
