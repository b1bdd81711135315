"""Getting levels into tabs: from files, drops and pasted text, and from the last time the window was open."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from editor.engine.jobs import Job
from editor.files import disk
from editor.files.board import MAX_BYTES, Board, NoBoardError, UnclearError
from editor.files.bundled import is_bundled, translated
from editor.files.disk import cause_of
from editor.language import tr
from editor.model.errors import LevelError
from editor.model.messages import Message, joined, msg
from editor.puzzles import displaced
from editor.ui.document.document import Origin
from editor.ui.document.workspace import PerDocument
from editor.ui.files.on_disk import OnDisk, digest
from editor.ui.shell.commands import Command
from editor.ui.shell.shell import Shell
from editor.ui.widgets.controls import as_menu_text
from editor.ui.widgets.jobs import Cancelled, deferred
from editor.ui.widgets.pending import settled
from editor.ui.widgets.prompts import CANCEL, Role

_MOST_RECENT = 10
_READING = msg("Reading…")


def remember(shell: Shell, path: Path) -> None:
    shell.settings.change_list("recent", lambda recent: list(dict.fromkeys((str(path), *recent)))[:_MOST_RECENT])
    shell.settings.set("folder", str(path.parent))


def _located(path: Path) -> Path:
    """Without `..`, by which a level would not be found among its pack's."""
    return path.resolve() if ".." in path.parts else path.absolute()


