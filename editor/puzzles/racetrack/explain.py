"""A Race Track outcome, told in words and drawn."""

from editor.engine.jobs import Job
from editor.engine.kernels import SEARCHING
from editor.kit.art import walls_round
from editor.kit.parts import Playback, Step, Story
from editor.model.directions import ARROWS, NAMES
from editor.model.level import Level
from editor.model.messages import joined, msg
from editor.model.outcome import Outcome
from editor.model.scene import Scene, Tint
from editor.puzzles.racetrack import rules
from editor.puzzles.racetrack.overlay import Road
from editor.puzzles.racetrack.search_view import search_view

__all__ = ["search_view", "story"]


def story(level: Level, outcome: Outcome) -> Job[Story]:
    yield SEARCHING
    if outcome.solved:
        road = Road(level, rules.track_of(level, outcome))
        return Story(
            rules.money(road.cost(road.links)), road.arithmetic(), Scene(road.whole()), _playback(road, outcome.moves)
        )
    assert outcome.why is not None
    (reached,) = outcome.evidence
    note = msg("The tinted cells are all that the start reaches, and the crossed walls close them in.")
    tints = Tint("green", reached, sign="•"), walls_round(level, reached)
    return Story(msg("No route"), joined((outcome.why, note)), Scene(tints))


def _playback(road: Road, moves: str) -> Playback:
    """A step for each straight run."""
    count = len(road.runs)

    def step(index: int, origin: int) -> Step:
        first, last = road.bends[index : index + 2].tolist()
        row, column = road.track[last].tolist()
        direction = moves[first]
        return Step(
            msg(
                "{arrow} {direction} {links:,}", arrow=ARROWS[direction], direction=NAMES[direction], links=last - first
            ),
            msg(
                "to ({row}, {column}), {cost}",
                row=row + origin,
                column=column + origin,
                cost=rules.money(road.cost(last)),
            ),
        )

    def scene(moment: float) -> Scene:
        moment = min(max(moment, 0.0), count)
        index = min(int(moment), count - 1)
        first, last = road.bends[index : index + 2].tolist()
        return Scene((road.ahead, *road.laid(first + (last - first) * (moment - index))))

    return Playback(
        count,
        step,
        scene,
        lambda: moves,
        excerpt=lambda runs: Scene(road.whole(runs)),
        step_at=road.run_at,
    )
