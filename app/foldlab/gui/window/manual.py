"""The manual in a window of its own: the pages of `docs`, in the user's language where there is one."""

import re
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import (
    QColor,
    QDesktopServices,
    QImage,
    QTextBlock,
    QTextCursor,
    QTextDocument,
    QTextFrameFormat,
    QTextTable,
)
from PySide6.QtWidgets import QDialog, QFrame, QTextBrowser, QWidget

from foldlab.bundled import bundled
from foldlab.gui import theme
from foldlab.gui.widgets import column, icon_button, row
from foldlab.gui.window.frame import WindowFrame
from foldlab.language import language
from foldlab.messages import tr

_WIDTH, _MARGIN = 940, 28


def install(window: WindowFrame) -> None:
    pages = {
        "window": tr("&Manual"),
        "lab": tr("The &Lab, Step by Step"),
        "tutorial": tr("A &Whole Project"),
        "teachers": tr("For &Teachers"),
    }
    for name, text in pages.items():
        action = window.commands.add(f"{name} manual", text, partial(_show, window, name), icon="book-open")
        window.commands.offer("help", action, before="keys")
    window.commands.offer("help", None, before="keys")


def page_of(name: str) -> Path:
    """`lab.pl.md` in Polish, if there is such a page, and else `lab.md`."""
    own = bundled("docs") / f"{name}.{language()}.md"
    return own if own.is_file() else bundled("docs") / f"{name}.md"


def _show(window: QWidget, name: str) -> None:
    manual = window.findChild(ManualWindow) or ManualWindow(window)
    manual.go(QUrl.fromLocalFile(str(page_of(name))))
    manual.show()
    manual.raise_()
    manual.activateWindow()


class ManualWindow(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, Qt.WindowType.Window)
        self.setWindowTitle(tr("Manual"))
        self.browser = browser = QTextBrowser(openLinks=False, frameShape=QFrame.Shape.NoFrame)
        browser.anchorClicked.connect(lambda url: self.go(browser.source().resolved(url)))
        browser.sourceChanged.connect(self._dress)
        back = icon_button("arrow-left", tr("Back"), browser.backward)
        forward = icon_button("arrow-right", tr("Forward"), browser.forward)
        for button, available in ((back, browser.backwardAvailable), (forward, browser.forwardAvailable)):
            button.setEnabled(False)
            available.connect(button.setEnabled)
        bar = row(back, forward, QWidget())
        bar.setContentsMargins(6, 4, 6, 4)
        column(self, spacing=0, parts=[bar, browser])
        browser.setFocus()
        self.resize(_WIDTH, min(800, self.screen().availableSize().height() - 140))

    def go(self, url: QUrl) -> None:
        """Show a page of the manual. Any other link goes to the system."""
        if url.path().endswith(".md") and Path(url.toLocalFile()).is_file():
            self.browser.setSource(url, QTextDocument.ResourceType.MarkdownResource)
        else:
            QDesktopServices.openUrl(url)

    def _dress(self, url: QUrl) -> None:
        """Qt's Markdown has no style sheet and gives headings no anchors."""
        document = self.browser.document()
        document.setDocumentMargin(_MARGIN)
        cursor = QTextCursor(document)
        cursor.beginEditBlock()
        for table in document.rootFrame().childFrames():
            if isinstance(table, QTextTable):
                look = table.format()
                look.setBorderCollapse(True)
                look.setBorderStyle(QTextFrameFormat.BorderStyle.BorderStyle_Solid)
                look.setBorderBrush(QColor(theme.colors().border))
                look.setBorder(1)
                look.setCellPadding(5)
                table.setFormat(look)
        block = document.begin()
        while block.isValid():
            self._dress_block(block, Path(url.toLocalFile()).parent)
            block = block.next()
        cursor.endEditBlock()
        if url.hasFragment():
            self.browser.scrollToAnchor(url.fragment())

    def _dress_block(self, block: QTextBlock, folder: Path) -> None:
        cursor, spacing = QTextCursor(block), block.blockFormat()
        if spacing.headingLevel():
            spacing.setTopMargin(18)
            spacing.setBottomMargin(8)
            cursor.setBlockFormat(spacing)
        for part in block.textFormats():
            look = part.format
            if look.isImageFormat():
                look = picture = look.toImageFormat()
                file = picture.name().removeprefix("smooth:")  # a link within the page dresses it again
                image = QImage(str(folder / file))
                picture.setWidth(width := min(image.width(), _WIDTH - 3 * _MARGIN))
                smooth = image.scaledToWidth(  # the browser's own scaling is jagged
                    round(width * self.devicePixelRatio()), Qt.TransformationMode.SmoothTransformation
                )
                picture.setName(name := f"smooth:{file}")
                self.browser.document().addResource(
                    QTextDocument.ResourceType.ImageResource, QUrl(name), smooth
                )
            elif spacing.headingLevel() and not part.start:
                look.setAnchor(True)
                look.setAnchorNames([re.sub(r"[^\w -]", "", block.text().lower()).replace(" ", "-")])
            else:
                continue
            cursor.setPosition(block.position() + part.start)
            cursor.setPosition(block.position() + part.start + part.length, QTextCursor.MoveMode.KeepAnchor)
            cursor.setCharFormat(look)