class Opening(QObject):
    program_found = Signal(object)  # a Source that the user asked to have checked
    program_file_found = Signal(object)  # the path of a source file that holds no board
    answer_posted = Signal(str)  # by the text that the current level came from
    folder_dropped = Signal(object)

    def __init__(self, shell: Shell, on_disk: PerDocument[OnDisk]) -> None:
        super().__init__(shell)
        self._shell, self._on_disk = shell, on_disk
        self._asked_for = set[str | None]()  # the judges that the user has said a text is for
        shell.commands.add(Command.OPEN, msg("Open…"), self._choose_files)
        self._recent = shell.commands.add_menu(Command.RECENT, msg("Open recent"))
        self._recent.aboutToShow.connect(self._list_recent)

    def take(self, paths: list[Path], text: str) -> None:
        """Files or text, dropped or pasted."""
        with suppress(Cancelled):
            if paths:
                self.open_files(paths)
            elif text.strip():
                self.open_text(text)
            else:
                self._shell.notify(msg("There is no text or file to open."))

    def open_files(self, paths: list[Path], index: int | None = None) -> None:
        """With `index`, that board of each."""
        for path in paths:
            try:
                if path.is_dir() or path.name == "pack.toml":
                    self.folder_dropped.emit(_located(path if path.is_dir() else path.parent))
                else:
                    self.open_file(_located(path), index)
            except Cancelled:
                continue
            except (OSError, LevelError) as error:
                from editor.checking.reading import language_named_by

                if isinstance(error, LevelError) and language_named_by(path.name):
                    self.program_file_found.emit(path)
                    continue
                self._shell.prompts.tell(
                    msg("{name} could not be opened.\n\n{cause}", name=path.name, cause=cause_of(error))
                )

    def open_file(self, path: Path, index: int | None = None, puzzle: str | None = None) -> None:
        """With `index`, that board of the file, read as `puzzle` if that fits; which is for a tab that comes back."""
        from editor.paste import reader

        shell = self._shell
        if already := shell.workspace.document_at(path):
            shell.workspace.activate(already)
            return
        if is_bundled(path) and (why := displaced(path.parent.name)):  # even if it would read as the user's
            raise LevelError(why)
        data = shell.wait_for(_READING, deferred(partial(disk.read_bytes, path)))
        try:
            boards: Sequence[Board] = shell.wait_for(
                _READING, reader.reading(data, prefer=puzzle or shell.level.puzzle)
            )
        except UnclearError as error:
            boards = self._settled(error.boards, puzzle)
        if is_bundled(path):
            origin = Origin(path, bundled=True)
            if already := shell.workspace.document_from(origin):
                shell.workspace.activate(already)
            else:
                shell.workspace.open(translated(boards[0].level), origin)
            return
        if boards[0].is_level_file:
            self._on_disk[document := shell.workspace.open(boards[0].level)] = OnDisk(digest(data))
            document.mark_stored(path)
            self._introduce(boards[0])
        else:
            for chosen in self._choose(boards) if index is None else range(len(boards))[index : index + 1]:
                origin = Origin(path, chosen)
                already = None if index is None else shell.workspace.document_from(origin)
                if already and (already.modified or already.committed == boards[chosen].level):
                    shell.workspace.activate(already)
                else:
                    shell.workspace.open(boards[chosen].level, origin)
                    self._introduce(boards[chosen])
        if puzzle is None:
            remember(shell, path)

    def open_text(self, text: str) -> None:
        from editor.ui.files.repair import LONGEST_TEXT, RepairDialog

        shell = self._shell
        while True:
            found, program = shell.wait_for(_READING, _examine(text, shell.level.puzzle))
            if not isinstance(found, LevelError):
                boards = found
                break
            # Tables of directions pass for small boards of digits.
            if isinstance(found, UnclearError) and program and all(each.level.size < 9 for each in found.boards):
                found = NoBoardError(found.cause, found.line)
            if isinstance(found, UnclearError):
                damage = shell.wait_for(_READING, _damage_in(text, shell.level.puzzle))
                if boards := self._settled(found.boards, damage=damage.message if damage else None):
                    break
                found = damage or found
            if isinstance(found, NoBoardError) and program is not None:
                question = msg("This text holds a program, but no board. Open it in Code mode? Nothing runs yet.")
                if (
                    shell.prompts.ask(question, {"check": (msg("Check this code"), Role.AcceptRole), **CANCEL})
                    == "check"
                ):
                    self.program_found.emit(program)
                return
            if len(text) > LONGEST_TEXT:
                shell.prompts.tell(found.message)
                return
            dialog = RepairDialog(shell, text, found, has_program=program is not None)
            text = dialog.corrected()
            if dialog.check_wanted:
                self.program_found.emit(program)
                return
        for chosen in self._choose(boards, program):
            shell.workspace.open(boards[chosen].level, unsaved=True)
            self._introduce(boards[chosen])

    def _settled(
        self, boards: Sequence[Board], puzzle: str | None = None, damage: Message | None = None
    ) -> list[Board]:
        """The user is asked whose each open one is, unless it can be `puzzle`'s. An answer holds for later boards too.

        Empty if the user would rather correct the `damage` that the text has if it is the current puzzle's.
        """
        from editor.ui.files.which_puzzle import WhichPuzzle

        wanted, judges, chosen = [puzzle], list[str | None](), []
        for board in boards:
            readings = [replace(each, posted=board.posted) for each in board.candidates] or [board]
            fitting = [each for each in readings if each.level.puzzle in wanted]
            fitting.sort(key=lambda each: each.judge not in judges)
            if board.candidates and not fitting:
                dialog = WhichPuzzle(self._shell, readings, damage)
                fitting = [dialog.chosen()]
                if dialog.mending_wanted:
                    return []
                wanted.append(fitting[0].level.puzzle)
                judges.append(fitting[0].judge)
                self._asked_for.add(fitting[0].judge)
            chosen.append((fitting or readings)[0])
        return chosen

    def restore_tabs(self) -> None:
        shell, missing, current = self._shell, [], None
        for tab in shell.settings.items("tabs", dict):
            name, index = tab.get("path"), tab.get("board", 0)
            if not (isinstance(name, str) and isinstance(index, int)) or "\0" in name:
                continue
            try:
                self.open_file(
                    Path(name), index, str(tab.get("puzzle") or "racetrack")
                )  # as the first release read digits
                shell.document.let_pass(tab.get("passing") is True)
                current = shell.document if tab.get("current") else current
            except (OSError, LevelError, Cancelled):
                missing.append(Path(name).name)
        if current in shell.workspace.documents:
            shell.workspace.activate(current)
        if missing:
            shell.notify(msg("Could not reopen: {names}", names=", ".join(missing)))
        shell.workspace.tabs_changed.connect(self._remember_tabs)
        self._remember_tabs()

    def _remember_tabs(self) -> None:
        tabs = []
        for document in self._shell.workspace.documents:
            origin = Origin(document.path) if document.path else document.origin
            if origin is not None and origin.path is not None:
                flags = {"current": document is self._shell.document, "passing": document.passing}
                tabs.append({"path": str(origin.path), "board": origin.index, "puzzle": document.level.puzzle, **flags})
        self._shell.settings.set("tabs", tabs)

    def _choose(self, boards: Sequence[Board], program: object = None) -> list[int]:
        if len(boards) == 1 and program is None:
            return [0]
        from editor.ui.files.chooser import BoardChooser

        chooser = BoardChooser(self._shell, boards, has_program=program is not None)
        chosen = chooser.chosen()
        if chooser.check_wanted:
            self._shell.workspace.open(boards[chosen[0]].level)
            self._introduce(boards[chosen[0]])
            self.program_found.emit(program)
            return []
        return chosen

    def _introduce(self, board: Board) -> None:
        """For the tab that it has just opened in."""
        if not board.level.source:
            self._shell.document.mark_judge_input()
        if board.judge and board.judge in self._asked_for:
            self._shell.choose_judge(board.judge)
        if board.posted:
            self.answer_posted.emit(board.posted)
        if board.notices:
            self._shell.notify(joined(board.notices))

    def _choose_files(self) -> None:
        kinds = (
            tr("Levels and texts")
            + " (*.grid *.txt *.in *.csv *.tsv *.md *.ipynb pack.toml);;"
            + tr("All files")
            + " (*)"
        )
        self.open_files(self._shell.prompts.files_to_open(msg("Open"), self._shell.settings.last_folder, kinds))

    def _list_recent(self) -> None:
        self._recent.clear()
        for path in self._shell.settings.paths("recent"):
            action = self._recent.addAction(as_menu_text(f"{path.name}  —  {path.parent}"))
            action.triggered.connect(lambda _=False, path=path: settled(self.open_files)([path]))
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


def _damage_in(text: str, puzzle: str) -> Job[LevelError | None]:
    from editor.paste import reader

    try:
        yield from reader.reading(text, puzzle=puzzle)
    except LevelError as error:
        return None if isinstance(error, NoBoardError) else error
    return None
