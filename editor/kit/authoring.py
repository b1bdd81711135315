"""The functions with which a user's file declares a puzzle. Each refuses what could not work, and says why."""

import re
import sys
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from types import CodeType, FunctionType
from typing import Any, Literal, get_args

from editor.kit.art import star
from editor.kit.guard import guarded
from editor.kit.judge import Judge, Layout, Notation
from editor.kit.puzzle import Puzzle, Rule
from editor.kit.rules import Moves, Placements
from editor.kit.search import check_shape
from editor.model.errors import UserError
from editor.model.level import EMPTY, WALL, Level
from editor.model.messages import Message, msg, plural, quoted, verbatim
from editor.model.tiles import Figure, Tile

PieceShape = Literal["disc", "square", "block", "star", "ring"]
_MAX_SIDE = 256


def piece(
    symbol: str,
    name: str,
    colour: str = "blue",
    shape: PieceShape = "disc",
    *,
    single: bool = False,
    label: str | None = None,
) -> Tile:
    """A kind of piece. A finished level has exactly one of each that is `single`."""
    from PIL.ImageColor import colormap

    _check_symbol(symbol, EMPTY + WALL)
    _check_choice("shape", shape, get_args(PieceShape))
    if not (colour == "amber" or colour in colormap or re.fullmatch(r"#[0-9a-fA-F]{6}", colour)):
        raise UserError(msg("{value} is no colour. Give a name such as red, or #rrggbb.", value=quoted(colour)))
    art = {
        "star": (star(colour, 5, 0.24, 0.44),),
        "ring": (Figure("disc", colour, 1.35), Figure("disc", "floor", 1.13)),
    }.get(shape, (Figure(shape, colour),))  # type: ignore[arg-type]
    words = verbatim(str(name))
    return Tile(symbol, words, "disc", colour, words if single else None, art, shape == "ring", label=label)


def setting(key: str, name: str, default: int, lowest: int = 0, highest: int = 1_000_000) -> Rule:
    """A number that each level has its own value of, in `level.rules[key]`."""
    _check_id(key)
    rule = Rule(key, verbatim(str(name)), verbatim(f"{lowest:,} … {highest:,}"), default, lowest, highest)
    rule.check(default)
    return rule


def online_judge(
    id: str,
    *,
    symbols: Mapping[str, str] | None = None,
    layout: Layout = "unspaced",
    sides: tuple[int, int] = (1, 10),
    no_answer: str = "-1",
    poses: Callable[[Level], bool] = lambda level: True,
) -> Judge:
    """How a judge writes a board: `symbols` maps its own to the puzzle's, where they differ."""
    _check_id(id)
    _check_choice("layout", layout, get_args(Layout))
    for symbol in symbols or ():
        _check_symbol(symbol)
    if not (isinstance(sides, Sequence) and len(sides) == 2 and 1 <= sides[0] <= sides[1] <= _MAX_SIDE):
        raise UserError(msg("sides must be two rising numbers from 1 to {most}.", most=_MAX_SIDE))
    file = sys._getframe(1).f_code.co_filename
    return Judge(
        id,
        verbatim(id),
        Notation(dict(symbols or {})),
        layout,
        sides,
        limits=lambda level: None if guarded(file, poses, bool, level) else msg("its poses function refuses it"),
        answer=lambda outcome: str(outcome.best if outcome.solved else no_answer),
    )


def define(
    rules: type[Moves[Any]] | type[Placements],
    *,
    id: str,
    name: str,
    goal: str,
    pieces: Sequence[Tile],
    example: str,
    unit: tuple[str, str] | None = None,
    settings: Sequence[Rule] = (),
    judges: Sequence[Judge] = (),
) -> Puzzle:
    """`example` is a level's rows, and `unit` what the answer counts, for one and for several."""
    from editor.kit.contract import with_hooks
    from editor.kit.moves.puzzle import MovesPuzzle
    from editor.kit.placements.puzzle import PlacementsPuzzle

    _check_id(id)
    _check_rules(rules)
    for given, kind, maker in ((pieces, Tile, "piece"), (settings, Rule, "setting"), (judges, Judge, "online_judge")):
        if not (isinstance(given, Sequence) and all(isinstance(each, kind) for each in given)):
            raise UserError(msg("Give a list of what {function}() returns.", function=maker))
    symbols = EMPTY + WALL + "".join(tile.symbol for tile in pieces)
    if twice := [each for each, count in Counter((*symbols, *(rule.key for rule in settings))).items() if count > 1]:
        raise UserError(msg("{value} is declared twice.", value=quoted(twice[0])))
    rows = tuple("".join(line.split()) for line in example.splitlines() if line.strip())
    file, defaults = sys._getframe(1).f_code.co_filename, {rule.key: rule.default for rule in settings}
    declared: dict[str, Any] = {
        "id": id,
        "name": verbatim(str(name)),
        "goal": verbatim(str(goal)),
        "pieces": tuple(pieces),
        "measure": lambda count: _measured(count, unit, issubclass(rules, Moves)),
        "rules": tuple(settings),
        "judges": tuple(_completed(judge, symbols, defaults) for judge in judges),
        "example": rows,
        "default_size": (len(rows), len(rows[0]) if rows else 0),
        "max_side": _MAX_SIDE,
        "file": file,
    }
    puzzle: Puzzle
    if issubclass(rules, Moves):
        puzzle = MovesPuzzle(definition=with_hooks(rules, file, symbols, defaults), **declared)
    else:
        puzzle = PlacementsPuzzle(definition=with_hooks(rules, file, symbols, defaults), **declared)
    _check_example(puzzle, rows)
    return puzzle


