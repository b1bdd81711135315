"""A page to play or to watch: one HTML file. Its script, in `resources/page`, knows no puzzle, only data.

Everything of the user's is in that packed data, and reaches the screen only as text.
"""

import base64
import html
import json
import zlib
from functools import partial
from string import Template

import numpy as np

from editor.drawing.cells import contents
from editor.drawing.heat import heat_of, least_cell
from editor.drawing.theme import DARK, LIGHT
from editor.engine.jobs import Job, Progress, reported_as
from editor.exporting.selection import SelectedItem, Selection, refusal, refuse_larger, solved
from editor.exporting.subject import goal_of
from editor.kit.page_data import PageArt, PageData, in_every_language
from editor.kit.puzzle import Puzzle
from editor.language import show
from editor.locations import bundled
from editor.model.errors import UserError
from editor.model.level import TILES, WALL, Level
from editor.model.messages import msg
from editor.model.outcome import Outcome
from editor.model.scene import NOTHING, Badges, Pieces, points
from editor.model.tiles import EMPTY_TILE
from editor.puzzles import puzzle_of

LARGEST_SIDE = 64
_SCRIPTS = ("paint.js", "moves.js", "placements.js", "process.js", "page.js")
_ANY_NUMBER = 987_654
_WORDS = {
    "undo": msg("Undo"),
    "restart": msg("Restart"),
    "hint": msg("Hint"),
    "solution": msg("Solution"),
    "next": msg("Next level"),
    "levels": msg("Levels"),
    "board": msg("Board"),
    "theme": msg("Light or dark"),
    "you": msg("You"),
    "best": msg("Best"),
    "none": msg("No solution"),
    "solved": msg("Solved"),
    "wasBest": msg("That is the best possible."),
    "notBest": msg("Solved, but there is a better way."),
    "shown": msg("This is a best solution."),
    "lost": msg("Undo a move, or restart."),
    "pastLimit": msg("That is past the limit."),
    "cannotWin": msg("From here, no moves can win."),
    "tryMove": msg("Next move: {move}", move="{move}"),
    "tryCell": msg("Try the marked cell."),
    "takeAway": msg("One best solution has something else in the marked cell, or nothing."),
    "placed": msg("{placed} placed", placed="{placed}"),
    "placedOf": msg("{placed} of {count} placed", placed="{placed}", count="{count}"),
    "answer": msg("Answer"),
    "play": msg("Play the steps"),
    "pause": msg("Pause"),
    "back": msg("Previous step"),
    "forward": msg("Next step"),
    "steps": msg("Steps"),
    "howToMove": msg("Use the arrow keys, swipe, or tap where the piece should go."),
    "howToPlace": msg("Click a cell to place something there. Click it again for the next choice, or to take it away."),
}


def page(
    selection: Selection, with_help: bool = True, language: str | None = None, seconds: float | None = None
) -> Job[bytes]:
    """With no `language`, it opens in the player's own."""
    refuse_larger(selection, LARGEST_SIDE, msg("A page"))
    art, levels, refused = PageArt(), [], []
    for done, (item, outcome) in enumerate((yield from solved(selection, seconds))):
        try:
            levels.append(
                (
                    yield from reported_as(
                        _level(item, outcome, art, with_help), Progress(msg("Working…"), done / len(selection.items))
                    )
                )
            )
        except UserError as error:
            refused.append((item, error.message))
    if refused:
        raise refusal(refused)
    data = {
        "title": in_every_language(selection.title),
        "language": language,
        "help": with_help,
        "words": {key: in_every_language(words) for key, words in _WORDS.items()},
        "colours": {role: (LIGHT.names[role], DARK.names[role]) for role in LIGHT.names},
        "styles": art.styles.items,
        "layers": art.layers.items,
        "levels": levels,
    }
    folder = bundled("resources") / "page"
    parts = {
        "title": html.escape(show(selection.title)),
        "style": (folder / "page.css").read_text("utf-8"),
        "script": "".join((folder / name).read_text("utf-8") for name in _SCRIPTS),
        "data": base64.b64encode(zlib.compress(json.dumps(data, separators=(",", ":")).encode(), 9)).decode(),
    }
    return Template((folder / "page.html").read_text("utf-8")).substitute(parts).encode(errors="replace")


def _level(item: SelectedItem, outcome: Outcome, art: PageArt, with_help: bool) -> Job[PageData]:
    level, puzzle = item.level, puzzle_of(item.level)
    game = yield from puzzle.page(level, outcome, art, with_help)
    return {
        "own": [_own_layers(puzzle, level, lifted, art) for lifted in game.pop("lifted")],
        "leastCell": least_cell(level),
        "walls": np.flatnonzero(level.grid == ord(WALL)).tolist(),
        "id": level.fingerprint,
        "title": in_every_language(item.title),
        "author": level.author,
        "afterwords": in_every_language(item.worded(level.notes * with_help)),  # they often give the answer away
        "goal": in_every_language(partial(goal_of, level)),
        "height": level.height,
        "width": level.width,
        "best": outcome.best if outcome.solved else None,
        "measure": _measure(puzzle),
    } | game


def _own_layers(puzzle: Puzzle, level: Level, lifted: str, art: PageArt) -> list[int]:
    """The level's cells, as under a scene. Lines pass over its `Ground`, and under what is `Standing`."""
    tiles, layers = level.packed & TILES, art.of(filter(None, [heat_of(level, NOTHING)]))
    for code in np.unique(tiles).tolist():
        (ground, piece, copies), at = contents(puzzle, lifted, code), points(np.argwhere(tiles == code))
        for tile in filter(None, (None if ground is EMPTY_TILE else ground, piece)):
            layers += art.of([Pieces.like(tile, at)], kind="Ground" if tile.is_flat else "Standing")
        if copies > 1:
            layers += art.of([Badges("pill", "ink", at + np.array((-0.32, 0.28)), f"×{copies}")])
    return layers


def _measure(puzzle: Puzzle) -> list[dict[str, str]]:
    """For one, and for any other number, which stands as {n}."""
    others = in_every_language(puzzle.measure(_ANY_NUMBER))
    return [
        in_every_language(puzzle.measure(1)),
        {code: text.replace(f"{_ANY_NUMBER:,}", "{n}") for code, text in others.items()},
    ]
