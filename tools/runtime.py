"""A Python of its own, for Windows or Linux, with the dependencies. It is put together on Linux, without being run."""

import shutil
import subprocess
import sys
import tomllib
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
# The newest Qt needs Windows' own ICU, which Wine 8 lacks. This one can be tested there.
_QT = "PySide6-Essentials==6.8.*"


def require(program: str, source: str) -> str:
    return shutil.which(program) or sys.exit(f"{program} is needed. Install {source}.")


def pip(*arguments: str | Path) -> None:
    subprocess.run([sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check", *arguments], check=True)


def fetch(folder: Path, is_windows: bool, *packages: str) -> None:
    command = [require("micromamba", "it from the mamba project"), "create", "--quiet", "--yes", "--always-copy"]
    options = ["--platform", "win-64" if is_windows else "linux-64", "--override-channels", "--channel", "conda-forge"]
    subprocess.run([*command, *options, "--no-pyc", "--prefix", folder, *packages], check=True)


@dataclass(frozen=True)
class Runtime:
    folder: Path
    is_windows: bool
    version: str = "3.13"

    @property
    def library(self) -> Path:
        return self.folder / ("Lib" if self.is_windows else f"lib/python{self.version}")

    @property
    def packages(self) -> Path:
        return self.library / "site-packages"

    def create(self) -> None:
        fetch(self.folder, self.is_windows, f"python={self.version}")
        if self.is_windows:
            # pip was put in lib/, which Windows cannot tell from Lib/.
            shutil.rmtree(self.folder / "lib", ignore_errors=True)
            # These are otherwise found only in an activated environment.
            for library in (self.folder / "Library" / "bin").glob("*.dll"):
                if not (self.folder / library.name).exists():
                    library.rename(self.folder / "DLLs" / library.name)
            # Optional, and it aborts under Wine.
            (self.folder / "DLLs" / "_wmi.pyd").unlink(missing_ok=True)
        shutil.rmtree(self.packages)

    def install(self, requirements: Iterable[str | Path]) -> None:
        platforms = ["win_amd64"] if self.is_windows else ["manylinux_2_28_x86_64", "manylinux_2_27_x86_64"]
        platforms += [] if self.is_windows else ["manylinux2014_x86_64"]
        options = [f"--platform={name}" for name in platforms] + [f"--python-version={self.version}"]
        # pip reads markers as the system that it runs on, so what only Windows needs is named.
        named = [_QT, *["colorama"] * self.is_windows]
        options += ["--no-compile", "--only-binary=:all:", f"--target={self.packages}"]
        pip("install", *options, *requirements, *named)
