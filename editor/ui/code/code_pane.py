"""The left of Code mode: the judge, its problem, and the program for it."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent, QSignalBlocker, Qt, QTimer, Signal
from PySide6.QtGui import QAction, QKeyEvent, QKeySequence, QTextCursor, QTextDocument
from PySide6.QtWidgets import QBoxLayout, QFrame, QLineEdit, QMenu, QPlainTextDocumentLayout, QStackedWidget

from editor.checking.languages import LANGUAGES
from editor.checking.reading import language_named_by, source_in
from editor.checking.running.commands import split_command
from editor.checking.submissions import Source, Submission, guess_language
from editor.language import tr
from editor.locations import working_folder
from editor.model.errors import UserError
from editor.model.messages import msg
from editor.ui.code.code_file import CodeFile
from editor.ui.code.console import tab_bar
from editor.ui.code.drafts import COMMAND, Draft, Drafts, digest
from editor.ui.code.editor import CodeEditor
from editor.ui.code.find_bar import FindBar
from editor.ui.code.highlighting import Highlighter
from editor.ui.code.judges import JudgeBox
from editor.ui.code.problem_page import ProblemPage
from editor.ui.shell.commands import Command
from editor.ui.shell.shell import Shell
from editor.ui.widgets.controls import (
    STRETCH,
    OneLine,
    action_button,
    as_menu_text,
    boxed,
    button,
    chooser,
    column,
    label,
    push_button,
    row,
)
from editor.ui.widgets.pending import settled

_MARGIN = 6
# These stay the window's while the code has the keys. All others would change the level unseen.
_WINDOWS_OWN = (
    *(
        Command.QUIT,
        Command.CANCEL,
        Command.FOCUS_BOARD,
        Command.PLAY_MODE,
        Command.CODE_MODE,
        Command.RUN,
        Command.CHECK,
    ),
    *(
        Command.HELP_KEYS,
        Command.HELP_RULES,
        Command.MORE_PUZZLES,
        Command.RELOAD_PUZZLES,
        Command.SHOW_TOOLS,
        Command.NEXT_TAB,
        Command.PREVIOUS_TAB,
    ),
)


class CodePane(QFrame):
    edited = Signal()
    folded = Signal(bool)

    def __init__(self, shell: Shell, drafts: Drafts) -> None:
        super().__init__()
        self.setObjectName("side")
        self.setMinimumWidth(260)
        self._shell, self._drafts = shell, drafts
        self.draft = Draft()
        self._documents: dict[str, tuple[QTextDocument, Highlighter]] = {}
        self._judge = self._recognised = ""
        self.judge, self.editor = JudgeBox(), CodeEditor(shell)
        self.finder, self.file = FindBar(self.editor), CodeFile(shell, self.editor, lambda: self.draft)
        self.finder.called_up.connect(self.show_code)
        names = {key: language.name for key, language in sorted(LANGUAGES.items())}
        self.language = chooser(tr("Language"), {"": tr("Auto"), **names, COMMAND: tr("Command")})
        self.command = self._line(tr("Command"), "command", "./solution")
        self.folder = self._line(tr("Folder that the command is typed in"), "folder", str(working_folder()))
        self.file_name, self.more = OneLine(), push_button("⋯", "compact")
        self.run, self.check = (
            action_button(shell.commands[Command.RUN], tr("Run")),
            action_button(shell.commands[Command.CHECK], tr("Check"), "primary"),
        )
        self.tabs, self.problem = tab_bar(tr("Code or problem"), tr("Code"), tr("Problem")), ProblemPage()
        self.is_folded, self.fold = False, button("", lambda: self.set_folded(not self.is_folded), "quiet")
        self._pause = QTimer(self, singleShot=True, interval=200)
        self._lay_out()
        self._add_menu()
        self._pause.timeout.connect(self._recognise)
        self.editor.textChanged.connect(self._follow_edit)
        self.editor.file_dropped.connect(
            lambda path: QTimer.singleShot(0, self, partial(settled(self.file.open), path))
        )
        self.language.activated.connect(self._choose_language)
        self.file.changed.connect(self._show_draft)
        self.tabs.currentChanged.connect(self._turn_page)
        self.problem.starter_chosen.connect(self._start_from)
        shell.look.changed.connect(self._recognise)
        shell.stoppers.append(self.finder.dismiss)

    def show_judge(self, judge: str) -> None:
        """Empty for a puzzle that has none."""
        self._judge, self.draft = judge, self._drafts[judge] if judge else Draft()
        if judge not in self._documents:
            document = QTextDocument(self)
            document.setDocumentLayout(QPlainTextDocumentLayout(document))
            document.setPlainText(self.draft.code)
            self._documents[judge] = document, Highlighter(document)
        with QSignalBlocker(self.editor):
            self.editor.clear_marks()
            self.editor.setDocument(self._documents[judge][0])
        self.editor.zoom(0)
        for widget in (self._pages, self.tabs, self.language, self.more, self.fold):
            widget.setEnabled(bool(judge))
        self.problem.show_judge(judge)
        self._show_draft()

    def take_source(self, source: Source) -> None:
        self.draft.set_aside(self.draft.code)
        self.draft.language, self.draft.file = (
            "" if guess_language(source.code) == source.language else source.language,
            "",
        )
        self.editor.replace_all(source.code)
        self._show_draft()
        self.show_code()

    def show_code(self) -> None:
        self.set_folded(False)
        self.tabs.setCurrentIndex(0)

    def set_folded(self, is_folded: bool) -> None:
        """Only code that is in a file, or run by a command, can be edited elsewhere."""
        if is_folded and not (self.draft.file or self.draft.language == COMMAND):
            self.file.save(self.draft) if self.draft.code.strip() else self.file.choose()
            is_folded = bool(self.draft.file)
        if is_folded != self.is_folded:
            self.is_folded = is_folded
            self._shell.take_keys_from(self)
            self.tabs.setCurrentIndex(0)
            self._arrange()
            self.folded.emit(is_folded)
            if is_folded and self.draft.language != COMMAND:
                self._shell.notify(
                    msg("Each time {name} is saved, it runs on this board.", name=Path(self.draft.file).name)
                )

    def _turn_page(self) -> None:
        self.problem.prefer(self._recognised)
        self._arrange()

    def _start_from(self, source: Source) -> None:
        self.take_source(source)
        self.editor.setFocus()
        self.editor.moveCursor(QTextCursor.MoveOperation.Start)
        self.editor.find(tr("Solve it here."))
        self.editor.moveCursor(QTextCursor.MoveOperation.EndOfBlock)

    def _arrange(self) -> None:
        is_reading, ways = self.tabs.currentIndex() == 1, QBoxLayout.Direction
        self._pages.setCurrentIndex(2 if is_reading else self.draft.language == COMMAND)
        for widget in (self._pages, self.tabs):
            widget.setVisible(not self.is_folded)
        self.language.setVisible(not (self.is_folded or is_reading))
        for control in (self.run, self.check, self.file_name, self.fold):
            control.setVisible(not is_reading)
        self.problem.starting.setVisible(is_reading)
        self.fold.setText(tr("Show the editor") if self.is_folded else tr("Fold away"))
        self.fold.setToolTip(
            "" if self.is_folded else tr("For code that you keep in another editor. Each save there runs it again.")
        )
        self._whole.setDirection(ways.LeftToRight if self.is_folded else ways.TopToBottom)
        self._bottom.setStretch(2, not is_reading)
        for place, stretch in enumerate((1, 0, 0, 1) if self.is_folded else (0, 0, 1, 0)):
            self._whole.setStretch(place, stretch)

    def reader(self) -> Callable[[], Submission]:
        """What is filled in now, as a function that may take a while and so belongs on a job's thread."""
        draft = self.draft
        if draft.language == COMMAND:
            return partial(split_command, draft.command, _path(draft.folder))
        if not draft.code.strip():
            raise UserError(msg("Paste the code to check."))
        return partial(
            source_in, draft.code, Path(draft.file).name, draft.language if draft.language in LANGUAGES else ""
        )

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent):
            keys = QKeySequence(event.keyCombination())
            is_for_a_menu = event.modifiers() == Qt.KeyboardModifier.AltModifier
            if not (is_for_a_menu or any(keys in self._shell.commands[each].shortcuts() for each in _WINDOWS_OWN)):
                event.accept()
                return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        keys = QKeySequence(event.keyCombination())
        if keys in self._shell.commands[Command.SOLVE].shortcuts():
            self.run.click()
        elif action := next((each for each in self._menu.actions() if keys in each.shortcuts()), None):
            action.trigger()
        elif event.key() == Qt.Key.Key_Plus and event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self.editor.zoom(1)
        else:
            super().keyPressEvent(event)

    def _lay_out(self) -> None:
        about = tr("The judge's input arrives on standard input. Any language will do.")
        folder = row(self.folder, button(tr("Folder…"), self._choose_folder))
        self._pages = QStackedWidget()
        self._pages.addWidget(boxed(column(self.editor, self.finder, spacing=3)))
        self._pages.addWidget(boxed(column(self.command, folder, label(about, "small"), STRETCH)))
        self._pages.addWidget(self.problem)
        self.more.setAccessibleName(tr("Code menu"))
        self.more.setObjectName("more")
        self.language.setSizeAdjustPolicy(self.language.SizeAdjustPolicy.AdjustToContents)
        second = row(self.tabs, STRETCH, self.language, spacing=4)
        top = row(self.judge, self.more, spacing=4)
        top.setStretch(0, 1)
        self._bottom = row(self.run, self.check, self.file_name, self.fold, self.problem.starting, spacing=6)
        self._whole = column(top, second, self._pages, self._bottom, margins=(_MARGIN, 5), spacing=4)
        self.setLayout(self._whole)

    def _add_menu(self) -> None:
        menu = self._menu = QMenu(self)

        def add(text: str, slot: Callable[[], object], *keys: str) -> QAction:
            action, run = menu.addAction(text), settled(slot)
            action.setShortcuts(list(map(QKeySequence, keys)))
            action.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)  # shown here, and obeyed in `keyPressEvent`
            action.triggered.connect(lambda: run())
            return action

        add(tr("Open code…"), self.file.choose, "Ctrl+O")
        add(tr("Save the code"), lambda: self.file.save(self.draft), "Ctrl+S")
        add(tr("Save the code as…"), lambda: self.file.save(self.draft, ask=True), "Ctrl+Shift+S")
        self._forget = add(tr("Stop following the file"), self.file.forget)
        self.earlier = menu.addMenu(tr("Earlier code"))
        self.earlier.aboutToShow.connect(self._list_earlier)
        menu.addSeparator()
        add(tr("Find…"), self.finder.call_up, "Ctrl+F")
        add(tr("Find and replace…"), partial(self.finder.call_up, replacing=True), "Ctrl+H", "Ctrl+Alt+F")
        add(tr("Next match"), self.finder.find_next, "F3", "Ctrl+G")
        add(
            tr("Comment out, or in"),
            lambda: self.editor.toggle_comment("#" if self._recognised in ("python", "") else "//"),
            "Ctrl+/",
        )
        add(tr("Larger text"), partial(self.editor.zoom, 1), "Ctrl+=")
        add(tr("Smaller text"), partial(self.editor.zoom, -1), "Ctrl+-")
        add(tr("Usual text size"), partial(self.editor.zoom, None), "Ctrl+0")
        menu.addSeparator()
        add(tr("Copy a line that prints a table"), self._copy_table_line)
        menu.addAction(tr("Copy judge input"), self._shell.commands[Command.COPY_JUDGE].trigger)
        menu.addAction(tr("Check a class…"), self._shell.commands[Command.CHECK_CLASS].trigger)
        self.more.setMenu(menu)

    def _list_earlier(self) -> None:
        self.earlier.clear()
        for code in self.draft.earlier:
            lines = code.strip().splitlines()
            text = tr("{count:,} lines: {start}", count=len(lines), start=" ".join(" ".join(lines[:9]).split())[:50])
            self.earlier.addAction(as_menu_text(text), partial(self._bring_back, code))
        if self.earlier.isEmpty():
            self.earlier.addAction(tr("Code that you replace is kept here")).setEnabled(False)

    def _bring_back(self, code: str) -> None:
        self.draft.set_aside(self.draft.code)
        self.editor.replace_all(code)

    def _copy_table_line(self) -> None:
        line = LANGUAGES[self._recognised or "cpp"].table_line
        how = msg("Paste it where you want to see your table, put your own names in it, and click Run.")
        self._shell.copy_text(line, how)

    def _line(self, name: str, key: str, example: str) -> QLineEdit:
        line = QLineEdit(placeholderText=example)
        line.setAccessibleName(name)
        line.setToolTip(name)
        line.textChanged.connect(lambda text: setattr(self.draft, key, text))
        line.textEdited.connect(self.edited)
        return line

    def _choose_language(self) -> None:
        self.draft.language = self.language.currentData()
        self._show_draft()
        if self.draft.language == COMMAND:
            self.command.setFocus()
        self.edited.emit()

    def _choose_folder(self) -> None:
        title = msg("Folder that the command is typed in")
        self.folder.setText(str(self._shell.prompts.folder(title, _path(self.folder.text()))))

    def _follow_edit(self) -> None:
        old, new = self.draft.code, self.editor.code
        if old != new:  # colouring counts as a change too
            self.draft.code = new
            kept = set(new.splitlines())
            lost = [line for line in old.splitlines() if line not in kept]
            if len(lost) > max(1, old.count("\n") // 3) or len(old) - len(new) > 200:
                self.draft.set_aside(old)
            self._documents[self._judge][1].follow_edit(self.editor.textCursor().blockNumber())
            self._pause.start()
            self.edited.emit()

    def _show_draft(self) -> None:
        draft = self.draft
        self.language.setCurrentIndex(max(0, self.language.findData(draft.language)))
        self.set_folded(self.is_folded and bool(draft.file or draft.language == COMMAND))
        self._arrange()
        self.command.setText(draft.command)
        self.folder.setText(draft.folder)
        self._recognise()

    def _recognise(self) -> None:
        draft = self.draft
        guess = language_named_by(draft.file) or guess_language(draft.code[:20_000]) or ""
        self._recognised = draft.language if draft.language in LANGUAGES else guess
        self.language.setItemText(0, tr("Auto: {language}", language=LANGUAGES[guess].name) if guess else tr("Auto"))
        self._documents[self._judge][1].use(self._recognised, self._shell.look.theme.dark)
        self.file_name.setText(
            Path(draft.file).name + " •" * (digest(draft.code) != draft.file_digest) if draft.file else ""
        )
        self._forget.setVisible(bool(draft.file))


def _path(text: str) -> Path:
    """Windows puts quotes round a copied path."""
    path = Path(text.strip().strip('"'))
    return Path.home().joinpath(*path.parts[1:]) if path.parts[:1] == ("~",) else working_folder() / path
