"""Everything inside the main window. It builds the features, and is the only place where they meet."""

from collections.abc import Callable
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QStackedWidget, QWidget

from editor.language import show
from editor.model.messages import msg
from editor.puzzles import FIRST
from editor.ui.canvas.canvas import Canvas
from editor.ui.canvas.palette import Palette
from editor.ui.canvas.status import StatusBar
from editor.ui.canvas.toolbox import Toolbox
from editor.ui.design.designing import Designing
from editor.ui.design.what_if import WhatIfBox
from editor.ui.document.workspace import PerDocument
from editor.ui.edit.clipboard import Clipboard
from editor.ui.edit.editing import Editing
from editor.ui.edit.rules_form import RulesForm
from editor.ui.edit.switching import Switching
from editor.ui.export.exporting import Exporting
from editor.ui.files.on_disk import OnDisk
from editor.ui.files.opening import Opening
from editor.ui.files.recovery import Recovery
from editor.ui.files.saving import Saving
from editor.ui.files.watcher import Watcher
from editor.ui.play.play_panel import PlayPanel
from editor.ui.puzzles.puzzle_types import PuzzleTypes
from editor.ui.shell.columns import Columns
from editor.ui.shell.commands import Command
from editor.ui.shell.menus import MENU_BAR
from editor.ui.shell.notice import Notice
from editor.ui.shell.preferences import add_preferences
from editor.ui.shell.settings_writer import SettingsWriter
from editor.ui.shell.shell import Panel, Shell
from editor.ui.shell.side import SidePanels
from editor.ui.shell.tabs import DocumentTabs
from editor.ui.shell.top_bar import TopBar
from editor.ui.shell.window import MainWindow
from editor.ui.solve.answer_panel import AnswerPanel
from editor.ui.solve.solving import Solving
from editor.ui.solve.timeline import Timeline
from editor.ui.widgets.controls import STRETCH, Chip, boxed, column, label, row, tool_button
from editor.ui.widgets.jobs import Worker, end_all_tasks
from editor.ui.widgets.mime import contents
from editor.ui.widgets.pending import settled
from editor.ui.widgets.prompts import Prompts
from editor.ui.widgets.settings import Settings

if TYPE_CHECKING:
    from editor.checking.submissions import Source
    from editor.ui.code.check_panel import CheckPanel
    from editor.ui.edit.level_panel import LevelPanel
    from editor.ui.library.library_panel import LibraryPanel

_ABOUT = msg(
    "Gridwright\n\nA level editor and exact solver for grid puzzles from Korean coding tests.\n\n"
    "Built with Qt for Python. The Korean text was written by a language model."
)


