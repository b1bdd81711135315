"""A pack: a folder of level files. An optional `pack.toml` gives its title and order; the rest follow by name."""

import os
import re
import tomllib
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path, PurePosixPath, PureWindowsPath
from typing import Any

from natsort import natsorted, ns

from editor.engine.jobs import Job, Progress, finish
from editor.files.board import MAX_BYTES, too_much_text
from editor.files.bundled import is_bundled
from editor.files.cleaning import unify_line_ends
from editor.files.decoding import DAMAGED_BYTE, LOST, decode
from editor.files.disk import cause_of, read_bytes, write_safely
from editor.files.repair import repaired
from editor.files.saving import save_level
from editor.model.errors import LevelError, UserError
from editor.model.level import Level
from editor.model.messages import Message, joined, msg, quoted, verbatim
from editor.puzzles import PUZZLES, displaced

INDEX, FORMAT = "pack.toml", 1
MOST_LEVELS = 10_000
_LISTING = Progress(msg("Reading…"))
Reordering = Callable[[list[str]], list[str]]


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
    if is_bundled(folder) and (why := displaced(folder.name)):
        return Pack(folder, verbatim(folder.name), (), (why,))
    (found, is_whole), faults = (yield from _level_files(folder)), list[Message]()
    if not is_whole:
        faults.append(msg("The folder has over {most:,} levels, so some subfolders are left out.", most=MOST_LEVELS))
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


def _level_files(folder: Path) -> Job[tuple[list[str], bool]]:
    """And whether that is all of them."""
    found, is_whole = list[str](), True
    os.scandir(folder).close()  # raises, where walking would find an empty folder
    for parent, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if not name.startswith(".")]
        if folders and len(found) >= MOST_LEVELS:
            folders[:], is_whole = [], False
        for name in names:
            yield _LISTING
            path = Path(parent, name)
            with suppress(OSError):  # not ours to look at
                if path.suffix.lower() == ".grid" and not name.startswith(".") and path.is_file():
                    found.append(str(path.relative_to(folder)))
    return [Path(name).as_posix() for name in natsorted(found, alg=ns.IGNORECASE)], is_whole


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
    if not isinstance(levels, list) or not all(isinstance(name, str) for name in levels):
        raise UserError(msg("levels must be a list of file names in quotes."))
    # A misspelt key would leave the order to chance, unnoticed.
    for key in () if "levels" in values else values:
        if key.lower() in ("level", "levels"):
            raise UserError(msg("{key} must be spelt levels.", key=key))
    return text, values


def check_index(folder: Path) -> tuple[str, dict[str, Any]]:
    """Its text and its values. One that cannot be read whole is never written over."""
    try:
        text, values = _read_index(folder)
        if LOST in text:
            raise LevelError(DAMAGED_BYTE, text.count("\n", 0, text.index(LOST)) + 1)
    except UserError as error:
        raise UserError(joined((_in_index(error.message), msg("Correct it or delete it first.")))) from None
    return text, values


def write_index(folder: Path, order: Reordering | None = None, *, title: str | None = None) -> None:
    """`order` is given the names as they are now, so another window's changes stay. So do comments and unknown keys."""
    import tomlrt

    document = tomlrt.loads(check_index(folder)[0])
    document.setdefault("format", FORMAT)
    if title is not None:
        document["title"] = title.encode(errors="replace").decode()
    if order is not None:
        names = order(list(finish(read_pack(folder)).names))
        places = {name: place for place, name in enumerate(names) if _is_inside(folder, name) and name.isprintable()}
        if "levels" not in document:
            document["levels"] = []
        levels, kept = document.array("levels"), dict[str, int]()
        # Edited in place, so that the comment beside a name moves with it.
        for index in [
            index for index, name in enumerate(levels) if name not in places or kept.setdefault(name, index) != index
        ][::-1]:
            del levels[index]
        levels.extend([name for name in places if name not in kept])
        levels.sort(key=places.__getitem__)
        levels.multiline = True
    if len(data := document.render().encode()) > MAX_BYTES:  # it could never be opened again
        raise too_much_text()
    write_safely(folder / INDEX, data)


def in_order(wanted: Sequence[str]) -> Reordering:
    """These take, in turn, the places that they hold among the rest."""

    def order(names: list[str]) -> list[str]:
        both = set(names) & set(wanted)
        turns = (name for name in wanted if name in both)
        return [next(turns) if name in both else name for name in names]

    return order


def beside(name: str, other: str | None, *, is_after: bool = True) -> Reordering:
    """Last, if the other is not there."""

    def order(names: list[str]) -> list[str]:
        names = [each for each in names if each != name]
        names.insert(names.index(other) + is_after if other in names else len(names), name)
        return names

    return order


def stem_for(title: str) -> str:
    """Legal on every system."""
    from pathvalidate import sanitize_filename

    return sanitize_filename(title[:60], platform="universal").strip(" .") or "pack"


def free_name(folder: Path, stem: str, suffix: str = "") -> Path:
    paths = (folder / (f"{stem}{suffix}" if number == 1 else f"{stem}-{number}{suffix}") for number in count(1))
    return next(path for path in paths if not os.path.lexists(path))


def place_for(folder: Path, stem: str) -> Path:
    """For one more level. Once that is saved, `beside` gives it its place in the order."""
    check_index(folder)
    if len(finish(read_pack(folder)).names) >= MOST_LEVELS:
        raise UserError(msg("A pack holds at most {most:,} levels. Start another.", most=MOST_LEVELS))
    return free_name(folder, stem, ".grid")


def add_level(folder: Path, level: Level, stem: str, after: str | None = None) -> Path:
    save_level(level, path := place_for(folder, stem))
    write_index(folder, beside(path.name, after))
    return path


def file_names(count: int) -> list[str]:
    return [f"{number:0{max(2, len(str(count)))}}.grid" for number in range(1, count + 1)]


def write_pack(folder: Path, title: str, levels: Iterable[Level], names: Sequence[str] = ()) -> None:
    """A pack that is there keeps its title, and its other levels in their places."""
    levels, has_title = list(levels), "title" in check_index(folder)[1]
    folder.mkdir(parents=True, exist_ok=True)
    before, names = finish(read_pack(folder)).names, (names or file_names(len(levels)))[: len(levels)]
    for name, level in zip(names, levels, strict=True):
        save_level(level, folder / name)
    everything = list(dict.fromkeys((*before, *names)))
    write_index(folder, lambda _: in_order(names)(everything), title=None if has_title else title)
