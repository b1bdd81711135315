"""Two Candies, played by hand."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

from editor.engine.jobs import Job, finish
from editor.kit.parts import Advice
from editor.kit.search import search
from editor.model.directions import ARROWS, NAMES, direction_towards, read_moves
from editor.model.errors import UserError
from editor.model.level import EMPTY, Cell, Level
from editor.model.messages import Message, msg, plural
from editor.model.scene import Scene, Strokes
from editor.puzzles.candies import PUZZLE, rules
from editor.puzzles.candies.arrows import lay_out
from editor.puzzles.candies.overlay import NEARBY, SYMBOLS, Diagram, sliding
from editor.puzzles.candies.rules import Position

INSTRUCTIONS = msg("Tilt the box with the arrow keys, or click on the side of red to tilt towards.")
MOVES_EXAMPLE = "RDL"
STEERED = True


@dataclass(frozen=True, eq=False)
class Tilting:
    level: Level
    trail: tuple[Position, ...]  # the last few positions, ending with the present one
    record: str = ""

    @property
    def state(self) -> Literal["playing", "won", "lost"]:
        if not rules.within_limit(self.level, self.score) or rules.is_out(self.level, self.trail[-1].blue):
            return "lost"
        return "won" if rules.is_won(self.level, self.trail[-1]) else "playing"

    @property
    def score(self) -> int:
        return len(self.record)

    @property
    def headline(self) -> Message:
        return rules.tilts(self.score)

    @property
    def detail(self) -> Message:
        red_out, blue_out = (rules.is_out(self.level, candy) for candy in self.trail[-1])
        limit = self.level.rules["max_tilts"]
        if blue_out:
            return msg("Both candies dropped out.") if red_out else msg("The blue candy dropped out.")
        if self.state == "lost":
            return msg("That is past the limit of {tilts}.", tilts=rules.tilts(limit))
        if red_out:
            return msg("Red is out, and blue is still inside.")
        if not limit:
            return msg("There is no limit on tilts.")
        return plural("{n:,} tilt is left.", "{n:,} tilts are left.", limit - self.score)

    def press(self, direction: str) -> "Tilting":
        if self.state != "playing":
            return self
        position = rules.tilt(self.level, self.trail[-1], direction)
        if position == self.trail[-1]:
            return self
        return replace(self, trail=(*self.trail[-NEARBY:], position), record=self.record + direction)

    def touch(self, cell: Cell, dragging: bool) -> "Tilting":
        red = self.trail[-1].red
        return self if dragging or cell == red else self.press(direction_towards(red, cell))

    def typed(self, text: str, first_index: int) -> "Tilting":
        game = self
        for number, move in enumerate(read_moves(text), 1):
            if game.state != "playing":
                raise UserError(
                    msg("Move {number} comes after the game has ended. {ending}", number=number, ending=game.detail)
                )
            game = game.press(move)
        return game

    def scene(self, arrival: float = 1.0) -> Scene:
        candies = sliding(self.level, self.trail[-2:][0], self.trail[-1], arrival)
        last = len(self.trail) - 2
        arrows = self._diagram.layers(lambda step: 0.8 * arrival if step == last else 0.3, candies)
        return Scene((*arrows, *candies), lifted=SYMBOLS)

    @cached_property
    def _diagram(self) -> Diagram:
        return self._arrows_along(self.trail, self.score - len(self.trail) + 2)

    def _arrows_along(self, trail: tuple[Position, ...], first_number: int) -> Diagram:
        return Diagram(finish(lay_out(trail)), {self.level.find(rules.HOLE), *self.trail[-1]}, first_number)

    def advise(self) -> Job[Advice]:
        if self.state != "playing":
            return Advice(self.state == "won", self.detail)
        here, limit = self.trail[-1], self.level.rules["max_tilts"]
        moved = dict.fromkeys(rules.opening(self.level), EMPTY) | dict(zip(here, SYMBOLS, strict=True))
        outcome = yield from search(PUZZLE, self.level.with_cells(moved).with_rules({"max_tilts": 0}))
        if outcome.status == "gave_up":
            return Advice(True, msg("There is no hint, and it may or may not be winnable. {why}", why=outcome.why))
        if outcome.code == "blue_falls":
            return Advice(False, msg("From here, red can leave only with blue or after it."))
        if not outcome.solved:
            return Advice(False, msg("From here, red can never reach the hole."))
        move, needed = outcome.moves[0], len(outcome.moves)
        if not rules.within_limit(self.level, self.score + needed):
            words = msg(
                "From here it takes {tilts}, and you have {left:,} left.",
                tilts=rules.tilts(needed),
                left=limit - self.score,
            )
            return Advice(False, words)
        words = msg(
            "Next tilt: {arrow} {direction}. From here it takes {tilts}, {total:,} in all.",
            arrow=ARROWS[move],
            direction=NAMES[move],
            tilts=rules.tilts(needed),
            total=self.score + needed,
        )
        layers = self._arrows_along((here, rules.tilt(self.level, here, move)), 0).layers()
        return Advice(
            True, words, Scene(tuple(replace(arrow, colour="accent") for arrow in layers if isinstance(arrow, Strokes)))
        )


def start(level: Level) -> Tilting:
    return Tilting(level, (rules.opening(level),))
