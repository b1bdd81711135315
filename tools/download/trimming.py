"""Leaves out what neither the product nor a student's program uses."""

import re
import shutil
from pathlib import Path

from tools.runtime import Runtime

_QT_MODULES = "Core|Gui|Widgets|Svg|PrintSupport"
_QT_KEPT = re.compile(
    rf"""(?:__init__|_config|_git_pyside_version)\.py | support/.*\.py
    | Qt(?:{_QT_MODULES})\.(?:pyd|abi3\.so) | (?:lib)?pyside6\.abi3\..* | (?:msvcp|vcruntime)140\w*\.dll
    | (?:Qt/lib/lib)?Qt6(?:{_QT_MODULES}|DBus|XcbQpa|WaylandClient)\.(?:dll|so\.6) | Qt/lib/libicu.*
    | (?:Qt/)?translations/qtbase_ko\.qm
    | (?:Qt/)?plugins/(?:
        platforms/(?:lib)?q(?:windows|xcb|offscreen|wayland-generic)\..* | (?:imageformats|iconengines)/(?:lib)?qsvg.*
        | imageformats/(?:lib)?qgif.*  # for the manual
        | printsupport/.* | platforminputcontexts/lib(?:compose|ibus).* | platformthemes/libqxdg.*
        | wayland-shell-integration/libxdg.* | wayland-decoration-client/libbradient.*
    )""",
    re.VERBOSE,
)
_BESIDE_LIBRARY = (
    "conda-meta etc include libs man sbin share ssl Library Scripts Tools compiler_compat *-conda* *.pdb "
    "DLLs/_test* DLLs/*tk* DLLs/tcl* bin/[!p]* bin/p[!y]* bin/pydoc* bin/*-config "
    "lib/*tcl* lib/*tk* lib/tdbc* lib/thread* lib/sqlite* lib/*.a lib/cmake lib/pkgconfig lib/terminfo lib/libpython* "
    "lib/libreadline* lib/libhistory* lib/libicu* lib/icu lib/lib*san.* lib/libgomp* lib/libquadmath*"
)
_IN_LIBRARY = (
    "ensurepip idlelib test tkinter turtledemo venv config-* lib-dynload/_test* lib-dynload/_tkinter* "
    "lib-dynload/readline* site-packages/bin site-packages/numba/**/tests site-packages/numpy/**/tests "
    "site-packages/llvmlite/tests site-packages/*/direct_url.json site-packages/**/*.pyi site-packages/PIL/_avif* "
    "site-packages/pillow.libs/libavif*"
)


def trim(runtime: Runtime) -> None:
    qt = runtime.packages / "PySide6"
    for file in list(qt.rglob("*")):
        if file.is_file() and not _QT_KEPT.fullmatch(file.relative_to(qt).as_posix()):
            file.unlink()
    for folder, patterns in ((runtime.folder, _BESIDE_LIBRARY), (runtime.library, _IN_LIBRARY)):
        for pattern in patterns.split():
            for path in list(folder.glob(pattern)):
                _remove(path)
    for folder in sorted(qt.rglob("*"), reverse=True):
        if folder.is_dir() and not any(folder.iterdir()):
            folder.rmdir()


def _remove(path: Path) -> None:
    if path.is_dir() and not path.is_symlink():
        shutil.rmtree(path)
    else:
        path.unlink(missing_ok=True)
