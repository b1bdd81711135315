"""Making a pack: empty, or generated."""

import re
import unicodedata
from pathlib import Path

from PySide6.QtCore import QStandardPaths
from PySide6.QtWidgets import QCheckBox, QFormLayout, QLineEdit, QWidget

from editor.design.generator import usual_answer
from editor.design.pack_generator import GeneratedPack, generate_pack, usual_seconds
from editor.engine.jobs import Job
from editor.files.bundled import example_level
from editor.files.packs import free_name, stem_for
from editor.language import show, tr
from editor.locations import usable_folder
from editor.model.errors import UserError
from editor.model.messages import msg, quoted
from editor.puzzles import PUZZLES
from editor.ui.shell.shell import Shell
from editor.ui.widgets.controls import OneLine, ValueLine, as_tooltip, button, chooser, label, row
from editor.ui.widgets.dialog import Dialog
from editor.ui.widgets.jobs import Cancelled, Worker
from editor.ui.widgets.numbers import read_number, read_size


class NewPackDialog(Dialog):
    def __init__(self, shell: Shell, title: str = "", accept_text: str = "") -> None:
        super().__init__(shell.window, title or tr("New pack"), accept_text or tr("Make it"))
        self._shell = shell
        documents = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
        self._parent = usable_folder(shell.settings.get("packs_folder", ""), documents)
        self.name, self._place = QLineEdit(tr("My pack")), OneLine()
        self.name.selectAll()
        self.name.textChanged.connect(self._show_place)
        self.form, self.error = QFormLayout(), label(kind="error")
        self.add_field(tr("Title"), self.name)
        place = row(self._place, button(tr("Choose…"), self._choose_parent, "compact"))
        place.setStretch(0, 1)
        self.form.addRow(tr("Folder"), place)
        self.setMinimumWidth(440)
        self.lay_out(self.form, self.error)
        self._show_place()

    def add_field(self, name: str, field: QWidget) -> None:
        field.setAccessibleName(name)
        self.form.addRow(name, field)

    @property
    def folder(self) -> Path:
        """Always a new one."""
        return free_name(self._parent, stem_for(self.name.text()))

    def _choose_parent(self) -> None:
        self._parent = self._shell.prompts.folder(msg("Choose where the pack's folder goes"), self._parent)
        self._shell.settings.set("packs_folder", str(self._parent))
        self._show_place()

    def _show_place(self) -> None:
        self._place.setText(str(self.folder))
        self._place.setToolTip(as_tooltip(str(self.folder)))


class GeneratePackDialog(NewPackDialog):
    made: GeneratedPack

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell, tr("Generate a pack"), tr("Generate"))
        self.puzzle = chooser(tr("Puzzle"), {key: show(each.name) for key, each in PUZZLES.items()}, shell.level.puzzle)
        self.board_size, self.count, self.answers = ValueLine(), ValueLine("10"), ValueLine()
        self.unique, self._hint = QCheckBox(tr("Each has only one best solution")), label(kind="small")
        fields = (self.puzzle, self.board_size, self.count, self.answers)
        for name, field in zip(
            (tr("Puzzle"), tr("Rows × columns"), tr("Levels"), tr("Answers, from–to")), fields, strict=True
        ):
            self.add_field(name, field)
        self.form.addRow("", self._hint)
        self.form.addRow("", self.unique)
        self._guide = Worker(self)
        self.finished.connect(self._guide.cancel)
        self.puzzle.currentIndexChanged.connect(self._suggest)
        self._suggest()

    def accept(self) -> None:
        """It stays open unless there is a pack, so that nothing need be typed again."""
        try:
            self.made = self._shell.wait_for(msg("Generating…"), self._generating())
            if not self.made.is_whole:
                self._shell.prompts.confirm(self.made.words, msg("Take these"))
        except UserError as error:
            self.error.setText(show(error.message))
        except Cancelled:
            self.error.setText("")
        else:
            super().accept()

    def _generating(self) -> Job[GeneratedPack]:
        ends = re.split(r"(?<=[0-9])\s*[-–~]\s*", unicodedata.normalize("NFKC", self.answers.text()).strip())
        if len(ends) > 2 or not all(ends):
            raise UserError(
                msg("{text} is neither a whole number nor a range such as 3-10", text=quoted(self.answers.text()))
            )
        count, size = read_number(self.count.text()), read_size(self.board_size.text())
        low, high = read_number(ends[0]), read_number(ends[-1])
        unique = self.unique.isChecked() and not self.unique.isHidden()
        return generate_pack(
            self.puzzle.currentData(), size, count, low, high, unique=unique, seconds=usual_seconds(count)
        )

    def _suggest(self) -> None:
        """Round the puzzle's own example, whose size is known to allow its answer."""
        puzzle = PUZZLES[self.puzzle.currentData()]
        example = example_level(puzzle)

        def suggest(best: int) -> None:
            small, large = f"{best * 2 // 3}-{best * 3 // 2 + 2}", f"{best * 2 // 300 * 100}-{best * 3 // 200 * 100}"
            self.answers.setText(self.answers.text() or (small if best < 150 else large))
            self._hint.setText(tr("A target of {number} means {example}.", number=best, example=puzzle.measure(best)))

        self.board_size.setText(f"{example.height} × {example.width}")
        self.form.setRowVisible(self.unique, puzzle.has_plan)
        self.answers.clear()
        self._hint.clear()
        self._guide.start(usual_answer(puzzle), suggest, patience=0.05)
