"""`gridwright [FILE...]`: the window."""

import argparse
import gc
import os
import sys
from pathlib import Path

from editor.drawing.availability import require_qt
from editor.language import tr
from editor.model.errors import UserError
from editor.model.messages import msg


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="*", type=Path, metavar="FILE", help=tr("levels, or any texts that hold boards"))


def execute(arguments: argparse.Namespace) -> int:
    # Without a display, Qt would abort the process.
    if sys.platform == "linux" and not any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"))):
        raise UserError(msg("There is no display for the window. For the commands that need none, see --help."))
    gc.disable()  # until the window is up: starting makes many objects and no garbage
    require_qt()
    from editor.ui.app import run_window

    return run_window(arguments.files)
