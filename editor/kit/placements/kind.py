"""What follows from rules of placements. Each part is imported when it is first needed."""

from dataclasses import replace
from typing import TYPE_CHECKING, Any

from editor.engine.jobs import Anytime, Job, Progress, retold
from editor.kit.judge import Judge
from editor.kit.parts import ExplainPart, PlayPart
from editor.kit.placements.rules import PlacementRules
from editor.kit.placements.search import Best, score_of
from editor.kit.puzzle import Puzzle
from editor.model.level import Level
from editor.model.messages import Message, msg, plural, verbatim
from editor.model.outcome import Outcome, Plan

if TYPE_CHECKING:
    from editor.kit.check_part import CheckPart
    from editor.kit.design_part import DesignPart
    from editor.kit.page_data import PageArt, PageData

HAS_PLAN = True


def search(puzzle: Puzzle, level: Level) -> Anytime[Outcome, Outcome]:
    rules: PlacementRules = puzzle.definition(level)
    so_far: Outcome | None = None

    def tell(progress: Progress[Best]) -> Progress[Outcome]:
        nonlocal so_far
        if (best := progress.so_far) and (so_far is None or best.score != so_far.best):
            so_far = replace(_solved(best), ways=None)
            so_far = so_far if best.is_unbeatable else replace(so_far, status="gave_up", best_known=False)
        if so_far is None or so_far.best is None:
            return Progress(progress.message, progress.fraction)
        return Progress(msg("Best so far: {best}", best=puzzle.measure(so_far.best)), progress.fraction, so_far)

    best, (code, why) = (yield from retold(rules.solve(), tell)), rules.no_way
    return _solved(best) if best else Outcome("unsolvable", code=code, why=why)


def verify(puzzle: Puzzle, level: Level, outcome: Outcome) -> bool:
    return score_of(puzzle.definition(level), outcome.placement) == outcome.best


def solution(puzzle: Puzzle, level: Level, outcome: Outcome) -> str | list[Any]:
    rules: PlacementRules = puzzle.definition(level)
    return rules.solution(outcome.placement)


def written(puzzle: Puzzle, level: Level, outcome: Outcome, origin: int) -> Message | None:
    is_plain = puzzle.definition(level).has_one_symbol
    puts = (f"({r + origin},\xa0{c + origin})" + f"\xa0{put}" * (not is_plain) for (r, c), put in outcome.placement)
    return verbatim("  ".join(puts)) if outcome.placement else None


def answer_form(puzzle: Puzzle) -> Message:
    return msg(
        "Draw your choices on the board, and answer with their result. If it cannot be done, say so and say why."
    )


def measure(best: int) -> Message:
    return plural("{n:,} point", "{n:,} points", best)


def explain(puzzle: Puzzle) -> ExplainPart:
    from editor.kit.placements.explain import ExplainingPlacements

    return ExplainingPlacements(puzzle, puzzle.definition)


def play(puzzle: Puzzle) -> PlayPart:
    from editor.kit.placements.play import PlayingPlacements

    return PlayingPlacements(puzzle, puzzle.definition)


def page(puzzle: Puzzle, level: Level, outcome: Outcome, art: "PageArt", with_help: bool) -> Job["PageData | None"]:
    from editor.kit.placements.page import game

    return game(puzzle, level, outcome, art, with_help)


def checks(puzzle: Puzzle, judge: Judge) -> "CheckPart":
    from editor.kit.general_checks import general_checks
    from editor.kit.placements.mistakes import general_mistakes, trickiness

    general = general_checks(puzzle, judge, general_mistakes(puzzle.definition), has_long_answers=False)
    return replace(general, trickiness=trickiness, placing=puzzle.definition)


def design(puzzle: Puzzle) -> "DesignPart":
    from editor.kit.placements.design import design_of

    return design_of(puzzle, puzzle.definition)


def _solved(best: Best) -> Outcome:
    return Outcome("solved", best.score, plan=Plan.putting(next(best.listed())), ways=best.ways)
