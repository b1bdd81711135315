"""Which files a command may replace: those that it was given by name, unless they hold the user's own work."""

import argparse
import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from editor.files.decoding import decode
from editor.files.disk import read_bytes
from editor.language import tr
from editor.model.errors import LevelError, UserError
from editor.model.messages import plural


def add_force(parser: argparse.ArgumentParser) -> None:
    about = tr("replace levels and programs, and files that -o does not name")
    parser.add_argument("--force", action="store_true", help=about)


def guard(arguments: argparse.Namespace, named: Path | None = None, others: Iterable[Path] = ()) -> None:
    """Before anything is written."""
    if arguments.force:
        return
    kept = [path for path in others if os.path.lexists(path)]
    if named is not None and str(named) != "-" and _holds_work(named):
        kept.insert(0, named)
    if kept:
        cause = plural(
            "Nothing was written: {file} exists. Use --force to replace it.",
            "Nothing was written: {n:,} of the files exist, such as {file}. Use --force to replace them.",
            len(kept),
            file=str(kept[0]),
        )
        raise UserError(cause)


def _holds_work(path: Path) -> bool:
    """A level, a pack's index or a program, by its name or by what is in it."""
    if not path.is_file() or not path.stat().st_size:
        return False
    from editor.checking.articles import find_program
    from editor.checking.languages.foreign import FOREIGN
    from editor.checking.reading import language_named_by
    from editor.files.packs import INDEX
    from editor.paste.embedded import stretches

    for name in (path.name.lower(), path.resolve().name.lower()):
        suffixes = (".grid", ".ipynb", ".h", ".hpp", ".exe", *(language.suffix for language in FOREIGN))
        if name == INDEX or name.endswith(suffixes) or language_named_by(name):
            return True
    if path.suffix.lower() in (".html", ".svg", ".pdf", ".png", ".gif", ".tmx"):  # a page has scripts in it
        return False
    with path.open("rb") as file:
        if file.read(4).startswith((b"#!", b"\x7fELF", b"\xcf\xfa\xed\xfe")):
            return True
    with suppress(LevelError):
        text = decode(read_bytes(path)).text.replace("\r", "")
        return any(stretch.is_level_file for stretch in stretches(text)) or find_program(text) is not None
    return False


def is_same_file(name: str, output: Path | None) -> bool:
    return output is not None and output.is_file() and Path(name).is_file() and output.samefile(name)
