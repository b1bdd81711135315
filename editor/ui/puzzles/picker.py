"""The list behind More: every puzzle, with a search box."""

from functools import partial

from PySide6.QtCore import QCoreApplication, QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit

from editor.engine.jobs import at_once
from editor.files.bundled import example_level
from editor.kit.puzzle import Puzzle
from editor.language import LANGUAGES, show, show_in, tr
from editor.puzzles import PUZZLES
from editor.ui.shell.commands import Command
from editor.ui.shell.shell import Shell
from editor.ui.shell.top_bar import has_button
from editor.ui.widgets.controls import label, say
from editor.ui.widgets.dialog import Dialog
from editor.ui.widgets.gallery import Gallery, GalleryEntry

_LIST_KEYS = (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown)


def _names(puzzle: Puzzle) -> list[str]:
    return list(dict.fromkeys((show(puzzle.name), *(show_in(code, puzzle.name) for code in LANGUAGES))))


def _lines(puzzle: Puzzle) -> tuple[str, str, str]:
    sites: dict[str, list[str]] = {}
    for judge in puzzle.judges:
        sites.setdefault(show(judge.title).removesuffix(judge.number).strip(), []).append(judge.number)
    judges = [f"{site} {', '.join(numbers)}".strip() for site, numbers in sites.items()]
    about = [tr("Your own"), *(judge.id for judge in puzzle.judges)] if puzzle.file else judges
    return " · ".join(_names(puzzle)), " · ".join(about), show(puzzle.goal)


def _matches(puzzle: Puzzle, query: str) -> bool:
    about = (part for judge in puzzle.judges for part in (judge.id, judge.problem, show(judge.title)))
    text = "\n".join((puzzle.id, *_lines(puzzle)[:2], *about)).replace(" ", "").casefold()
    return all(word in text for word in query.casefold().split())


class Picker(Dialog):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell.window, tr("Choose a puzzle"), tr("Choose"))
        self._current, self.listed = shell.level.puzzle, list[Puzzle]()
        self.search = QLineEdit(placeholderText=tr("A name, or a problem's number"), clearButtonEnabled=True)
        self.search.setAccessibleName(tr("Search"))
        self.search.installEventFilter(self)
        self.gallery, self._nothing = Gallery(shell.look, tr("Puzzles")), label(kind="small")
        self.new = self.add_button(shell.commands[Command.NEW_PUZZLE].text())
        self.new.clicked.connect(self.reject)
        self.new.clicked.connect(shell.commands[Command.NEW_PUZZLE].trigger, Qt.ConnectionType.QueuedConnection)
        self.lay_out(self.search, self.gallery, self._nothing)
        self.search.textChanged.connect(self._filter)
        self.gallery.clicked.connect(self.accept)
        self._filter()
        self.resize(600, 640)

    def chosen(self) -> Puzzle:
        self.run()
        return self.listed[self.gallery.currentIndex().row()]

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """The arrow keys move through the list while the search box has the focus."""
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress and event.key() in _LIST_KEYS:
            return QCoreApplication.sendEvent(self.gallery, event)
        return False

    def _filter(self) -> None:
        # Those that have no button of their own come first.
        puzzles = sorted(PUZZLES.values(), key=has_button)
        self.listed = [each for each in puzzles if _matches(each, self.search.text())]
        entries = [
            GalleryEntry(each.id, partial(at_once, example_level(each)), lines=_lines(each)) for each in self.listed
        ]
        self.gallery.show_entries(entries)
        ids = [each.id for each in self.listed if not has_button(each)]
        is_current = self._current in ids and not self.search.text()
        self.gallery.setCurrentIndex(self.gallery.model().index(ids.index(self._current) if is_current else 0, 0))
        self.ok.setEnabled(bool(self.listed))
        say(self._nothing, "" if self.listed else tr("No puzzle matches. You can write it as a new puzzle type."))
