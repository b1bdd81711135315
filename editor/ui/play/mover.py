"""Makes a player's moves, in order, off the GUI thread: a user's own rules may take any time over one."""

from collections import deque
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QObject, QTimer, Signal

from editor.kit.parts import Game, GameState
from editor.model.level import Cell
from editor.model.messages import Message
from editor.ui.widgets.jobs import Worker, deferred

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

    def after(self, move: Callable[[Game], Game]) -> "GamePosition":
        return self if (game := move(self.game)) is self.game else GamePosition.of(game)


class Move(NamedTuple):
    tried: str | Cell  # an arrow key, or a cell
    dragging: bool = False

    def made(self, position: GamePosition) -> GamePosition | Message | None:
        """The next position; or, if the move is idle, perhaps why."""
        tried, dragging = self
        after = position.after(
            lambda game: game.press(tried) if isinstance(tried, str) else game.touch(tried, dragging)
        )
        if after is not position:
            return after
        return position.game.why_not(tried) if position.state in ("playing", "finished") and not dragging else None


Done = Callable[[GamePosition | Message | None], object]


class Mover(QObject):
    slow = Signal()  # a move is taking long enough to say so
    failed = Signal()

    def __init__(self, parent: QObject, position: Callable[[], GamePosition]) -> None:
        super().__init__(parent)
        self._position, self._worker = position, Worker(self)
        self._waiting: deque[tuple[Move, Done]] = deque()
        self._timer = QTimer(self, singleShot=True, interval=_SLOW_MS)
        self._timer.timeout.connect(self.slow)

    def make(self, move: Move, done: Done) -> None:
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
            job = deferred(partial(move.made, self._position()))
            self._worker.start(job, partial(self._deliver, done), self._fail, _PATIENCE)

    def _deliver(self, done: Done, result: GamePosition | Message | None) -> None:
        self._timer.stop()
        done(result)
        self._start()

    def _fail(self, error: Exception) -> None:
        self.cancel()
        self.failed.emit()
        raise error
