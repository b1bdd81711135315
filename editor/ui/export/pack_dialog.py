"""What to export or print, and how. The choices are remembered."""

from pathlib import Path

from PySide6.QtCore import QLocale
from PySide6.QtWidgets import QCheckBox, QFormLayout

from editor.exporting.worksheet import GRIDS, PageLayout
from editor.language import tr
from editor.ui.shell.packs import own_pack, title_of
from editor.ui.shell.shell import Shell
from editor.ui.widgets.controls import chooser
from editor.ui.widgets.dialog import Dialog


class PackDialog(Dialog):
    def __init__(self, shell: Shell, is_printing: bool) -> None:
        super().__init__(
            shell.window,
            tr("Print") if is_printing else tr("Export a pack"),
            tr("Print…") if is_printing else tr("Export…"),
        )
        self._shell, self._is_printing, settings = shell, is_printing, shell.settings
        sources = {str(pack): title_of(shell, pack) for pack in settings.paths("packs")}
        if own := own_pack(shell):
            sources[str(own)] = tr("Gridwright's levels of {puzzle}", puzzle=shell.document.puzzle.name)
        self.source = chooser(
            tr("Levels"), {"": tr("This level alone"), **sources}, settings.get("pack", "") or str(own)
        )
        kinds = {
            "html": tr("A page to play in a browser (HTML)"),
            "pdf": tr("A worksheet with its key (PDF)"),
            "json": tr("Data with solutions (JSON)"),
        }
        self.kind = chooser(tr("As"), kinds, "pdf" if is_printing else settings.get("pack_export", "html"))
        usual = (
            "letter" if QLocale.system().territory() in (QLocale.Country.UnitedStates, QLocale.Country.Canada) else "a4"
        )
        self.paper = chooser(tr("Paper"), {"a4": "A4", "letter": tr("Letter")}, settings.get("paper", usual))
        counts = {"": tr("As fits the boards"), **{str(count): str(count) for count in GRIDS}}
        self.per_page = chooser(tr("Levels to a page"), counts, settings.get("per_page", ""))
        self.solutions = QCheckBox(tr("With hints and solutions"))
        self.solutions.setChecked(settings.get("pack_solutions", True))
        form = QFormLayout()
        for field in (self.source, self.kind, self.paper, self.per_page):
            form.addRow(field.accessibleName(), field)
        form.setRowVisible(self.kind, not is_printing)
        form.addRow("", self.solutions)
        self.setMinimumWidth(440)
        self.lay_out(form)
        self.kind.currentIndexChanged.connect(self._follow_kind)
        self.accepted.connect(self._remember)
        self._follow_kind()

    @property
    def folder(self) -> Path | None:
        return Path(self.source.currentData()) if self.source.currentData() else None

    @property
    def sheet_layout(self) -> PageLayout:
        per_page = int(self.per_page.currentData() or 0) or None
        return PageLayout(self.paper.currentData(), per_page, self.solutions.isChecked(), self._shell.look.first_index)

    def _follow_kind(self) -> None:
        is_worksheet = self.kind.currentData() == "pdf"
        for field in (self.paper, self.per_page):
            field.setEnabled(is_worksheet)
        self.solutions.setText(tr("With the answer key") if is_worksheet else tr("With hints and solutions"))

    def _remember(self) -> None:
        settings = self._shell.settings
        for key, field in (("paper", self.paper), ("per_page", self.per_page), ("pack_export", self.kind))[
            : 3 - self._is_printing
        ]:
            settings.set(key, field.currentData())
        settings.set("pack_solutions", self.solutions.isChecked())
