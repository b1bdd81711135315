"""Languages that cannot be built here. They are known so that none is ever compiled as another."""

import re
from typing import NamedTuple

from editor.checking.languages.lexing import mask
from editor.model.errors import UserError
from editor.model.messages import msg


class Foreign(NamedTuple):
    name: str
    suffix: str
    command: str  # that runs a program, once it is built
    sign: str = ""  # a pattern that no supported language has, outside comments and strings

    def refusal(self) -> UserError:
        cause = msg(
            "{language} is not supported. Build the program yourself and check it as a command, such as {command}: "
            "after -- on the command line, or as Command in the window's list of languages.",
            language=self.name,
            command=self.command,
        )
        return UserError(cause)


FOREIGN = (
    Foreign("Go", ".go", "./solution", r"^package main$(?s:.*)^func |^func main\(\) ?\{|\bfmt\.F?[SP]\w+\("),
    Foreign("Rust", ".rs", "./solution", r"\bfn \w+ ?\([^\n]*\{|\blet mut \w|^use std::"),
    Foreign("Swift", ".swift", "./solution", r"^import Foundation\b|\bfunc \w+ ?\([^\n]*\{|\breadLine\(\)!\."),
    Foreign("C#", ".cs", "dotnet solution.dll", r"^using System\b|\bConsole\.(?:Read|Write)|\bint ?\[,\]"),
    Foreign("Ruby", ".rb", "ruby solution.rb", r"\bgets\.(?:split|chomp|to_i)\b|\bdo \|\w|^def \w+\([\w, ]*\)$"),
    Foreign("PHP", ".php", "php solution.php", r"^<\?php"),
    Foreign("Scala", ".scala", "java -jar solution.jar", r"^import scala\.|\bdef \w+\([^\n]*\): ?\w+ ?= ?\{"),
    Foreign(
        "TypeScript",
        ".ts",
        "node solution.js",
        r"\b(?:let|const|var) \w+: ?(?:number|string|boolean)\b|\bfunction \w+ ?\(\w+: ?\w",
    ),
    Foreign("Pascal", ".pas", "./solution", r"(?i)^end\.$"),
    Foreign("Dart", ".dart", "dart solution.dart", r"\bstdin\.readLineSync\("),
    Foreign("Lua", ".lua", "lua solution.lua", r"^local (?:function )?\w+ ?[=,(]"),
    Foreign("Haskell", ".hs", "./solution", r"^main ?(?::: ?IO|= ?do)\b"),
    Foreign("Perl", ".pl", "perl solution.pl", r"\bmy [$@]\w"),
    Foreign("R", ".r", "Rscript solution.r"),
    Foreign("Julia", ".jl", "julia solution.jl"),
    Foreign("Objective-C", ".m", "./solution", r"^#import <"),
    Foreign("D", ".d", "./solution", r"^import std\.\w+[^\n]*;"),
    Foreign("Visual Basic", ".vb", "dotnet solution.dll"),
    Foreign("F#", ".fs", "dotnet solution.dll"),
)


def foreign_in(code: str, taken_for: str | None) -> Foreign | None:
    masked = mask(code, taken_for or "java")
    return next((each for each in FOREIGN if each.sign and re.search(each.sign, masked, re.MULTILINE)), None)
