"""Wrong solutions of Two Candies, in miniature. Each is the usual solution with one part exchanged.

Cells are indices into the rows laid end to end, and a direction is the step between two of them.
"""

from collections import deque
from collections.abc import Callable, Hashable, Iterable
from functools import cache, lru_cache, partial
from itertools import permutations

from editor.kit import remedies
from editor.kit.check_part import Guess, Mistake, Model, Sketch
from editor.model.directions import LETTERS
from editor.model.level import EMPTY, WALL, Level
from editor.model.messages import msg
from editor.puzzles.candies.rules import BLUE, HOLE, RED

Pair = tuple[int, int]
Tilt = Callable[["Box", int, int, int], Pair]
ORDERS = tuple(map("".join, permutations(LETTERS)))
# More than any judge-size board needs.
NO_LIMIT = 200
# Searches that go on for longer than this are taken to find nothing more.
PATIENCE = 3000


class Box:
    def __init__(self, level: Level, order: str) -> None:
        self.cells = "".join(level.rows)
        self.step = dict(zip(LETTERS, (-level.width, level.width, -1, 1), strict=True))
        self.steps = [self.step[letter] for letter in order]
        self.hole = self.cells.index(HOLE)
        self.opening = self.cells.index(RED), self.cells.index(BLUE)
        self.limit = level.rules["max_tilts"] or NO_LIMIT

    def win(self, trail: tuple[int, ...]) -> Guess:
        """`trail` has red's cell before each tilt."""
        hole = self.hole
        return Guess(len(trail), lambda: Sketch([divmod(cell, self.step["D"]) for cell in (*trail, hole)]))

    def roll(self, candy: int, step: int, blocker: int = -1) -> int:
        cells = self.cells
        while cells[candy] != HOLE and cells[candy + step] != WALL and candy + step != blocker:
            candy += step
        return candy


def tilt(box: Box, red: int, blue: int, step: int) -> Pair:
    new_red, new_blue = box.roll(red, step), box.roll(blue, step)
    if new_red != new_blue or new_red == box.hole:
        return new_red, new_blue
    return (new_red, new_blue - step) if (red - blue) * step > 0 else (new_red - step, new_blue)


def _red_checked_first(box: Box, red: int, blue: int, step: int) -> Pair:
    pair = tilt(box, red, blue, step)
    return (box.hole, blue) if pair[0] == box.hole else pair


def _red_plugs_hole(box: Box, red: int, blue: int, step: int) -> Pair:
    return (_red_checked_first if (red - blue) * step > 0 else tilt)(box, red, blue, step)


def _wrong_one_back(box: Box, red: int, blue: int, step: int, letters: str = LETTERS, only: str = RED + BLUE) -> Pair:
    """`only` names the candies that are pushed back although they led."""
    pair = tilt(box, red, blue, step)
    leader = RED if (red - blue) * step > 0 else BLUE
    wrong = leader in only and any(box.step[letter] == step for letter in letters)
    return pair[::-1] if wrong and box.roll(red, step) == box.roll(blue, step) else pair


def _overlapping(box: Box, red: int, blue: int, step: int) -> Pair:
    return box.roll(red, step), box.roll(blue, step)


def _red_moves_first(box: Box, red: int, blue: int, step: int) -> Pair:
    red = box.roll(red, step, blue)
    return red, box.roll(blue, step, -1 if red == box.hole else red)


def _blue_moves_first(box: Box, red: int, blue: int, step: int) -> Pair:
    return _red_moves_first(box, blue, red, step)[::-1]


def _both_must_move(box: Box, red: int, blue: int, step: int, candies: tuple[int, ...]) -> Pair:
    pair = tilt(box, red, blue, step)
    return (red, blue) if any(pair[candy] == (red, blue)[candy] for candy in candies) else pair


def _skipped_at_wall(box: Box, red: int, blue: int, step: int) -> Pair:
    return (red, blue) if box.cells[red + step] == WALL else tilt(box, red, blue, step)


def _collision_skipped(box: Box, red: int, blue: int, step: int) -> Pair:
    pair = _overlapping(box, red, blue, step)
    return (red, blue) if pair[0] == pair[1] else pair


def _over_the_hole(box: Box, red: int, blue: int, step: int) -> Pair:
    box.cells = box.cells.replace(HOLE, EMPTY)
    return tilt(box, red, blue, step)


def _letters_block(box: Box, red: int, blue: int, step: int, letters: str) -> Pair:
    for letter in letters:
        box.cells = box.cells.replace(letter, WALL)
    return tilt(box, red, blue, step)


