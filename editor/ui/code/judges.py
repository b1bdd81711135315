"""Choosing a judge."""

from collections.abc import Iterable

from PySide6.QtCore import Qt
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QComboBox, QStyle, QStyleOptionComboBox, QStylePainter

from editor.kit.puzzle import Puzzle
from editor.language import show, tr
from editor.ui.widgets.controls import as_tooltip

_AROUND_TITLE = 40  # the arrow, the padding and the border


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

    def paintEvent(self, event: QPaintEvent) -> None:
        """A title that is too long loses its middle, since both its start and its number tell it apart."""
        self.initStyleOption(option := QStyleOptionComboBox())
        title, room = self.currentText() or self.placeholderText(), self.width() - _AROUND_TITLE + 1
        option.currentText = self.fontMetrics().elidedText(title, Qt.TextElideMode.ElideMiddle, room)
        painter = QStylePainter(self)
        with painter:
            painter.drawComplexControl(QStyle.ComplexControl.CC_ComboBox, option)
            painter.drawControl(QStyle.ControlElement.CE_ComboBoxLabel, option)

    def showPopup(self) -> None:
        """The box may be too narrow for a title."""
        self.view().setMinimumWidth(self.view().sizeHintForColumn(0) + 24)
        super().showPopup()
