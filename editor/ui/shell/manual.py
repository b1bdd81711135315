"""The manual, read from the pages that come with the program."""

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices, QImage, QTextCursor, QTextDocument
from PySide6.QtWidgets import QTextBrowser

from editor.language import tr
from editor.locations import bundled
from editor.ui.shell.shell import Shell
from editor.ui.widgets.controls import STRETCH, button, row
from editor.ui.widgets.dialog import Dialog

_WIDEST_PICTURE = 560


class _Pages(QTextBrowser):
    def __init__(self) -> None:
        super().__init__(openLinks=False)
        self.setAccessibleName(tr("Manual"))
        self.document().setDocumentMargin(14)
        self.anchorClicked.connect(self.follow)
        self.sourceChanged.connect(self._go_to_heading)

    def follow(self, link: QUrl) -> None:
        address = self.source().resolved(link)
        if address.isLocalFile() and address.path().endswith(".md"):
            self.setSource(address)
        elif address.scheme() == "https":
            QDesktopServices.openUrl(address)

    def loadResource(self, kind: int, name: QUrl | str) -> object:
        if kind != QTextDocument.ResourceType.ImageResource.value:
            return super().loadResource(kind, name)
        image = QImage(self.source().resolved(QUrl(name)).toLocalFile())
        image.setDevicePixelRatio(max(1, image.width() / _WIDEST_PICTURE))
        return image

    def _go_to_heading(self, address: QUrl) -> None:
        """Qt gives the headings of Markdown no anchors."""
        block, wanted = self.document().begin(), "".join(filter(str.isalnum, address.fragment()))
        while wanted and block.isValid():
            if block.blockFormat().headingLevel() and "".join(filter(str.isalnum, block.text().lower())) == wanted:
                self.setTextCursor(QTextCursor(block))
                self.verticalScrollBar().setValue(self.verticalScrollBar().value() + self.cursorRect().top())
                return
            block = block.next()


class ManualDialog(Dialog):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell.window, tr("Manual"), tr("Close"))
        self.cancel.hide()
        self.pages = _Pages()
        self.back = button(tr("Back"), self.pages.backward)
        self.pages.backwardAvailable.connect(self.back.setEnabled)
        self.lay_out(row(self.back, button(tr("Contents"), self.pages.home), STRETCH), self.pages)
        self.resize(min(860, shell.window.width()), shell.window.height() - 40)
        self.pages.setSource(QUrl.fromLocalFile(bundled("docs").parent / tr("README.md")))
