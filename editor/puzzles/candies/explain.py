"""A Two Candies outcome, told in words and drawn."""

from dataclasses import replace

from editor.engine.jobs import Job
from editor.kit.parts import Playback, Step, Story
from editor.model.directions import ARROWS, NAMES
from editor.model.level import Level
from editor.model.messages import Message, joined, msg, plural
from editor.model.outcome import OVER_LIMIT, Outcome
from editor.model.scene import Scene, Tint
from editor.puzzles.candies import reach, rules
from editor.puzzles.candies.arrows import DRAWING, lay_out
from editor.puzzles.candies.overlay import Film, shown_at_once
from editor.puzzles.candies.rules import Position
from editor.puzzles.candies.search_view import search_view

__all__ = ["search_view", "story"]


def story(level: Level, outcome: Outcome) -> Job[Story]:
    limit = level.rules["max_tilts"]
    if outcome.solved:
        detail = (
            msg("The fewest possible. The limit is {limit:,}.", limit=limit) if limit else msg("The fewest possible.")
        )
        return (yield from _shown(level, outcome.moves, rules.tilts(len(outcome.moves)), detail))
    assert outcome.why is not None
    if outcome.code == OVER_LIMIT:
        return (yield from _over_limit(level, outcome.moves if outcome.plan is not None else None, outcome.why))
    if outcome.code == "blue_falls":
        detail = joined((outcome.why, msg("Here is one such try.")))
        return (yield from _shown(level, outcome.attempt, msg("Blue falls"), detail))
    region = yield from reach.red_region(level)
    if region.whole:
        note = msg("The tinted cells are all that it can reach or cross.")
    else:
        note = msg(
            "The tint shows where it goes in the first {count:,} positions or so; it may reach other cells too.",
            count=reach.MOST_POSITIONS,
        )
    return Story(msg("No way out"), joined((outcome.why, note)), Scene((Tint("red", region.cells, sign="•"),)))


def _over_limit(level: Level, moves: str | None, why: Message) -> Job[Story]:
    limit = level.rules["max_tilts"]
    if moves is None:
        note = msg("The search was cut short, so it is not known whether more tilts would win.")
        return Story(plural("Not in {n:,} tilt", "Not in {n:,} tilts", limit), joined((why, note)))
    count = len(moves)
    detail = msg("The fewest possible, but past the limit of {limit:,}.", limit=limit)
    longer = yield from _shown(level, moves, rules.tilts(count), detail)
    button = plural("Show the {n:,} tilt", "Show the {n:,} tilts", count)
    return Story(plural("Needs {n:,} tilt", "Needs {n:,} tilts", count), why, offer=(button, longer))


def _shown(level: Level, moves: str, headline: Message, detail: Message) -> Job[Story]:
    trail = [rules.opening(level)]
    for move in moves:
        trail.append(rules.tilt(level, trail[-1], move))
        if len(trail) % 32 == 0:
            yield DRAWING
    shown = shown_at_once(trail)
    film = Film(level, trail, (yield from lay_out(trail, shown)), shown)

    def step(index: int, origin: int) -> Step:
        label = msg("{arrow} {direction}", arrow=ARROWS[moves[index]], direction=NAMES[moves[index]])
        return Step(label, _what_moves(level, trail[index], trail[index + 1], origin))

    playback = Playback(len(moves), step, film.at, lambda: moves, "red")
    if shown < len(moves):
        playback = replace(playback, excerpt=film.excerpt, step_at=film.step_at, at_once=shown)
    return Story(headline, detail, film.excerpt(range(shown)), playback)


def _what_moves(level: Level, before: Position, after: Position, origin: int) -> Message:
    (red_row, red_column), (blue_row, blue_column) = ((row + origin, column + origin) for row, column in after)
    ways = (
        (msg("red to ({row}, {column})", row=red_row, column=red_column), msg("red drops out")),
        (msg("blue to ({row}, {column})", row=blue_row, column=blue_column), msg("blue drops out")),
    )
    moved = (way[rules.is_out(level, end)] for way, start, end in zip(ways, before, after, strict=True) if start != end)
    return joined(moved, ", ")
