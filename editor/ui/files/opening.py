"""Getting levels into tabs: from files, drops and pasted text, and from the last time the window was open."""

import hashlib
from contextlib import suppress
from functools import partial
from pathlib import Path

from PySide6.QtCore import QMimeData, QObject, QStandardPaths, Signal

from editor.engine.jobs import Job
from editor.files import disk
from editor.files.board import MAX_BYTES, Board, NoBoardError
from editor.language import tr
from editor.model.errors import LevelError, UserError
from editor.model.messages import Message, joined, msg
from editor.ui.document.document import Document, Origin
from editor.ui.document.examples import is_bundled, translated
from editor.ui.document.workspace import Workspace
from editor.ui.widgets.controls import as_menu_text
from editor.ui.widgets.jobs import Cancelled, deferred
from editor.ui.widgets.prompts import CANCEL, Role

_MOST_RECENT = 10
_READING = msg("Reading…")


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def cause_of(error: OSError | UserError) -> Message:
    return error.message if isinstance(error, UserError) else disk.explain_os_error(error)


def last_folder(workspace: Workspace) -> Path:
    documents = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
    known = (Path(name) for name in (workspace.settings.get("folder", ""), documents) if name)
    return next((folder for folder in known if folder.is_dir()), Path.home())


def remember(workspace: Workspace, path: Path) -> None:
    recent = dict.fromkeys((path, *workspace.settings.paths("recent")))
    workspace.settings.set("recent", [str(each) for each in recent][:_MOST_RECENT])
    workspace.settings.set("folder", str(path.parent))


def document_for(workspace: Workspace, path: Path) -> Document | None:
    return next((each for each in workspace.documents if each.path and _same_file(each.path, path)), None)


def _same_file(one: Path, other: Path) -> bool:
    try:
        return one.samefile(other)  # also where the system ignores letter case
    except OSError:
        return one == other


def contents(data: QMimeData | None) -> tuple[list[Path], str]:
    if data is None:
        return [], ""
    return [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()], data.text()


