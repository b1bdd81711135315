"""Makes a player's moves, in order, off the GUI thread: a user's own rules may take any time over one."""

from collections import deque
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QObject, QTimer, Signal

from editor.kit.parts import Game, GameState
from editor.model.messages import Message
from editor.ui.widgets.jobs import Worker, deferred

Move = Callable[[Game], Game]
_PATIENCE, _SLOW_MS = 0.1, 200


class GamePosition(NamedTuple):
    """A game, with all that the window shows of it."""

    game: Game
    state: GameState
    score: int
    headline: Message
    detail: Message
    record: str

    @classmethod
    def of(cls, game: Game) -> "GamePosition":
        game.scene()
        return cls(game, game.state, game.score, game.headline, game.detail, game.record)

    def after(self, move: Move) -> "GamePosition":
        return self if (game := move(self.game)) is self.game else GamePosition.of(game)


class Mover(QObject):
    slow = Signal()  # a move is taking long enough to say so
    failed = Signal()

    def __init__(self, parent: QObject, position: Callable[[], GamePosition]) -> None:
        super().__init__(parent)
        self._position, self._worker = position, Worker(self)
        self._waiting: deque[tuple[Move, Callable[[GamePosition], object]]] = deque()
        self._timer = QTimer(self, singleShot=True, interval=_SLOW_MS)
        self._timer.timeout.connect(self.slow)

    def make(self, move: Move, done: Callable[[GamePosition], object]) -> None:
        """`done` is given the next position, or the same one if the move is idle."""
        self._waiting.append((move, done))
        self._start()

    def cancel(self) -> bool:
        was_busy = self._worker.busy
        self._waiting.clear()
        self._timer.stop()
        self._worker.cancel()
        return was_busy

    def _start(self) -> None:
        if self._waiting and not self._worker.busy:
            move, done = self._waiting.popleft()
            self._timer.start()
            job = deferred(partial(self._position().after, move))
            self._worker.start(job, partial(self._deliver, done), self._fail, _PATIENCE)

    def _deliver(self, done: Callable[[GamePosition], object], position: GamePosition) -> None:
        self._timer.stop()
        done(position)
        self._start()

    def _fail(self, error: Exception) -> None:
        self.cancel()
        self.failed.emit()
        raise error
