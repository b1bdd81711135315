"""The commands that export, and pictures of the current level: to the clipboard, or to a file."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject
from PySide6.QtGui import QGuiApplication

from editor.files.disk import explain_os_error, write_safely
from editor.kit.parts import Story
from editor.model.messages import msg
from editor.ui.shell.commands import Command
from editor.ui.shell.shell import Shell
from editor.ui.widgets.jobs import deferred, prepare_for_painting

if TYPE_CHECKING:
    from editor.exporting.subject import Subject

_DRAWING = msg("Drawing…")


def _painting(export: Callable[[], None]) -> None:
    prepare_for_painting()
    export()


class Exporting(QObject):
    def __init__(self, shell: Shell, story: Callable[[], Story | None], search: Callable[[], Story | None]) -> None:
        super().__init__(shell)
        self._shell, self._story, self._search = shell, story, search
        for command, name, slot in (
            (Command.COPY_PICTURE, msg("Copy picture"), self._copy),
            (Command.EXPORT, msg("Export a picture or animation…"), self._export),
            (Command.EXPORT_PACK, msg("Export a pack…"), self._export_pack),
            (Command.EXPORT_TILED, msg("Export for Tiled…"), self._export_for_tiled),
            (Command.PRINT, msg("Print…"), self._print),
        ):
            shell.commands.add(command, name, partial(_painting, slot))

    def _export_pack(self) -> None:
        from editor.ui.export.leaving import export_pack

        export_pack(self._shell)

    def _export_for_tiled(self) -> None:
        from editor.ui.export.leaving import export_for_tiled

        export_for_tiled(self._shell)

    def _print(self) -> None:
        from editor.ui.export.leaving import print_pack

        print_pack(self._shell)

    def _as_seen(self, dark: bool) -> "Subject":
        from editor.exporting.subject import PicturePanel, Subject
        from editor.ui.export.choices import remembered_style

        seen = self._shell.overlays.picture(self._shell.level)
        return Subject(
            self._shell.level, None, remembered_style(self._shell, dark), PicturePanel(*seen) if seen else None
        )

    def _copy(self) -> None:
        from editor.exporting.pictures import sheet_of

        subject = self._as_seen(self._shell.look.theme.dark)
        QGuiApplication.clipboard().setImage(self._shell.wait_for(_DRAWING, sheet_of(subject).image()))
        self._shell.notify(msg("Copied."))

    def _export(self) -> None:
        from editor.exporting.pictures import KINDS
        from editor.ui.export.export_dialog import ExportDialog

        shell = self._shell
        seen = self._as_seen(shell.settings.get("picture_dark", shell.look.theme.dark))
        dialog = ExportDialog(shell, replace(seen, story=self._story()), self._search())
        dialog.run()
        dialog.remember()
        kind, subject = KINDS[dialog.kind.currentData()], dialog.subject
        name = kind.file_name(shell.document.file_stem, subject)
        path = shell.prompts.file_to_save(kind.name, shell.settings.last_folder / name)
        data = shell.wait_for(_DRAWING, kind.draw(subject))
        try:
            shell.wait_for(msg("Saving…"), deferred(partial(write_safely, path, data)), cancellable=False)
        except OSError as error:
            shell.prompts.tell(
                msg("{name} could not be saved.\n\n{cause}", name=path.name, cause=explain_os_error(error))
            )
        else:
            shell.settings.set("folder", str(path.parent))
            shell.notify(msg("Saved {name}", name=path.name))
