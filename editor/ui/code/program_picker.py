"""Which program to check: a source file, pasted code, or a command."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QLineEdit, QSizePolicy, QWidget

from editor.checking.languages import LANGUAGES
from editor.checking.running.commands import split_command
from editor.checking.submissions import Source, Submission, guess_language, read_source
from editor.language import tr
from editor.locations import usable_folder, working_folder
from editor.model.errors import UserError
from editor.model.messages import msg
from editor.ui.shell.shell import Shell
from editor.ui.widgets.controls import Segments, boxed, button, chooser, code_box, column, row

_LONGEST_REMEMBERED = 100_000


class ProgramPicker(QWidget):
    changed = Signal()

    def __init__(self, shell: Shell) -> None:
        super().__init__()
        self._shell = shell
        self.kinds = Segments(tr("Program"), {"code": tr("Code"), "file": tr("File"), "command": tr("Command")})
        self.code = code_box(tr("Source code"))
        self.code.setPlaceholderText(tr("Paste your solution here, exactly as you would submit it."))
        self.code.setMinimumHeight(112)
        self.code.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Ignored)
        self.code.setPlainText(shell.settings.get("check_code", ""))
        self.code.textChanged.connect(self._remember_code)
        names = {key: language.name for key, language in sorted(LANGUAGES.items())}
        self.language = chooser(tr("Language"), {"": tr("Recognise the language"), **names})
        self.file = self._line(tr("Source file"), "check_file", tr("Python, C, C++, Java, JavaScript"))
        self.command = self._line(tr("Command"), "check_command", "./solution")
        self.folder = self._line(tr("Folder that the command is typed in"), "check_folder", str(working_folder()))
        self._pages = {
            "code": boxed(column(self.code, self.language)),
            "file": boxed(row(self.file, button(tr("Choose…"), self._choose_file))),
            "command": boxed(column(self.command, row(self.folder, button(tr("Folder…"), self._choose_folder)))),
        }
        self.setLayout(column(self.kinds, *self._pages.values()))
        self.kinds.chosen.connect(self._show_kind)
        for signal in (self.code.textChanged, self.file.textChanged, self.command.textChanged, self.kinds.chosen):
            signal.connect(self.changed)
        remembered = shell.settings.get("check_kind", "code")
        self._show_kind(remembered if remembered in self._pages else "code")

    def take_source(self, source: Source) -> None:
        self.code.selectAll()
        self.code.insertPlainText(source.code)  # so that Undo brings back what was there
        self.code.moveCursor(QTextCursor.MoveOperation.Start)
        self.language.setCurrentIndex(self.language.findData(source.language))
        self._show_kind("code")

    def take_file(self, path: Path) -> None:
        self.file.setText(str(path))
        self._show_kind("file")

    def reader(self) -> Callable[[], Submission]:
        """What is filled in now, as a function that may read the disk and so belongs on a job's thread."""
        if self._kind == "command":
            return partial(split_command, self.command.text(), _path(self.folder.text()))
        if self._kind == "file":
            if not self.file.text().strip():
                raise UserError(msg("Choose the source file to check."))
            return partial(read_source, _path(self.file.text()))
        return partial(_pasted, self.code.toPlainText(), self.language.currentData())

    def _remember_code(self) -> None:
        if self.code.document().characterCount() <= _LONGEST_REMEMBERED:
            self._shell.settings.set("check_code", self.code.toPlainText())

    def _line(self, name: str, key: str, example: str) -> QLineEdit:
        line = QLineEdit(self._shell.settings.get(key, ""), placeholderText=example)
        line.setAccessibleName(name)
        line.setToolTip(name)
        line.textChanged.connect(partial(self._shell.settings.set, key))
        return line

    def _show_kind(self, kind: str) -> None:
        self._kind = kind
        self._shell.settings.set("check_kind", kind)
        self.kinds.set_current(kind)
        for key, page in self._pages.items():
            page.setVisible(key == kind)
        growing = QSizePolicy.Policy.Expanding if kind == "code" else QSizePolicy.Policy.Fixed
        self.setSizePolicy(QSizePolicy.Policy.Preferred, growing)

    def _choose_file(self) -> None:
        patterns = " ".join(f"*{suffix}" for language in LANGUAGES.values() for suffix in language.suffixes)
        start = usable_folder(_path(self.file.text()).parent) if self.file.text() else self._shell.settings.last_folder
        kinds = tr("Source code") + f" ({patterns});;" + tr("All files") + " (*)"
        for path in self._shell.prompts.files_to_open(msg("Choose the program"), start, kinds)[:1]:
            self.take_file(path)

    def _choose_folder(self) -> None:
        title = msg("Folder that the command is typed in")
        self.folder.setText(str(self._shell.prompts.folder(title, _path(self.folder.text()))))


def _path(text: str) -> Path:
    """Windows puts quotes round a copied path."""
    path = Path(text.strip().strip('"'))
    return Path.home().joinpath(*path.parts[1:]) if path.parts[:1] == ("~",) else working_folder() / path


def _pasted(code: str, language: str) -> Source:
    if not code.strip():
        raise UserError(msg("Paste the code to check."))
    if recognised := language or guess_language(code):
        return Source(code, recognised)
    raise UserError(msg("The language could not be recognised. Choose it from the list."))