def _erasing_hole(box: Box, red: int, blue: int, step: int) -> Pair:
    pair = tilt(box, red, blue, step)
    if pair[1] == box.hole:
        box.cells, box.hole = box.cells.replace(HOLE, EMPTY), -1
        return red, blue
    return pair


def breadth_first(
    level: Level,
    order: str = LETTERS,
    move: Tilt = tilt,
    marks: Callable[[int, int], Iterable[Hashable]] = lambda red, blue: ((red, blue),),
    limit: Callable[[int], int] = lambda limit: limit,
    if_blue_falls: str = "skip",
    restores: bool = True,
) -> int | None:
    """Right as it stands. A position counts as seen once all of its `marks` are."""
    box = Box(level, order)
    seen, queue, most = set(marks(*box.opening)), deque([(box.opening, tuple[int, ...]())]), limit(box.limit)
    while queue and len(queue[0][1]) < most:
        pair, before = queue.popleft()
        for step in box.steps:
            trail = (*before, pair[0])
            red, blue = move(box, *pair, step)
            if blue == box.hole:
                if if_blue_falls == "give up":
                    return None
                if if_blue_falls == "break":
                    break
                if if_blue_falls == "skip" or red == box.hole:
                    continue
                blue = pair[1]
            if red == box.hole:
                return box.win(trail)
            if not seen.issuperset(marks(red, blue)):
                seen.update(marks(red, blue))
                queue.append(((red, blue), trail))
            if not restores:
                pair = red, blue
    return None


def _apart(red: int, blue: int) -> tuple[int, int]:
    return red, -blue


@lru_cache(maxsize=128)
def _tilting_in(level: Level) -> Callable[[int, int, int], Pair]:
    """Many models go over the same few positions of one board again and again."""
    return cache(partial(tilt, Box(level, LETTERS)))


def depth_first(
    level: Level,
    order: str = LETTERS,
    marks: Callable[[int, int], Iterable[Hashable]] = lambda red, blue: ((red, blue),),
    unmarks: bool = True,
    restores: bool = True,
    takes_first: bool = False,
    prunes_first: bool = False,
) -> int | None:
    """Right as it stands, given the patience."""
    box, tilted = Box(level, order), _tilting_in(level)
    seen, best, visits = set(marks(*box.opening)), box.limit + 1, 0

    def visit(pair: Pair, before: tuple[int, ...]) -> None:
        nonlocal best, visits
        visits += 1
        for step in box.steps:
            trail = (*before, pair[0])
            if len(trail) >= best or visits > PATIENCE or (takes_first and best <= box.limit):
                return
            red, blue = tilted(*pair, step)
            if blue == box.hole:
                continue
            if red == box.hole:
                best = box.win(trail)
            elif not seen.issuperset(marks(red, blue)) and not (prunes_first and len(trail) + 1 >= best):
                seen.update(marks(red, blue))
                visit((red, blue), trail)
                if unmarks:
                    seen.difference_update(marks(red, blue))
                if not restores:
                    pair = red, blue

    visit(box.opening, ())
    return best if best <= box.limit else None


def _in_any_order(search: Callable[..., int | None], **flaw: object) -> tuple[Model, ...]:
    return tuple(partial(search, order=order, **flaw) for order in ORDERS)


def _tilting(*moves: Tilt) -> tuple[Model, ...]:
    return tuple(partial(breadth_first, move=move) for move in moves)


def _limited(limit: Callable[[int], int]) -> tuple[Model, ...]:
    return (partial(breadth_first, limit=limit),)


_LIMIT = msg(
    "Count the tilts already made, and tilt again only while that count is below the judge's limit. With no "
    "limit, go on until the queue is empty."
)
_BLUE_FIRST = msg(
    "Roll both candies to their ends, then look at blue first: if it has dropped, go on to the next "
    "direction. Only after that test whether red has dropped."
)
_PAIR = msg(
    "Use one visited mark for the four numbers together: red's row and column, and blue's. A set of such "
    "tuples will do."
)
_COLLISION = msg(
    "Roll each candy as if it were alone, counting its steps. If both end on one cell that is not the hole, "
    "move the one that rolled further back by one."
)
_POSITIONS = msg(
    "Keep the candies as positions, and treat the grid as walls and hole only. Clear R and B from it once, or"
    " stop a candy only at #."
)

