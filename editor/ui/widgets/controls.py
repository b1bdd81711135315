"""Small widgets that panels and dialogs share. A user's words are never markup."""

import html
import re
import sys
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, QModelIndex, QPersistentModelIndex, QSize, Qt, Signal
from PySide6.QtGui import (
    QAction,
    QFocusEvent,
    QFont,
    QFontDatabase,
    QFontInfo,
    QKeyEvent,
    QKeySequence,
    QMouseEvent,
    QPainter,
    QPaintEvent,
)
from PySide6.QtWidgets import (
    QApplication,
    QBoxLayout,
    QButtonGroup,
    QComboBox,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QLineEdit,
    QPlainTextEdit,
    QProgressBar,
    QPushButton,
    QScrollArea,
    QSizePolicy,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from editor.engine.jobs import Progress
from editor.language import show, tr
from editor.ui.widgets.pending import settled

STRETCH = None
Index = QModelIndex | QPersistentModelIndex
LayoutItem = QWidget | QLayout | None
_CODE = re.compile(r"`([^`\n]+)`")


def label(text: str = "", kind: str = "", wrap: bool = True) -> QLabel:
    widget = QLabel(text, textFormat=Qt.TextFormat.PlainText, wordWrap=wrap)
    widget.setProperty("kind", kind)
    return widget


def say(widget: QLabel, text: str) -> None:
    """A label with nothing to say takes no room."""
    widget.setText(text)
    widget.setVisible(bool(text))


def as_tooltip(text: str) -> str:
    return f"<p style='white-space:pre-wrap'>{html.escape(text)}</p>" if text else ""


def without_backticks(text: str) -> str:
    return _CODE.sub(r"\1", text)


class Prose(QLabel):
    """Words in which what stands between backticks is shown as code. Nothing else in them is markup."""

    def __init__(self, kind: str = "") -> None:
        super().__init__(textFormat=Qt.TextFormat.RichText, wordWrap=True)
        self.setProperty("kind", kind)
        self.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setMinimumWidth(1)  # or a long name would widen it
        self._words = ""

    def text(self) -> str:
        return self._words

    def setText(self, text: str) -> None:
        self._words = text
        style = f"font-family:'{html.escape(code_font().family())}'; background:rgba(128,128,140,0.18)"
        lines = (
            _CODE.sub(lambda code: f'<span style="{style}">{code[1]}</span>', html.escape(line))
            for line in text.split("\n")
        )
        super().setText("".join(f"<p style='white-space:pre-wrap; margin:2px 0'>{line}</p>" for line in lines))


def as_menu_text(text: str) -> str:
    return text.replace("&", "&&").replace("\t", " ")


def restyle(widget: QWidget, name: str, value: str) -> None:
    if (widget.property(name) or "") != value:
        widget.setProperty(name, value)
        # The style sheet polishes everything when it comes, and the first style() is slow: it wraps all of QStyle.
        is_styled = isinstance(application := QApplication.instance(), QApplication) and application.styleSheet()
        for each in (widget, *widget.findChildren(QLabel)):
            if is_styled and each.testAttribute(Qt.WidgetAttribute.WA_WState_Polished):
                each.style().unpolish(each)
                each.style().polish(each)


def push_button(text: str, kind: str = "") -> QPushButton:
    # A click leaves the focus where it was, so that the arrow keys still reach the board.
    widget = QPushButton(text, autoDefault=False)
    widget.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    widget.setProperty("kind", kind)
    return widget


def button(text: str, slot: Callable[[], object], kind: str = "") -> QPushButton:
    widget, run = push_button(text, kind), settled(slot)
    widget.clicked.connect(lambda: run())
    return widget


def action_button(action: QAction, text: str = "", kind: str = "") -> QPushButton:
    widget = push_button(text or action.iconText(), kind)
    widget.clicked.connect(action.trigger)
    widget.setCheckable(action.isCheckable())
    widget.setChecked(action.isChecked())
    widget.setToolTip(action.toolTip())
    widget.setEnabled(action.isEnabled())
    action.enabledChanged.connect(widget.setEnabled)
    action.toggled.connect(widget.setChecked)
    return widget


def tool_button(action: QAction) -> QToolButton:
    widget = QToolButton()
    widget.setDefaultAction(action)
    widget.setAccessibleName(action.text())
    widget.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    widget.setIconSize(QSize(18, 18))
    return widget


def chooser(name: str, options: dict[str, str], current: str = "") -> QComboBox:
    box = QComboBox()
    box.setAccessibleName(name)
    box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    for key, text in options.items():
        box.addItem(text, key)
    box.setCurrentIndex(max(0, box.findData(current)))
    return box


class _CodeBox(QPlainTextEdit):
    def event(self, event: QEvent) -> bool:
        """A read-only box would leave these keys to the window, which copies the board."""
        keys = (QKeySequence.StandardKey.Copy, QKeySequence.StandardKey.SelectAll)
        if (
            event.type() == QEvent.Type.ShortcutOverride
            and isinstance(event, QKeyEvent)
            and any(map(event.matches, keys))
        ):
            event.accept()
            return True
        return super().event(event)


def code_box(name: str, read_only: bool = False) -> QPlainTextEdit:
    box = _CodeBox(readOnly=read_only, tabChangesFocus=True)
    box.setAccessibleName(name)
    box.setLineWrapMode(QPlainTextEdit.LineWrapMode.NoWrap)
    box.setFont(code_font())
    return box


def code_font() -> QFont:
    font = QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont)
    if sys.platform == "win32":
        font.setFamily("Consolas")  # Qt's choice there is the faint Courier New
    font.setFamily(QFontInfo(font).family())  # under an alias, spaces before Korean come from another font
    return font


