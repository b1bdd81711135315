"""The Level panel: title, author and notes, and under them the puzzle's rules."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QEvent, QObject, QSignalBlocker
from PySide6.QtWidgets import QLineEdit, QPlainTextEdit, QWidget

from editor.language import show, tr
from editor.model.messages import msg
from editor.ui.canvas.legend import rules_of
from editor.ui.shell.shell import Shell
from editor.ui.widgets.controls import STRETCH, boxed, column, label, scrolling

_STEPS = {"title": msg("Change the title"), "author": msg("Change the author"), "notes": msg("Change the notes")}


class LevelPanel(QWidget):
    def __init__(self, shell: Shell) -> None:
        super().__init__()
        self._shell = shell
        self._visits = 0  # all that is typed in one visit to a field is one undo step
        self.title, self.author = QLineEdit(maxLength=2**24), QLineEdit(maxLength=2**24)
        self.notes = QPlainTextEdit(tabChangesFocus=True)
        self._shown = dict.fromkeys(_STEPS, "")
        self.place = label(kind="small")
        self._column = column(margins=(14, 8))
        for name, field in ((tr("Title"), self.title), (tr("Author"), self.author), (tr("Notes"), self.notes)):
            field.setAccessibleName(name)
            field.installEventFilter(self)
            self._column.addWidget(label(name, "heading"))
            self._column.addWidget(field)
        self.rules: QWidget = QWidget()
        self._rules_for: object = None
        self._column.addLayout(column(self.place, boxed(column(), "rule"), self.rules, STRETCH), 1)
        self.notes.setFixedHeight(110)
        self.place.setMinimumHeight(1)
        self.setLayout(column(scrolling(self._column)))
        self.title.textEdited.connect(partial(self._change, "title"))
        self.author.textEdited.connect(partial(self._change, "author"))
        for line in (self.title, self.author):
            line.returnPressed.connect(shell.board_wanted)
        self.notes.textChanged.connect(lambda: self._change("notes", self.notes.toPlainText()))
        shell.workspace.level_changed.connect(self._refresh)
        shell.workspace.switched.connect(lambda: shell.take_keys_from(self))  # what was typed was for the last level
        shell.workspace.tabs_changed.connect(self._refresh)
        shell.look.changed.connect(self._refresh)
        self._refresh()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        self._visits += event.type() == QEvent.Type.FocusOut
        return False

    def _change(self, key: str, text: str) -> None:
        document = self._shell.document
        self._shown[key] = text
        level = replace(document.committed, **{key: text})  # type: ignore[arg-type]
        document.apply(show(_STEPS[key]), level, merge=(key, self._visits))

    def _refresh(self) -> None:
        document = self._shell.document
        writers = {"title": self.title.setText, "author": self.author.setText, "notes": self.notes.setPlainText}
        with QSignalBlocker(self.notes):
            for key, write in writers.items():
                if self._shown[key] != (text := getattr(document.level, key)):
                    self._shown[key] = text
                    write(text)
                    for field in (self.title, self.author):
                        field.setCursorPosition(0)
        if self._rules_for != (wanted := (document.puzzle, self._shell.look.theme)):
            old, self.rules, self._rules_for = self.rules, rules_of(*wanted), wanted
            self._column.replaceWidget(old, self.rules)
            old.hide()
            old.deleteLater()
        # A path has no spaces to wrap at.
        place = "\u200b".join(str(document.path)) if document.path else tr("Not saved to a file yet")
        self.place.setText(place)
