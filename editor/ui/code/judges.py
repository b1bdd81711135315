"""Choosing a judge."""

from collections.abc import Iterable

from PySide6.QtWidgets import QComboBox

from editor.kit.puzzle import Puzzle
from editor.language import show, tr
from editor.ui.widgets.controls import as_tooltip


class JudgeBox(QComboBox):
    """Each item's data is a judge's id."""

    def __init__(self) -> None:
        super().__init__(maxVisibleItems=14, placeholderText=tr("No judge"))
        self.setAccessibleName(tr("Judge"))
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.currentTextChanged.connect(lambda text: self.setToolTip(as_tooltip(text)))

    def list_judges_of(self, puzzles: Iterable[Puzzle]) -> None:
        self.clear()
        for puzzle in puzzles:
            if self.count() and puzzle.judges:
                self.insertSeparator(self.count())
            for judge in puzzle.judges:
                self.addItem(show(judge.name), judge.id)

    def showPopup(self) -> None:
        """The box may be too narrow for a title."""
        self.view().setMinimumWidth(self.view().sizeHintForColumn(0) + 24)
        super().showPopup()
