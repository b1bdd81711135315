"""What Two Candies adds to the kit's game: the tilts that are left, and hints from the tuned solver."""

from editor.engine.jobs import Job
from editor.kit.moves.play import Moving, PlayingMoves
from editor.kit.parts import Advice, no_hint
from editor.kit.puzzle import Puzzle
from editor.kit.search import search
from editor.model.level import EMPTY
from editor.model.messages import Message, msg, plural
from editor.puzzles.candies import rules


class Tilting(Moving):
    @property
    def detail(self) -> Message:
        limit = self.rules.limit
        if self.state == "lost":
            return super().detail
        if self.state == "won":
            return msg("Red is out, and blue is still inside.")
        if not limit:
            return msg("There is no limit on tilts.")
        return plural("{n:,} tilt is left.", "{n:,} tilts are left.", limit - self.score)

    def advise(self) -> Job[Advice]:
        if self.state != "playing":
            return Advice(self.state == "won", self.detail)
        level, (red, blue) = self.rules.level, self.trail[-1]
        moved = dict.fromkeys(self.rules.start(), EMPTY) | {red: rules.RED, blue: rules.BLUE}
        outcome = yield from search(self.stage.puzzle, level.with_cells(moved).with_rules({"max_tilts": 0}))
        if outcome.status == "gave_up":
            return no_hint(outcome)
        if outcome.code == "blue_falls":
            return Advice(False, msg("From here, red can leave only with blue or after it."))
        if not outcome.solved:
            return Advice(False, msg("From here, red can never reach the hole."))
        if rules.within_limit(level, self.score + len(outcome.moves)):
            return self.hint(outcome.moves)
        needed, left = rules.tilts(len(outcome.moves)), level.rules["max_tilts"] - self.score
        return Advice(False, msg("From here it takes {tilts}, and you have {left:,} left.", tilts=needed, left=left))


def playing(puzzle: Puzzle) -> PlayingMoves:
    part = PlayingMoves(puzzle, rules.Tilts, Tilting)
    part.INSTRUCTIONS = msg("Tilt the box with the arrow keys, or click on the side of red to tilt towards.")
    return part
