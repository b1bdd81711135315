"""What can be handed in: source code in a known language, or a command."""

import re
from dataclasses import dataclass
from pathlib import Path

from editor.checking.languages import LANGUAGES
from editor.checking.languages.build import Language
from editor.checking.languages.lexing import mask
from editor.checking.running.commands import CommandLine
from editor.files.cleaning import unify_line_ends, visible
from editor.files.decoding import decode
from editor.model.errors import UserError
from editor.model.messages import msg

LARGEST_SOURCE = 1 << 20


@dataclass(frozen=True)
class Source:
    code: str
    language: str
    name: str = ""

    @property
    def shown_name(self) -> str:
        return self.name or f"program{LANGUAGES[self.language].suffixes[0]}"


Submission = Source | CommandLine


def guess_language(code: str) -> str | None:
    """The one that shows the most of its signs. Pygments' guess was wrong for 18 of the tests' 43 programs."""
    code = code[:LARGEST_SOURCE].replace("\r", "")

    def score(language: Language) -> int:
        masked = mask(code, language.id)
        if language.unlike and re.search(language.unlike, masked):
            return 0
        return sum(bool(re.search(sign, masked, re.MULTILINE)) for sign in language.signs)

    best = max(LANGUAGES.values(), key=score)
    return best.id if score(best) else None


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
