"""Everything inside the main window. It only assembles the features."""

from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, cast

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QSplitter, QStackedWidget, QWidget

from editor.language import show
from editor.model.messages import msg
from editor.puzzles import PUZZLES
from editor.ui.canvas.canvas import Canvas
from editor.ui.canvas.palette import Palette
from editor.ui.canvas.status import StatusBar
from editor.ui.canvas.toolbox import Toolbox
from editor.ui.design.designing import Designing
from editor.ui.document.examples import open_example
from editor.ui.document.workspace import Workspace
from editor.ui.edit.clipboard import Clipboard
from editor.ui.edit.editing import Editing
from editor.ui.export.exporting import Exporting
from editor.ui.files.opening import Opening, contents
from editor.ui.files.recovery import Recovery
from editor.ui.files.saving import Saving
from editor.ui.files.watcher import Watcher
from editor.ui.play.play_panel import PlayPanel
from editor.ui.shell.notice import Notice
from editor.ui.shell.preferences import add_preferences
from editor.ui.shell.settings_writer import SettingsWriter
from editor.ui.shell.side import SidePanels
from editor.ui.shell.tabs import DocumentTabs
from editor.ui.shell.top_bar import TopBar
from editor.ui.shell.window import MainWindow
from editor.ui.solve.answer_panel import AnswerPanel
from editor.ui.solve.solving import Solving
from editor.ui.solve.timeline import Timeline
from editor.ui.widgets.controls import OneLine, boxed, column, row
from editor.ui.widgets.jobs import Cancelled, Worker, end_all_tasks
from editor.ui.widgets.prompts import Prompts
from editor.ui.widgets.settings import Settings

if TYPE_CHECKING:
    from editor.checking.submissions import Source
    from editor.ui.code.check_panel import CheckPanel
    from editor.ui.library.library_panel import LibraryPanel

_ABOUT = msg(
    "Gridwright\n\nA level editor and exact solver for grid puzzles from Korean coding tests.\n\n"
    "Built with Qt for Python. The Korean text was written by a language model."
)


