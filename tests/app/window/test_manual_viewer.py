"""The manual in the Help menu."""

import pytest
from PySide6.QtCore import QPoint, QUrl
from PySide6.QtGui import QTextCursor, QTextDocument
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from svmstudio.app.manual.viewer import ManualViewer
from svmstudio.common.resources import MANUAL
from tests.app.hand import LEFT, PLAIN, keys, type_into


@pytest.fixture
def viewer(window):
    keys(window, "Shift+F1")
    QApplication.processEvents()
    return window.findChild(ManualViewer)


def formats(page):
    block = page.document().begin()
    while block.isValid():
        yield from (piece.format.toCharFormat() for piece in block.textFormats())
        block = block.next()


def heading_at_top(page):
    return [page.cursorForPosition(QPoint(40, y)).block().text() for y in (2, 12, 22, 32)]


def test_every_page_is_listed_and_its_links_and_pictures_lead_somewhere(viewer):
    names, page = sorted(path.name for path in MANUAL.glob("*.md")), viewer.page
    assert viewer.contents.topLevelItemCount() == len(names)
    places, links, pictures = set(names), set(), 0
    for name in names:
        page.setSource(QUrl(name))
        assert "](" not in page.toPlainText() and not page.horizontalScrollBar().maximum(), name
        for style in formats(page):
            places |= {f"{name}#{anchor}" for anchor in style.anchorNames()}
            if (link := style.anchorHref()) and not link.startswith("https://"):
                links.add(name + link if link.startswith("#") else link)
            if style.isImageFormat():
                address, pictures = QUrl(style.toImageFormat().name()), pictures + 1
                assert (
                    page.document().resource(QTextDocument.ResourceType.ImageResource, address).width() > 100
                )
    assert len(links) > 30 and pictures > 5 and links - places == set()


def test_a_link_opens_its_section_and_back_returns(viewer):
    page = viewer.page
    page.setSource(QUrl("window.md"))
    assert page.find("work without a mouse")
    cursor = page.textCursor()
    cursor.movePosition(QTextCursor.MoveOperation.Left)
    cursor.movePosition(QTextCursor.MoveOperation.Right, n=2)
    place, scrolled = page.cursorRect(cursor).center(), page.verticalScrollBar().value()
    QTest.mouseClick(page.viewport(), LEFT, PLAIN, place)
    assert page.source() == QUrl("presenting.md#without-a-mouse")
    assert viewer.contents.currentItem().text(0) == "Without a mouse" and page.verticalScrollBar().value()
    QTest.mouseClick(viewer.back, LEFT)
    assert page.source() == QUrl("window.md") and page.verticalScrollBar().value() == scrolled


def test_the_contents_and_the_search_lead_to_a_section(viewer):
    item = viewer.contents.topLevelItem(2)
    QTest.mouseClick(viewer.contents.viewport(), LEFT, PLAIN, viewer.contents.visualItemRect(item).center())
    assert viewer.page.toPlainText().startswith(item.text(0))
    keys(viewer, "Down")
    assert item.child(0).text(0) in heading_at_top(viewer.page)
    type_into(viewer.search, "palmerpenguins")
    assert viewer.page.textCursor().selectedText() == "palmerpenguins"
    assert viewer.contents.topLevelItem(0).isHidden()
