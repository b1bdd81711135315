"""Pygments' colours. A lexer needs the whole text, so that is done off the GUI thread, once typing pauses."""

from collections.abc import Iterator

from pygments.lexers import get_lexer_by_name
from pygments.styles import get_style_by_name
from pygments.token import Error
from PySide6.QtCore import QTimer
from PySide6.QtGui import QColor, QSyntaxHighlighter, QTextCharFormat, QTextDocument

from editor.engine.jobs import Job, Progress
from editor.model.messages import verbatim
from editor.ui.widgets.jobs import Worker

_Span = tuple[int, int, str]  # start and length, in UTF-16 units as Qt counts, and a colour
_MOST_LINES, _LONGEST_LINE = 3000, 2000
_LEXING = Progress(verbatim(""))


def _coloured(text: str, language: str, dark: bool) -> Iterator[list[_Span]]:
    """A list for each line."""
    style, lexer = get_style_by_name("github-dark" if dark else "default"), get_lexer_by_name(language, stripnl=False)
    spans, column = list[_Span](), 0
    for kind, value in lexer.get_tokens(text):
        colour = style.styles_token(kind) and kind is not Error and style.style_for_token(kind)["color"]
        for number, part in enumerate(value.split("\n")):
            if number:
                yield spans
                spans, column = [], 0
            length = len(part.encode("utf-16-le", "surrogatepass")) // 2
            spans += [(column, length, f"#{colour}")] if colour and part.strip() else []
            column += length


def _colouring(text: str, language: str, dark: bool) -> Job[list[tuple[str, list[_Span]]]]:
    lines, found = text.split("\n", _MOST_LINES)[:_MOST_LINES], []
    if language and max(map(len, lines)) <= 50 * _LONGEST_LINE:
        for each in zip(lines, _coloured("\n".join(lines) + "\n", language, dark), strict=False):
            found.append(each)
            yield _LEXING
    return found


class Highlighter(QSyntaxHighlighter):
    def __init__(self, document: QTextDocument) -> None:
        super().__init__(document)
        self._language, self._dark = "", False
        self._lines: list[tuple[str, list[_Span]]] = []
        self._typed_in = -1
        self._worker, self._pause = Worker(self), QTimer(self, singleShot=True, interval=150)
        self._pause.timeout.connect(self._start)

    def use(self, language: str, dark: bool) -> None:
        if (language, dark) != (self._language, self._dark):
            self._language, self._dark = language, dark
            self._start()

    def follow_edit(self, line: int) -> None:
        """That line is coloured at once, by itself."""
        self._typed_in = line
        self.rehighlightBlock(self.document().findBlockByNumber(line))
        self._pause.start()

    def highlightBlock(self, text: str) -> None:
        number, spans = self.currentBlock().blockNumber(), []
        if number < len(self._lines) and self._lines[number][0] == text:
            spans = self._lines[number][1]
        elif self._language and abs(number - self._typed_in) <= 1 and len(text) <= _LONGEST_LINE:
            spans = next(_coloured(f"{text}\n", self._language, self._dark), [])
        for start, length, colour in spans:
            (look := QTextCharFormat()).setForeground(QColor(colour))
            self.setFormat(start, length, look)

    def _start(self) -> None:
        self._worker.start(_colouring(self.document().toPlainText(), self._language, self._dark), self._take)

    def _take(self, lines: list[tuple[str, list[_Span]]]) -> None:
        self._lines, self._typed_in = lines, -2
        block = self.document().firstBlock()
        while block.isValid() and block.blockNumber() < _MOST_LINES:
            wanted = lines[block.blockNumber()][1] if block.blockNumber() < len(lines) else []
            if _ends(wanted) != _ends(
                [
                    (each.start, each.length, each.format.foreground().color().name())
                    for each in block.layout().formats()
                ]
            ):
                self.rehighlightBlock(block)
            block = block.next()


def _ends(spans: list[_Span]) -> list[tuple[int, str]]:
    """Enough to tell two colourings of a line apart, however Qt has merged their spans."""
    ends = {start + length: colour.lower() for start, length, colour in spans}
    for start, _, colour in spans:
        if ends.get(start) == colour.lower():
            del ends[start]
    return sorted(ends.items())
