"""From a file or a text to a source in a known language. The text may be a post with the program in it."""

from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from editor.checking.articles import program_in_post
from editor.checking.languages import LANGUAGES
from editor.checking.languages.foreign import FOREIGN, foreign_in
from editor.checking.submissions import LARGEST_SOURCE, Source, guess_language, tidied
from editor.files import notebook
from editor.files.cleaning import unify_line_ends
from editor.files.decoding import decode
from editor.files.rewriting import Original
from editor.model.errors import UserError
from editor.model.messages import msg

T = TypeVar("T")


def read_code(path: Path) -> Original:
    """For editing."""
    return _decoded(path, Original)


def read_source(path: Path) -> Source:
    if not (code := unify_line_ends(_decoded(path, decode).text)).strip():
        raise UserError(msg("{name} is empty.", name=path.name))
    return source_in(code, path.name)


def _decoded(path: Path, decoder: Callable[[bytes], T]) -> T:
    try:
        with path.open("rb") as file:
            data = file.read(LARGEST_SOURCE + 1)
    except OSError as error:
        raise UserError(msg("Cannot read {name}: {reason}", name=str(path), reason=error.strerror)) from error
    if len(data) > LARGEST_SOURCE:
        raise UserError(msg("{name} is over 1 MiB, too large for source code.", name=path.name))
    try:
        return decoder(data)
    except (UserError, UnicodeError) as error:
        raise _not_source(path.name) from error


def language_named_by(file_name: str) -> str:
    suffix = Path(file_name).suffix.lower()
    return next((language.id for language in LANGUAGES.values() if suffix in language.suffixes), "")


def source_in(text: str, name: str = "", language: str = "") -> Source:
    """Every line keeps its number. Unless `language` is given, the file's name settles it, or else the code."""
    foreign = next((each for each in FOREIGN if Path(name).suffix.lower() == each.suffix), None)
    language = language or language_named_by(name)
    if foreign and not language:
        raise foreign.refusal()
    code, remark = text, None
    if cells := notebook.cells_in(text, only_code=True):
        code = cells
    elif post := program_in_post(text, language):
        first, code = post[0], "\n" * (post[0] - 1) + post[1]
        last = code.count("\n")
        remark = msg("The code was taken from lines {first} to {last} of the text.", first=first, last=last)
    if not language:
        language = guess_language(tidied(code)) or ""
        if foreign := foreign_in(tidied(code), language):
            raise foreign.refusal()
    if not language:
        raise _not_source(name)
    return Source(code, language, name, remark)


def _not_source(name: str) -> UserError:
    if not name:
        return UserError(msg("The language could not be recognised. Choose it from the list."))
    cause = msg(
        "{name} is not Python, C, C++, Java, Kotlin or JavaScript source. Give the command that runs it instead.",
        name=name,
    )
    return UserError(cause)
