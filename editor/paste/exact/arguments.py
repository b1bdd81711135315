"""The values in a text that could be a function's arguments: numbers, strings and lists, in any language's literals."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from editor.kit.inputs.sources import Argument
from editor.model.errors import LevelError
from editor.paste.exact.lines import plain_number
from editor.paste.finding.passage import unclosed_list

_TYPE = r"[A-Za-z_][\w:<>]*+(?:\[\w{0,8}\])*+"
# Slow to compile, so that is left until a text has a list.
_TOKEN = rf"""(?x)(?P<comma>[\ \t]*+,\s*+)
    |(?P<space>\s++|[|`;>*]|/\*(?s:.{{0,300}}?)\*/)
    |(?P<numbers>[\[{{][-0-9,\ ]++[\]}}])
    |(?P<value>[-+]?[0-9][0-9.]*+(?:[eE]\+?[0-9]++)?(?!\w))
    |(?P<string>"[^"\n\\]*+"|'[^'\n\\]*+')
    |(?P<open>[\[{{(]|[\w.]{{0,24}}(?:Of|\.of|asList)(?:<[\w<>]*+>)?\()
    |(?P<close>[\]}})])
    |(?P<comment>//|\#)
    |(?P<constructor>new\ {_TYPE}|(?:std::)?vector<[\w:<>]*+(?=\s*+[{{(])|vec!|(?:np|numpy)\.array\(|array\()
    |(?:{_TYPE}\ ++){{0,3}}(?P<name>[A-Za-z_]\w*+)(?:\[\w{{0,8}}\])*+\ *+=(?!=)
    |(?P<word>\w[\w.]*+(?:\[[^][\n]{{0,40}}\])*+\(?|.)"""
# A list of lists or of strings, an empty one, or one after a number. Most of a program is far from any.
_LIKELY_LIST = re.compile(
    r"""[\[{]\s*+(?:[\[{("'\#/>*}]|new\ )|\[(?<![\w\]]\[)\s*+]|\(\(|[Oo]f[(<]|List\(|[0-9],\s*+[\[{]"""
)
_NEAR = 300  # characters around it in which the other arguments are looked for
_NEXT_ITEM = re.compile(r"\s*+[,\]})]")
_BEFORE_ROW = re.compile(r"""[\ \t#/]*+[][{}("']""")  # then the whole list is commented out
_DEEPEST = 4


@dataclass
class _OpenList:
    opener: str
    start: Argument  # its place and name
    items: list[Argument] = field(default_factory=list)

    def closed(self, line: int, damage: LevelError | None = None) -> list[Argument]:
        """One list; or its items, if they are the arguments of a test case."""
        lists = [item for item in self.items if item.is_list]
        if any(each.lists for each in lists) or (
            len(lists) < len(self.items) and any(each.has_strings for each in lists)
        ):
            return [item._replace(is_apart=item is self.items[0] or item.depth > 1 < len(lists)) for item in self.items]
        if lists and (stray := next((item for item in self.items if not item.is_list), None)):
            damage = self.broken(stray.words[0], stray.line)
        words = [] if lists else [item.words[0] for item in self.items]
        has_strings = any(item.has_strings for item in self.items)
        whole = self.start._replace(words=words, last_line=line, is_list=True, lists=lists, has_strings=has_strings)
        return [whole._replace(lines=[item.line for item in self.items], damage=damage)]

    def broken(self, text: str, line: int) -> LevelError:
        return unclosed_list(text, self.opener, line)


def arguments(text: str, line: int) -> Iterator[Argument | None]:
    """With None wherever something else stands between them."""
    if not _LIKELY_LIST.search(text):
        return
    tokens = re.compile(_TOKEN)
    stack, name, is_apart, position = list[_OpenList](), "", True, 0
    horizon = -1  # up to which a likely list is near
    while token := tokens.match(text, position):
        if stack:
            horizon = max(horizon, token.end() + _NEAR)
        elif position > horizon:
            if (likely := _LIKELY_LIST.search(text, position)) is None:
                return
            horizon = likely.start() + _NEAR
            if (near := text.rfind("\n", position, max(0, likely.start() - _NEAR))) > position:
                line, position, name = line + text.count("\n", position, near), near, ""
                yield None
                continue
        kind, word, position = token.lastgroup, token[0], token.end()
        found = list[Argument]()
        if kind == "comment" and stack and not _BEFORE_ROW.match(text, position):
            position = text.find("\n", position) % (len(text) + 1)
        elif kind in ("comma", "space", "comment", "constructor"):
            line += word.count("\n")
            is_apart = is_apart or not (kind in ("comma", "constructor") or word == " ")
        elif kind == "numbers":
            cells = word[1:-1].replace(" ", "").removesuffix(",").split(",") if "," in word else word[1:-1].split()
            found = [Argument(cells, line, line, is_list=True, name=name, is_apart=is_apart)]
        elif kind in ("value", "string") or (kind == "word" and stack and _NEXT_ITEM.match(text, position)):
            words = [word[1:-1] if kind == "string" else plain_number(word)]
            found = [Argument(words, line, line, has_strings=kind == "string", name=name, is_apart=is_apart)]
        elif kind == "open":
            stack, name = (
                [*stack[-_DEEPEST:], _OpenList(word[-1], Argument((), line, line, name=name, is_apart=is_apart))],
                "",
            )
        elif kind == "close" and stack:
            found = stack.pop().closed(line)
        elif kind != "close" or word != ")":
            yield from _cut_off(stack, text[token.start() : token.start() + 40], line)
            stack, name, is_apart = [], token["name"] or "", True
            if not name:
                yield None
        if found:
            name, is_apart = "", False
            if stack:
                stack[-1].items += found
            else:
                yield from found
    yield from _cut_off(stack, "", line - text[len(text.rstrip()) :].count("\n"))


def _cut_off(stack: list[_OpenList], rest: str, line: int) -> Iterator[Argument]:
    for each in stack:
        if any(item.is_list or item.has_strings for item in each.items):
            yield from each.closed(line, each.broken(rest, line))
