"""Finding the program in a pasted article.

A candidate is a fenced block, or a stretch of lines that read as code. Articles also quote fragments, so only
a candidate with a way in (a `main`, a `solution`, or reading and printing) counts, and the longest of those wins.
"""

import re
import textwrap
from collections.abc import Iterator
from dataclasses import replace

from editor.checking.languages import LANGUAGES
from editor.checking.languages.lexing import mask
from editor.checking.submissions import LARGEST_SOURCE, Source, guess_language, tidied

_ANY_WAY_IN = r"main|solution|input|stdin|open\(0|readFileSync"
_PYTHON_LINE = (
    r"(?:import [\w.]+(?: as \w+)?(?:, ?[\w.]+(?: as \w+)?)*;?$|import \w+;|from [\w.]+ import |@[\w.]+(?:\(|$)|['\"]"
    r"|(?:def|class|if|elif|else|for|while|try|except|finally|with)\b.*[:(\[\\,]|(?:assert|del|global) "
    r"|[\w.]+\(.*[)(\[,;]$|[\w(\[*][\w.\[\]()*+-]*(?:, ?[\w.\[\]()*]*)*(?:: ?[\w\[\], ]+)? *(?:[-+*/|&]|//)?=(?!=))"
)
_BRACE_LINE = (
    r"(?:# *(?:include|define|undef|pragma|if|ifdef|ifndef|else|elif|endif)\b|@[A-Z]\w+|[{}]|\.\w+|[?:] |['\"`]"
    r"|(?:const|let|var|function|class|struct|template|typedef|export|public|static) ?[\w\[{<]|import .*['\"{]"
    r"|(?:import|package) [\w.*]+$|(?:val|fun|lateinit|private|data class|typealias) [\w(<]"
    r"|(?:int|void|bool|long|else)$|[A-Za-z_$(;\[].*[;{]$|[\w.$]+\(.*[)(\[,]$|\w+[ *&]+\w+ ?\(.*[),]$"
    r"|(?:if|for|while) ?\(|[\w.$\[\]]+ ?=(?!=))"
)
# Two words in a row, one of them Korean: no statement has that, though it may have Korean names.
_KOREAN_PROSE = r"[가-힣] +(?!(?:in|of|if|else|for|and|or|not|is|as|extends|implements)\b)\w|[가-힣][.!?]$"
_SENTENCE = r"^[A-Z][a-z']*(?: [\w']+,?){3}"
_LONGEST_LINE = 300


def find_program(article: str) -> Source | None:
    # A longer paste is boards, not an article.
    article = article[:LARGEST_SOURCE]
    if not re.search(_ANY_WAY_IN, article):
        return None
    article = tidied(article)
    fenced, outside = _split_at_fences(article)
    programs = [program for block in fenced if (program := _as_program(block))]
    if not programs:
        for family, line_pattern in (("python", _PYTHON_LINE), ("javascript", _BRACE_LINE)):
            for stretch in _code_stretches(outside, family, re.compile(line_pattern)):
                program = _as_program(stretch)
                if program and (program.language == "python") == (family == "python"):
                    programs.append(program)
    # Of two as long, the later is likelier to be the corrected one.
    best = max(reversed(programs), key=lambda program: len(program.code), default=None)
    return best and replace(best, code=best.code.strip("\n") + "\n")


def program_in_post(text: str, language: str = "") -> tuple[int, str] | None:
    """The line on which it starts, and the code; but only if the rest is plainly no code.

    A program with a slip in it must get its compile error, and never be cut down to the part that compiles.
    """
    if (program := find_program(text)) is None:
        return None
    whole, code = (re.sub(r"(?m)^[ \t]+|[ \t]+$", "", each) for each in (tidied(text), program.code))
    start = whole.find(code.strip())
    if start < 0:
        return None
    # Masked as a whole, since a program may quote another, fences and all, in a comment.
    masked = mask(whole.replace("```", "~~~"), language or program.language)
    around = f"{masked[:start]}\n{masked[start + len(code.strip()) :]}"
    is_fenced = masked[:start].rstrip().rpartition("\n")[2].startswith("~~~")
    sentences = [line for line in around.split("\n") if re.search(_KOREAN_PROSE, line) or re.search(_SENTENCE, line)]
    if is_fenced or (not language and len(sentences) > 1):
        return whole.count("\n", 0, start) + 1, program.code
    return None


def _split_at_fences(article: str) -> tuple[list[str], str]:
    parts = re.split(r"^[ \t]*+(?:```|~~~)[^\n]*", article, flags=re.MULTILINE)
    # A copy that began inside a block has them the wrong way round, so nothing is thrown away.
    return parts[1::2], "\n-\n".join(parts).replace("```", "   ")


def _as_program(code: str) -> Source | None:
    if not re.search(_ANY_WAY_IN, code):
        return None
    code = textwrap.dedent(code)
    language = guess_language(code)
    if language is None:
        return None
    masked = mask(code, language)
    whole = masked.count("{") == masked.count("}") and re.search(LANGUAGES[language].way_in, masked, re.DOTALL)
    return Source(code, language) if whole else None


def _code_stretches(article: str, family: str, statement: re.Pattern[str]) -> Iterator[str]:
    lines = article.split("\n")
    # Prose uses backticks for emphasis, and one alone would hide all the code after it.
    masked_lines = mask(article.replace("`", '"'), family).split("\n")
    first: int | None = None
    last = depth = margin = 0
    continued = False
    for number, masked in enumerate(masked_lines):
        text = masked.strip()
        if not text:
            continue
        indent = len(masked) - len(masked.lstrip())
        if len(text) > _LONGEST_LINE:
            text = text[: _LONGEST_LINE - 1] + text[-1]
        inside = first is not None and (depth > 0 or continued or indent > margin)
        prose = re.search(_KOREAN_PROSE, text) and not text.endswith((";", "{"))
        if not prose and (inside or statement.match(text)):
            if first is None:
                first, depth, margin = number, 0, indent
            last = number
            depth += sum(map(masked.count, "([{")) - sum(map(masked.count, ")]}"))
            continued = text.endswith(("\\", ",", "="))
        elif first is not None:
            yield "\n".join(lines[first : last + 1])
            first = None
    if first is not None:
        yield "\n".join(lines[first : last + 1])
