"""Choosing a judge."""

from PySide6.QtWidgets import QComboBox

from editor.language import show, tr
from editor.puzzles import all_judges
from editor.ui.widgets.controls import chooser


def judge_names() -> dict[str, str]:
    return {key: f"{show(judge.title)} · {show(puzzle.name)}" for key, (puzzle, judge) in all_judges().items()}


def judge_chooser() -> QComboBox:
    box = chooser(tr("Judge"), judge_names())
    box.setMaxVisibleItems(20)
    return box
