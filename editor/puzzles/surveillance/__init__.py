"""Surveillance: place obstacles so that no teacher sees a student."""

from types import ModuleType
from typing import TYPE_CHECKING

from editor.kit.parts import ExplainPart, PlayPart
from editor.kit.puzzle import Puzzle, Rule
from editor.model.messages import msg
from editor.model.tiles import Tile
from editor.puzzles.surveillance import judges, rules, solver

if TYPE_CHECKING:
    from editor.kit.check_part import CheckPart
    from editor.kit.design_part import DesignPart


def _kernels() -> ModuleType:
    from editor.puzzles.surveillance import kernels

    return kernels


def _explain() -> ExplainPart:
    from editor.puzzles.surveillance import explain

    return explain


def _play() -> PlayPart:
    from editor.puzzles.surveillance import play

    return play


def _checks() -> "CheckPart":
    from editor.puzzles.surveillance import checks

    return checks.CHECKS


def _design() -> "DesignPart":
    from editor.puzzles.surveillance import design

    return design.DESIGN


PUZZLE = Puzzle(
    id="surveillance",
    name=msg("Surveillance"),
    goal=msg("Place the obstacles so that no teacher sees a student along a row or a column."),
    pieces=(
        Tile(rules.TEACHER, msg("Teacher"), "square", "red"),
        Tile(rules.STUDENT, msg("Student"), "disc", "green"),
    ),
    rules=(Rule("obstacles", msg("Obstacles"), msg("Exactly this many new obstacles are placed."), default=3),),
    judges=judges.JUDGES,
    blank=rules.empty_corridor,
    search=solver.search,
    verify=rules.verify,
    measure=rules.obstacles,
    default_size=(6, 6),
    judge_notation=judges.NOTATION,
    example="first-corridor.grid",
    kernels=_kernels,
    explain=_explain,
    play=_play,
    checks=_checks,
    design=_design,
)
