"""The commands that only some puzzles have: for the numbers in cells, and for a piece's heading."""

from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QFormLayout, QSpinBox

from editor.language import show, tr
from editor.model.arrays import np
from editor.model.edits import painting, pieces
from editor.model.edits.regions import whole
from editor.model.messages import Message, msg
from editor.model.tiles import Numbers
from editor.ui.shell.commands import Command
from editor.ui.shell.shell import Shell
from editor.ui.widgets.controls import label
from editor.ui.widgets.dialog import Dialog

_STEPS = {Command.RAISE: (msg("Raise by 1"), 1), Command.LOWER: (msg("Lower by 1"), -1)}


class RandomDialog(Dialog):
    def __init__(self, shell: Shell, numbers: Numbers, span: tuple[int, int]) -> None:
        super().__init__(shell.window, tr("Random numbers"), tr("Fill"))
        form, self.ends = QFormLayout(), [QSpinBox(minimum=numbers.lowest, maximum=numbers.highest) for _ in span]
        for field, name, value in zip(self.ends, (tr("Lowest"), tr("Highest")), span, strict=True):
            field.setValue(value)
            field.setAccessibleName(name)
            form.addRow(name, field)
        where = tr("For the selected cells.") if shell.document.selection else tr("For the whole board.")
        self.lay_out(label(where, "muted"), form)
        self.setMinimumWidth(300)
        self.ends[1].setFocus()
        self.ends[1].selectAll()


class CellCommands(QObject):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._shell = shell
        self._spans: dict[str, tuple[int, int]] = {}  # of each puzzle's last random fill
        for key, (name, step) in _STEPS.items():
            shell.commands.add(key, name, partial(self._raise, name, step))
        shell.commands.add(Command.RANDOM_FILL, msg("Fill with random numbers…"), self._fill)
        shell.commands.add(Command.TURN_PIECE, msg("Turn the piece"), self._turn)
        shell.workspace.level_changed.connect(self._refresh)
        shell.mode.changed.connect(self._refresh)

    def _raise(self, name: Message, step: int) -> None:
        document, region = self._shell.document, self._shell.target()
        if numbers := document.puzzle.numbers:
            level = painting.raised(numbers, document.committed, region, step)
            document.apply(show(name), level, merge=(step, region))

    def _fill(self) -> None:
        shell, puzzle = self._shell, self._shell.document.puzzle
        if puzzle.numbers is None:
            return
        region = shell.document.selection or whole(shell.level)
        dialog = RandomDialog(shell, puzzle.numbers, self._spans.get(puzzle.id, (0, 9)))
        dialog.run()
        lowest, highest = sorted(field.value() for field in dialog.ends)
        self._spans[puzzle.id] = lowest, highest
        numbers = np.random.default_rng().integers(lowest, highest + 1, region[2:], np.int64)
        shell.edit(msg("Random numbers"), lambda level: painting.with_numbers(level, region, numbers))

    def _turn(self) -> None:
        shell, puzzle, region = self._shell, self._shell.document.puzzle, self._shell.target()
        if (level := pieces.turned(puzzle, shell.level, region)) == shell.level:
            shell.notify(msg("Point at a piece that has a heading."))
        shell.edit(msg("Turn the piece"), lambda _: level)

    def _refresh(self) -> None:
        puzzle, offer, is_editing = self._shell.document.puzzle, self._shell.commands.offer, not self._shell.playing
        for key in (*_STEPS, Command.RANDOM_FILL):
            offer(key, puzzle.numbers is not None, is_editing)
        offer(Command.TURN_PIECE, any(tile.turns for tile in puzzle.pieces), is_editing)
