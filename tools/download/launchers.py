"""What starts the program in a download."""

import io
import subprocess
import zipfile
from importlib.resources import files
from pathlib import Path, PureWindowsPath

from PIL import ImageQt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

from tools.runtime import PROJECT, ROOT, require

_ICON = ROOT / "resources" / "icons" / "gridwright.svg"


def for_linux(folder: Path) -> None:
    script = folder / "gridwright"
    script.write_text(
        '#!/bin/sh\nscript=$(command -p readlink -f "$0")\nexec "${script%/*}/python/bin/python" -I -m editor "$@"\n'
    )
    script.chmod(0o755)


def for_windows(folder: Path) -> None:
    _draw_icon(folder / "gridwright.ico")
    make_nsis("window.nsi", folder, folder / "Gridwright.exe")
    # As pip makes a command: distlib's launcher, the line that names Python, and a zip to run.
    script = io.BytesIO()
    with zipfile.ZipFile(script, "w") as archive:
        archive.writestr("__main__.py", "from editor.cli.main import run\n\nrun()\n")
    launcher = (files("distlib") / "t64.exe").read_bytes()
    (folder / "bin").mkdir()
    python = rb'#!<launcher_dir>\"..\python\python.exe" -I' + b"\n"
    (folder / "bin" / "gridwright.exe").write_bytes(launcher + python + script.getvalue())


def make_installer(folder: Path, output: Path) -> None:
    """It carries the list of its files, by which it is removed again."""
    paths = sorted((path.relative_to(folder) for path in folder.rglob("*")), reverse=True)
    lines = "".join(f"{PureWindowsPath(path)}\n" for path in paths)
    folder.with_name("gridwright-files.txt").write_bytes(lines.encode("utf-16-le"))
    make_nsis("installer.nsi", folder, output)


def make_nsis(script: str, folder: Path, output: Path) -> None:
    values = {"FOLDER": folder, "OUTPUT": output, "VERSION": PROJECT["version"]}
    definitions = [f"-D{name}={value}" for name, value in values.items()]
    command = [require("makensis", "nsis"), "-V2", "-INPUTCHARSET", "UTF8", *definitions]
    subprocess.run([*command, Path(__file__).with_name(script)], check=True)


def _draw_icon(path: Path) -> None:
    image = QImage(256, 256, QImage.Format.Format_ARGB32)
    image.fill(0)
    with QPainter(image) as painter:
        QSvgRenderer(str(_ICON)).render(painter)
    ImageQt.fromqimage(image).save(path)
