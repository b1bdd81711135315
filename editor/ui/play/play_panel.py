"""Play: the game in the current tab, and the panel that takes the Answer panel's place meanwhile."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QVariantAnimation
from PySide6.QtWidgets import QLineEdit, QWidget

from editor.engine.jobs import Job
from editor.kit.parts import Advice, Game
from editor.kit.search import search
from editor.language import show, tr
from editor.model.errors import UserError
from editor.model.level import Cell, Level
from editor.model.messages import msg
from editor.model.outcome import Outcome
from editor.model.scene import NOTHING, Scene
from editor.puzzles import puzzle_of
from editor.ui.canvas.canvas import Canvas
from editor.ui.document.workspace import Workspace
from editor.ui.widgets.controls import STRETCH, Card, action_button, column, label, row, say
from editor.ui.widgets.jobs import Worker


class PlayPanel(QWidget):
    def __init__(self, workspace: Workspace, canvas: Canvas) -> None:
        super().__init__()
        self._workspace, self._canvas = workspace, canvas
        self._advice: Advice | None = None
        self._best: tuple[object, Outcome] | None = None
        self._hint_wanted = False
        self._adviser = Worker(self)
        self._arrival = QVariantAnimation(self, startValue=0.0, endValue=1.0, duration=220)
        self._arrival.valueChanged.connect(self._draw)
        add = workspace.actions.add
        self._mode = add("play_mode", msg("Play by hand"), self._toggle, checkable=True)
        self._hint = add("hint", msg("Hint"), self._ask_hint)
        self._restart = add("restart", msg("Restart"), lambda: self._move(lambda _: workspace.document.games[0]))

        self.card = Card(tr("Your game"))
        self.advice, self.instructions, self.error = label(), label(kind="small"), label(kind="error")
        self.moves = QLineEdit(maxLength=2**22)
        self.moves.setAccessibleName(tr("Moves"))
        self.moves.returnPressed.connect(self._play_typed)
        buttons = row(action_button(workspace.actions["undo"]), action_button(self._restart), action_button(self._hint))
        typing = (label(tr("Moves"), "heading"), self.moves, self.error)
        note = label(tr("Type or paste moves and press Enter to see where they lead."), "small")
        self.setLayout(
            column(self.card, buttons, self.advice, self.instructions, *typing, note, STRETCH, margins=(14, 8))
        )

        canvas.steered.connect(self._steer)
        canvas.touched.connect(self._touch)
        workspace.move_taken_back.connect(self._take_back)
        workspace.answer_wanted.connect(self._leave)
        workspace.question_changed.connect(self._follow_level)
        workspace.mode_changed.connect(self._follow_game)

    @property
    def _game(self) -> Game:
        return self._workspace.document.games[-1]

    def _toggle(self) -> None:
        workspace, document = self._workspace, self._workspace.document
        if document.games:
            self._leave()
            return
        if workspace.is_finished() and document.puzzle.play is not None:
            document.games, document.played = [document.puzzle.play().start(document.level)], document.level.question
            workspace.panel_wanted.emit("answer")
            self._canvas.setFocus()
        workspace.mode_changed.emit()

    def _leave(self) -> None:
        if self._workspace.playing:
            self._workspace.settling.emit()
            self._workspace.document.games = []
            self._workspace.mode_changed.emit()

    def _follow_level(self) -> None:
        document = self._workspace.document
        self._mode.setVisible(document.puzzle.play is not None)
        if document.played != document.level.question:
            self._leave()

    def _steer(self, direction: str) -> None:
        before = self._game
        self._move(lambda game: game.press(direction))
        if self._game is before and before.state == "playing":
            say(self.advice, tr("Nothing moves that way."))

    def _touch(self, cell: Cell, dragging: bool) -> None:
        self._move(lambda game: game.touch(cell, dragging))

    def _move(self, move: Callable[[Game], Game]) -> None:
        if self._workspace.playing and (game := move(self._game)) is not self._game:
            self._workspace.document.games.append(game)
            self._workspace.mode_changed.emit()
            self._arrival.start()
            self._draw()

    def _take_back(self) -> None:
        if len(self._workspace.document.games) > 1:
            self._workspace.document.games.pop()
            self._workspace.mode_changed.emit()

    def _play_typed(self) -> None:
        workspace = self._workspace
        typed = partial(workspace.document.games[0].typed, self.moves.text(), workspace.look.first_index)
        try:
            self._move(lambda _: typed())
        except UserError as error:
            say(self.error, show(error.message))
        else:
            self._canvas.setFocus()

    def _ask_hint(self) -> None:
        self._hint_wanted = True
        self._present()

    def _follow_game(self) -> None:
        workspace = self._workspace
        self._mode.setChecked(workspace.playing)
        self._arrival.stop()
        self._adviser.cancel()
        self._advice, self._hint_wanted = None, False
        self._hint.setEnabled(workspace.playing and self._game.state == "playing")
        self._restart.setEnabled(workspace.playing and self._game is not workspace.document.games[0])
        play = workspace.document.puzzle.play if workspace.playing else None
        if play is None:
            workspace.overlays.drop("game")
            return
        self.instructions.setText(show(play().INSTRUCTIONS))
        self.moves.setPlaceholderText(play().MOVES_EXAMPLE)
        self.moves.setText(self._game.record)
        say(self.error, "")
        self._present()
        known = self._best[1] if self._best and self._best[0] == workspace.level.question else None
        self._adviser.start(_advising(workspace.level, self._game, known), self._advised, patience=0.02)

    def _advised(self, found: tuple[Outcome, Advice | None]) -> None:
        self._best, self._advice = (self._workspace.level.question, found[0]), found[1]
        self._present()

    def _present(self) -> None:
        game, advice = self._game, self._advice
        tone, verdict, words = "plain", tr("Playing"), ""
        if game.state == "won":
            tone, verdict, words = "good", tr("✓  You won"), self._against_best(game.score)
        elif game.state == "lost":
            tone, verdict, words = "bad", tr("✕  Lost"), tr("Undo a move, or restart.")
        elif advice is not None and not advice.winnable:
            tone, verdict, words = "caution", tr("▲  This cannot be won any more"), show(advice.words)
        elif self._hint_wanted:
            words = show(advice.words) if advice else tr("Thinking…")
        self.card.present(tone, verdict, show(game.headline), show(game.detail))
        say(self.advice, words)
        self._draw()

    def _against_best(self, score: int) -> str:
        known = self._best is not None and self._best[0] == self._workspace.level.question
        best = self._best[1].best if known and self._best else None
        if best is None:
            return ""
        if score <= best:
            return tr("That is the best possible.")
        return tr("The best possible is {best}.", best=self._workspace.document.puzzle.measure(best))

    def _draw(self) -> None:
        if self._workspace.playing:
            running = self._arrival.state() == QVariantAnimation.State.Running
            scene = self._game.scene(self._arrival.currentValue() if running else 1.0)
            hint = self._advice.hint if self._advice and self._hint_wanted else NOTHING
            self._workspace.overlays.put("game", self._workspace.level, Scene(scene.layers + hint.layers, scene.lifted))


def _advising(level: Level, game: Game, best: Outcome | None) -> Job[tuple[Outcome, Advice | None]]:
    best = best or (yield from search(puzzle_of(level), level))
    return best, (yield from game.advise()) if game.state == "playing" else None
