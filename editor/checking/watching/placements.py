"""The first difference in a puzzle of placing walls, for a program that builds them on a copy of the board."""

from collections.abc import Iterator, Sequence

from editor.checking.watching.table import Difference, ProgramTable, spelt
from editor.kit.placements.rules import PlacementRules
from editor.model.level import EMPTY, WALL, Cell
from editor.model.messages import joined, msg

_Held = dict[Cell, tuple[str, int | None]]  # what has changed from the board, and by which write


def _tries(table: ProgramTable, wall: str, rules: PlacementRules) -> Iterator[tuple[frozenset[Cell], _Held]]:
    """Each set of new walls that stood together, with all that the copy held just before they changed."""
    held: dict[int, _Held] = {}

    def now(copy: int) -> tuple[frozenset[Cell], _Held]:
        walls = (cell for cell, (value, _) in held[copy].items() if value == wall and rules.level.at(cell) == EMPTY)
        return frozenset(walls), dict(held[copy])

    for index, (copy, key, value, _) in enumerate(table.writes):
        if copy not in held:
            held[copy] = {key.cell: (str(value), None) for key, value in table.copies[copy].items()}
        if wall in (str(value), held[copy].get(key.cell, ("",))[0]):
            yield now(copy)
        held[copy][key.cell] = str(value), index
    yield from map(now, held)


def _left_over(table: ProgramTable, cells: Sequence[Cell], wall: str) -> int | None:
    """A write to one of these cells that is no wall, and that a later try finds still there."""
    if len(table.copies) == 1:
        entries = [(key, value) for key, (value, _) in table.after(len(table.writes)).items()]
    else:
        entries = [entry for copy in table.copies for entry in copy.items()]
    stale = {
        (key, value) for key, value in entries if key.cell in cells and str(value) not in (wall, table.blank(key.cell))
    }
    return next((index for index, write in enumerate(table.writes) if (write.key, write.value) in stale), None)


def first_difference(
    tables: Sequence[ProgramTable],
    rules: PlacementRules,
    best: Sequence[Cell],
    wall: str,
    is_too_good: bool,
    origin: int,
) -> Difference | None:
    """`best` is a best placement, and `wall` is how the judge spells one."""

    def named(*cells: Cell) -> str:
        return ", ".join(f"({row + origin}, {column + origin})" for row, column in sorted(cells))

    def placed(walls: frozenset[Cell] | Sequence[Cell]) -> dict[Cell, str]:
        return dict.fromkeys(walls, WALL)

    def is_best(walls: frozenset[Cell]) -> bool:
        is_solution = rules.count() in (None, len(walls)) and rules.won(placed(walls))
        return is_solution and (rules.scores_by_count or rules.score(placed(walls)) == rules.score(placed(best)))

    tries = [(table, walls, held) for table in tables if table.is_board for walls, held in _tries(table, wall, rules)]
    if not any(walls for _, walls, _ in tries):
        return None
    empty, distinct = set(rules.level.find_all(EMPTY)), {walls for _, walls, _ in tries}
    if not is_too_good and best and not any(map(is_best, distinct)):
        table = max(tries, key=lambda each: len(each[1].intersection(best)))[0]
        ordered = sorted(best)
        count = next(
            n for n in range(1, len(best) + 1) if n == len(best) or not any(w >= {*ordered[:n]} for w in distinct)
        )
        cell = ordered[count - 1]
        building = next((index for index, write in enumerate(table.writes) if str(write.value) == wall), None)
        if (stale := _left_over(table, ordered, wall)) is not None:
            _, (cell, _), value, _ = table.writes[stale]
            words = msg(
                "Your {table} never has new walls on just {cells}, as the best solution does. At {cell} it is "
                "left holding {held}{line}.",
                table=table.quoted,
                cells=named(*best),
                cell=named(cell),
                held=spelt(value),
                line=table.source(stale),
            )
            if len(table.copies) == 1 or table.made_on is None:
                return Difference(cell, words, table, stale, table.writes[stale].line)
            inherited = msg("The next try's copy, made on line {line}, starts with that.", line=table.made_on)
            return Difference(cell, joined((words, inherited)), table, stale, table.made_on)
        words = msg(
            "Your {table} is given new walls{line}, but never on just {cells}, as the best solution has them.",
            table=table.quoted,
            cells=named(*best),
            line=table.source(building),
        )
        return Difference(cell, words, table, building, table.writes[building or 0].line)
    for table, walls, held in tries:
        spread = {cell for cell in empty - walls if cell in held and held[cell][0] != table.blank(cell)}
        if len(walls) != rules.count() or not (is_too_good or is_best(walls)):
            continue
        affected = set(rules.affected(placed(walls)))
        if not is_too_good and (stray := spread - affected):
            cell = min(stray, key=lambda cell: held[cell][1] or 0)
            words = msg(
                "With the best walls, on {cells}, your {table} holds {held} at {cell}{line}, which they protect.",
                table=table.quoted,
                cells=named(*walls),
                cell=named(cell),
                held=held[cell][0],
                line=table.source(held[cell][1]),
            )
            return Difference(cell, words, table, held[cell][1], table.writes[held[cell][1] or 0].line)
        if is_too_good and (last := max((held[cell][1] or 0 for cell in spread), default=0)) and affected > spread:
            words = msg(
                "With walls on {cells}, your {table} stops spreading{line} before {cell}, which they leave open.",
                table=table.quoted,
                cells=named(*walls),
                cell=named(cell := min(affected - spread)),
                line=table.source(last),
            )
            return Difference(cell, words, table, last, table.writes[last].line)
    return None
