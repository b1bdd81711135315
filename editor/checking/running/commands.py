"""Commands: splitting a typed line, and running it in a temporary folder as if it ran where it was typed.

Making arguments absolute is not enough, since `java Main` and `python -m sol` look in the working folder without
naming a file. So each run's folder also mirrors the original one, with links. What a program creates stays in the
run's folder, and data files are copied rather than linked, so that writing to one leaves the original alone.
"""

import os
import re
import shutil
import subprocess
import sys
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import oslex

from editor.checking.running.recipe import MANAGED_SECONDS, Recipe
from editor.model.errors import UserError
from editor.model.messages import msg

_QUOTED = r"""\"(?:\\.|[^"])*+"|'[^']*+(?:')"""
_SHELL_OPERATOR = r"\|\|?|&&?|;|\d?[<>].*"
_DATA_SUFFIXES = {".txt", ".in", ".out", ".ans", ".log", ".csv", ".dat"}
# Bounds on what mirroring a crowded folder adds to each run.
_MOST_LINKS = 300
_MOST_COPIES = 20
_LARGEST_COPY = 1 << 20


@dataclass(frozen=True)
class CommandLine:
    argv: tuple[str, ...]
    folder: Path
    """Where it was typed."""


def split_command(text: str, folder: Path) -> CommandLine:
    text = re.sub(r"^\s*&(?!&)", "", text)  # PowerShell's way to start a quoted path
    unquoted = re.sub(_QUOTED, "_", text).split()
    if operator := next((word for word in unquoted if re.fullmatch(_SHELL_OPERATOR, word)), None):
        cause = msg(
            "The command runs without a shell, so {operator} has no meaning. The board arrives on standard input.",
            operator=operator,
        )
        raise UserError(cause)
    try:
        words = oslex.split_sh(text) if sys.platform != "win32" else _split_as_on_windows(text)
    except ValueError:
        raise UserError(msg("The command has a quotation mark that is never closed.")) from None
    if not words or not words[0]:
        raise UserError(msg("The command is empty."))
    return CommandLine(
        tuple(str(Path.home() / word[2:]) if word[:2] in ("~/", "~\\") else word for word in words), folder
    )


def _split_as_on_windows(text: str) -> list[str]:
    def requoted(quoted: re.Match[str]) -> str:
        """A word in single quotes is PowerShell's habit."""
        return quoted[0] if quoted[1] is None else subprocess.list2cmdline([quoted[1].replace("''", "'")])

    text = re.sub(r"""\"(?:\\.|[^"])*+"|(?<!\S)'((?:[^']|'')*+)'""", requoted, text)
    if re.sub(r'\\[\\"]', "", text).count('"') % 2:  # Windows itself would let it pass
        raise ValueError
    return oslex.split_ms(text.strip(), ms_like_cmd=False, ms_ucrt=True)


def build_command(command: CommandLine) -> Recipe:
    if not command.argv or not command.argv[0]:
        raise UserError(msg("The command is empty."))
    folder = command.folder.absolute()
    search_path = os.pathsep.join(str(folder / entry) for entry in os.get_exec_path())
    program = _find_executable(command.argv[0], folder, search_path)
    arguments = [
        argument if previous == "-m" else _anchored(argument, folder)
        for previous, argument in zip(command.argv, command.argv[1:], strict=False)
    ]
    linked, copied = _entries_to_mirror(folder, command.argv)
    environment = {name: value for name, value in os.environ.items() if name != "PWD"}
    return Recipe(
        (program, *arguments),
        MANAGED_SECONDS,
        {**environment, "PATH": search_path},
        furnish=partial(_mirror, linked, copied),
    )


def _find_executable(name: str, folder: Path, search_path: str) -> str:
    local = folder / name
    is_path = Path(name).name != name
    if is_path or sys.platform == "win32":
        for candidate in (local, Path(f"{local}.exe")):
            if _exists(candidate) and candidate.is_file() and os.access(candidate, os.X_OK):
                return str(candidate)
    if not is_path and (found := shutil.which(name, path=search_path)):
        return found
    if not _exists(local):
        raise UserError(msg("Cannot start {name}: there is no such program. Install it, or give its path.", name=name))
    if local.is_file() and os.access(local, os.X_OK):
        raise UserError(msg("Cannot start {name}: it is not on the PATH. Write ./{name} instead.", name=name))
    raise UserError(msg("Cannot start {name}: it is not an executable file.", name=name))


def _anchored(argument: str, folder: Path) -> str:
    """The argument with its relative paths made absolute, also within `--option=PATH` and lists of paths.

    A bare word is left to the mirror: `Main` may be a class even if there is a folder of that name.
    """

    def anchor(part: str) -> str:
        leaves_folder = re.match(r"\.\.[/\\]", part)
        return str(folder / part) if leaves_folder or (re.search(r"[./\\]", part) and _exists(folder / part)) else part

    if (whole := anchor(argument)) != argument and _exists(Path(whole)):
        return whole
    option = re.match(r"-[\w.-]+=|", argument)
    prefix = option[0] if option else ""
    return prefix + os.pathsep.join(map(anchor, argument[len(prefix) :].split(os.pathsep)))


def _exists(path: Path) -> bool:
    try:
        return path.exists()
    except OSError:  # Any argument is tried, and one may be too long for a file name.
        return False


def _entries_to_mirror(folder: Path, argv: tuple[str, ...]) -> tuple[list[Path], list[Path]]:
    """What to link and what to copy. If there is too much, what the command mentions comes first."""
    words = set(re.findall(r"\w+", " ".join(argv)))

    def rank(entry: Path) -> tuple[bool, bool, str]:
        return re.split(r"\W", entry.name)[0] not in words, entry.suffix != ".class", entry.name

    try:
        entries = sorted(folder.iterdir(), key=rank)
    except OSError as error:
        raise UserError(msg("Cannot read {name}: {reason}", name=str(folder), reason=error.strerror)) from error
    linked, copied = [], []
    for entry in entries:
        with suppress(OSError):
            is_data = entry.suffix.lower() in _DATA_SUFFIXES and entry.is_file() and not entry.stat().st_mode & 0o100
            if not is_data:
                linked.append(entry)
            elif entry.stat().st_size <= _LARGEST_COPY:
                copied.append(entry)
    return linked[:_MOST_LINKS], copied[:_MOST_COPIES]


def _mirror(linked: list[Path], copied: list[Path], run_folder: Path) -> None:
    # An entry that has gone since, or cannot be read, is simply absent.
    for entry in linked:
        with suppress(OSError):
            _link(entry, run_folder / entry.name)
    for entry in copied:
        with suppress(OSError):
            shutil.copyfile(entry, run_folder / entry.name)


def _link(original: Path, link: Path) -> None:
    if sys.platform == "win32":
        # Symbolic links need a privilege there.
        import _winapi

        if original.is_dir():
            _winapi.CreateJunction(str(original), str(link))
        elif original.drive == link.drive:
            link.hardlink_to(original)
        elif original.stat().st_size <= _LARGEST_COPY:
            shutil.copyfile(original, link)
    else:
        link.symlink_to(original)
