"""Programs that still read or write the files on which their author tried them.

Such a path may be absolute, nested or in another system's style, so making the file exist is not an option.
The string in the source is pointed at a file in the run's own folder instead.
"""

import re
from dataclasses import dataclass

from editor.checking.languages.lexing import Edit, edited, mask, string_spans
from editor.checking.running.recipe import INPUT_FILE, OUTPUT_FILE
from editor.model.messages import Message, msg

_STANDARD_INPUT = r"(?:\.{0,2}/)*dev/stdin"
_DATA_FILE = r"(?i).*\.(?:txt|in|inp|input|dat|out|output|ans)"
_OPENER = (
    r"(?:\b(?:open|fopen|freopen|File|FileInputStream|FileReader|FileOutputStream|FileWriter|Paths\.get|Path\.of"
    r"|readFileSync|createReadStream)|\b[io]fstream(?:\s+\w+)?)\s*[({]\s*[rR]?.$"
)
_WRITER = (
    r"\b(?:ofstream|FileOutputStream|FileWriter|PrintWriter|PrintStream|(?:write|append)FileSync|createWriteStream"
    r"|FileHandler|basicConfig)\b"
)
_LOG_NAME = r"(?i)(?:debug|log|trace|err|dump)[^/\\]*$"
_WRITE_MODE = r""".\s*,\s*(?:mode\s*=\s*)?["'][wa]"""
_READ_MODE = r""".\s*,\s*(?:mode\s*=\s*)?["']r"""
_OUTPUT_NAME = r"(?i)(?:output[^/\\]*|\bout\.\w+|\.out|\.ans)$"
# Signs that the program itself chooses between the file and the judge's input.
_CHOOSES = r"ONLINE_JUDGE|\b(?:process|sys|os)\.platform\b|\b(?:exists|existsSync|isfile) ?\("
_NEARBY = 120


@dataclass(frozen=True)
class Redirected:
    code: str
    changed: bool
    local_input: str | None
    local_output: str | None
    chooses: bool

    def warnings(self) -> tuple[Message, ...]:
        found = []
        if self.local_input and not self.chooses:
            found.append(
                msg(
                    "The program reads the local file {name}. It is supplied here, but the judge will not supply it.",
                    name=self.local_input,
                )
            )
        if self.local_output and not self.chooses:
            found.append(
                msg(
                    "The program writes to the local file {name}. If nothing is printed, that is taken for the "
                    "answer here, but the judge will not read it.",
                    name=self.local_output,
                )
            )
        return tuple(found)


def redirect_files(code: str, language: str) -> Redirected:
    masked = mask(code, language)
    edits: list[Edit] = []
    local_input = local_output = None
    for start, end in string_spans(code, language):
        path = code[start:end]
        before = re.split(r"[;\n]", masked[max(0, start - _NEARBY) : start])[-1]
        after = code[end : end + _NEARBY]
        if re.fullmatch(_STANDARD_INPUT, path):
            target = INPUT_FILE
        elif not _is_local_file(path, before, after):
            continue
        elif not _is_written(path, before, after):
            target, local_input = INPUT_FILE, local_input or path
        elif re.match(r"[^;\n]*\bstderr\b", after) or re.search(r"\b(?:stderr|setErr)\b", before):
            target = "errors.txt"
        elif re.search(_LOG_NAME, path) and not re.search(r"\b(?:stdout|setOut)\b", before + after.split("\n")[0]):
            target = "log.txt"
        else:
            target, local_output = OUTPUT_FILE, local_output or path
        follows_folder = path[0] in "/\\" and re.search(r"\+\s*[rR]?.$", before)
        edits.append((start, end, f"/{target}" if follows_folder else target))
    return Redirected(edited(code, edits), bool(edits), local_input, local_output, bool(re.search(_CHOOSES, code)))


def _is_local_file(text: str, before: str, after: str) -> bool:
    if "\n" in text or text.startswith("/dev/") or before.lstrip().startswith("#"):
        return False
    return bool(re.fullmatch(_DATA_FILE, text) or (re.search(_OPENER, before) and re.match(r".\s*[,)}]", after)))


def _is_written(path: str, before: str, after: str) -> bool:
    if re.match(_READ_MODE, after):
        return False
    return bool(re.match(_WRITE_MODE, after) or re.search(_WRITER, before) or re.search(_OUTPUT_NAME, path))