class Workbench(QObject):
    def __init__(self, window: MainWindow, settings: Settings, prompts: Prompts | None = None) -> None:
        super().__init__(window)
        self.window = window
        self.workspace = workspace = Workspace(window, settings, prompts or Prompts(window))
        self.is_running = True
        # Solving comes first, so that it has reacted to a change of board before anything shows its state.
        self.solving = Solving(workspace)
        self.toolbox = Toolbox(workspace)
        self.editing = Editing(workspace, self.toolbox)
        self.opening, self.saving = Opening(workspace), Saving(workspace)
        self.recovery, self.watcher = Recovery(workspace), Watcher(workspace)
        SettingsWriter(self, settings)
        Clipboard(workspace, self.editing, self.opening)
        Exporting(workspace)
        Designing(workspace, self.solving)
        add_preferences(workspace)
        workspace.actions.add("cancel", msg("Cancel"), self._cancel)
        workspace.actions.add("quit", msg("Quit"), self.window.close)
        workspace.actions.add("help_keys", msg("Keys"), self._show_keys)
        workspace.actions.add("about", msg("About Gridwright"), partial(workspace.prompts.tell, _ABOUT))
        self._assemble()
        workspace.actions.fill(self.window.menuBar())
        workspace.tabs_changed.connect(self._show_title)
        workspace.question_changed.connect(lambda: self.goal.setText(show(workspace.document.puzzle.goal)))
        self.opening.program_found.connect(self._check_source)
        self.opening.folder_dropped.connect(self._add_pack)
        open_example(workspace, next(iter(PUZZLES.values())))
        workspace.look.apply_style()  # last, or each widget would be styled again whenever it got a new parent
        self.window.setAcceptDrops(True)
        window.installEventFilter(self)
        self.canvas.setFocus()

    def _assemble(self) -> None:
        workspace = self.workspace
        self.canvas = Canvas(workspace, self.toolbox)
        self.tabs, self.goal, self.timeline = DocumentTabs(workspace, self.saving), OneLine(), Timeline(workspace)
        self.goal.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.goal.setContentsMargins(12, 6, 12, 0)
        self.answer = AnswerPanel(workspace, self.editing, self.solving, self.timeline)
        self.play = PlayPanel(workspace, self.canvas)
        answer_or_play = QStackedWidget()
        for panel in (self.answer, self.play):
            answer_or_play.addWidget(panel)

        def follow_mode() -> None:
            if answer_or_play.currentIndex() != workspace.playing:
                self.canvas.setFocus()
                answer_or_play.setCurrentIndex(workspace.playing)

        workspace.mode_changed.connect(follow_mode)
        self.side = SidePanels(
            workspace,
            self.canvas,
            {
                "answer": (msg("Answer"), lambda: answer_or_play),
                "level": (msg("Level"), self._build_level_panel),
                "library": (msg("Library"), self._build_library_panel),
                "check": (msg("Check"), self._build_check_panel),
            },
        )
        self.top_bar, self.tiles = TopBar(workspace, self.editing, self.solving), Palette(workspace, self.toolbox)
        stage = column(self.tabs, self.goal, self.canvas, self.timeline, spacing=0)
        stage.setStretchFactor(self.canvas, 1)
        splitter = QSplitter(childrenCollapsible=False, handleWidth=0)
        for widget in (boxed(stage, "stage"), self.side):
            splitter.addWidget(widget)
        self.notice = Notice(workspace, self.canvas)
        splitter.setStretchFactor(0, 1)
        splitter.setSizes([900, self.side.minimumWidth()])
        whole = column(self.top_bar, row(self.tiles, splitter, spacing=0), spacing=0)
        whole.setStretch(1, 1)
        self.window.setCentralWidget(boxed(whole))
        self.status = StatusBar(workspace, self.canvas, self.toolbox)
        self.window.setStatusBar(self.status)

    def start(self, paths: list[Path]) -> None:
        """Once the window is up, since each of these may have something to ask."""
        self.opening.restore_tabs()
        self.opening.open_files(paths)
        self.recovery.offer()

    # What the first screen does not show is imported when it is first wanted.

    def _show_keys(self) -> None:
        from editor.ui.shell.keys import KeysDialog

        KeysDialog(self.workspace).run()

    def _build_level_panel(self) -> QWidget:
        from editor.ui.edit.level_panel import LevelPanel

        return LevelPanel(self.workspace)

    def _build_library_panel(self) -> QWidget:
        from editor.ui.library.library_panel import LibraryPanel

        return LibraryPanel(self.workspace, self.opening)

    def _build_check_panel(self) -> QWidget:
        from editor.ui.code.check_panel import CheckPanel

        return CheckPanel(self.workspace, self.solving)

    def _check_source(self, source: "Source") -> None:
        cast("CheckPanel", self.side.panel("check")).program.take_source(source)

    def _add_pack(self, folder: Path) -> None:
        cast("LibraryPanel", self.side.panel("library")).add_folder(folder)

    def _cancel(self) -> None:
        """Esc stops the first of these that is going on; if none is, it drops the selection."""
        stoppers = [
            self.canvas.abandon,
            self.solving.cancel,
            self.answer.what_if.cancel,
            self.answer.alternatives.cancel,
        ]
        if "check" in self.side.built:
            stoppers.append(cast("CheckPanel", self.side.built["check"]).cancel)
        if not any(stop() for stop in stoppers):
            self.workspace.select(None)
            self.notice.hide()

    def _show_title(self) -> None:
        document = self.workspace.document
        # Qt takes [*] for its own mark unless it is doubled.
        self.window.setWindowTitle(f"{document.name.replace('[*]', '[*][*]')}[*] — Gridwright")
        self.window.setWindowModified(document.modified)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QDropEvent) and (event.mimeData().hasUrls() or event.mimeData().hasText()):
            event.setDropAction(Qt.DropAction.CopyAction)  # entering and moving are drop events too
            event.accept()
            if event.type() == QEvent.Type.Drop:
                # Later, so that a dialog does not hold up the program that the drop came from.
                QTimer.singleShot(0, self, partial(self.opening.take, *contents(event.mimeData())))
            return True
        if event.type() == QEvent.Type.Close and self.is_running:
            event.ignore()
            with suppress(Cancelled):
                self.saving.release(self.workspace.documents)
                self.shut_down()
                self.recovery.discard()
                event.accept()
            return True
        return False

    def shut_down(self) -> None:
        """End all background work. Recovery copies stay."""
        self.is_running = False
        for worker in self.window.findChildren(Worker):
            worker.cancel()
        for timer in self.window.findChildren(QTimer):
            timer.stop()
            timer.blockSignals(True)
        end_all_tasks()
        self.window.remember_geometry(self.workspace.settings)
        self.workspace.settings.write()
