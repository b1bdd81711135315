"""Wrong solutions of Surveillance, in miniature. Each answers YES with the number of obstacles, and NO with None."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache, partial
from itertools import combinations, pairwise, permutations
from typing import NamedTuple

from editor.kit import remedies
from editor.kit.check_part import Mistake, Model, Sketch, SketchedBest
from editor.model.directions import LETTERS, STEPS, direction_towards
from editor.model.level import EMPTY, WALL, Cell, Level
from editor.model.messages import msg
from editor.puzzles.surveillance.blocking import Blocking, SightLine
from editor.puzzles.surveillance.rules import STUDENT, TEACHER

Obstacles = tuple[Cell, ...]


class Cut(NamedTuple):
    """A YES, with the obstacles that it rests on."""

    cells: Obstacles


Says = Cut | bool | None


def _ray(level: Level, cell: Cell, direction: str) -> Iterator[Cell]:
    (r, c), (down, right), side = cell, STEPS[direction], level.height
    while 0 <= (r := r + down) < side and 0 <= (c := c + right) < side:
        yield r, c


@lru_cache(maxsize=128)
def _lines(level: Level) -> list[SightLine]:
    return Blocking(level).lines


def _direction(line: SightLine) -> str:
    return direction_towards(line.teacher, line.student)


def _first(answers: Iterable[Says]) -> Says:
    return next(filter(None, answers), None)


def _can_cut(gaps: list[Obstacles], count: int, placed: Obstacles = ()) -> Says:
    if not gaps or len(placed) == count:
        return not gaps and Cut(placed)
    return _first(_can_cut([gap for gap in gaps if cell not in gap], count, (*placed, cell)) for cell in gaps[0])


def cuts(
    level: Level, gap: Callable[[Level, SightLine], Obstacles | None] = lambda _, line: line.gap, count: int = 3
) -> Says:
    """Right as it stands. `gap` gives the cells that are thought to cut a line, or None if it goes unnoticed."""
    return _can_cut([cells for line in _lines(level) if (cells := gap(level, line)) is not None], count)


def _shared_visited(level: Level, order: str, from_students: bool) -> Says:
    """A look ends at any cell that an earlier look has passed."""
    looker, target = (STUDENT, TEACHER) if from_students else (TEACHER, STUDENT)
    rays = [list(_ray(level, cell, direction)) for cell in level.find_all(looker) for direction in order]

    def hides(placed: Obstacles) -> Says:
        visited = set(placed)
        for ray in rays:
            for index, (r, c) in enumerate(ray):
                if (r, c) in visited:
                    break
                if level.rows[r][c] == target:
                    gap = (cell for cell in ray[:index] if level.at(cell) == EMPTY)
                    return len(placed) < 3 and _first(hides((*placed, cell)) for cell in gap)
                visited.add((r, c))
        return Cut(placed)

    return hides(())


def _obstacle_ends_look(level: Level, order: str) -> Says:
    """A teacher who meets an obstacle looks in no further direction."""
    lines = _lines(level)

    def gap(line: SightLine) -> Obstacles:
        earlier = (_ray(level, line.teacher, direction) for direction in order[: order.index(_direction(line))])
        return (*line.gap, *(cell for ray in earlier for cell in ray if level.at(cell) == EMPTY))

    return _can_cut(list(map(gap, lines)), 3)


def _counting(level: Level, saved: Callable[[Counter[Cell]], int]) -> Says:
    gaps = [line.gap for line in _lines(level)]
    return all(gaps) and len(gaps) - saved(Counter(cell for gap in gaps for cell in gap)) <= 3


def _greedy(level: Level, pick: Callable[..., tuple[int, Cell]]) -> Says:
    gaps = [line.gap for line in _lines(level)]
    for _ in range(3):
        if counts := Counter(cell for gap in gaps for cell in gap):
            _, cell = pick(item[::-1] for item in counts.items() if item[1] == max(counts.values()))
            gaps = [gap for gap in gaps if cell not in gap]
    return not gaps


def _three_on_lines(level: Level, even_if_none: bool) -> Says:
    cells = {cell for line in _lines(level) for cell in line.gap}
    return cuts(level) and (len(cells) >= 3 or not (cells or even_if_none))


def _tries_only(level: Level, tried: Callable[[Obstacles], bool]) -> Says:
    """Placements are in reading order, and those that fail `tried` are missed."""
    if not cuts(level):
        return False
    lines = _lines(level)
    cut = {
        cell: sum(1 << index for index, line in enumerate(lines) if cell in line.gap) for cell in level.find_all(EMPTY)
    }
    everything = (1 << len(lines)) - 1
    return any(cut[a] | cut[b] | cut[c] == everything and tried((a, b, c)) for a, b, c in combinations(cut, 3))


def _some_teacher_blind(level: Level, which: slice) -> Says:
    lines = _lines(level)
    teachers = level.find_all(TEACHER)[which]
    return _first(_can_cut([line.gap for line in lines if line.teacher == teacher], 3) for teacher in teachers)


def _blind_to(direction: str) -> Callable[[Level], Says]:
    return partial(cuts, gap=lambda _, line: None if _direction(line) == direction else line.gap)


def _stops_short(axes: tuple[int, ...], far: bool) -> Callable[[Level], Says]:
    def gap(level: Level, line: SightLine) -> Obstacles | None:
        return None if any(line.student[axis] == (level.height - 1 if far else 0) for axis in axes) else line.gap

    return partial(cuts, gap=gap)


def _never_on(index: int) -> Callable[[Level], Says]:
    def gap(level: Level, line: SightLine) -> Obstacles:
        missed = level.find_all(EMPTY)[index]
        return tuple(cell for cell in line.gap if cell != missed)

    return partial(cuts, gap=gap)


def _beside(level: Level, line: SightLine, person: str) -> Obstacles:
    return tuple(
        (r, c) for r, c in line.gap if any(level.at((r + down, c + right)) == person for down, right in STEPS.values())
    )


def _models(*answers: Callable[[Level], Says]) -> tuple[Model, ...]:
    def model(level: Level, says_yes: Callable[[Level], Says]) -> int | None:
        if isinstance(answer := says_yes(level), Cut):
            return SketchedBest(3, lambda: Sketch(puts=tuple((cell, WALL) for cell in answer.cells)))
        return 3 if answer else None

    return tuple(partial(model, says_yes=says_yes) for says_yes in answers)


_LOOK = msg(
    "Let each teacher look in each of the four directions, from the next cell to the edge, with no visited "
    "marks. Only an obstacle ends a look, and only that one."
)

MISTAKES = (
    Mistake(
        "shared-visited",
        msg("One visited array serves everyone, so a look stops where another has crossed its path."),
        _models(
            *(partial(_shared_visited, order=LETTERS, from_students=from_students) for from_students in (False, True))
        ),
        _LOOK,
    ),
    Mistake(
        "lines-counted",
        msg("It counts the sight lines, but one obstacle can cut two where they cross."),
        _models(partial(_counting, saved=lambda counts: 0)),
        remedies.EVERY_COMBINATION,
    ),
    Mistake(
        "fewer-than-three",
        msg("Boards that need fewer than three obstacles are mishandled, though spare ones can go on any empty cell."),
        _models(
            *(partial(_three_on_lines, even_if_none=even_if_none) for even_if_none in (True, False)),
            lambda level: cuts(level) and not cuts(level, count=2),
            lambda level: cuts(level) and not cuts(level, count=0),
        ),
        remedies.EVERY_COMBINATION,
    ),
    Mistake(
        "not-taken-back",
        msg("Obstacles are not taken back after a try, so more than three pile up."),
        _models(partial(cuts, count=20), partial(cuts, count=4)),
        remedies.FRESH_COPY,
    ),
    Mistake(
        "one-blind-teacher",
        msg("One teacher who sees nobody is taken to mean that none does."),
        _models(*(partial(_some_teacher_blind, which=which) for which in (slice(None), slice(1), slice(-1, None)))),
        msg(
            "A placement fails as soon as any teacher sees a student. Answer YES only after all the teachers have "
            "looked."
        ),
    ),
    Mistake(
        "crossings-counted",
        msg("Every crossing is taken to save an obstacle, but two crossings on one line save only one."),
        _models(partial(_counting, saved=lambda counts: counts.total() - len(counts))),
        remedies.EVERY_COMBINATION,
    ),
    Mistake(
        "greedy",
        msg("Obstacles go greedily on the first crossing found, which can spoil two better ones."),
        _models(partial(_greedy, pick=min), partial(_greedy, pick=max)),
        remedies.EVERY_COMBINATION,
    ),
    Mistake(
        "only-beside",
        msg("Obstacles are tried only next to people, but the best cell may be a crossing further off."),
        _models(*(partial(cuts, gap=partial(_beside, person=person)) for person in (TEACHER, STUDENT))),
        remedies.EVERY_COMBINATION,
    ),
    Mistake(
        "placements-missed",
        msg("Some placements of the three obstacles are never tried."),
        _models(
            partial(_tries_only, tried=lambda cells: all(a[1] <= b[1] for a, b in pairwise(cells))),
            partial(_tries_only, tried=lambda cells: len({r for r, _ in cells}) == 3),
            partial(_tries_only, tried=lambda cells: len({c for _, c in cells}) == 3),
            partial(_tries_only, tried=lambda cells: all(b != (a[0], a[1] + 1) for a, b in pairwise(cells))),
            _never_on(0),
            _never_on(-1),
        ),
        remedies.EVERY_COMBINATION,
    ),
    Mistake(
        "look-ends-early",
        msg("A teacher who meets an obstacle stops looking in the other directions too."),
        _models(*(partial(_obstacle_ends_look, order=order) for order in map("".join, permutations(LETTERS)))),
        _LOOK,
    ),
    Mistake(
        "neighbour-missed",
        msg("A student right beside a teacher goes unnoticed, or is covered by an obstacle."),
        _models(
            partial(cuts, gap=lambda _, line: line.gap or None),
            partial(cuts, gap=lambda _, line: (*line.gap, line.student)),
            partial(cuts, gap=lambda _, line: (*line.gap, line.teacher)),
        ),
        _LOOK,
    ),
    Mistake(
        "direction-missed",
        msg("Teachers never look in one of the directions."),
        _models(*map(_blind_to, LETTERS)),
        _LOOK,
    ),
    Mistake(
        "short-sight",
        msg("A look stops one cell short of the edge."),
        _models(
            *(_stops_short(axes, far) for axes in ((0, 1), (0,), (1,)) for far in (False, True)),
            partial(cuts, gap=lambda level, line: line.gap if len(line.gap) < level.height - 2 else None),
        ),
        _LOOK,
    ),
    Mistake(
        "two-obstacles",
        msg("Only two obstacles are placed."),
        _models(partial(cuts, count=2)),
        remedies.EVERY_COMBINATION,
    ),
)
