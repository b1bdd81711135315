"""Levels that leave the editor: a page, a worksheet, JSON, a Tiled map, or paper."""

import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path

from PySide6.QtGui import QPageSize
from PySide6.QtPrintSupport import QPrintDialog, QPrinter

from editor.engine.jobs import Job
from editor.exporting import worksheet
from editor.exporting.pack_json import pack_json
from editor.exporting.page import page
from editor.exporting.selection import Selection, finished, of_pack
from editor.exporting.tiled import tiled_files, tileset_path
from editor.files.disk import cause_of, write_safely
from editor.files.packs import stem_for
from editor.language import show
from editor.model.errors import UserError
from editor.model.messages import Message, joined, msg, verbatim
from editor.ui.export.pack_dialog import PackDialog
from editor.ui.shell.shell import Shell
from editor.ui.widgets.jobs import Cancelled, deferred

_EXPORTING = msg("Exporting…")


def export_pack(shell: Shell) -> None:
    (dialog := PackDialog(shell, is_printing=False)).run()
    folder, kind, layout = dialog.folder, dialog.kind.currentData(), dialog.sheet_layout
    with _telling_why(shell):
        selection = _selected(shell, folder)
        data, notices = shell.wait_for(_EXPORTING, _exporting(selection, kind, layout))
        if notices:
            shell.prompts.confirm(joined(notices[:10], "\n"), msg("Export…"))
        stem = stem_for(show(selection.title))
        _save(
            shell,
            {shell.prompts.file_to_save(msg("Export a pack"), shell.settings.last_folder / f"{stem}.{kind}"): data},
        )


def print_pack(shell: Shell) -> None:
    (dialog := PackDialog(shell, is_printing=True)).run()
    folder, layout = dialog.folder, dialog.sheet_layout
    with _telling_why(shell):
        sheet = shell.wait_for(_EXPORTING, worksheet.prepared(_selected(shell, folder), layout))
        printer = QPrinter(QPrinter.PrinterMode.HighResolution)
        printer.setPageSize(QPageSize(worksheet.PAPERS[layout.paper]))
        printer.setDocName(show(sheet.selection.title))
        choose_printer(shell, printer)
        printer.setFullPage(True)
        shell.wait_for(msg("Printing…"), worksheet.print_on(printer, sheet, printer.abort))


def choose_printer(shell: Shell, printer: QPrinter) -> None:
    dialog = QPrintDialog(printer, shell.window)
    dialog.setOption(QPrintDialog.PrintDialogOption.PrintPageRange, False)
    is_accepted = dialog.exec()
    dialog.deleteLater()
    if not is_accepted:
        raise Cancelled


def export_for_tiled(shell: Shell) -> None:
    level, suggestion = shell.level, shell.settings.last_folder / f"{shell.document.file_stem}.tmx"
    path = shell.prompts.file_to_save(msg("Export for Tiled"), suggestion)
    if os.path.lexists(picture := tileset_path(path)):
        shell.prompts.confirm(msg("{name} exists already. Replace it?", name=picture.name), msg("Replace"))
    with _telling_why(shell):
        _save(shell, shell.wait_for(_EXPORTING, tiled_files(level, path)))


def _selected(shell: Shell, folder: Path | None) -> Selection:
    """A level that is open goes as its tab has it."""
    if folder is None:
        return Selection(
            verbatim(shell.level.title or shell.document.file_stem), (finished(shell.document.name, shell.level),)
        )
    in_tabs = {}
    for each in shell.workspace.documents:
        if each.path and not each.needs_name:
            in_tabs[each.path, 0] = each.level
        elif each.modified and (origin := each.origin) and origin.path and not origin.bundled:
            in_tabs[origin.path, origin.index] = each.level
    selection = shell.wait_for(msg("Reading…"), of_pack(folder, in_tabs))
    if selection.left_out:
        shell.prompts.confirm(joined(selection.left_out[:10], "\n"), msg("Go on without"))
    return selection


def _exporting(selection: Selection, kind: str, layout: worksheet.PageLayout) -> Job[tuple[bytes, Sequence[Message]]]:
    """The file, and what to say of it."""
    if kind == "html":
        return (yield from page(selection, layout.with_key))
    if kind == "pdf":
        return (yield from worksheet.pdf((yield from worksheet.prepared(selection, layout)))), ()
    return (yield from pack_json(selection, layout.with_key)), ()


def _save(shell: Shell, files: Mapping[Path, bytes]) -> None:
    def write() -> None:
        for path, data in files.items():
            write_safely(path, data)

    shell.wait_for(msg("Saving…"), deferred(write), cancellable=False)
    shell.settings.set("folder", str(next(iter(files)).parent))
    shell.notify(msg("Saved {name}", name=", ".join(path.name for path in files)))


@contextmanager
def _telling_why(shell: Shell) -> Iterator[None]:
    try:
        yield
    except (OSError, UserError) as error:
        name = getattr(error, "filename", None)
        shell.prompts.tell(msg("{file}: {cause}", file=name, cause=cause_of(error)) if name else cause_of(error))
