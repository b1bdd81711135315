"""Writes the tables of `docs/puzzles.md` from the puzzles' declarations: `python -m tools.puzzle_tables`."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from editor.kit.inputs import parts
from editor.kit.inputs.declared import Input
from editor.kit.judge import Judge
from editor.kit.puzzle import GROUPS, Puzzle
from editor.kit.settings import Choice, Rule
from editor.model.level import EMPTY
from editor.model.tiles import EMPTY_TILE
from editor.puzzles import built_in

PAGE = Path(__file__).parents[1] / "docs" / "puzzles.md"
_TABLES = re.compile(r"(<!-- Written by python -m tools\.puzzle_tables -->\n).*?(<!-- End of the tables -->)", re.S)


def _span(least: int, most: int) -> str:
    return f"{least:,} or more" if most >= parts.ANY_NUMBER else f"{least:,}–{most:,}" if least < most else f"{most:,}"


def _name(declared: Input, symbol: str) -> str:
    return str(declared.tiles[symbol].name).lower()


def _contents(puzzle: Puzzle) -> Iterator[str]:
    tiles = [tile for tile in puzzle.tiles if tile != EMPTY_TILE]
    named = [f"`{tile.symbol}` {str(tile.name).lower()}" for tile in tiles if str(tile.name) != tile.symbol]
    bare = [tile.symbol for tile in tiles if str(tile.name) == tile.symbol]
    yield ", ".join((*named, *([f"`{bare[0]}` to `{bare[-1]}`"] if bare else ())))
    if numbers := puzzle.numbers:
        yield f"{str(numbers.name).lower()}: {_span(numbers.lowest, numbers.highest)}"
    for rule in puzzle.rules:
        zero = f"; 0 is {rule.zero}" if rule.zero else ""
        yield f"`{rule.key}` = {rule.default} ({_span(rule.lowest, rule.highest)}{zero})"
    yield from (f"the list `{each.key}`" for each in puzzle.lists)
    yield f"sides to {puzzle.max_side:,}"


def _cell(part: parts.Position | parts.Places) -> str:
    return f"`{'column row' if part.column_first else 'row column'}` from {part.origin}"


def _column(column: Rule | Choice) -> str:
    if isinstance(column, Rule):
        return f"a {column.key} ({_span(column.lowest, column.highest)})"
    return " or ".join(f"`{word}` {str(name).lower()}" for word, name in column.options.items())


def _grid(declared: Input, grid: parts.Grid) -> str:
    form = "strings" if not declared.has_integer_cells else "lists"
    shape = f"a list of {form}" if declared.is_function else f"{declared.layout} rows"
    if not declared.every(parts.Rows) and not declared.every(parts.Side):
        shape += f" ({'square, ' * grid.square}sides {_span(*grid.sides)})"
    cells = [f"`{word}` {_name(declared, meant[0])}" for word, meant in grid.symbols.items() if word != meant]
    facts = [
        *([f"numbers {_span(*grid.numbers)}"] if grid.numbers else ()),
        *cells,
        *(f"{_span(*span)} × {_name(declared, symbol)}" for symbol, span in grid.counts.items() if span[1]),
        *([f"a rim of {'0' if grid.rim == EMPTY else _name(declared, grid.rim)}"] if grid.rim else ()),
    ]
    return f"{shape}: {', '.join(facts)}" if facts else shape


def _part(declared: Input, part: object) -> str:
    match part:
        case parts.Line():
            return ", ".join(_part(declared, item) for item in part.items)
        case parts.Rows() | parts.Columns() | parts.Side():
            return f"`{type(part).__name__.upper()}` ({_span(part.least, part.most)})"
        case parts.Value():
            return f"`{part.key}` ({_span(part.least, part.most)})"
        case parts.Count():
            return "`COUNT`"
        case parts.Position():
            return f"the {_name(declared, part.symbol)}'s {_cell(part)}"
        case parts.Heading():
            return f"its heading ({', '.join(f'`{word}` {way}' for word, way in part.written.items())})"
        case parts.Places():
            return f"{_span(part.least, part.most)} × {_name(declared, part.symbol)}, as {_cell(part)}"
        case parts.Entries():
            columns = " and ".join(map(_column, declared.lists[part.key].columns))
            return f"{_span(part.least, part.most)} {part.key}, each {columns}{', in rising order' * part.rising}"
        case parts.Grid():
            return _grid(declared, part)
    raise TypeError(part)


def _input(declared: Input) -> str:
    lines = [_part(declared, part) for part in declared.parts]
    if declared.is_function:
        return f"`solution` is given {'; '.join(lines)}"
    if (cases := declared.cases) is None:
        return " / ".join(lines)
    opening = f"Cases until `{cases.ended_by}`" if cases.ended_by else "The number of cases"
    return f"{opening}; for each, {' / '.join(lines)}"


def _remarks(puzzle: Puzzle, judge: Judge) -> Iterator[str]:
    yield from (f"`{key}` = {value}" for key, value in judge.rules.items() if value != puzzle.default_rules[key])
    if judge.needs_solution:
        yield "always solvable"
    if judge.most_answer:
        yield f"answers to {judge.most_answer:,}"
    if judge.label:
        yield f"`{judge.label.replace('{}', 'k').strip()}` before case k's answer"
    if judge.no_answer != "-1":
        yield f"`{judge.no_answer}` for no solution"
    if judge.main_class != "Main":
        yield f"Java's class is `{judge.main_class}`"


def _table(head: tuple[str, ...], rows: Iterable[tuple[str, ...]]) -> str:
    first, *rest = (f"| {' | '.join(row)} |\n" for row in (head, *rows))
    return "".join((first, "|---" * len(head) + "|\n", *rest))


def _section(name: str, puzzles: list[Puzzle]) -> str:
    rules = (
        (f"**{each.name}** `{each.id}`", f"{each.goal} {each.about}", "; ".join(filter(None, _contents(each))))
        for each in puzzles
    )
    judges = (
        (f"`{judge.id}` {judge.problem}", str(each.name), _input(judge.input), "; ".join(_remarks(each, judge)))
        for each in puzzles
        for judge in each.judges
    )
    tables = _table(("Puzzle", "Rules", "A level holds"), rules), _table(("Judge", "Puzzle", "Input", "Also"), judges)
    return "\n".join((f"## {name}\n", *tables, ""))


def page() -> str:
    """As it should be."""
    groups = (_section(str(name), [each for each in built_in() if each.group == key]) for key, name in GROUPS.items())
    tables = "".join(groups)
    return _TABLES.sub(lambda found: f"{found[1]}\n{tables}{found[2]}", PAGE.read_text("utf-8"))


if __name__ == "__main__":
    PAGE.write_text(page(), "utf-8", newline="\n")
