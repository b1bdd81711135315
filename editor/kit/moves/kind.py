"""What follows from rules of moves. Each part is imported when it is first needed."""

from dataclasses import replace
from typing import TYPE_CHECKING, Any

from editor.engine.jobs import Anytime, Job, finish
from editor.kit.judge import Judge
from editor.kit.moves.rules import MoveRules
from editor.kit.moves.search import replay
from editor.kit.parts import ExplainPart, PlayPart
from editor.kit.puzzle import Puzzle
from editor.model.directions import LETTERS
from editor.model.level import Cell, Level
from editor.model.messages import Message, joined, msg, plural, verbatim
from editor.model.outcome import Outcome, Plan

if TYPE_CHECKING:
    from editor.kit.check_part import CheckPart
    from editor.kit.design_part import DesignPart
    from editor.kit.page_data import PageArt, PageData

HAS_PLAN = True


def _ready(puzzle: Puzzle, level: Level, outcome: Outcome | None = None) -> Job[MoveRules[Any]]:
    definition: type[MoveRules[Any]] = puzzle.definition
    return definition.ready(level, outcome)


def search(puzzle: Puzzle, level: Level) -> Anytime[Outcome, Outcome]:
    rules = yield from _ready(puzzle, level)
    found = yield from rules.solve(rules.start())
    if not isinstance(found, str):
        code, why = rules.no_way
        return Outcome("unsolvable", code=code, why=why, evidence=(found,), prepared=rules)
    best = rules.start_cost() + rules.price(rules.start(), found)
    return Outcome("solved", best, plan=Plan(found), prepared=rules)


def verify(puzzle: Puzzle, level: Level, outcome: Outcome) -> bool:
    rules, moves = finish(_ready(puzzle, level, outcome)), outcome.moves
    *before, last = replay(rules, moves)
    if len(before) != len(moves) or not rules.won(last):
        return False
    best = rules.start_cost() + sum(map(rules.cost, before, moves))
    return best == outcome.best and outcome.solved == (rules.limit is None or best <= rules.limit)


def solution(puzzle: Puzzle, level: Level, outcome: Outcome) -> str | list[Any]:
    rules = finish(_ready(puzzle, level, outcome))
    return rules.solution(replay(rules, outcome.moves), outcome.moves)


def written(puzzle: Puzzle, level: Level, outcome: Outcome, origin: int) -> Message | None:
    groups = (outcome.moves[start : start + 5] for start in range(0, len(outcome.moves), 5))
    named = (key for key in puzzle.definition.moves if key in outcome.moves and key not in LETTERS)
    legend = (joined((verbatim(key), puzzle.definition.name_of(key)), ":\xa0") for key in named)
    return joined((verbatim(" ".join(groups)), *legend), "   ") if outcome.moves else None


def answer_form(puzzle: Puzzle) -> Message:
    keys = joined(
        (joined((verbatim(key), puzzle.definition.name_of(key)), "\xa0") for key in puzzle.definition.moves), ", "
    )
    return msg(
        "Answer with your moves in order ({keys}) and their total. If it cannot be done, say so and say why.", keys=keys
    )


def measure(best: int) -> Message:
    return plural("{n:,} move", "{n:,} moves", best)


def explain(puzzle: Puzzle) -> ExplainPart:
    from editor.kit.moves.explain import ExplainingMoves

    return ExplainingMoves(puzzle, puzzle.definition)


def play(puzzle: Puzzle) -> PlayPart:
    from editor.kit.moves.play import PlayingMoves

    return PlayingMoves(puzzle, puzzle.definition)


def page(puzzle: Puzzle, level: Level, outcome: Outcome, art: "PageArt", with_help: bool) -> Job["PageData | None"]:
    from editor.kit.moves.page import game

    return game(puzzle, level, outcome, art, with_help)


def checks(puzzle: Puzzle, judge: Judge) -> "CheckPart":
    from editor.kit.general_checks import general_checks
    from editor.kit.moves.mistakes import general_mistakes

    def route(level: Level, outcome: Outcome) -> list[Cell]:
        rules = finish(_ready(puzzle, level, outcome))
        return [cell for state in replay(rules, outcome.moves) for cell in rules.player(state) if level.holds(cell)]

    general = general_checks(puzzle, judge, general_mistakes(puzzle, puzzle.definition))
    return replace(general, route=route, moving=puzzle.definition.ready)


def design(puzzle: Puzzle) -> "DesignPart":
    from editor.kit.moves.design import design_of

    return design_of(puzzle, puzzle.definition)
