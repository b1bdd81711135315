"""What Cameras adds to the kit's boards and mistakes."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from math import prod

from editor.kit import remedies
from editor.kit.check_part import CheckPart, Mistake
from editor.kit.placements.mistakes import best
from editor.model.level import EMPTY, Cell, Level
from editor.model.messages import msg
from editor.model.outcome import Put
from editor.puzzles.cameras.rules import KINDS, TURNS, Watching

_MOST_TRIES = 5000  # of the literal model below; past that it stays with what it has


class _Blocked(Watching):
    def ray(self, camera: Cell, direction: str) -> list[Cell]:
        cells = super().ray(camera, direction)
        return cells[: next((index for index, cell in enumerate(cells) if index and cell in self.cameras), None)]


def _without_turn(level: Level, missing: str) -> int | None:
    class Stiff(Watching):
        def choices(self) -> Iterator[Put]:
            return (put for put in super().choices() if put[1] != missing)

    return best(Stiff, level)


def _unmarking(level: Level, turns_by: int) -> int:
    rules, marked, scores = Watching(level), 0, list[int]()

    def turn(cameras: list[Cell]) -> None:
        nonlocal marked
        if not cameras:
            scores.append((rules.empty ^ marked).bit_count())
        for way in TURNS[level.at(cameras[0])][::turns_by] if cameras and len(scores) < _MOST_TRIES else ():
            marked |= (sight := rules.seen({cameras[0]: way}))
            turn(cameras[1:])
            marked &= ~sight

    turn(rules.cameras)
    return min(scores)


def _needing_a_camera(level: Level, otherwise: int) -> int | None:
    return best(Watching, level) if level.find_all(KINDS) else otherwise


MISTAKES = (
    Mistake(
        "cameras-block",
        msg("A camera blocks another's sight, which only walls do."),
        (partial(best, _Blocked),),
        msg("Let a look run on until a wall or the edge. Pass over a camera without marking its cell."),
    ),
    Mistake(
        "unmarks-shared",
        msg("Taking a turn back unmarks cells that another camera still sees."),
        tuple(partial(_unmarking, turns_by=by) for by in (1, -1)),
        remedies.FRESH_COPY,
    ),
    Mistake(
        "missing-turn",
        msg("One of the ways to turn a camera is missing."),
        tuple(partial(_without_turn, missing=turn) for kind in "1234" for turn in TURNS[kind]),
        remedies.EVERY_MOVE,
    ),
    Mistake(
        "no-cameras",
        msg("It fails where there is no camera at all."),
        tuple(partial(_needing_a_camera, otherwise=value) for value in (0, 64, 10**9, 987654321, 2**31 - 1)),
        msg(
            "Count the unseen cells where the recursion has no camera left to turn. That case must run for an empty "
            "list too."
        ),
    ),
)


def extended(general: CheckPart) -> CheckPart:
    return replace(
        general.extended(__file__, MISTAKES, EMPTY, "#", "5", "../..", "12/34", "5#/#.", "1.5/.../4.2"),
        effort=lambda level: prod(len(TURNS[level.at(cell)]) for cell in level.find_all(KINDS)) * level.size,
    )