class Assembly(QObject):
    def __init__(self, window: MainWindow, settings: Settings, prompts: Prompts | None = None) -> None:
        super().__init__(window)
        self.window = window
        self.shell = shell = Shell(window, settings, prompts or Prompts(window))
        self.is_running = True
        self._add_features()
        self._lay_out()
        self._connect_features()
        for title, groups in MENU_BAR.items():
            shell.commands.fill(window.menuBar().addMenu(show(title)), groups)
        shell.workspace.open_example(FIRST[0])
        shell.look.apply_style()  # last, or each widget would be styled again whenever it got a new parent
        window.setAcceptDrops(True)
        window.installEventFilter(self)
        self.canvas.setFocus()

    def _add_features(self) -> None:
        shell, on_disk = self.shell, PerDocument(self.shell.workspace, OnDisk)
        self.toolbox = Toolbox(shell)
        self.editing, self.switching = Editing(shell, self.toolbox), Switching(shell)
        self.canvas = Canvas(shell, self.toolbox)
        # These two come early, so that they have reacted to a change of board before anything shows their state.
        self.play, self.solving = PlayPanel(shell), Solving(shell)
        self.opening, self.saving = Opening(shell, on_disk), Saving(shell, on_disk)
        self.recovery, self.watcher = Recovery(shell, on_disk), Watcher(shell, on_disk)
        self.what_if, self.rules = WhatIfBox(shell), RulesForm(shell, self.editing)
        SettingsWriter(self, shell.settings)
        Clipboard(shell, self.editing, self.opening.take)
        Exporting(shell, self.solving.wait_for_story)
        Designing(shell)
        self.puzzle_types = PuzzleTypes(shell, self.switching.switch_to)
        add_preferences(shell)
        shell.commands.add(Command.CANCEL, msg("Cancel"), self._cancel, settles=False)
        shell.commands.add(Command.QUIT, msg("Quit"), self.window.close)
        shell.commands.add(Command.TEST_SET, msg("Write a test set…"), self._write_test_set)
        shell.commands.add(Command.HELP_KEYS, msg("Keys"), self._show_keys)
        shell.commands.add(Command.ABOUT, msg("About Gridwright"), partial(shell.prompts.tell, _ABOUT))

    def _lay_out(self) -> None:
        shell = self.shell
        self.tabs, self.goal = DocumentTabs(shell, self.saving.close), label(kind="small")
        self.goal.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.goal.setContentsMargins(8, 2, 8, 0)
        self.timeline = Timeline(shell, self.solving)
        self.answer = AnswerPanel(shell, self.solving, self.timeline, self.canvas)
        self.answer.add_section(self.what_if)
        self._answer_or_play = QStackedWidget()
        for panel in (self.answer, self.play):
            self._answer_or_play.addWidget(panel)
        panels: dict[Panel, Callable[[], QWidget]] = {
            Panel.ANSWER: lambda: self._answer_or_play,
            Panel.LEVEL: lambda: self.level_panel,
            Panel.LIBRARY: lambda: self.library,
            Panel.CHECK: lambda: self.check,
        }
        self.side = SidePanels(shell, panels)
        self.top_bar, self.tiles = TopBar(shell), Palette(shell, self.toolbox)
        heading = row(self.tabs, spacing=0)
        stage = column(heading, self.goal, self.canvas, self.timeline, spacing=0)
        stage.setStretchFactor(self.canvas, 1)
        self.columns = Columns(shell, self.tiles, boxed(stage, "stage"), self.side)
        heading.addWidget(tool_button(shell.commands[Command.SHOW_SIDE]))
        heading.setStretch(0, 1)
        self.chip, self.status = Chip(), StatusBar(shell, self.canvas, self.toolbox)
        self.notice = Notice(shell, self.canvas, self.status)
        strip = boxed(row(self.rules, STRETCH, self.chip, margins=(10, 0)), "strip")
        foot = boxed(row(self.status, self.notice, spacing=0), "foot")
        whole = column(self.top_bar, self.columns, strip, foot, spacing=0)
        whole.setStretch(1, 1)
        self.window.setCentralWidget(boxed(whole))

    def _connect_features(self) -> None:
        shell = self.shell
        shell.workspace.tabs_changed.connect(self._show_title)
        shell.workspace.question_changed.connect(self._show_goal)
        shell.mode.changed.connect(self._follow_mode)
        self.top_bar.puzzle_chosen.connect(self.switching.switch_to)
        for signal in (self.solving.changed, self.solving.answer_changed):
            signal.connect(lambda: self.top_bar.show_busy(self.solving.busy))
        for signal in (self.side.changed, self.columns.changed, self.answer.card.presented, self.play.card.presented):
            signal.connect(self._keep_verdict_in_sight)
        for signal in (self.side.changed, shell.workspace.tabs_changed):
            signal.connect(self._weigh_the_judge)
        self.chip.clicked.connect(lambda: shell.show_panel(Panel.ANSWER))
        self.opening.answer_posted.connect(self.solving.expect)
        self.opening.program_found.connect(self._check_source)
        self.opening.folder_dropped.connect(self._add_pack)

    def start(self, paths: list[Path]) -> None:
        """Once the window is up, since each of these may have something to ask."""
        self.opening.restore_tabs()
        self.opening.open_files(paths)
        self.recovery.offer()
        QTimer.singleShot(300, self, self.puzzle_types.load_quietly)

    # What the first screen does not show is imported when it is first wanted.

    @cached_property
    def level_panel(self) -> "LevelPanel":
        from editor.ui.edit.level_panel import LevelPanel

        return LevelPanel(self.shell)

    @cached_property
    def library(self) -> "LibraryPanel":
        from editor.ui.library.library_panel import LibraryPanel

        panel = LibraryPanel(self.shell, self.opening.open_files)
        self.saving.saved.connect(panel.refresh)
        return panel

    @cached_property
    def check(self) -> "CheckPanel":
        from editor.ui.code.check_panel import CheckPanel

        return CheckPanel(self.shell, self.solving.show_in_full)

    def _show_keys(self) -> None:
        from editor.ui.shell.keys import KeysDialog

        KeysDialog(self.shell).run()

    def _write_test_set(self) -> None:
        from editor.ui.code.testset import write_test_set

        write_test_set(self.shell)

    def _check_source(self, source: "Source") -> None:
        self.shell.show_panel(Panel.CHECK)
        self.check.program.take_source(source)

    def _add_pack(self, folder: Path) -> None:
        self.shell.show_panel(Panel.LIBRARY)
        self.library.add_folder(folder)

    def _keep_verdict_in_sight(self) -> None:
        self.chip.setVisible(not self.side.shows(Panel.ANSWER))
        if not self.chip.isHidden():
            self.chip.mirror(self.play.card if self.shell.playing else self.answer.card)

    def _weigh_the_judge(self) -> None:
        """Its limits matter to someone who checks a program or has pasted its input, not to a level designer."""
        self.status.show_judge(self.shell.document.is_judge_input or self.side.shows(Panel.CHECK))

    def _show_goal(self) -> None:
        self.goal.setText(show(self.shell.document.puzzle.goal))

    def _follow_mode(self) -> None:
        self.rules.setVisible(not self.shell.playing)
        if self._answer_or_play.currentIndex() != self.shell.playing:
            self.canvas.setFocus()
            self._answer_or_play.setCurrentIndex(self.shell.playing)

    def _cancel(self) -> None:
        if not any(stop() for stop in self.shell.stoppers):
            self.shell.document.select(None)
            self.notice.dismiss()

    def _show_title(self) -> None:
        document = self.shell.document
        # Qt takes [*] for its own mark unless it is doubled.
        self.window.setWindowTitle(f"{document.name.replace('[*]', '[*][*]')}[*] — Gridwright")
        self.window.setWindowModified(document.modified)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QDropEvent) and (event.mimeData().hasUrls() or event.mimeData().hasText()):
            event.setDropAction(Qt.DropAction.CopyAction)  # entering and moving are drop events too
            event.accept()
            if event.type() == QEvent.Type.Drop:
                # Later, so that a dialog does not hold up the program that the drop came from.
                QTimer.singleShot(0, self, partial(settled(self.opening.take), *contents(event.mimeData())))
            return True
        if event.type() == QEvent.Type.Close and self.is_running:
            event.ignore()
            settled(self._close)(event)
            return True
        return False

    def _close(self, event: QEvent) -> None:
        self.saving.release(self.shell.workspace.documents)
        self.shut_down()
        self.recovery.discard()
        event.accept()

    def shut_down(self) -> None:
        """End all background work. Recovery copies stay."""
        self.is_running = False
        for worker in self.window.findChildren(Worker):
            worker.cancel()
        for timer in self.window.findChildren(QTimer):
            timer.stop()
            timer.blockSignals(True)
        end_all_tasks()
        self.window.remember_geometry(self.shell.settings)
        self.shell.settings.write()
