"""The manual, read from the pages that come with the program."""

import re
from pathlib import Path

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices, QImage, QTextBlockFormat, QTextCursor, QTextDocument
from PySide6.QtWidgets import QTextBrowser

from editor.language import in_force, tr
from editor.locations import bundled
from editor.ui.shell.shell import Shell
from editor.ui.widgets.controls import STRETCH, button, row
from editor.ui.widgets.dialog import Dialog

_WIDEST_PICTURE = 560
_TAG = re.compile(r"<img [^>]*>|<!--.*?-->")


class _Pages(QTextBrowser):
    def __init__(self) -> None:
        super().__init__(openLinks=False)
        self.setAccessibleName(tr("Manual"))
        self.document().setDocumentMargin(14)
        self.anchorClicked.connect(self.follow)
        self.sourceChanged.connect(self._arrange)

    def follow(self, link: QUrl) -> None:
        address = self.source().resolved(link)
        if address.isLocalFile() and address.path().endswith(".md") and Path(address.toLocalFile()).is_file():
            self.setSource(address)
        elif address.scheme() == "https":
            QDesktopServices.openUrl(address)

    def loadResource(self, kind: int, name: QUrl | str) -> object:
        file = self.source().resolved(QUrl(name)).toLocalFile()
        if kind != QTextDocument.ResourceType.ImageResource.value:
            # Qt drops the text that follows a tag which is never closed.
            return _TAG.sub("", Path(file).read_text("utf-8"))
        image = QImage(file)
        image.setDevicePixelRatio(max(1, image.width() / _WIDEST_PICTURE))
        return image

    def _arrange(self, address: QUrl) -> None:
        """Qt sets Markdown tightly, and gives its headings no anchors."""
        block, wanted, found = self.document().begin(), "".join(filter(str.isalnum, address.fragment())), None
        while block.isValid():
            cursor, look = QTextCursor(block), block.blockFormat()
            look.setLineHeight(3, QTextBlockFormat.LineHeightTypes.LineDistanceHeight.value)
            if look.headingLevel():
                look.setTopMargin(18)
                found = cursor if "".join(filter(str.isalnum, block.text().lower())) == wanted else found
            cursor.setBlockFormat(look)
            block = block.next()
        if found is not None:
            self.setTextCursor(found)
            self.verticalScrollBar().setValue(self.verticalScrollBar().value() + self.cursorRect().top())


class ManualDialog(Dialog):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell.window, tr("Manual"), tr("Close"))
        self.cancel.hide()
        self.pages = _Pages()
        self.back = button(tr("Back"), self.pages.backward)
        self.pages.backwardAvailable.connect(self.back.setEnabled)
        self.lay_out(row(self.back, button(tr("Contents"), self.pages.home), STRETCH), self.pages)
        self.resize(min(860, shell.window.width()), shell.window.height() - 40)
        self.pages.setSource(
            QUrl.fromLocalFile(bundled("docs").parent / ("README.ko.md" if in_force() == "ko" else "README.md"))
        )
