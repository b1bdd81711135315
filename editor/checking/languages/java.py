"""Building Java."""

import os
import re
from pathlib import Path

from editor.checking.languages.build import BRACED_WAY_IN, Build, Installers, Language
from editor.checking.languages.lexing import Edit, edited, mask
from editor.checking.languages.localfiles import redirect_files
from editor.checking.running.outcomes import CompileError, missing_function
from editor.checking.running.recipe import MANAGED_EFFORT, Recipe
from editor.model.messages import msg

_LAUNCHER = "gridwright.Launcher"
_NO_ENTRY = 3
_COMPILER_FLAGS = (
    "-J-XX:+UseSerialGC",
    "-J-XX:TieredStopAtLevel=1",
    "-J-Dfile.encoding=UTF-8",
    "-J-Dstderr.encoding=UTF-8",
    # Joining strings the newer way costs every run tens of milliseconds to set up.
    "-XDstringConcat=inline",
    "-proc:none",
    "-nowarn",
)
_RUNTIME_FLAGS = (
    "-XX:+IgnoreUnrecognizedVMOptions",
    "-XX:+UseSerialGC",
    "-XX:-UsePerfData",
    # The runtime's own warnings would go to standard output.
    "-Xlog:disable",
    # A full heap and the runtime fit within the memory limit, so garbage alone never breaks it.
    "-Xms440m",
    "-Xmx440m",
    "-Xmn32m",
    "-Xss64m",
    "-Dfile.encoding=UTF-8",
    "-Dstdout.encoding=UTF-8",
    "-Dstderr.encoding=UTF-8",
    "-DONLINE_JUDGE=true",
)


def _build(build: Build) -> Recipe:
    javac, java = _find_jdk(build)
    redirected = redirect_files(build.code, "java")
    source = build.write_source("Submitted.java", _free_of_file_names(redirected.code))
    launcher = build.copy_harness("Launcher.java")
    classes = build.folder / "classes"
    classes.mkdir()
    options = ["-encoding", "UTF-8", "-cp", classes.name, "-d", classes.name]
    build.compile([javac, *_COMPILER_FLAGS, *options, source.name, launcher.name])

    runtime = (java, *_RUNTIME_FLAGS, "-cp", str(classes))
    method = build.function or "main"
    # Reflection finds the entry class without running any of the program, and no comment or string can mislead it.
    ending = build.call([*runtime, _LAUNCHER, "find", method, *_likeliest_first(_class_names(classes), method)])
    if ending.exit_code == _NO_ENTRY:
        message = msg("The program has no main function.")
        raise missing_function(method) if build.function else CompileError(str(message), message)
    if ending.exit_code:
        raise build.failure(java, ending)
    entry = re.findall(r"^entry (\S+)", ending.output, re.MULTILINE)[0]
    return build.recipe((*runtime, _LAUNCHER, "run", method, entry), redirected)


def _find_jdk(build: Build) -> tuple[str, str]:
    home = os.environ.get("JAVA_HOME")
    javac = build.find_tool(
        "javac", *([str(Path(home, "bin", name)) for name in ("javac", "javac.exe")] if home else [])
    )
    # The first `java` on the PATH is often an older one, which cannot load what this compiler writes.
    real = Path(javac).resolve()
    return javac, build.find_tool(str(real.with_stem("java")), "java")


def _free_of_file_names(code: str) -> str:
    """The code, made to compile in a file of any name, and into class files whose names are ASCII."""
    masked = mask(code, "java")
    edits: list[Edit] = []
    package = re.search(r"\bpackage\s[^;]*;", masked)
    if package and not package[0].isascii():
        edits.append((*package.span(), "\n" * package[0].count("\n")))
    else:
        package = None
    depth = 0
    for token in re.finditer(r"[{}]|\bpublic\b(?=\s+(?:\w+\s+){0,3}(?:class|interface|enum|record)\b)", masked):
        depth += {"{": 1, "}": -1}.get(token[0], 0)
        if token[0] == "public" and depth == 0:
            edits.append((*token.span(), " " * len(token[0])))
    types = re.findall(r"\b(?:class|interface|enum|record)\s+(\w+)", masked)
    renamed = {name: f"Class{number}_" for number, name in enumerate(types, 1) if not name.isascii()}
    for word in re.compile(r"\w+").finditer(masked, package.end() if package else 0):
        if word[0] in renamed:
            edits.append((*word.span(), renamed[word[0]]))
    return edited(code, edits)


def _class_names(classes: Path) -> list[str]:
    names = (".".join(file.relative_to(classes).with_suffix("").parts) for file in classes.rglob("*.class"))
    return [name for name in names if not name.startswith(_LAUNCHER)]


def _likeliest_first(names: list[str], method: str) -> list[str]:
    return sorted(names, key=lambda name: (name.rpartition(".")[2].lower() != method, name.count("$"), name))


JAVA = Language(
    "java",
    "Java",
    (".java",),
    signs=(
        r"^[ \t]*import (?:static )?javax?\.",
        r"^[ \t]*package [\w.]+;",
        r"\bpublic (?:final )?class\b|\b(?:public|private) (?:static )?(?:int|void|long)\b",
        r"\bSystem\.(?:out|in)\b",
        r"\bString ?(?:\[\]|\.\.\.)|\bint ?\[\]",
    ),
    way_in=BRACED_WAY_IN,
    build=_build,
    most_effort=MANAGED_EFFORT,
    installers=Installers(msg("a JDK"), "Microsoft.OpenJDK.21", "brew install --cask temurin", "default-jdk"),
)
