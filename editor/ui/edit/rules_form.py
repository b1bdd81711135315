"""The rules and the size. A typed value applies on Enter, on leaving the field, or when it is needed."""

import re
import unicodedata
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit, QWidget

from editor.kit.puzzle import Puzzle, Rule
from editor.language import show, tr
from editor.model.errors import UserError
from editor.model.level import Cell
from editor.model.messages import msg, quoted
from editor.ui.document.workspace import Workspace
from editor.ui.edit.editing import Editing
from editor.ui.widgets.controls import STRETCH, as_tooltip, boxed, column, label, row


def read_number(text: str) -> int:
    digits = unicodedata.normalize("NFKC", text).strip()
    if not re.fullmatch(r"-?([0-9]{1,30}|[0-9]{1,3}([, _][0-9]{3}){1,9})", digits):
        raise UserError(msg("{text} is not a whole number.", text=quoted(text)))
    return int(re.sub("[, _]", "", digits))


def read_size(text: str) -> Cell:
    """`8 × 10`, with any of the usual signs between the numbers; or one number, for a square."""
    match = re.fullmatch(r"\s*([0-9]{1,9})(?:[\sxX×*,ㅌ]+([0-9]{1,9}))?\s*", unicodedata.normalize("NFC", text))
    if match is None:
        raise UserError(msg("{text} is not a size. Type rows × columns, such as 8x10.", text=quoted(text)))
    return int(match[1]), int(match[2] or match[1])


class Field(QLineEdit):
    def __init__(self, workspace: Workspace, name: str, value: Callable[[], str], apply: Callable[[str], None]) -> None:
        super().__init__()
        self._workspace, self._value, self._apply = workspace, value, apply
        self.setAccessibleName(name)
        self.setFixedWidth(112)
        self.setProperty("applies_later", True)
        self.editingFinished.connect(self.commit)
        workspace.settling.connect(self.commit)

    def refresh(self) -> None:
        if not self.isModified() and self.text() != self._value():
            self.setText(self._value())

    def commit(self) -> None:
        if self.isModified():
            self.setModified(False)
            try:
                self._apply(self.text())
            except UserError as error:
                self._workspace.notify(error.message)
            self.setText(self._value())

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_Escape and self.isModified():
            self.setText(self._value())
            event.accept()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        super().keyPressEvent(event)
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.selectAll()


class RulesForm(QWidget):
    def __init__(self, workspace: Workspace, editing: Editing) -> None:
        super().__init__()
        self._workspace = workspace
        self._puzzle: Puzzle | None = None
        self.fields: dict[str, Field] = {}
        self.size_field = Field(
            workspace, tr("Rows × columns"), self._size, lambda text: editing.resize_to(read_size(text))
        )
        self._rules = boxed(column())
        self._column = column(
            label(tr("Rules"), "heading"),
            self._rules,
            row(label(tr("Rows × columns"), wrap=False), STRETCH, self.size_field),
        )
        self.setLayout(self._column)
        workspace.level_changed.connect(self._refresh)

    def _size(self) -> str:
        return f"{self._workspace.level.height} × {self._workspace.level.width}"

    def _rule_text(self, rule: Rule) -> str:
        return str(self._workspace.level.rules.get(rule.key, rule.default))

    def _set_rule(self, rule: Rule, text: str) -> None:
        value = rule.check(read_number(text))
        name = msg("Change {rule}", rule=rule.name)
        self._workspace.edit(name, lambda level: level.with_rules({rule.key: value}))

    def _refresh(self) -> None:
        if self._puzzle is not self._workspace.document.puzzle:
            self._build(self._workspace.document.puzzle)
        for field in (*self.fields.values(), self.size_field):
            field.refresh()

    def _build(self, puzzle: Puzzle) -> None:
        self._puzzle, self.fields, rows = puzzle, {}, []
        for rule in puzzle.rules:
            name = show(rule.name)
            field = Field(self._workspace, name, partial(self._rule_text, rule), partial(self._set_rule, rule))
            field.setToolTip(as_tooltip(show(rule.hint)))
            self.fields[rule.key] = field
            rows.append(row(label(name, wrap=False), STRETCH, field))
        old, self._rules = self._rules, boxed(column(*rows))
        self._column.replaceWidget(old, self._rules)
        old.hide()
        old.deleteLater()
