"""Building Kotlin, which then runs as Java does."""

import zipfile

from editor.checking.languages.build import Build, Installers, Language
from editor.checking.languages.java import compile_with_launcher, launched
from editor.checking.languages.localfiles import redirect_files
from editor.checking.running.recipe import MANAGED_EFFORT, Recipe
from editor.model.messages import msg

_RUNTIME_FOLDERS = ("kotlin/", "META-INF/", "org/jetbrains/", "org/intellij/")


def _build(build: Build) -> Recipe:
    kotlinc = build.find_tool("kotlinc", "kotlinc-jvm")
    redirected = redirect_files(build.code, "kotlin")
    source, jar = build.write_source("Submitted.kt", redirected.code), build.folder / "submitted.jar"
    java, classes = compile_with_launcher(build)
    # The compiler starts in half the time with these. With the library in the jar, nobody has to find it.
    build.environment["JAVA_OPTS"] = "-Xmx1024m -XX:+UseSerialGC -XX:TieredStopAtLevel=1"
    build.compile([kotlinc, source.name, "-nowarn", "-include-runtime", "-d", jar.name])
    with zipfile.ZipFile(jar) as archive:
        files = [
            name for name in archive.namelist() if name.endswith(".class") and not name.startswith(_RUNTIME_FOLDERS)
        ]
    return launched(build, redirected, java, [classes, jar], files)


KOTLIN = Language(
    "kotlin",
    "Kotlin",
    (".kt",),
    signs=(
        r"\bfun \w+ ?\(",
        r"\bfun (?:main|solution) ?\(",
        r"\bval (?:\w+ ?[=:]|\()",
        r"(?<![.\w])(?:println|readln) ?\(|\breadLine\(\)!!",
        r"\bin \w+(?: until |\.\.)|\bIntArray\b",
        r"^[ \t]*(?:import (?:kotlin|java)\.[\w.*]+|package [\w.]+)$",
    ),
    way_in=r"\bfun (?:main|solution) ?\(",
    build=_build,
    most_effort=MANAGED_EFFORT,
    further_purposes=("inspect", "profile"),
    installers=Installers(
        msg("the Kotlin compiler (kotlinc) and a JDK"),
        "scoop install kotlin",
        "brew install kotlin",
        "sudo snap install --classic kotlin",
    ),
    table_line='for (row_ in dist) System.err.println(row_.joinToString(" "))',
)
