"""The editor of one of a level's lists: an entry a line, as a judge's input has them."""

import re
import unicodedata
from collections.abc import Sequence

from editor.kit.settings import Choice, EntryList, Rule
from editor.language import show, tr
from editor.model.errors import LevelError
from editor.model.level import Entry
from editor.ui.shell.shell import Shell
from editor.ui.widgets.controls import code_box, label, say
from editor.ui.widgets.dialog import Dialog


class ListDialog(Dialog):
    def __init__(self, shell: Shell, declared: EntryList) -> None:
        super().__init__(shell.window, show(declared.name), tr("OK"))
        self._declared = declared
        self.entries = shell.level.entries(declared.key)
        self.box, self.fault = code_box(show(declared.name)), label(kind="error")
        self.box.setPlaceholderText(_line([column.default for column in declared.columns]))
        self.box.setPlainText("".join(f"{_line(entry)}\n" for entry in self.entries))
        self.box.moveCursor(self.box.textCursor().MoveOperation.End)
        self.box.textChanged.connect(self._read)
        legend = (tr("An entry a line, with spaces between its parts:"), *map(_legend, declared.columns))
        self.lay_out(label("\n".join(legend), "muted"), self.box, self.fault)
        self.fault.hide()
        self.box.setFocus()
        self.resize(340, 380)

    def _read(self) -> None:
        lines = unicodedata.normalize("NFKC", self.box.toPlainText()).splitlines()
        try:
            self.entries = tuple(
                _entry(self._declared, text, line) for line, text in enumerate(lines, 1) if text.strip()
            )
            say(self.fault, "")
        except LevelError as error:
            say(self.fault, show(error.message))
        self.ok.setEnabled(not self.fault.text())


def _line(entry: Sequence[int | str]) -> str:
    return " ".join(map(str, entry))


def _legend(column: Rule | Choice) -> str:
    if isinstance(column, Rule):
        return f"• {show(column.name)}: {show(column.hint)}"
    return f"• {show(column.name)}: " + ", ".join(f"{word} ({show(name)})" for word, name in column.options.items())


def _entry(declared: EntryList, text: str, line: int) -> Entry:
    values: list[object] = list(words := text.split())
    for index, (column, word) in enumerate(zip(declared.columns, words, strict=False)):
        if isinstance(column, Rule):
            values[index] = int(word) if re.fullmatch("-?[0-9]{1,30}", word) else word
        elif word not in column.options:  # its name will do, as will the other letter case
            meant = (key for key, name in column.options.items() if word.lower() in (key.lower(), show(name).lower()))
            values[index] = next(meant, word)
    return declared.check(values, line)
