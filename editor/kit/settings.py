"""What a level holds besides its cells: single numbers, and lists such as the snake's turns."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from editor.model.errors import LevelError
from editor.model.level import Entry
from editor.model.messages import Message, msg, plural, quoted, verbatim


class Rule(NamedTuple):
    key: str
    name: Message
    hint: Message
    default: int
    lowest: int = 0
    highest: int = 2**63 - 1  # the most that TOML promises to hold
    zero: Message | None = None  # what 0 means, where that is not plain

    def shown(self, value: int) -> Message:
        return self.zero if self.zero and value == 0 else verbatim(f"{value:,}")

    def check(self, value: object, line: int | None = None) -> int:
        if isinstance(value, bool) or not hasattr(value, "__index__"):
            cause = msg("{key} must be a whole number, not {value}.", key=self.key, value=quoted(str(value)))
            raise LevelError(cause, line)
        number = int(value.__index__())
        if number < self.lowest:
            raise LevelError(msg("{key} must be at least {lowest}.", key=self.key, lowest=self.lowest), line)
        if number > self.highest:
            raise LevelError(msg("{key} must be at most {highest:,}.", key=self.key, highest=self.highest), line)
        return number


class Choice(NamedTuple):
    """A column of a list that holds one of a few words."""

    key: str
    name: Message
    options: Mapping[str, Message]  # as written, and as shown

    @property
    def default(self) -> str:
        return next(iter(self.options))

    def check(self, value: object, line: int | None = None) -> str:
        if not (isinstance(value, str) and value in self.options):
            words = {"key": self.key, "all": ", ".join(self.options), "value": quoted(str(value))}
            raise LevelError(msg("{key} must be one of {all}, not {value}.", **words), line)
        return value


class EntryList(NamedTuple):
    key: str
    name: Message
    columns: tuple[Rule | Choice, ...]
    default: tuple[Entry, ...] = ()

    def check(self, entry: Sequence[object], line: int | None = None) -> Entry:
        if len(entry) != len(self.columns):
            cause = plural(
                "An entry of {key} is {n} value ({columns}), but this has {count}.",
                "An entry of {key} is {n} values ({columns}), but this has {count}.",
                len(self.columns),
                key=self.key,
                columns=", ".join(column.key for column in self.columns),
                count=len(entry),
            )
            raise LevelError(cause, line)
        return tuple(column.check(value, line) for column, value in zip(self.columns, entry, strict=True))
