"""Tab follows the layout, whenever its widgets happened to be made."""

from collections.abc import Iterator
from itertools import pairwise

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLayout, QScrollArea, QSplitter, QWidget


def follow_layout(root: QWidget | None) -> None:
    for one, following in pairwise(_focusable(root)):
        QWidget.setTabOrder(one, following)


def _focusable(item: QWidget | QLayout | None) -> Iterator[QWidget]:
    if isinstance(item, QLayout):
        for child in filter(None, map(item.itemAt, range(item.count()))):
            yield from _focusable(child.widget() or child.layout())
    elif isinstance(item, QSplitter):
        for index in range(item.count()):
            yield from _focusable(item.widget(index))
    elif item is not None and item.focusPolicy() & Qt.FocusPolicy.TabFocus:
        yield item
    elif item is not None:
        yield from _focusable(item.widget() if isinstance(item, QScrollArea) else item.layout())
