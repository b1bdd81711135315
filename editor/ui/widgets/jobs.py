"""Running jobs off the GUI thread. Threads never touch Qt: the GUI thread looks in on them with a timer."""

import threading
from collections.abc import Callable
from contextlib import closing
from functools import cache
from typing import Any, Generic, TypeVar

from PySide6 import QtCore, QtGui
from PySide6.QtCore import QEventLoop, QObject, Qt, QTimer, Signal
from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import QProgressDialog, QWidget

from editor.engine.jobs import Anytime, Job, Progress
from editor.language import show, tr
from editor.model.messages import Message

S = TypeVar("S")
T = TypeVar("T")

_POLL_MS = 15
_running: set["Task[Any, Any]"] = set()


class Cancelled(Exception):
    """The user cancelled work that the code was waiting for."""


class Task(Generic[S, T]):
    """One job on one thread."""

    def __init__(self, job: Anytime[S, T]) -> None:
        self.progress: Progress[S] | None = None
        self.so_far: S | None = None
        self.cancelled = False
        self.over = threading.Event()
        self._result: list[T] = []
        self._error: BaseException | None = None
        _running.add(self)
        threading.Thread(target=self._run, args=(job,), name="job", daemon=True).start()

    def _run(self, job: Anytime[S, T]) -> None:
        try:
            with closing(job):
                while not self.cancelled:
                    self.progress = next(job)
                    if self.progress.so_far is not None:
                        self.so_far = self.progress.so_far
        except StopIteration as end:
            self._result.append(end.value)
        except BaseException as error:  # raised again on the GUI thread
            self._error = error
        finally:
            _running.discard(self)
            self.over.set()

    def result(self) -> T:
        if self._error is not None:
            raise self._error
        if not self._result:
            raise Cancelled
        return self._result[0]


@cache
def prepare_for_painting() -> None:
    """Before a job paints. PySide builds each class when it is first used, and crashes if two threads do so at once."""
    for module in (QtCore, QtGui):
        for name in dir(module):
            getattr(module, name)


def end_all_tasks() -> None:
    """Cancel every job and wait for it to clean up, so that no child process or half-written file is left."""
    tasks = list(_running)
    for task in tasks:
        task.cancelled = True
    for task in tasks:
        task.over.wait(10)


def deferred(function: Callable[[], T]) -> Job[T]:
    """A plain call as a job, so that it runs on the job's thread."""
    yield from ()
    return function()


class Worker(QObject):
    """Runs one kind of job. A new request cancels the last, whose result is then never delivered."""

    progressed = Signal(object)
    busy_changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._task: Task[Any, Any] | None = None
        self._reported: object = None
        self._shown: object = None
        self._interim: Callable[[Any], object] | None = None
        self._done: Callable[[Any], object] = bool
        self._failed: Callable[[Exception], object] | None = None
        self._timer = QTimer(self, interval=_POLL_MS)
        self._timer.timeout.connect(self._look_in)

    @property
    def busy(self) -> bool:
        return self._task is not None

    def start(
        self,
        job: Anytime[S, T],
        done: Callable[[T], object],
        failed: Callable[[Exception], object] | None = None,
        patience: float = 0.0,
        interim: Callable[[S], object] | None = None,
    ) -> None:
        """With `patience`, a job that ends within that many seconds is delivered at once, so nothing flickers.

        `interim` is given what the job has found so far, whenever that changes.
        """
        if self._task is not None:
            self._task.cancelled = True
        self._task, self._done, self._failed, self._interim, self._shown = Task(job), done, failed, interim, None
        if patience and self._task.over.wait(patience):
            self._look_in()
        else:
            self._timer.start()
            self.busy_changed.emit()

    def cancel(self) -> None:
        if self._task is not None:
            self._task.cancelled = True
            self._task = None
            self._timer.stop()
            self.busy_changed.emit()

    def _look_in(self) -> None:
        task = self._task
        if task is None:
            return
        if not task.over.is_set():
            if self._interim and (so_far := task.so_far) is not self._shown:
                self._shown = so_far
                self._interim(so_far)
            if task.progress is not self._reported and task.progress is not None:
                self._reported = task.progress
                self.progressed.emit(task.progress)
            return
        self._task = None
        self._timer.stop()
        try:
            result = task.result()
        except Cancelled:
            pass
        except Exception as error:
            if self._failed is None:
                raise
            self._failed(error)
        else:
            self._done(result)
        finally:
            self.busy_changed.emit()


class _Unstoppable(QProgressDialog):
    """Dismissing it would let the level be edited while it is being written."""

    def reject(self) -> None:
        pass

    def closeEvent(self, event: QCloseEvent) -> None:
        event.ignore()


def wait_for(parent: QWidget, title: Message, job: Anytime[object, T], cancellable: bool = True) -> T:
    """Run a job that the user must wait for. The window keeps painting; a dialog appears if it takes a while."""
    task = Task(job)
    if task.over.wait(0.08):
        return task.result()
    dialog = (QProgressDialog if cancellable else _Unstoppable)(show(title), tr("Cancel"), 0, 0, parent)
    dialog.setWindowTitle("Gridwright")
    dialog.setWindowModality(Qt.WindowModality.ApplicationModal)
    dialog.setAutoReset(False)
    if not cancellable:
        dialog.setCancelButton(None)
    loop, timer = QEventLoop(dialog), QTimer(dialog, interval=_POLL_MS)

    def look_in() -> None:
        if task.over.is_set() or task.cancelled:
            loop.quit()
        elif cancellable and (dialog.wasCanceled() or dialog.isHidden()):
            task.cancelled = True
        elif task.progress is not None and task.progress.fraction is not None:
            dialog.setMaximum(1000)
            dialog.setValue(round(task.progress.fraction * 1000))

    timer.timeout.connect(look_in)
    if not _ends_quietly(task, parent):
        dialog.show()
        timer.start()
        loop.exec()
    timer.stop()
    dialog.reset()
    dialog.hide()
    dialog.deleteLater()
    if task.cancelled:
        raise Cancelled
    task.over.wait()  # only if the application quit the loop
    return task.result()


def _ends_quietly(task: Task[Any, Any], parent: QWidget) -> bool:
    """Give a job a moment more, holding input back, so that no dialog flashes by."""
    loop = QEventLoop(parent)
    for _ in range(20):
        loop.processEvents(QEventLoop.ProcessEventsFlag.ExcludeUserInputEvents)
        if task.over.wait(_POLL_MS / 1000):
            break
    loop.deleteLater()
    return task.over.is_set()
