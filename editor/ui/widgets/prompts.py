"""Every question that stops the user. Tests replace this class."""

import os
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QFileDialog, QLineEdit, QMessageBox, QWidget

from editor.language import show, tr
from editor.model.messages import Message, msg
from editor.ui.widgets.dialog import Dialog
from editor.ui.widgets.jobs import Cancelled

Role = QMessageBox.ButtonRole
Choices = dict[str, tuple[Message, QMessageBox.ButtonRole]]
CANCEL: Choices = {"cancel": (msg("Cancel"), Role.RejectRole)}


class Prompts:
    def __init__(self, window: QWidget) -> None:
        self._window = window

    def ask(self, text: Message, choices: Choices, details: str = "") -> str:
        """The key of the choice made. The first is the default; Esc takes the one with the reject role."""
        box = QMessageBox(QApplication.activeModalWidget() or self._window)
        box.setWindowTitle("Gridwright")
        box.setTextFormat(Qt.TextFormat.PlainText)
        box.setText(show(text))
        box.setDetailedText(details)
        buttons = {key: box.addButton(show(words), role) for key, (words, role) in choices.items()}
        escape = next((key for key, (_, role) in choices.items() if role == Role.RejectRole), next(iter(choices)))
        box.setDefaultButton(next(iter(buttons.values())))
        box.setEscapeButton(buttons[escape])
        box.exec()
        chosen = next((key for key, button in buttons.items() if button is box.clickedButton()), escape)
        box.deleteLater()
        return chosen

    def tell(self, text: Message, details: str = "") -> None:
        self.ask(text, {"ok": (msg("OK"), Role.AcceptRole)}, details)

    def confirm(self, text: Message, action: Message) -> None:
        """Raises Cancelled unless the user chooses the action, which is not the default."""
        if self.ask(text, {**CANCEL, "go": (action, Role.DestructiveRole)}) != "go":
            raise Cancelled

    def text(self, title: Message, current: str) -> str:
        line = QLineEdit(current)
        line.setAccessibleName(show(title))
        line.setMinimumWidth(300)
        line.selectAll()
        dialog = Dialog(self._window, show(title), tr("OK"))
        dialog.lay_out(line)
        dialog.run()
        return line.text().strip()

    def files_to_open(self, title: Message, folder: Path, kinds: str) -> list[Path]:
        dialog = QFileDialog(self._window, show(title), str(folder), kinds)
        dialog.setFileMode(QFileDialog.FileMode.ExistingFiles)
        return _chosen_in(dialog)

    def folder(self, title: Message, start: Path) -> Path:
        dialog = QFileDialog(self._window, show(title), str(start))
        dialog.setFileMode(QFileDialog.FileMode.Directory)
        dialog.setOption(QFileDialog.Option.ShowDirsOnly)
        return _chosen_in(dialog)[0]

    def name_to_save(self, title: Message, suggestion: Path) -> Path:
        kinds = tr("{suffix} files", suffix=suggestion.suffix) + f" (*{suggestion.suffix})"
        dialog = QFileDialog(self._window, show(title), str(suggestion.parent), kinds)
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.selectFile(suggestion.name)
        return _chosen_in(dialog)[0]

    def file_to_save(self, title: Message, suggestion: Path) -> Path:
        """A path that ends as the suggestion does, and that the user is willing to overwrite."""
        path = self.name_to_save(title, suggestion)
        if path.suffix.lower() != suggestion.suffix:
            path = path.with_name(path.name + suggestion.suffix)
            if os.path.lexists(path):  # the dialog asked about another name
                self.confirm(msg("{name} exists already. Replace it?", name=path.name), msg("Replace"))
        return path


def _chosen_in(dialog: QFileDialog) -> list[Path]:
    # Qt's own Korean lacks these two.
    dialog.setLabelText(QFileDialog.DialogLabel.LookIn, tr("&Look in:"))
    dialog.setLabelText(QFileDialog.DialogLabel.FileType, tr("Files of &type:"))
    names = dialog.selectedFiles() if dialog.exec() else []
    dialog.deleteLater()
    if not names:
        raise Cancelled
    return [Path(name) for name in names]
