"""Refusing what could not work in a puzzle's declaration, and saying why."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from types import CodeType, FunctionType
from typing import Any

from editor.kit.rules import Moves, Placements
from editor.model.errors import UserError
from editor.model.messages import Message, msg, quoted, verbatim


def words(text: str | Message) -> Message:
    return text if isinstance(text, Message) else verbatim(str(text))


def check_rules(rules: Any) -> None:
    if not (isinstance(rules, type) and issubclass(rules, Moves | Placements)):
        raise UserError(msg("The rules must be a class that derives from Moves or from Placements."))
    if missing := sorted(rules.__abstractmethods__):
        raise UserError(msg("{name} lacks these methods: {missing}.", name=rules.__name__, missing=", ".join(missing)))
    _check_methods(rules, Moves if issubclass(rules, Moves) else Placements)
    if issubclass(rules, Placements):
        check_choice("seeks", rules.seeks, ("most", "fewest"))
    elif not isinstance(rules.moves, Mapping) or not rules.moves:
        raise UserError(msg("moves must be a dict that gives each move's character a name."))
    else:
        for key in rules.moves:
            check_symbol(key)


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


def check_id(name: str) -> None:
    if not re.fullmatch(r"[a-z][a-z0-9_-]{0,39}", name):
        raise UserError(msg("{value} will not do as an id. Use a to z, then also digits, - and _.", value=quoted(name)))


def check_symbol(symbol: str, taken: str = "") -> None:
    if not re.fullmatch(r"[!-~]", symbol):
        cause = msg(
            "{value} is not one ASCII letter, digit or sign. A piece's label may be anything.", value=quoted(symbol)
        )
        raise UserError(cause)
    if symbol in taken:
        raise UserError(
            msg(". and # are taken already, for an empty cell and a wall. Change their looks with ground().")
        )


def check_choice(name: str, value: object, choices: Sequence[str]) -> None:
    if value not in choices:
        raise UserError(msg("{name} must be one of: {all}", name=name, all=", ".join(choices)))


def check_list(given: Any, kind: type | tuple[type, ...], maker: str) -> None:
    if not (isinstance(given, Sequence) and all(isinstance(each, kind) for each in given)):
        raise UserError(msg("Give a list of what {function}() returns.", function=maker))


def check_once(names: Iterable[str]) -> None:
    if twice := [each for each, count in Counter(names).items() if count > 1]:
        raise UserError(msg("{value} is declared twice.", value=quoted(twice[0])))


def check_span(name: str, span: Any, lowest: int, highest: int) -> None:
    is_pair = isinstance(span, Sequence) and len(span) == 2 and all(isinstance(each, int) for each in span)
    if not (is_pair and lowest <= span[0] <= span[1] <= highest):
        cause = msg(
            "{name} must be two rising numbers from {least:,} to {most:,}.", name=name, least=lowest, most=highest
        )
        raise UserError(cause)
