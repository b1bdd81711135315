"""Starting the window."""

import gc
import importlib
import signal
import sys
import threading
import time
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QEventLoop, QTimer
from PySide6.QtGui import QFileOpenEvent, QIcon
from PySide6.QtWidgets import QApplication

from editor.drawing.fonts import choose_font
from editor.engine import compiler
from editor.engine.jobs import Deadline
from editor.language import LANGUAGES, first_known, terminal_language, use_language
from editor.locations import bundled
from editor.ui.shell.window import MainWindow
from editor.ui.widgets.colours import apply_theme
from editor.ui.widgets.settings import Settings

if TYPE_CHECKING:
    from editor.ui.assembly import Assembly


def prepare(application: QApplication, settings: Settings) -> None:
    # A job in plain Python otherwise keeps the window waiting 5 ms at every turn.
    sys.setswitchinterval(0.0005)
    application.setApplicationName("Gridwright")
    if not isinstance(application, _Application):
        application.setStyle("Fusion")
    choose_font()
    apply_theme(settings)
    chosen = settings.get("language", "system")
    language = chosen if chosen in LANGUAGES else _system_language()
    use_language(language)
    if language != "en":
        _translate_qt(application, language)


def _translate_qt(application: QApplication, language: str) -> None:
    """Its own words, as in its file dialog and a text box's menu."""
    from PySide6.QtCore import QLibraryInfo, QTranslator

    translator = QTranslator(application)
    if translator.load(f"qtbase_{language}", QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)):
        application.installTranslator(translator)


def _system_language() -> str:
    if sys.platform == "linux":  # where Qt would only read the same variables, and QLocale is slow to load
        return terminal_language()
    from PySide6.QtCore import QLocale

    return first_known(QLocale.system().uiLanguages())


class _Application(QApplication):
    """macOS hands files over as events, which may come before the window is ready."""

    def __init__(self, paths: list[Path]) -> None:
        self.paths = list(paths)
        self.assembly: Assembly | None = None
        # Cocoa sends the process's arguments again as such events, and Qt drops only those that it was given.
        repeated = sys.orig_argv[1:] if sys.platform == "darwin" else []
        super().__init__(["gridwright", "-style", "Fusion", *repeated])  # setStyle() would first wrap all of QStyle

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent) and self.assembly is not None:
            self.assembly.shell.when_free(partial(self.assembly.opening.open_files, [Path(event.file())]))
        elif isinstance(event, QFileOpenEvent):
            self.paths.append(Path(event.file()))
        return super().event(event)


def _load_the_rest(application: QApplication) -> None:
    """What the first screen could do without: the icon needs every image plug-in, and the first stroke NumPy."""
    threading.Thread(target=importlib.import_module, args=("numpy",), name="import").start()
    application.setWindowIcon(QIcon(str(bundled("resources") / "icons" / "gridwright.svg")))


def run_window(paths: list[Path]) -> int:
    if sys.platform == "win32":  # or the taskbar takes the window for Python's
        import ctypes

        ctypes.windll.shell32.SetCurrentProcessExplicitAppUserModelID("Gridwright")
    application, settings = _Application(paths), Settings()
    prepare(application, settings)
    window = MainWindow(settings)
    window.show()
    shown_by = Deadline(0.1)
    while not (window.windowHandle().isExposed() or shown_by.passed):
        application.processEvents(QEventLoop.ProcessEventsFlag.ExcludeUserInputEvents)
        time.sleep(0.001)

    from editor.ui.assembly import Assembly
    from editor.ui.shell.faults import FaultReporter

    compiler.keep_pauses_short()
    assembly = application.assembly = Assembly(window, settings)
    sys.excepthook = FaultReporter(assembly.shell)

    def leave(*_: object) -> None:
        """Ctrl+C or a polite kill: end any program under check, and leave unsaved work to recovery."""
        assembly.shut_down()
        assembly.recovery.write_now()
        application.exit(1)

    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, leave)
    # What exists now lives as long as the window, so no collection need ever walk it.
    gc.freeze()
    gc.enable()
    QTimer.singleShot(100, partial(_load_the_rest, application))
    assembly.start(application.paths)
    return application.exec() if assembly.is_running and window.isVisible() else 1