def _measured(count: int, unit: tuple[str, str] | None, has_moves: bool) -> Message:
    if unit is not None:
        return verbatim(f"{count:,} {unit if isinstance(unit, str) else unit[0] if count == 1 else unit[-1]}")
    return plural("{n:,} move", "{n:,} moves", count) if has_moves else plural("{n:,} point", "{n:,} points", count)


def _completed(judge: Judge, symbols: str, defaults: Mapping[str, int]) -> Judge:
    theirs = judge.notation.symbols
    spelling = {**theirs, **{symbol: symbol for symbol in symbols if symbol not in (*theirs, *theirs.values())}}
    if set(spelling.values()) != set(symbols):
        cause = msg("The symbols of {judge} must stand for exactly these: {all}", judge=judge.id, all=" ".join(symbols))
        raise UserError(cause)
    return replace(judge, notation=Notation(spelling), rules=defaults)


def _check_rules(rules: Any) -> None:
    if not (isinstance(rules, type) and issubclass(rules, Moves | Placements)):
        raise UserError(msg("The rules must be a class that derives from Moves or from Placements."))
    if missing := sorted(rules.__abstractmethods__):
        raise UserError(msg("{name} lacks these methods: {missing}.", name=rules.__name__, missing=", ".join(missing)))
    _check_methods(rules, Moves if issubclass(rules, Moves) else Placements)
    if issubclass(rules, Placements):
        _check_choice("seeks", rules.seeks, ("most", "fewest"))
    elif not isinstance(rules.moves, Mapping) or not rules.moves:
        raise UserError(msg("moves must be a dict that gives each move's character a name."))
    else:
        for key in rules.moves:
            _check_symbol(key)


def _check_methods(rules: type, base: type) -> None:
    """An optional method that is misspelt would never be called, and the answers would silently be wrong."""
    from difflib import get_close_matches

    known = [name for name, value in vars(base).items() if isinstance(value, FunctionType) and name[0] != "_"]
    if values := [name for name in known if not callable(getattr(rules, name))]:
        raise UserError(msg("{name} must be a method: def {name}(self, …).", name=values[0]))
    own = {name: value for name, value in vars(rules).items() if isinstance(value, FunctionType)}
    used = {name for function in own.values() for name in _names_in(function.__code__)}
    for name in sorted(own.keys() - used - set(known)):
        for meant in get_close_matches(name, set(known) - own.keys(), 1, 0.75):
            raise UserError(msg("{name} is never called. Should it be {meant}?", name=name, meant=meant))


def _names_in(code: CodeType) -> set[str]:
    return set(code.co_names).union(*(_names_in(inner) for inner in code.co_consts if isinstance(inner, CodeType)))


def _check_example(puzzle: Puzzle, rows: tuple[str, ...]) -> None:
    if len(set(map(len, rows))) > 1:
        raise UserError(msg("The example's rows differ in length. Spaces do not count: write . for an empty cell."))
    try:
        check_shape(puzzle, puzzle.level(rows))
        cause = puzzle.lacks(puzzle.level(rows))
    except UserError as error:
        cause = error.message
    if cause is not None:
        raise UserError(msg("In the example: {cause}", cause=cause))


def _check_id(name: str) -> None:
    if not re.fullmatch(r"[a-z][a-z0-9_-]{0,39}", name):
        raise UserError(msg("{value} will not do as an id. Use a to z, then also digits, - and _.", value=quoted(name)))


def _check_symbol(symbol: str, taken: str = "") -> None:
    if not re.fullmatch(r"[!-~]", symbol):
        cause = msg(
            "{value} is not one ASCII letter, digit or sign. A piece's label may be anything.", value=quoted(symbol)
        )
        raise UserError(cause)
    if symbol in taken:
        raise UserError(msg("Every puzzle has . and # already, for an empty cell and a wall."))


def _check_choice(name: str, value: object, choices: Sequence[str]) -> None:
    if value not in choices:
        raise UserError(msg("{name} must be one of: {all}", name=name, all=", ".join(choices)))
