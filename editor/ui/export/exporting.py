"""Pictures of the current level: to the clipboard, or to a file."""

from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject
from PySide6.QtGui import QGuiApplication

from editor.files.disk import explain_os_error, write_safely
from editor.model.messages import msg
from editor.ui.document.workspace import Workspace
from editor.ui.files.opening import last_folder
from editor.ui.files.saving import file_stem
from editor.ui.solve.solving import answering
from editor.ui.widgets.jobs import Cancelled, deferred

if TYPE_CHECKING:
    from editor.exporting.pictures import Subject

_DRAWING = msg("Drawing…")


class Exporting(QObject):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._workspace = workspace
        workspace.actions.add("copy_picture", msg("Copy picture"), self._copy)
        workspace.actions.add("export", msg("Export a picture…"), self._export)

    def _subject(self) -> "Subject":
        from editor.exporting.pictures import Subject

        document, look = self._workspace.document, self._workspace.look
        return Subject(document.level, document.answer.story if document.answer else None, look.theme, look.first_index)

    def _copy(self) -> None:
        """The board as it is shown: with its answer, if that has been found."""
        from editor.exporting.pictures import still_image

        self._workspace.settling.emit()
        image = self._workspace.wait_for(_DRAWING, deferred(partial(still_image, self._subject())))
        QGuiApplication.clipboard().setImage(image)
        self._workspace.notify(msg("Copied."))

    def _export(self) -> None:
        from editor.ui.export.export_dialog import KINDS, ExportDialog

        workspace, document = self._workspace, self._workspace.document
        workspace.settling.emit()
        if document.answer is None and document.puzzle.lacks(document.level) is None:
            with suppress(Cancelled):  # then the picture has no answer
                workspace.set_answer(document, workspace.wait_for(msg("Solving…"), answering(document.level)))
        dialog = ExportDialog(workspace, self._subject())
        dialog.run()
        kind, subject = dialog.kind.currentData(), dialog.subject
        workspace.settings.set("picture", kind)
        title, suffix, draw = KINDS[kind]
        path = workspace.prompts.file_to_save(title, last_folder(workspace) / f"{file_stem(document)}{suffix}")
        data = workspace.wait_for(_DRAWING, draw(subject))
        try:
            workspace.wait_for(msg("Saving…"), deferred(partial(write_safely, path, data)), cancellable=False)
        except OSError as error:
            workspace.prompts.tell(
                msg("{name} could not be saved.\n\n{cause}", name=path.name, cause=explain_os_error(error))
            )
        else:
            workspace.settings.set("folder", str(path.parent))
            workspace.notify(msg("Saved {name}", name=path.name))
