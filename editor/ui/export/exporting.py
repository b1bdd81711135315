"""Pictures of the current level: to the clipboard, or to a file."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject
from PySide6.QtGui import QGuiApplication

from editor.files.disk import explain_os_error, write_safely
from editor.kit.parts import Story
from editor.model.messages import msg
from editor.ui.shell.commands import Command
from editor.ui.shell.shell import Shell
from editor.ui.widgets.jobs import deferred

if TYPE_CHECKING:
    from editor.exporting.pictures import Subject

_DRAWING = msg("Drawing…")


class Exporting(QObject):
    def __init__(self, shell: Shell, story: Callable[[], Story | None], solve: Callable[[], None]) -> None:
        super().__init__(shell)
        self._shell, self._story, self._solve = shell, story, solve
        shell.commands.add(Command.COPY_PICTURE, msg("Copy picture"), self._copy)
        shell.commands.add(Command.EXPORT, msg("Export a picture…"), self._export)

    def _subject(self) -> "Subject":
        from editor.exporting.pictures import Subject

        document, look = self._shell.document, self._shell.look
        return Subject(document.level, self._story(), look.theme, look.first_index)

    def _copy(self) -> None:
        """The board as it is shown: with its answer, if that has been found."""
        from editor.exporting.pictures import still_image

        image = self._shell.wait_for(_DRAWING, deferred(partial(still_image, self._subject())))
        QGuiApplication.clipboard().setImage(image)
        self._shell.notify(msg("Copied."))

    def _export(self) -> None:
        from editor.ui.export.export_dialog import KINDS, ExportDialog

        shell, document = self._shell, self._shell.document
        self._solve()
        dialog = ExportDialog(shell, self._subject())
        dialog.run()
        kind, subject = dialog.kind.currentData(), dialog.subject
        shell.settings.set("picture", kind)
        title, suffix, draw = KINDS[kind]
        path = shell.prompts.file_to_save(title, shell.settings.last_folder / f"{document.file_stem}{suffix}")
        data = shell.wait_for(_DRAWING, draw(subject))
        try:
            shell.wait_for(msg("Saving…"), deferred(partial(write_safely, path, data)), cancellable=False)
        except OSError as error:
            shell.prompts.tell(
                msg("{name} could not be saved.\n\n{cause}", name=path.name, cause=explain_os_error(error))
            )
        else:
            shell.settings.set("folder", str(path.parent))
            shell.notify(msg("Saved {name}", name=path.name))
