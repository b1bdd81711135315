"""Play: the game in the current tab, and the panel that takes the Answer panel's place meanwhile."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QVariantAnimation, Signal
from PySide6.QtWidgets import QLineEdit, QWidget

from editor.engine.jobs import Job
from editor.kit.parts import Advice
from editor.kit.search import search
from editor.kit.vetting import worded
from editor.language import show, tr
from editor.model.errors import UserError
from editor.model.level import Cell, Level
from editor.model.messages import Message, msg
from editor.model.outcome import Outcome
from editor.model.scene import NOTHING, Caption, Scene
from editor.puzzles import puzzle_of
from editor.ui.document.document import Document
from editor.ui.document.workspace import PerDocument
from editor.ui.play.mover import GamePosition, Move, Mover
from editor.ui.play.through_pack import ThroughPack
from editor.ui.shell.commands import Command
from editor.ui.shell.mode import Controls
from editor.ui.shell.overlays import Overlay
from editor.ui.shell.packs import set_mark
from editor.ui.shell.shell import Panel, Shell
from editor.ui.widgets.controls import STRETCH, Card, action_button, column, label, row, say, scrolling
from editor.ui.widgets.jobs import Worker, deferred
from editor.ui.widgets.pending import settled

_WORKING = msg("Working…")


class _Playthrough(NamedTuple):
    question: object
    games: list[GamePosition]  # those played so far; empty in Draw


class PlayPanel(QWidget):
    marked = Signal()

    def __init__(self, shell: Shell, open_files: Callable[[list[Path], int], None]) -> None:
        super().__init__()
        self._shell, self.pack = shell, ThroughPack(shell, open_files)
        self._playthroughs = PerDocument(shell.workspace, lambda: _Playthrough(None, []), follows_rules=True)
        self._shown: Document | None = None
        self._advice: Advice | None = None
        self._best: tuple[object, Outcome] | None = None
        self._hint_wanted = False
        self._refusal: Message | None = None  # of the last move that was tried
        self._adviser, self._mover = Worker(self), Mover(self, lambda: self._game)
        self._mover.slow.connect(self._ask_for_patience)
        self._mover.failed.connect(self._present)
        shell.stoppers.append(self._stop_moving)
        self._arrival = QVariantAnimation(self, startValue=0.0, endValue=1.0, duration=220)
        self._arrival.valueChanged.connect(self._draw)
        add = shell.commands.add
        self._mode = add(Command.PLAY_MODE, msg("Play by hand"), self._toggle, checkable=True)
        self._hint = add(Command.HINT, msg("Hint"), self._ask_hint)
        self._restart = add(Command.RESTART, msg("Restart"), self._start_again)

        self.card = Card(tr("Your game"))
        self.advice, self.instructions, self.error = label(), label(kind="small"), label(kind="error")
        self.moves = QLineEdit(maxLength=2**22)
        self.moves.setAccessibleName(tr("Moves"))
        self.moves.returnPressed.connect(settled(self._play_typed))
        buttons = row(
            action_button(shell.commands[Command.UNDO]), action_button(self._restart), action_button(self._hint)
        )
        typing = (label(tr("Moves"), "heading"), self.moves, self.error)
        note = label(tr("Type or paste moves and press Enter to see where they lead."), "small")
        body = column(
            self.card, buttons, self.pack, self.advice, self.instructions, *typing, note, STRETCH, margins=(12, 8)
        )
        self.setLayout(column(scrolling(body)))

        shell.overlays.uncovering.connect(self._leave)
        shell.workspace.question_changed.connect(self._follow_level)

    @property
    def _games(self) -> list[GamePosition]:
        return self._playthroughs.current.games

    @property
    def _game(self) -> GamePosition:
        return self._games[-1]

    @property
    def _known_best(self) -> Outcome | None:
        return self._best[1] if self._best and self._best[0] is self._games[0] else None

    def _toggle(self) -> None:
        document, level = self._shell.document, self._shell.level
        if self._games:
            self._games.clear()
        elif (play := document.puzzle.play()) and self._shell.is_finished():
            self._mode.setChecked(False)  # until it has begun, which may be cancelled or fail
            game = self._shell.wait_for(_WORKING, deferred(lambda: GamePosition.of(play.start(level))))
            self._playthroughs[document] = _Playthrough(document.level.question, [game])
            self._shell.show_panel(Panel.ANSWER)
            self._shell.board_wanted.emit()
        self._follow_game()

    def _leave(self) -> None:
        if self._games:
            self._games.clear()
            self._follow_game()

    def _follow_level(self) -> None:
        self._mode.setEnabled(self._shell.document.puzzle.has_plan)
        if self._playthroughs.current.question != self._shell.level.question:
            self._games.clear()
        if self._games or self._shell.playing or self._shown is not self._shell.document:
            self._follow_game()

    def _steer(self, direction: str) -> None:
        self._move(Move(direction))

    def _touch(self, cell: Cell, dragging: bool) -> None:
        self._move(Move(cell, dragging))

    def _move(self, move: Move) -> None:
        def done(result: GamePosition | Message | None) -> None:
            if isinstance(result, GamePosition):
                self._arrive(result, has_moved=True)
                return
            self._refusal = result
            self._present()

        if self._shell.playing:
            self._mover.make(move, done)

    def _arrive(self, position: GamePosition, has_moved: bool = False) -> None:
        if position is not self._game:
            self._games.append(position)
            self._follow_game(has_moved)
            self._arrival.start()
            self._draw()

    def _ask_for_patience(self) -> None:
        say(self.advice, tr("The rules are still working out your move. Esc cancels."))

    def _stop_moving(self) -> bool:
        if was_moving := self._mover.cancel():
            self._present()
        return was_moving

    def _start_again(self) -> None:
        if self._shell.playing:
            self._arrive(self._games[0])

    def _take_back(self) -> None:
        self._games.pop()
        self._follow_game()

    def _play_typed(self) -> None:
        shell, text, origin = self._shell, self.moves.text(), self._shell.look.first_index
        self._stop_moving()
        try:
            typed = partial(self._games[0].after, lambda game: game.typed(text, origin))
            self._arrive(shell.wait_for(_WORKING, deferred(typed)))
        except UserError as error:
            say(self.error, show(error.message))
        else:
            self._shell.board_wanted.emit()

    def _ask_hint(self) -> None:
        self._hint_wanted, self._refusal = True, None
        self._present()

    def _follow_game(self, has_moved: bool = False) -> None:
        shell = self._shell
        if not has_moved:  # moves that still wait were meant for another position
            self._mover.cancel()
        is_another = self._shown is not shell.document or shell.playing != bool(self._games)
        self._shown, play = shell.document, shell.document.puzzle.play() if self._games else None
        undo = self._take_back if len(self._games) > 1 else None
        shell.mode.hand_over(
            None
            if play is None
            else Controls(play.INSTRUCTIONS, self._steer if play.STEERED else None, self._touch, undo)
        )
        self._mode.setChecked(shell.playing)
        if is_another:
            self.pack.look_up()
        self._arrival.stop()
        self._adviser.cancel()
        self._advice, self._hint_wanted, self._refusal = None, False, None
        self._hint.setEnabled(shell.playing and self._game.state == "playing")
        self._restart.setEnabled(shell.playing and self._game is not self._games[0])
        if play is None:
            shell.overlays.drop(Overlay.GAME)
            return
        self.instructions.setText(show(play.INSTRUCTIONS))
        self.moves.setPlaceholderText(play.MOVES_EXAMPLE)
        self.moves.setText(self._game.record)
        say(self.error, "")
        self._present()
        self._adviser.start(_advising(shell.level, self._game, self._known_best), self._advised, patience=0.02)

    def _advised(self, found: tuple[Outcome, Advice | None]) -> None:
        self._best, self._advice = (self._games[0], found[0]), found[1]
        self._present()

    def _present(self) -> None:
        game, advice = self._game, self._advice
        tone, verdict, words = "plain", tr("Playing"), ""
        is_best = self._known_best is not None and self._known_best.solved and self._known_best.best == game.score
        is_whole = game.state == "finished" or (advice is not None and advice.may_stop)
        is_solved, is_untouched = game.state == "won" or (is_whole and is_best), game is self._games[0]
        if is_solved and is_untouched:
            verdict, words = tr("Won as it stands"), tr("This level needs no move, so it earns no mark.")
        elif is_solved:
            tone, verdict, words = "good", tr("✓  You won"), self._against_best(game.score)
        elif game.state == "finished":
            words = self._against_best(game.score)
            verdict = tr("Not the best yet") if words else verdict
        elif game.state == "lost":
            tone, verdict, words = "bad", tr("✕  Lost"), tr("Undo a move, or restart.")
        elif advice is not None and not advice.winnable:
            tone, verdict, words = "caution", tr("▲  This cannot be won any more"), show(advice.words)
        elif self._hint_wanted:
            words = show(advice.words) if advice else tr("Thinking…")
        self.card.present(tone, verdict, show(game.headline), self._worded(game.detail))
        say(self.advice, self._worded(self._refusal) or words)
        if is_solved and not is_untouched and set_mark(self._shell, self._shell.level, "best" if is_best else "solved"):
            self.marked.emit()
        self.pack.present(is_solved)
        self._draw()

    def _worded(self, words: Message | None) -> str:
        return show(told) if (told := worded(words, self._shell.look.first_index)) else ""

    def _against_best(self, score: int) -> str:
        best = self._known_best.best if self._known_best and self._known_best.best_known else None
        if best is None:
            return ""
        if score == best:
            return tr("That is the best possible.")
        return tr("The best possible is {best}.", best=self._shell.document.puzzle.measure(best))

    def _draw(self) -> None:
        if self._shell.playing:
            running = self._arrival.state() == QVariantAnimation.State.Running
            scene = self._game.game.scene(self._arrival.currentValue() if running else 1.0)
            hint = self._advice.hint if self._advice and self._hint_wanted else NOTHING
            self._shell.overlays.put(
                Overlay.GAME,
                self._shell.level,
                Scene(scene.layers + hint.layers, scene.lifted),
                Caption(self._game.headline, self._game.detail, "play"),
            )


def _advising(level: Level, position: GamePosition, best: Outcome | None) -> Job[tuple[Outcome, Advice | None]]:
    best = best or (yield from search(puzzle_of(level), level))
    return best, (yield from position.game.advise()) if position.state == "playing" else None
