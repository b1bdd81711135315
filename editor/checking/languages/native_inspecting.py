"""Building a C or C++ program that has failed, so that it tells where: in a bad access, or in spending its time."""

import re
import shutil
import sys
from pathlib import Path

from editor.checking.languages.build import Build
from editor.checking.languages.lexing import edited, mask

_UNSYNCED = r"\bsync_with_stdio\s*\(\s*(false|0|NULL|nullptr)\s*\)"
_ASSERTIONS = ("-D_GLIBCXX_ASSERTIONS", "-D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_EXTENSIVE")
_SANITIZERS = ("-fsanitize=address,undefined", "-fsanitize-recover=address", "-fno-sanitize=shift,alignment,vptr")
# They go on after a report, since the first bad access may be harmless. A failed assertion gets a stack too.
_SANITIZER_OPTIONS = {
    "ASAN_OPTIONS": "halt_on_error=0:detect_leaks=0:handle_abort=1:handle_segv=2:handle_sigbus=2:handle_sigill=1:"
    "quarantine_size_mb=16:print_legend=0:color=never:verify_asan_link_order=0",
    "UBSAN_OPTIONS": "print_stacktrace=1:color=never",
}
# So that an address in the run is the same as in the file. Off Linux, the harness takes the difference off.
_FIXED_ADDRESSES = {"darwin": (), "win32": ("-Wl,--image-base,0x400000",)}.get(sys.platform, ("-no-pie",))


def unsynced(code: str, language: str) -> re.Match[str] | None:
    """Where it parts C++'s streams from C's."""
    return re.search(_UNSYNCED, mask(code, language))


def as_inspected(build: Build, code: str) -> str:
    """Its streams stay together, to show whether parting them is what spoils it."""
    found = unsynced(code, build.language.id) if build.purpose == "inspect" else None
    return edited(code, [(*found.span(1), "true")]) if found else code


def further_flags(build: Build, compiler: str, suffix: str) -> list[str]:
    """They follow the judge's flags and the support's file."""
    if build.purpose not in ("inspect", "profile"):
        return ["-Wreturn-type", "-Wuninitialized"]
    flags = ["-g1", "-w"]
    if build.purpose == "inspect":
        flags += ["-O0", *_ASSERTIONS]
        (empty := build.folder / f"empty{suffix}").write_text("int main(void) { return 0; }\n")
        if build.call([compiler, *_SANITIZERS, empty.name, "-o", "empty"]).exit_code == 0:  # MinGW has none
            build.environment |= _SANITIZER_OPTIONS
            return [*flags, *_SANITIZERS]
    stacks = build.copy_harness("stacks.c").rename(build.folder / f"gridwright_stacks{suffix}")
    return [*flags, *_FIXED_ADDRESSES, stacks.name]


def symbolizer(compiler: str, program: Path) -> tuple[str, ...]:
    """Each comes with its system's compiler."""
    name, *options = ("atos", "-i", "-o") if sys.platform == "darwin" else ("addr2line", "-a", "-i", "-e")
    tool = shutil.which(name, path=Path(compiler).parent) or shutil.which(name)
    return (tool, *options, str(program)) if tool else ()
