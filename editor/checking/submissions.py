"""What can be handed in: source code in a known language, or a command."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from editor.checking.languages.lexing import mask
from editor.files.cleaning import unify_line_ends, visible
from editor.files.decoding import decode
from editor.model.errors import UserError
from editor.model.messages import msg

LARGEST_SOURCE = 1 << 20


@dataclass(frozen=True)
class Language:
    id: str
    name: str
    suffixes: tuple[str, ...]


LANGUAGES: Mapping[str, Language] = {
    language.id: language
    for language in (
        Language("python", "Python", (".py", ".py3", ".pyw")),
        Language("c", "C", (".c",)),
        Language("cpp", "C++", (".cpp", ".cc", ".cxx", ".c++")),
        Language("java", "Java", (".java",)),
        Language("javascript", "JavaScript", (".js", ".cjs", ".mjs")),
    )
}


@dataclass(frozen=True)
class Source:
    code: str
    language: str
    name: str = ""

    @property
    def shown_name(self) -> str:
        return self.name or f"program{LANGUAGES[self.language].suffixes[0]}"


@dataclass(frozen=True)
class CommandLine:
    argv: tuple[str, ...]
    folder: Path
    """Where it was typed."""


Submission = Source | CommandLine

# The language that shows the most of its signs wins. C stands for C++ too, which is told from it afterwards.
_SIGNS = {
    "c": (
        r"^[ \t]*#[ \t]*include\b",
        r"^[ \t]*#[ \t]*(?:define|pragma)\b",
        r"\busing namespace\b|\bstd::|\bvector ?<",
        r"^(?:int|void|signed)\s+main ?\(",
        r"^(?:int|long long) \w+ ?\([^()\n]*+\)\s*+\{",
        r"(?<![.\w])(?:scanf|printf|puts) ?\(|\bcin ?>>|\bcout ?<<",
    ),
    "java": (
        r"^[ \t]*import (?:static )?javax?\.",
        r"^[ \t]*package [\w.]+;",
        r"\bpublic (?:final )?class\b|\b(?:public|private) (?:static )?(?:int|void|long)\b",
        r"\bSystem\.(?:out|in)\b",
        r"\bString ?(?:\[\]|\.\.\.)|\bint ?\[\]",
    ),
    "javascript": (
        r"\brequire ?\(|^import [^\n]{0,200} from ['\"]",
        r"\bconsole\.log\b|\bprocess\.std(?:in|out)\b",
        r"\bfunction\b ?\w* ?\(",
        r"\b(?:const|let|var) (?:\w+ ?=|[\[{])",
    ),
    "python": (
        r"^[ \t]*def \w+ ?\(",
        r"^(?:from [\w.]+ import |import [\w., ]++$)",
        r"(?<![.\w])print ?\([^\n;]{0,400}+$",
        r"(?<![.\w])input\(\)(?!;)|\bsys\.std(?:in|out)\b",
        r"^[ \t]*(?:for|while|if|elif) [^\n]{0,400}: *+$",
        r"^\w+ ?= ?lambda\b",
    ),
}
_ONLY_IN_CPP = (
    r"#[ \t]*include ?<(?:\w+|bits/stdc\+\+\.h)>|\busing namespace\b|::|\b(?:vector|template) ?<|\bclass \w+|\bcout\b"
)


def guess_language(code: str) -> str | None:
    code = code[:LARGEST_SOURCE].replace("\r", "")
    masked = {language: mask(code, language) for language in _SIGNS}
    scores = {
        language: sum(bool(re.search(sign, masked[language], re.MULTILINE)) for sign in signs)
        for language, signs in _SIGNS.items()
    }
    best = max(scores, key=scores.__getitem__)
    if not scores[best]:
        return None
    return "cpp" if best == "c" and re.search(_ONLY_IN_CPP, masked["c"]) else best


def read_source(path: Path) -> Source:
    try:
        with path.open("rb") as file:
            data = file.read(LARGEST_SOURCE + 1)
    except OSError as error:
        raise UserError(msg("Cannot read {name}: {reason}", name=str(path), reason=error.strerror)) from error
    if len(data) > LARGEST_SOURCE:
        raise UserError(msg("{name} is over 1 MiB, too large for source code.", name=path.name))
    try:
        code = decode(data).text
    except UserError as error:
        raise _not_source(path) from error
    if not code.strip():
        raise UserError(msg("{name} is empty.", name=path.name))
    by_suffix = (language.id for language in LANGUAGES.values() if path.suffix.lower() in language.suffixes)
    language = next(by_suffix, None) or guess_language(code)
    if language is None:
        raise _not_source(path)
    return Source(code, language, path.name)


def _not_source(path: Path) -> UserError:
    return UserError(
        msg(
            "{name} is not Python, C, C++, Java or JavaScript source. Give the command that runs it instead.",
            name=path.name,
        )
    )


def tidied(code: str) -> str:
    """Code without the invisible characters that web pages and other systems put into it."""
    return visible(unify_line_ends(code))
