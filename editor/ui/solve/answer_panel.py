"""The Answer panel: the verdict and its reason, the steps, the rules, and ways to copy them."""

import textwrap
from functools import cached_property
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from editor.engine.jobs import Progress
from editor.kit.story import verdict
from editor.language import show, tr
from editor.model.messages import msg
from editor.ui.canvas.canvas import Canvas
from editor.ui.shell.commands import Command
from editor.ui.shell.shell import Shell
from editor.ui.solve.alternatives import Alternatives
from editor.ui.solve.search_view import SearchViewBox
from editor.ui.solve.solving import Solving
from editor.ui.solve.timeline import Timeline
from editor.ui.widgets.controls import STRETCH, Card, action_button, button, column, label, row, say, scrolling

if TYPE_CHECKING:
    from editor.ui.solve.steps import StepList

_VERDICTS = {
    "solved": ("good", msg("✓  Solved")),
    "over_limit": ("caution", msg("▲  Past the limit")),
    "unsolvable": ("bad", msg("✕  Unsolvable")),
    "gave_up": ("plain", msg("?  Gave up")),
}


class AnswerPanel(QWidget):
    def __init__(self, shell: Shell, solving: Solving, timeline: Timeline, canvas: Canvas) -> None:
        super().__init__()
        self._shell, self._solving = shell, solving
        self.card = Card(tr("Answer"))
        self.offer = button("", solving.take_offer)
        self.alternatives = Alternatives(shell, solving)
        self._timeline = timeline
        self._steps_heading = label(tr("Steps"), "heading")
        self.search_view = SearchViewBox(shell, solving, canvas)
        self.notes = label(kind="small")
        answer = (self.card, self.offer, self.alternatives, self._steps_heading, self.search_view)
        self._body = column(*answer, self.notes, STRETCH, margins=(14, 8))
        copying = row(
            action_button(shell.commands[Command.COPY_JUDGE], tr("Copy judge input")),
            action_button(shell.commands[Command.COPY_PICTURE], tr("Copy picture")),
            margins=(14, 10),
        )
        self.setLayout(column(scrolling(self._body), copying, spacing=0))
        for signal in (solving.answer_changed, solving.changed, shell.look.changed, self.search_view.toggled):
            signal.connect(self._refresh)
        shell.workspace.level_changed.connect(self._show_notes)
        solving.worker.progressed.connect(self._advance)

    def add_section(self, widget: QWidget) -> None:
        """Another feature's, under the answer."""
        self._body.insertWidget(self._body.indexOf(self.notes), widget)

    def _refresh(self) -> None:
        document = self._shell.document
        answer = None if self._solving.busy else self._solving.answer
        if answer is not None:
            tone, words = _VERDICTS[verdict(answer.outcome)]
            self.card.present(tone, show(words), show(answer.story.headline), show(answer.story.detail))
        elif self._solving.busy:
            self.card.present("busy", tr("Solving…"), detail=tr("Esc cancels."))
        elif lack := document.puzzle.lacks(document.level):
            self.card.present("open", tr("Unfinished"), detail=show(lack))
        elif self._solving.was_cancelled:
            self.card.present("open", tr("■  Cancelled"), detail=tr("The search was stopped, so nothing is known yet."))
        else:
            self.card.present("plain", tr("Not solved yet"), detail=tr("Click Solve to see the best answer, and why."))
        offer = answer.story.offer if answer else None
        self.offer.setText(show(offer[0]) if offer else "")
        self.offer.setVisible(offer is not None)
        playback = answer.story.playback if answer and not self.search_view.is_on else None
        listed = playback is not None and playback.count > 0
        self._steps_heading.setVisible(listed)
        if listed or "steps" in vars(self):
            self.steps.show_steps(playback if listed else None)

    @cached_property
    def steps(self) -> "StepList":
        """Built for the first answer: item views are slow to load, and the window starts with none."""
        from editor.ui.solve.steps import StepList

        steps = StepList(self._shell, self._timeline)
        self._body.insertWidget(self._body.indexOf(self._steps_heading) + 1, steps, stretch=1000)
        return steps

    def _show_notes(self) -> None:
        say(self.notes, textwrap.shorten(self._shell.level.notes[:1000], 260, placeholder=" …"))

    def _advance(self, progress: Progress) -> None:
        if self._solving.busy:
            self.card.advance(progress)