def _filled(layout: QBoxLayout, items: tuple[LayoutItem, ...], margins: tuple[int, int], spacing: int) -> None:
    layout.setContentsMargins(margins[0], margins[1], margins[0], margins[1])
    layout.setSpacing(spacing)
    for item in items:
        if item is STRETCH:
            layout.addStretch(1)
        elif isinstance(item, QLayout):
            layout.addLayout(item)
        else:
            layout.addWidget(item)


def row(*items: LayoutItem, margins: tuple[int, int] = (0, 0), spacing: int = 8) -> QHBoxLayout:
    _filled(layout := QHBoxLayout(), items, margins, spacing)
    return layout


def column(*items: LayoutItem, margins: tuple[int, int] = (0, 0), spacing: int = 8) -> QVBoxLayout:
    _filled(layout := QVBoxLayout(), items, margins, spacing)
    return layout


def boxed(layout: QLayout, name: str = "") -> QFrame:
    frame = QFrame()
    frame.setObjectName(name)
    frame.setLayout(layout)
    return frame


def scrolling(layout: QLayout) -> QScrollArea:
    area = QScrollArea(widgetResizable=True)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setWidget(boxed(layout))
    return area


class OneLine(QLabel):
    """A label that gives way when room is short, instead of widening the window."""

    def __init__(self, kind: str = "small") -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText)
        self.setProperty("kind", kind)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)

    def paintEvent(self, event: QPaintEvent) -> None:
        box = self.contentsRect()
        with QPainter(self) as painter:
            text = self.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideRight, box.width())
            painter.drawText(box, self.alignment(), text)


class ValueLine(QLineEdit):
    _clicked_into = False

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self._clicked_into = event.reason() == Qt.FocusReason.MouseFocusReason

    def mousePressEvent(self, event: QMouseEvent) -> None:
        """The first click selects it all, so that typing replaces the value."""
        self.selectAll() if self._clicked_into else super().mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if not self._clicked_into:
            super().mouseMoveEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._clicked_into = False
        super().mouseReleaseEvent(event)


class Segments(QFrame):
    """A row of choices. It shows a new one only when told to, since a choice may be refused."""

    chosen = Signal(str)

    def __init__(self, name: str, options: dict[str, str], repeatable: tuple[str, ...] = ()) -> None:
        super().__init__()
        self._repeatable = repeatable  # these may be chosen again while they are current
        self.setObjectName("segments")
        self.setAccessibleName(name)
        self._current = ""
        self.buttons = {key: button(text, partial(self._on_click, key)) for key, text in options.items()}
        self._group = QButtonGroup(self)
        for widget in self.buttons.values():
            widget.setCheckable(True)
            self._group.addButton(widget)
        self.setLayout(row(*self.buttons.values(), margins=(3, 3), spacing=0))
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)

    def set_current(self, key: str) -> None:
        self._current = key
        self.buttons[key].setChecked(True)

    def _on_click(self, key: str) -> None:
        if key != self._current or key in self._repeatable:
            self.set_current(self._current)
            self.chosen.emit(key)


class Card(QFrame):
    """A verdict, a headline and a detail. Its tone is a colour; its verdict says the same with a sign and words."""

    presented = Signal()

    def __init__(self, name: str, detail: QLabel | None = None) -> None:
        super().__init__()
        self.setObjectName("card")
        self.setAccessibleName(name)
        self.verdict, self.headline, self.detail = (
            label(kind="verdict"),
            label(kind="headline"),
            detail or label(kind="muted"),
        )
        self.bar = QProgressBar(textVisible=False)
        self.bar.setAccessibleName(tr("Progress"))
        self._top = row(self.verdict, spacing=2)
        self._top.setStretch(0, 1)
        self._all = column(self._top, self.headline, self.detail, self.bar, margins=(14, 9), spacing=2)
        self.setLayout(self._all)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Minimum)

    def present(self, tone: str, verdict: str, headline: str = "", detail: str = "") -> None:
        restyle(self, "tone", tone)
        restyle(self.headline, "kind", "headline" if len(headline) <= 15 else "longHeadline")
        for widget, text in ((self.verdict, verdict), (self.headline, headline), (self.detail, detail)):
            say(widget, text)
        self.setAccessibleDescription(without_backticks(f"{verdict} {headline} {detail}"))
        self.bar.setRange(0, 0)
        self.bar.setVisible(tone == "busy")
        self.presented.emit()

    def add_beside_verdict(self, *widgets: QWidget) -> None:
        for widget in widgets:
            self._top.addWidget(widget)

    def add_under_verdict(self, widget: QWidget) -> None:
        self._all.insertWidget(1, widget)

    def set_compact(self, compact: bool) -> None:
        restyle(self, "room", "short" if compact else "")

    def advance(self, progress: Progress[object]) -> None:
        say(self.detail, show(progress.message))
        self.bar.setMaximum(0 if progress.fraction is None else 1000)
        self.bar.setValue(round((progress.fraction or 0) * 1000))


class Chip(QPushButton):
    """A card in one line, for when the card itself is out of sight."""

    def __init__(self) -> None:
        super().__init__(autoDefault=False)
        self.setObjectName("chip")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.hide()

    def mirror(self, card: Card) -> None:
        verdict, headline = card.verdict.text(), card.headline.text()
        text = f"{verdict[0]}  {headline}" if headline and not verdict[0].isalpha() else f"{verdict}  {headline}"
        self.setText(self.fontMetrics().elidedText(text.strip(), Qt.TextElideMode.ElideRight, 160))
        self.setToolTip(as_tooltip(card.accessibleDescription()))
        restyle(self, "tone", card.property("tone"))
