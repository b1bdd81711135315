"""A pack: a folder of level files. An optional `pack.toml` gives its title and order; the rest follow by name."""

import os
import re
import tomllib
import unicodedata
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path, PurePosixPath, PureWindowsPath
from typing import Any

from natsort import natsorted, ns

from editor.engine.jobs import Job, Progress
from editor.files.bundled import is_bundled
from editor.files.cleaning import unify_line_ends
from editor.files.decoding import decode
from editor.files.disk import cause_of, read_bytes, write_safely
from editor.files.repair import repaired
from editor.files.saving import save_level
from editor.model.errors import UserError
from editor.model.level import Level
from editor.model.messages import Message, joined, msg, quoted, verbatim
from editor.puzzles import PUZZLES

INDEX, FORMAT = "pack.toml", 1
MOST_LEVELS = 10_000
_LISTING = Progress(msg("Reading…"))


@dataclass(frozen=True)
class Pack:
    folder: Path
    title: Message
    names: tuple[str, ...]  # below the folder, with forward slashes; one that `pack.toml` lists may be missing
    faults: tuple[Message, ...] = ()  # of `pack.toml`

    @property
    def paths(self) -> list[Path]:
        return [self.folder / name for name in self.names]


def read_pack(folder: Path) -> Job[Pack]:
    found, faults = (yield from _level_files(folder)), list[Message]()
    try:
        index = _read_index(folder)[1]
    except (OSError, UserError) as error:
        index = {}
        faults.append(joined((_in_index(cause_of(error)), msg("The levels are listed by name."))))
    # Windows and macOS take these spellings for one name, and a pack is passed between systems.
    spelt, present, listed = {_folded(name): name for name in found}, set(found), list[str]()
    refused = set()
    for entry in index.get("levels", ()):
        yield _LISTING
        name = PurePosixPath(entry.strip().replace("\\", "/")).as_posix()
        name = name if name in present else spelt.get(_folded(name), name)
        if _is_inside(folder, name):
            listed.append(name)
        else:
            refused.add(name)
            faults.append(
                _in_index(msg("{name} is outside the pack's folder, and is left out.", name=quoted(entry, 60)))
            )
    names = dict.fromkeys((*listed, *(name for name in found if name not in refused)))
    own = is_bundled(folder) and folder.name in PUZZLES
    title = PUZZLES[folder.name].name if own else verbatim(index.get("title", "").strip() or folder.resolve().name)
    return Pack(folder, title, tuple(names), tuple(faults))


def _in_index(cause: Message) -> Message:
    return msg("{file}: {cause}", file=INDEX, cause=cause)


def _folded(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()


def _is_inside(folder: Path, name: str) -> bool:
    """Neither by its name nor through a link does it lead out."""
    if PureWindowsPath(name).anchor or ".." in PurePosixPath(name).parts or "\0" in name:
        return False
    try:
        return Path(os.path.realpath(folder / name)).is_relative_to(os.path.realpath(folder))
    except UnicodeEncodeError:  # no file can have that name in this locale
        return False


def _level_files(folder: Path) -> Job[list[str]]:
    found: list[str] = []
    os.scandir(folder).close()  # raises, where walking would find an empty folder
    for parent, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if not name.startswith(".")] if len(found) < MOST_LEVELS else []
        for name in names:
            yield _LISTING
            path = Path(parent, name)
            with suppress(OSError):  # not ours to look at
                if path.suffix.lower() == ".grid" and not name.startswith(".") and path.is_file():
                    found.append(str(path.relative_to(folder)))
    return [Path(name).as_posix() for name in natsorted(found, alg=ns.IGNORECASE)]


def _read_index(folder: Path) -> tuple[str, dict[str, Any]]:
    """Its text and its values."""
    if not (folder / INDEX).is_file():
        return "", {}
    text = unify_line_ends(decode(read_bytes(folder / INDEX)).text)
    try:
        values = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        try:
            values = tomllib.loads(text := repaired(text))
        except (ValueError, RecursionError):
            line = re.search(r"line (\d+)", str(error))
            cause = msg("Line {line} is not valid TOML.", line=line[1] if line else text.rstrip().count("\n") + 1)
            raise UserError(cause) from None
    number, levels = values.get("format", FORMAT), values.get("levels", [])
    if type(number) is int and number > FORMAT:
        raise UserError(msg("A newer release of Gridwright wrote this pack."))
    if not isinstance(values.get("title", ""), str):
        raise UserError(msg("{key} must be text in quotes.", key="title"))
    if not isinstance(levels, list) or not all(isinstance(name, str) for name in levels) or len(levels) > MOST_LEVELS:
        raise UserError(msg("levels must be a list of up to {most:,} file names in quotes.", most=MOST_LEVELS))
    # A misspelt key would leave the order to chance, unnoticed.
    for key in () if "levels" in values else values:
        if key.lower() in ("level", "levels"):
            raise UserError(msg("{key} must be spelt levels.", key=key))
    return text, values


def write_index(folder: Path, *, names: Sequence[str] | None = None, title: str | None = None) -> None:
    """Comments and unknown keys stay. One that cannot be read is never written over."""
    import tomlrt

    try:
        document = tomlrt.loads(_read_index(folder)[0])
    except UserError as error:
        raise UserError(joined((_in_index(error.message), msg("Correct it or delete it first.")))) from None
    document.setdefault("format", FORMAT)
    if title is not None:
        document["title"] = title.encode(errors="replace").decode()
    if names is not None:
        wanted = [name for name in names if _is_inside(folder, name) and name.isprintable()]
        if "levels" not in document:
            document["levels"] = []
        levels = document.array("levels")
        # Edited in place, so that the comment beside a name moves with it.
        for index in reversed(
            [index for index, name in enumerate(levels) if name not in wanted or name in levels[:index]]
        ):
            del levels[index]
        kept = set(levels)
        levels.extend([name for name in wanted if name not in kept])
        levels.sort(key={name: index for index, name in enumerate(wanted)}.__getitem__)
        levels.multiline = True
    write_safely(folder / INDEX, document.render().encode())


def stem_for(title: str) -> str:
    """Legal on every system."""
    from pathvalidate import sanitize_filename

    return sanitize_filename(title[:60], platform="universal").strip(" .") or "pack"


def free_name(folder: Path, stem: str, suffix: str = "") -> Path:
    paths = (folder / (f"{stem}{suffix}" if number == 1 else f"{stem}-{number}{suffix}") for number in count(1))
    return next(path for path in paths if not os.path.lexists(path))


def add_level(pack: Pack, level: Level, stem: str, after: int | None = None) -> Path:
    """In a new file; last, unless it is to follow the level of this index."""
    path, names = free_name(pack.folder, stem, ".grid"), list(pack.names)
    save_level(level, path)
    names.insert(len(names) if after is None else after + 1, path.name)
    write_index(pack.folder, names=names)
    return path


def file_names(count: int) -> list[str]:
    return [f"{number:0{max(2, len(str(count)))}}.grid" for number in range(1, count + 1)]


def write_pack(folder: Path, title: str, levels: Iterable[Level]) -> None:
    levels = list(levels)
    folder.mkdir(parents=True, exist_ok=True)
    for name, level in zip(names := file_names(len(levels)), levels, strict=True):
        save_level(level, folder / name)
    write_index(folder, names=names, title=title)
