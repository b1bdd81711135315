"""The `gridwright` command: picks a module, runs it, and turns whatever goes wrong into a message and an exit code.

A command's module offers `configure(parser)` and `execute(arguments) -> int`, and is imported only when needed.
"""

import argparse
import errno
import gc
import importlib
import io
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NoReturn

from editor.cli.terminal import say
from editor.engine import compiler
from editor.files.disk import explain_os_error
from editor.language import show, terminal_language, tr, use_language
from editor.model.errors import UserError
from editor.model.messages import joined, msg, quoted, verbatim

COMMANDS = {
    "solve": msg("print the judge's answer for each board"),
    "convert": msg("write a board as a level file, as judge input, or as a literal"),
    "render": msg("draw a board and its answer as PNG, SVG or GIF"),
    "check": msg("look for a board on which a program is wrong"),
    "run": msg("run a program on one board, and show where it first goes wrong"),
    "generate": msg("write a new level of a chosen difficulty, or a pack of them"),
    "export": msg("write a pack as a playable page, a worksheet or JSON"),
    "testset": msg("write pairs of input and output files for a judge"),
}
BAD_INPUT = 2
# What a shell reports for a program that SIGINT or SIGPIPE ended.
INTERRUPTED = 130
PIPE_CLOSED = 141


def run() -> NoReturn:
    """The program's entry point."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace", newline="\n")
    if sys.argv[1:2] and sys.argv[1] in COMMANDS:
        _load(sys.argv[1])
    code = main(sys.argv[1:])
    must_leave = compiler.busy()  # a normal exit would wait for a compiler whose work nobody needs
    for stream in (sys.stdout, sys.stderr):
        try:
            if stream is not None:
                stream.flush()
        except OSError:
            must_leave = True  # a normal exit would flush again, and complain
    if must_leave:
        os._exit(code)
    gc.freeze()  # or Python would walk every object on its way out
    sys.exit(code)


def _load(command: str) -> None:
    """Importing makes many objects and no garbage, so the collector need never walk them."""
    gc.disable()
    importlib.import_module(f"editor.cli.{command}")
    gc.freeze()
    gc.enable()


def main(argv: Sequence[str]) -> int:
    use_language(terminal_language())
    try:
        code = _dispatch(list(argv))
        if sys.stdout is not None:
            sys.stdout.flush()
        return code
    except SystemExit as end:  # how argparse ends
        return end.code if isinstance(end.code, int) else 0 if end.code is None else BAD_INPUT
    except KeyboardInterrupt:
        return INTERRUPTED
    except UserError as error:
        failure = error.message
        if level := getattr(error, "level", None):  # a board that a tool made up
            from editor.files.saving import dumps

            failure = joined((failure, msg("To try it, save this as a level file:"), verbatim(dumps(level))), "\n")
    except OSError as error:
        if _is_closed_pipe(error):
            return PIPE_CLOSED
        failure = explain_os_error(error)
        if error.filename is not None:
            failure = msg("{file}: {cause}", file=error.filename, cause=failure)
    with suppress(OSError):
        say(failure)
    return BAD_INPUT


def _is_closed_pipe(error: OSError) -> bool:
    on_windows = os.name == "nt" and error.errno == errno.EINVAL and error.filename is None
    return on_windows or isinstance(error, BrokenPipeError)


def _dispatch(words: list[str]) -> int:
    if words and words[0] in COMMANDS:
        name = words.pop(0)
        parser = argparse.ArgumentParser(prog=f"gridwright {name}", description=show(COMMANDS[name]))
    else:
        name, parser = "window", _main_parser()
        if words[:1] == ["--version"]:
            from importlib.metadata import version

            print(f"gridwright {version('gridwright')}")
            return 0
        if words and _is_mistyped_command(words[0]):
            known = ", ".join(COMMANDS)
            parser.error(
                tr("{word} is neither a command nor a file. The commands: {known}.", word=quoted(words[0]), known=known)
            )
    module = importlib.import_module(f"editor.cli.{name}")
    if name != "window":
        from editor import problems
        from editor.puzzles import PUZZLES

        problems.register()
        for fault in PUZZLES.load():
            say(fault)
        PUZZLES.allow_trusted()
    module.configure(parser)
    command: list[str] = []
    if name in ("check", "run") and "--" in words:
        words, command = words[: words.index("--")], words[words.index("--") + 1 :]
    # Intermixed, so that options may stand between files; it cannot cope with `--`.
    arguments = parser.parse_args(words) if "--" in words else parser.parse_intermixed_args(words)
    arguments.command = command
    code: int = module.execute(arguments)
    return code


def _main_parser() -> argparse.ArgumentParser:
    listing = [f"  {name:<10}{show(summary)}" for name, summary in COMMANDS.items()]
    parser = argparse.ArgumentParser(
        prog="gridwright",
        usage="gridwright [FILE ...]\n       gridwright COMMAND ...",
        description=tr("A level editor and exact solver for grid puzzles. Without a command, it opens the window."),
        epilog="\n".join((tr("commands (each has its own --help):"), *listing)),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action="store_true", help=tr("print the version and exit"))
    return parser


def _is_mistyped_command(word: str) -> bool:
    return word.isalpha() and not Path(word).exists()
