"""Commands: splitting a typed line, and running it in a copy of the folder where it was typed."""

import os
import re
import shutil
import subprocess
import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import oslex

from editor.checking.running.containment import MIB
from editor.checking.running.mirror import MOST_BYTES, MOST_ENTRIES, Mirror, in_copy, kind_of
from editor.checking.running.recipe import MANAGED_SECONDS, Recipe
from editor.model.errors import UserError
from editor.model.messages import msg

_QUOTED = r"""\"(?:\\.|[^"])*+"|'[^']*+(?:')"""
_SHELL_OPERATOR = r"\|\|?|&&?|;|\d?[<>].*"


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


def build_command(command: CommandLine, home: Path) -> Recipe:
    if not command.argv or not command.argv[0]:
        raise UserError(msg("The command is empty."))
    folder = command.folder.resolve()
    try:
        os.scandir(folder).close()
    except OSError as error:
        raise UserError(msg("Cannot read {name}: {reason}", name=str(folder), reason=error.strerror)) from error
    search_path = os.pathsep.join(str(folder / entry) for entry in os.get_exec_path())
    program, named = _find_executable(command.argv[0], folder, search_path), list[Path]()

    def redirected(part: str) -> str:
        """A relative path leads into the copy by itself."""
        path = Path(os.path.normpath(folder / part))
        if not part or kind_of(path) not in ("file", "folder"):
            return part
        if _is_tool(path):
            return str(path)
        if path.is_symlink() and path.is_file():  # its other files are beside the real one
            return redirected(str(path.resolve()))
        named.append(path)
        return in_copy(path) if Path(part).anchor else part

    if _is_own(Path(program), command.argv[0], folder):
        program = redirected(program)
    arguments = [_with_paths(argument, redirected) for argument in command.argv[1:]]
    mirror = Mirror(folder, named, " ".join(command.argv), home)
    partly = msg(
        "The command runs in a copy of its folder, and only {count:,} files or {size} MiB are copied. "
        "If it misses a file, put the program in a folder of its own.",
        count=MOST_ENTRIES,
        size=MOST_BYTES // MIB,
    )
    environment = {name: value for name, value in os.environ.items() if name != "PWD"} | {"PATH": search_path}
    return Recipe(
        (program, *arguments), MANAGED_SECONDS, environment, () if mirror.is_whole else (partly,), mirror=mirror
    )


def _is_own(program: Path, typed: str, folder: Path) -> bool:
    """Whether it is the user's program, which may write beside itself."""
    is_relative = Path(typed).name != typed and not Path(typed).anchor
    return not program.is_symlink() and (is_relative or program.is_relative_to(folder))


def _is_tool(path: Path) -> bool:
    """An installed interpreter, say, which finds its library from where it stands."""
    prefix = path.parent.parent if path.parent.name in ("bin", "Scripts") else None
    if prefix and (prefix / "pyvenv.cfg").exists():
        return True
    if path.suffix.lower() == ".exe" and (path.parent / "Lib" / "os.py").exists():
        return True
    return bool(prefix and (prefix / "lib").is_dir() and _is_binary(path))


def _is_binary(path: Path) -> bool:
    if not path.is_file() or not os.access(path, os.X_OK | os.R_OK):
        return False
    with path.open("rb") as file:
        return b"\0" in file.read(64)


def _with_paths(argument: str, change: Callable[[str], str]) -> str:
    """Also within `--option=PATH`, `NAME=PATH` and lists of paths."""
    if (whole := change(argument)) != argument:
        return whole
    option = re.match(r"[\w.-]+=|", argument)
    prefix = option[0] if option else ""
    return prefix + os.pathsep.join(map(change, argument[len(prefix) :].split(os.pathsep)))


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


def _exists(path: Path) -> bool:
    try:
        return path.exists()
    except OSError:  # too long for a file name
        return False
