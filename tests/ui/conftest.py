import threading

import pytest
from PySide6.QtCore import QEvent, QLockFile
from PySide6.QtWidgets import QApplication

from editor.engine.jobs import Progress
from editor.language import use_language
from editor.model.messages import verbatim
from editor.ui import app
from editor.ui.assembly import Assembly
from editor.ui.shell.window import MainWindow
from editor.ui.widgets.settings import Settings
from tests.ui.driver import Driver, ScriptedPrompts


@pytest.fixture(autouse=True)
def _desktop_alone(qapp, tmp_path_factory):
    """A real desktop has one active window and one clipboard, so the workers take turns."""
    lock = QLockFile(str(tmp_path_factory.getbasetemp().parent / "desktop.lock"))
    lock.setStaleLockTime(0)
    if qapp.platformName() != "offscreen":
        lock.lock()
    yield
    lock.unlock()


@pytest.fixture
def launch(qtbot, qapp, tmp_path, monkeypatch):
    """Starts a window as the program does. Windows of one test share their settings and recovery folders."""
    monkeypatch.setattr("editor.ui.widgets.settings.settings_folder", lambda: tmp_path / "settings")
    monkeypatch.setattr("editor.ui.files.recovery.data_folder", lambda: tmp_path / "data")
    started = []

    def start(*paths, replies=()):
        settings = Settings()
        if not settings.get("language", ""):
            settings.set("language", "en")
        app.prepare(qapp, settings)
        window = MainWindow(settings)
        window.setMaximumSize(4000, 4000)  # Windows would otherwise keep it within the screen
        window.resize(1272, 684)
        window.show()
        started.append(assembly := Assembly(window, settings, ScriptedPrompts(*replies)))
        driver = Driver(assembly, qtbot)
        driver.activate()
        assembly.start(list(paths))
        return driver

    yield start
    QApplication.clipboard().clear()
    for assembly in started:
        assembly.shut_down()
        assembly.recovery.discard()
        assembly.window.close()
        assembly.window.deleteLater()
    qapp.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    qapp.setStyleSheet("")  # as at a real start: a window that is built under one is styled over and over
    use_language("en")
    assert not any(assembly.shell.prompts.replies for assembly in started), "a question was never asked"
    for thread in threading.enumerate():
        if thread.name == "job":
            thread.join(5)
            assert not thread.is_alive(), "a job outlived its window"


@pytest.fixture
def ui(launch):
    return launch()


@pytest.fixture
def held_search(monkeypatch):
    """Keeps every Solve searching until the event is set."""
    from editor.ui.solve import solving

    release, search = threading.Event(), solving.searching

    def held(*arguments):
        while not release.wait(0.002):
            yield Progress(verbatim("still looking"), 0.5)
        return (yield from search(*arguments))

    monkeypatch.setattr(solving, "searching", held)
    return release
