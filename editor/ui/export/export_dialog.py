"""Choosing what a picture shows, and how."""

from dataclasses import replace

from PySide6.QtGui import QImage
from PySide6.QtWidgets import QCheckBox, QFormLayout

from editor.engine.jobs import Job
from editor.exporting import pictures
from editor.exporting.subject import Style, Subject
from editor.kit.parts import Story
from editor.language import show, tr
from editor.ui.export.choices import WIDTHS, remember_style
from editor.ui.shell.shell import Shell
from editor.ui.widgets.controls import STRETCH, boxed, chooser, column, label, row
from editor.ui.widgets.dialog import Dialog
from editor.ui.widgets.jobs import Worker
from editor.ui.widgets.preview import Preview

_SIDE = 330


class ExportDialog(Dialog):
    def __init__(self, shell: Shell, full: Subject, search: Story | None) -> None:
        """`full` has the answer, and as its view whatever is on screen. If that is a search, it can be played."""
        super().__init__(shell.window, tr("Export a picture or animation"), tr("Save…"))
        self._shell, self._full, style = shell, full, full.style
        self._worker, self._search = Worker(self), search
        contents = {"answer": tr("The whole answer")} if full.story else {}
        contents |= {"seen": tr("What is on screen")} if full.view else {}
        contents["exercise"] = tr("An exercise, with no answer")
        # Someone who has just brought up the search or a step wants that; playback only happens to end on the last.
        last_step = full.playback.count if full.playback else 0
        self._is_special = full.view is not None and full.tag not in ("answer", f"step-{last_step}")
        wanted = "seen" if self._is_special else shell.settings.get("picture_content", "")
        self.content = chooser(tr("Shows"), contents, wanted)
        names = {key: show(kind.name) for key, kind in pictures.KINDS.items()}
        self.kind = chooser(tr("Kind"), names, shell.settings.get("picture", "png"))
        if self._is_special and self._has_steps and search is None:
            self.kind.setCurrentIndex(0)
        widths = {"": tr("To suit the board"), **{str(each): tr("{width} pixels wide", width=each) for each in WIDTHS}}
        self.picture_width = chooser(tr("Size"), widths, str(style.width or ""))
        backgrounds = {"grey": tr("Grey"), "white": tr("White"), "clear": tr("Transparent")}
        self.background = chooser(tr("Background"), backgrounds, style.background)
        self.goal, self.dark = QCheckBox(tr("With the goal and the rules")), QCheckBox(tr("Dark colours"))
        self.goal.setChecked(style.with_goal)
        self.dark.setChecked(style.dark)
        self.remark, self.preview = label(kind="small"), Preview(shell.look, min(_SIDE, shell.window.width() - 380))
        form = QFormLayout()
        for box in (self.content, self.kind, self.picture_width, self.background):
            form.addRow(box.accessibleName(), box)
            box.currentIndexChanged.connect(self._refresh)
        for check in (self.goal, self.dark):
            check.toggled.connect(self._refresh)
        beside = boxed(column(form, self.goal, self.dark, self.remark, STRETCH))
        beside.setFixedSize(320, _SIDE)
        self.lay_out(row(self.preview, beside, spacing=18))
        self.finished.connect(self._worker.cancel)
        self._refresh()

    @property
    def _has_steps(self) -> bool:
        return self.kind.currentData() in ("gif", "strip")

    @property
    def subject(self) -> Subject:
        width, content = int(self.picture_width.currentData() or 0) or None, self.content.currentData()
        style = Style(
            self.dark.isChecked(),
            self._full.style.first_index,
            width,
            self.background.currentData(),
            self.goal.isChecked(),
        )
        story, view = self._full.story if content == "answer" else None, self._full.view if content == "seen" else None
        if content == "seen" and self._has_steps and self._search:
            story, view = self._search, None
        return replace(self._full, story=story, style=style, view=view)

    def remember(self) -> None:
        remember_style(self._shell, self.subject.style)
        self._shell.settings.set("picture", self.kind.currentData())
        if not self._is_special:
            self._shell.settings.set("picture_content", self.content.currentData())

    def _refresh(self) -> None:
        subject, kind, remarks = self.subject, self.kind.currentData(), []
        self.dark.setEnabled(subject.style.background != "white")
        if self._has_steps and subject.playback is None:
            remarks.append(tr("There are no steps to show, so this is one still picture."))
        elif kind == "gif":
            remarks.append(tr("It plays the steps, and ends on this picture."))
            subject = replace(subject, view=subject.still)
        if kind == "gif" and subject.style.background == "clear":
            remarks.append(tr("A GIF cannot be transparent, so it gets a plain background."))
        self.remark.setText(" ".join(remarks))
        self._worker.start(
            _decoded((pictures.strip if kind == "strip" else pictures.png)(subject)), self.preview.present
        )


def _decoded(drawing: Job[bytes]) -> Job[QImage]:
    return QImage.fromData((yield from drawing))
