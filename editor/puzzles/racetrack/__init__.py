"""Race Track: the cheapest road when corners cost extra."""

from types import ModuleType
from typing import TYPE_CHECKING

from editor.kit.parts import ExplainPart, PlayPart
from editor.kit.puzzle import Puzzle, Rule
from editor.model.messages import msg
from editor.model.tiles import Tile
from editor.puzzles.racetrack import judges, rules, solver

if TYPE_CHECKING:
    from editor.kit.check_part import CheckPart
    from editor.kit.design_part import DesignPart


def _kernels() -> ModuleType:
    from editor.puzzles.racetrack import kernels

    return kernels


def _explain() -> ExplainPart:
    from editor.puzzles.racetrack import explain

    return explain


def _play() -> PlayPart:
    from editor.puzzles.racetrack import play

    return play


def _checks() -> "CheckPart":
    from editor.puzzles.racetrack import checks

    return checks.CHECKS


def _design() -> "DesignPart":
    from editor.puzzles.racetrack import design

    return design.DESIGN


PUZZLE = Puzzle(
    id="racetrack",
    name=msg("Race Track"),
    goal=msg("Build the cheapest road from start to finish. Every corner costs extra."),
    pieces=(
        Tile(rules.START, msg("Start"), "disc", "green", single=msg("start")),
        Tile(rules.FINISH, msg("Finish"), "square", "ink", single=msg("finish")),
    ),
    rules=(
        Rule("straight_cost", msg("Straight cost"), msg("The cost of each link between two cells."), 100, 1, 10**6),
        Rule("corner_cost", msg("Corner cost"), msg("What each right-angle turn costs on top."), 500, 0, 10**6),
    ),
    judges=judges.JUDGES,
    blank=rules.empty_field,
    search=solver.search,
    verify=rules.verify,
    measure=rules.won,
    judge_notation=judges.NOTATION,
    example="first-road.grid",
    kernels=_kernels,
    explain=_explain,
    play=_play,
    checks=_checks,
    design=_design,
)