MISTAKES = (
    Mistake("eleventh-tilt", msg("An 11th tilt is allowed."), _limited(lambda limit: limit + 1), _LIMIT),
    Mistake("tenth-tilt", msg("The 10th tilt is refused."), _limited(lambda limit: limit - 1), _LIMIT),
    Mistake(
        "early-win",
        msg("A win is declared as soon as red drops, though blue drops in the same tilt."),
        _tilting(_red_checked_first, _red_plugs_hole),
        _BLUE_FIRST,
    ),
    Mistake(
        "marks-apart",
        msg("Each candy's cells are marked as visited separately. Mark the pair of cells."),
        _in_any_order(depth_first, marks=_apart)
        + _in_any_order(depth_first, marks=_apart, prunes_first=True)
        + _in_any_order(breadth_first, marks=_apart),
        _PAIR,
    ),
    Mistake(
        "red-only",
        msg("Only red's cell is remembered as visited. Where blue is matters too."),
        _in_any_order(breadth_first, marks=lambda red, blue: (red,)),
        _PAIR,
    ),
    Mistake(
        "wrong-push",
        msg("When the candies collide, the wrong one is pushed back."),
        _tilting(
            *(partial(_wrong_one_back, letters=letters) for letters in (LETTERS, "UL", "DR", "UD", "LR", *LETTERS)),
            *(partial(_wrong_one_back, only=candy) for candy in (RED, BLUE)),
        ),
        _COLLISION,
    ),
    Mistake(
        "hole-erased",
        msg("A candy that drops erases the hole from the grid."),
        _in_any_order(breadth_first, move=_erasing_hole),
        _POSITIONS,
    ),
    Mistake(
        "not-restored",
        msg("The grid is not restored after a tilt, so the next one starts from the wrong position."),
        _in_any_order(depth_first, restores=False) + _in_any_order(breadth_first, restores=False),
        _POSITIONS,
    ),
    Mistake(
        "deep-marks",
        msg("A depth-first search never returns to a position, even when it has found a shorter way there."),
        _in_any_order(depth_first, unmarks=False),
        remedies.BREADTH_FIRST,
    ),
    Mistake(
        "first-win",
        msg("A depth-first search stops at its first win, which need not be the shortest."),
        _in_any_order(depth_first, takes_first=True),
        remedies.BREADTH_FIRST,
    ),
    Mistake(
        "blue-ends-search",
        msg("When blue drops, the other tilts are not tried."),
        _in_any_order(breadth_first, if_blue_falls="give up") + _in_any_order(breadth_first, if_blue_falls="break"),
        _BLUE_FIRST,
    ),
    Mistake(
        "blue-forgiven",
        msg("Play goes on after blue has dropped."),
        (partial(breadth_first, if_blue_falls="play on"),),
        _BLUE_FIRST,
    ),
    Mistake("overlap", msg("The candies are allowed to share a cell."), _tilting(_overlapping), _COLLISION),
    Mistake(
        "collision-skipped",
        msg("A tilt in which the candies collide is skipped."),
        _tilting(_collision_skipped),
        _COLLISION,
    ),
    Mistake(
        "fixed-turns",
        msg("The same candy always moves first, so it is stopped by one that is about to slide away."),
        _tilting(_red_moves_first, _blue_moves_first),
        _COLLISION,
    ),
    Mistake(
        "idle-candy",
        msg("A tilt that moves only one candy is skipped."),
        _tilting(_skipped_at_wall, *(partial(_both_must_move, candies=which) for which in ((0,), (1,), (0, 1)))),
        msg("Try all four tilts from every position. The visited marks already drop a tilt that changes nothing."),
    ),
    Mistake(
        "over-the-hole",
        msg("A candy rolls over the hole unless it stops there."),
        _tilting(_over_the_hole),
        msg("Test for the hole at every cell of the roll. A candy that reaches it stops there."),
    ),
    Mistake(
        "letters-block",
        msg("The letters R and B stay in the grid, and stop a candy like a wall."),
        _tilting(*(partial(_letters_block, letters=letters) for letters in (RED + BLUE, RED, BLUE))),
        _POSITIONS,
    ),
    Mistake(
        "mixed-up-key",
        msg("Different positions share one entry in the visited set."),
        tuple(
            partial(breadth_first, marks=marks)
            for marks in (lambda red, blue: (frozenset((red, blue)),), lambda red, blue: (red + blue,))
        ),
        _PAIR,
    ),
    Mistake("limit-ignored", msg("The limit of 10 tilts is not applied."), _limited(lambda limit: NO_LIMIT), _LIMIT),
    Mistake(
        "limit-kept", msg("It stops at 10 tilts, but this judge has no limit."), _limited(lambda limit: 10), _LIMIT
    ),
)
