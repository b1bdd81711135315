"""Builds the downloads into `dist`, on Linux: `python -m tools.download [windows] [linux]`.

Each holds a real Python and plain sources: the checker runs programs on the one, and Numba's cache reads the other.
"""

import argparse
import shutil
import subprocess
import tempfile
from pathlib import Path

from tools.download import launchers, licences, trimming
from tools.runtime import PROJECT, ROOT, Runtime

DIST = ROOT / "dist"
SYSTEMS = ("windows", "linux")


def build(system: str, scratch: Path, compiler: Runtime) -> list[Path]:
    folder, name = scratch / system / "Gridwright", f"Gridwright-{PROJECT['version']}-{system}"
    runtime = Runtime(folder / "python", system == "windows")
    runtime.create()
    runtime.install([ROOT])
    licences.collect(runtime, folder / "licences")
    trimming.trim(runtime)
    # By hash and unchecked, since an archive does not keep the files' times.
    options = ["-q", "-j0", "--invalidation-mode=unchecked-hash", "-s", str(folder), str(runtime.library)]
    subprocess.run([compiler.folder / "bin" / "python", "-I", "-m", "compileall", *options], check=True)
    if not runtime.is_windows:
        launchers.for_linux(folder)
        return [Path(shutil.make_archive(str(DIST / name), "gztar", folder.parent, folder.name))]
    launchers.for_windows(folder)
    launchers.make_installer(folder, installer := DIST / f"{name}-setup.exe")
    return [installer, Path(shutil.make_archive(str(DIST / name), "zip", folder.parent, folder.name))]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("systems", nargs="*", metavar="SYSTEM", help="windows or linux; both if left out")
    systems = parser.parse_args().systems or SYSTEMS
    if not set(systems) <= set(SYSTEMS):
        parser.error("the systems are windows and linux")
    DIST.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        compiler = Runtime(Path(scratch, "compiler"), is_windows=False)
        compiler.create()
        for system in systems:
            for file in build(system, Path(scratch), compiler):
                print(f"{file.relative_to(ROOT)}: {file.stat().st_size / 1e6:.0f} MB")


if __name__ == "__main__":
    main()