class Opening(QObject):
    program_found = Signal(object)  # a Source that the user asked to have checked
    folder_dropped = Signal(object)

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._workspace = workspace
        workspace.actions.add("new", msg("New"), lambda: workspace.open(workspace.document.puzzle.new_level()))
        workspace.actions.add("open", msg("Open…"), self._choose_files)
        self._recent = workspace.actions.add_menu("recent", msg("Open recent"))
        self._recent.aboutToShow.connect(self._list_recent)

    def take(self, paths: list[Path], text: str) -> None:
        """Files or text, dropped or pasted."""
        with suppress(Cancelled):
            if paths:
                self.open_files(paths)
            elif text.strip():
                self.open_text(text)
            else:
                self._workspace.notify(msg("There is no text or file to open."))

    def open_files(self, paths: list[Path]) -> None:
        for path in paths:
            try:
                if path.is_dir():
                    self.folder_dropped.emit(path.absolute())
                else:
                    self.open_file(path.absolute())
            except Cancelled:
                continue
            except (OSError, LevelError) as error:
                self._workspace.prompts.tell(
                    msg("{name} could not be opened.\n\n{cause}", name=path.name, cause=cause_of(error))
                )

    def open_file(self, path: Path, index: int | None = None) -> None:
        """With `index`, that board of the file and no questions."""
        from editor.paste import reader

        workspace = self._workspace
        if already := document_for(workspace, path):
            workspace.activate(already)
            return
        data = workspace.wait_for(_READING, deferred(partial(disk.read_bytes, path)))
        boards = workspace.wait_for(_READING, reader.reading(data))
        if is_bundled(path):
            origin = Origin(path, bundled=True)
            if already := next((each for each in workspace.documents if each.origin == origin), None):
                workspace.activate(already)
            else:
                workspace.open(translated(boards[0].level), origin)
            return
        if boards[0].is_level_file:
            workspace.open(boards[0].level).mark_stored(path, digest(data))
            self._say_notices(boards[0])
        else:
            for chosen in self._choose(boards) if index is None else range(len(boards))[index : index + 1]:
                workspace.open(boards[chosen].level, Origin(path, chosen))
                self._say_notices(boards[chosen])
        if index is None:
            remember(workspace, path)

    def open_text(self, text: str) -> None:
        from editor.ui.files.repair import LONGEST_TEXT, RepairDialog

        workspace = self._workspace
        while True:
            found, program = workspace.wait_for(_READING, _examine(text, workspace.level.puzzle))
            if not isinstance(found, LevelError):
                break
            if isinstance(found, NoBoardError) and program is not None:
                question = msg("This text holds a program, but no board. Put it in the Check panel? Nothing runs yet.")
                if (
                    workspace.prompts.ask(question, {"check": (msg("Check this code"), Role.AcceptRole), **CANCEL})
                    == "check"
                ):
                    self.program_found.emit(program)
                return
            if len(text) > LONGEST_TEXT:
                workspace.prompts.tell(found.message)
                return
            dialog = RepairDialog(workspace, text, found, has_program=program is not None)
            text = dialog.corrected()
            if dialog.check_wanted:
                self.program_found.emit(program)
                return
        for chosen in self._choose(found, program):
            workspace.open(found[chosen].level, unsaved=True)
            self._say_notices(found[chosen])

    def restore_tabs(self) -> None:
        workspace, missing, current = self._workspace, [], None
        for tab in workspace.settings.items("tabs", dict):
            name, index = tab.get("path"), tab.get("board", 0)
            if not (isinstance(name, str) and isinstance(index, int)) or "\0" in name:
                continue
            try:
                self.open_file(Path(name), index)
                workspace.document.passing = tab.get("passing") is True
                current = workspace.document if tab.get("current") else current
            except (OSError, LevelError, Cancelled):
                missing.append(Path(name).name)
        if current in workspace.documents:
            workspace.activate(current)
        if missing:
            workspace.notify(msg("Could not reopen: {names}", names=", ".join(missing)))
        workspace.tabs_changed.connect(self._remember_tabs)
        self._remember_tabs()

    def _remember_tabs(self) -> None:
        tabs = []
        for document in self._workspace.documents:
            origin = Origin(document.path) if document.path else document.origin
            if origin is not None:
                flags = {"current": document is self._workspace.document, "passing": document.passing}
                tabs.append({"path": str(origin.path), "board": origin.index, **flags})
        self._workspace.settings.set("tabs", tabs)

    def _choose(self, boards: list[Board], program: object = None) -> list[int]:
        if len(boards) == 1 and program is None:
            return [0]
        from editor.ui.files.chooser import Chooser

        chooser = Chooser(self._workspace, boards, has_program=program is not None)
        chosen = chooser.chosen()
        if chooser.check_wanted:
            self._workspace.open(boards[chosen[0]].level)
            self.program_found.emit(program)
            return []
        return chosen

    def _say_notices(self, board: Board) -> None:
        if board.notices:
            self._workspace.notify(joined(board.notices))

    def _choose_files(self) -> None:
        kinds = f"{tr('Levels and texts')} (*.grid *.txt *.in *.csv *.tsv *.md);;{tr('All files')} (*)"
        self.open_files(self._workspace.prompts.files_to_open(msg("Open"), last_folder(self._workspace), kinds))

    def _list_recent(self) -> None:
        self._recent.clear()
        for path in self._workspace.settings.paths("recent"):
            action = self._recent.addAction(as_menu_text(f"{path.name}  —  {path.parent}"))
            action.triggered.connect(lambda _=False, path=path: self.open_files([path]))
        if self._recent.isEmpty():
            self._recent.addAction(tr("No files yet")).setEnabled(False)


def _examine(text: str, prefer: str) -> Job[tuple[list[Board] | LevelError, object]]:
    """A pasted text's boards, or what is wrong with it; and the program in it, if any."""
    from editor.checking.articles import find_program
    from editor.paste import reader

    found: list[Board] | LevelError
    try:
        found = yield from reader.reading(text, prefer=prefer)
    except LevelError as error:
        found = error
    return found, find_program(text) if len(text) <= MAX_BYTES else None
