"""What Code mode draws on the board: the right answer with the wrong plan, or one of the program's tables."""

from functools import partial

from PySide6.QtCore import QObject, QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QSlider, QWidget

from editor.checking.watching import scenes
from editor.checking.watching.containers import Path
from editor.checking.watching.observation import Observation
from editor.checking.watching.table import ProgramTable, spelt
from editor.language import tr
from editor.model.level import Cell, Level
from editor.model.messages import Message, joined, verbatim
from editor.model.scene import Caption
from editor.ui.shell.overlays import Overlay
from editor.ui.shell.shell import Shell
from editor.ui.widgets.controls import OneLine, as_tooltip, boxed, chooser, row
from editor.ui.widgets.pager import Pager

_MOST_LAYERS, _MOST_LISTED = 11, 12


class TableView(QObject):
    line_pointed = Signal(object)

    def __init__(self, shell: Shell, answers_timeline: QWidget) -> None:
        super().__init__(shell)
        self._shell, self._answers_timeline = shell, answers_timeline
        self._observation: Observation | None = None
        self._level: Level | None = None  # as the tab has it, whose rules may not be the judge's
        self._views: list[tuple[ProgramTable, Path | None] | None] = []
        self.views, self.legend = chooser(tr("Shown on the board"), {}), OneLine()
        self.views.setMinimumContentsLength(12)
        self.header = boxed(top := row(self.views, self.legend, margins=(8, 2)), "views")
        top.setStretch(1, 1)
        self.header.setFixedHeight(32)
        self.slider, self.steps = QSlider(Qt.Orientation.Horizontal), Pager(tr("Previous write"), tr("Next write"))
        self.slider.setAccessibleName(tr("Writes"))
        self.steps.text.setWordWrap(False)
        self.footer = boxed(bottom := row(self.slider, self.steps, margins=(10, 2)), "timeline")
        bottom.setStretch(0, 1)
        self.views.currentIndexChanged.connect(self._choose)
        self.slider.valueChanged.connect(self._scrub)
        self.steps.stepped.connect(lambda step: self.slider.setValue(self.slider.value() + step))
        shell.overlays.uncovering.connect(lambda: self.views.setCurrentIndex(0))
        for signal in (shell.workspace.question_changed, shell.mode.changed, shell.look.changed):
            signal.connect(self._draw)

    def present(self, observation: Observation | None, level: Level | None = None) -> None:
        self._observation, self._level, self._views = observation, level, [None]
        with QSignalBlocker(self.views):
            self.views.clear()
            self.views.addItem(tr("Right answer"))
            for table in observation.tables if observation else ():
                layers = table.layers if 1 < len(table.layers) <= _MOST_LAYERS else []
                self._views += [(table, layer) for layer in (None, *layers)]
                self.views.addItems(
                    [tr("Your {table}", table=table.name), *(f"    {table.label(each)}" for each in layers)]
                )
            if observation and observation.tables and (observation.difference or not observation.wrong):
                self.views.setCurrentIndex(self._views.index((observation.tables[0], None)))
        self._choose()

    @property
    def _view(self) -> tuple[ProgramTable, Path | None] | None:
        return self._views[self.views.currentIndex()] if self._views else None

    def _choose(self) -> None:
        if self._view and self._observation:
            table, difference = self._view[0], self._observation.difference
            # Among many copies, the one to show is that with the fault.
            is_blamed = (
                difference and difference.table is table and difference.write is not None and len(table.copies) > 1
            )
            copy = table.writes[difference.write or 0].copy if difference and is_blamed else None
            end = max((index + 1 for index, write in enumerate(table.writes) if copy in (None, write.copy)), default=0)
            self.steps.text.setMinimumWidth(self.steps.fontMetrics().horizontalAdvance(f"{len(table.writes):,} / " * 2))
            with QSignalBlocker(self.slider):
                self.slider.setMaximum(len(table.writes))
                self.slider.setPageStep(max(1, len(table.writes) // 10))
                self.slider.setValue(end)
        self._draw()

    def _scrub(self, count: int) -> None:
        self._draw()
        if self._view:
            self.line_pointed.emit(self._view[0].writes[count - 1].line if count else None)

    def _draw(self) -> None:
        shell, observation = self._shell, self._observation
        if not (shell.mode.coding and self._level and self._level.question == shell.level.question):
            observation = None
        view = self._view if observation else None
        self.header.setVisible(shell.mode.coding)
        self.views.setVisible(bool(observation and observation.tables))
        self.footer.setVisible(view is not None)
        self._answers_timeline.setVisible(view is None)
        keys = [
            (view and observation and observation.right and any(observation.right), tr("green: a best solution")),
            (observation and observation.wrong, tr("red: the mistake's plan")),
            (observation and observation.difference, tr("frame: the first difference")),
        ]
        self.legend.setText(" · ".join(words for is_drawn, words in keys if is_drawn))
        self.legend.setToolTip(as_tooltip(self.legend.text()))
        shell.overlays.drop(Overlay.PROGRAM_TABLE)
        shell.overlays.drop(Overlay.WRONG_PLAN)
        if observation and view:
            (table, layer), count = view, self.slider.value()
            self.steps.present(f"{count:,} / {len(table.writes):,}", count, len(table.writes) + 1)
            scene = scenes.table_scene(shell.document.puzzle, observation, table, layer, count)
            caption = Caption(
                verbatim(table.name),
                observation.difference.finding.words if observation.difference else verbatim(""),
                "table",
            )
            shell.overlays.put(
                Overlay.PROGRAM_TABLE,
                shell.level,
                scene,
                caption,
                partial(_about, table, scenes.shown_entries(table, None, count)),
            )
        elif observation:
            caption = Caption(verbatim(""), verbatim(""), "answer")
            shell.overlays.put(Overlay.WRONG_PLAN, shell.level, scenes.faults(observation), caption)


def _about(table: ProgramTable, entries: scenes.CellContents, cell: Cell) -> Message | None:
    lines = [
        joined((verbatim(f"{table.label(rest)} = {spelt(value)}"), table.source(write)), "")
        for rest, value, write in entries.get(cell, [])[:_MOST_LISTED]
    ]
    return joined(lines, "\n") if lines else None
