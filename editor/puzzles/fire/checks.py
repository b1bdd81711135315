"""What Fire Escape adds to the kit's boards and mistakes."""

from dataclasses import replace
from functools import partial

from editor.engine.jobs import Job
from editor.kit import remedies
from editor.kit.check_part import CheckPart, Mistake
from editor.kit.moves.mistakes import cheapest, playing_by
from editor.model.level import EMPTY, WALL, Level
from editor.model.messages import msg
from editor.puzzles.fire.rules import FIRE, Escaper, Escaping
from editor.puzzles.fire.solver import NEVER


def _one_fire(level: Level, kept: int, others: str) -> int | None:
    fires = level.find_all(FIRE)
    return cheapest(Escaping, level.with_cells({cell: others for cell in fires if cell != fires[kept]}))


def _needing_a_fire(level: Level) -> int | None:
    return cheapest(Escaping, level) if level.count(FIRE) else None


class _UnreachedBurns(Escaping):
    def prepare(self) -> Job[None]:
        yield from super().prepare()
        self.burns[self.burns == NEVER] = 0


class _TieToRunner(Escaping):
    def prepare(self) -> Job[None]:
        yield from super().prepare()
        self.burns[self.burns > 0] += 1


class _StepsInsideFirst(Escaping):
    def move(self, state: Escaper, key: str) -> Escaper | None:
        after = super().move(state, key)
        return None if after and self.won(after) and not state.minute else after


_SPREAD = msg(
    "Find each cell's first minute on fire, from all the fires at once, with infinity where none arrives. Let"
    " the runner enter a cell only strictly before that minute."
)

MISTAKES = (
    Mistake(
        "one-fire",
        msg("Only one fire spreads, though there may be several."),
        tuple(partial(_one_fire, kept=kept, others=others) for kept in (-1, 0) for others in (WALL, EMPTY)),
        _SPREAD,
    ),
    Mistake("no-fire", msg("It fails where there is no fire at all."), (_needing_a_fire,), _SPREAD),
    Mistake(
        "unreached-burns",
        msg("A cell that the fire never reaches is taken to burn at minute 0."),
        playing_by(_UnreachedBurns),
        _SPREAD,
    ),
    Mistake(
        "tie-to-runner",
        msg("The runner may enter a cell in the minute in which it catches fire, but the fire wins a tie."),
        playing_by(_TieToRunner),
        _SPREAD,
    ),
    Mistake(
        "starts-on-edge",
        msg("A runner who starts on the edge is not let out at once."),
        playing_by(_StepsInsideFirst),
        remedies.TEST_THE_START,
    ),
)


def extended(general: CheckPart) -> CheckPart:
    return replace(
        general.extended(__file__, MISTAKES, "J", "JF", ".../.J./...", "###/#J#/###", "#.#/#J#/###/F..", "FFF/FJF/FFF"),
        effort=lambda level: 2 * level.size,
    )
