"""Choosing what kind of picture to save."""

from dataclasses import replace

from PySide6.QtGui import QImage
from PySide6.QtWidgets import QCheckBox

from editor.drawing.theme import DARK, LIGHT
from editor.engine.jobs import Job
from editor.exporting import pictures
from editor.exporting.pictures import Subject
from editor.language import show, tr
from editor.model.messages import msg
from editor.ui.shell.shell import Shell
from editor.ui.widgets.controls import STRETCH, chooser, column, label, row
from editor.ui.widgets.dialog import Dialog
from editor.ui.widgets.jobs import Worker
from editor.ui.widgets.preview import Preview

KINDS = {
    "png": (msg("PNG picture"), ".png", pictures.png),
    "svg": (msg("SVG drawing"), ".svg", pictures.svg),
    "gif": (msg("Animated GIF"), ".gif", pictures.gif),
    "strip": (msg("Strip of numbered steps (PNG)"), ".png", pictures.strip),
}


class ExportDialog(Dialog):
    def __init__(self, shell: Shell, subject: Subject) -> None:
        super().__init__(shell.window, tr("Export a picture"), tr("Save…"))
        self._full = subject
        self._worker = Worker(self)
        names = {key: show(kind[0]) for key, kind in KINDS.items()}
        self.kind = chooser(tr("Kind of picture"), names, shell.settings.get("picture", "png"))
        self.kind.setMinimumWidth(250)
        self.answer, self.dark = QCheckBox(tr("With the answer")), QCheckBox(tr("Dark colours"))
        self.answer.setChecked(subject.story is not None)
        self.answer.setEnabled(subject.story is not None)
        self.dark.setChecked(subject.theme.dark)
        self.remark = label(kind="small")
        self.preview = Preview(shell.look, 340)
        self.lay_out(row(self.preview, column(self.kind, self.answer, self.dark, self.remark, STRETCH), spacing=18))
        for signal in (self.kind.currentIndexChanged, self.answer.toggled, self.dark.toggled):
            signal.connect(self._refresh)
        self._refresh()

    @property
    def subject(self) -> Subject:
        story = self._full.story if self.answer.isChecked() else None
        return replace(self._full, story=story, theme=DARK if self.dark.isChecked() else LIGHT)

    def _refresh(self) -> None:
        stepless = self.kind.currentData() in ("gif", "strip") and self.subject.playback is None
        moving = tr("It plays the steps, and ends on this picture.") if self.kind.currentData() == "gif" else ""
        self.remark.setText(tr("There are no steps to show, so this is one still picture.") if stepless else moving)
        draw = pictures.strip if self.kind.currentData() == "strip" else pictures.png
        self._worker.start(_decoded(draw(self.subject)), self.preview.present)


def _decoded(drawing: Job[bytes]) -> Job[QImage]:
    return QImage.fromData((yield from drawing))
