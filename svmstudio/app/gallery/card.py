"""One entry of the gallery: a picture, a title, a line of text, and a lesson's progress."""

from PySide6.QtCore import QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter, QPainterPath, QPaintEvent, QPen, QPixmap
from PySide6.QtWidgets import QAbstractButton, QSizePolicy

from svmstudio.app.gallery.shelves import THUMBNAIL_SIZE, Item, thumbnail_path
from svmstudio.app.widgets.text import smaller, text_colour

PADDING, RADIUS, BAR_HEIGHT = 9, 7, 4
WRAPPED = Qt.AlignmentFlag.AlignTop | Qt.TextFlag.TextWordWrap


class Card(QAbstractButton):
    def __init__(self, item: Item) -> None:
        super().__init__()
        self.item = item
        self.setAccessibleName(item.title)
        self.setAccessibleDescription(f"{item.line} {self.remark}".strip())
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        policy = QSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)

    @property
    def remark(self) -> str:
        done, count = self.item.steps or (0, 0)
        return "" if not done else "✓ Done" if done == count else f"{done} of {count} done"

    def heightForWidth(self, width: int) -> int:
        return self._boxes(width)[-1].bottom() + PADDING

    def sizeHint(self) -> QSize:
        return QSize(self.width(), self.heightForWidth(self.width()))

    def paintEvent(self, event: QPaintEvent) -> None:
        palette, (picture, title, line) = self.palette(), self._boxes(self.width())
        outline, lit = QPainterPath(), self.hasFocus() or self.underMouse()
        outline.addRoundedRect(QRectF(self.rect()).adjusted(1, 1, -1, -1), RADIUS, RADIUS)
        edge = QColor(palette.text().color())
        edge.setAlphaF(0.18)
        with QPainter(self) as painter:
            painter.setRenderHints(
                QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform
            )
            painter.fillPath(outline, palette.base())
            painter.setClipPath(outline)
            dark = palette.base().color().lightness() < 128
            painter.drawPixmap(picture, QPixmap(thumbnail_path(self.item.picture, dark)))
            painter.fillRect(0, picture.bottom(), self.width(), 1, edge)
            self._paint_progress(painter, picture)
            painter.setClipping(False)
            for box, font, text in zip((title, line), self._fonts(), self._texts(), strict=True):
                painter.setFont(font)
                painter.setPen(text_colour(palette, muted=box is line))
                painter.drawText(box, WRAPPED, text)
            painter.strokePath(
                outline, QPen(palette.highlight() if lit else edge, 2 if self.hasFocus() else 1)
            )

    def _paint_progress(self, painter: QPainter, picture: QRect) -> None:
        if not (self.item.steps and self.remark):
            return
        (done, count), palette, font = self.item.steps, self.palette(), self._fonts()[1]
        top = picture.bottom() + 1 - BAR_HEIGHT
        painter.fillRect(0, top, picture.width() * done // count, BAR_HEIGHT, palette.highlight())
        tag = QRect(
            0, 0, QFontMetrics(font).horizontalAdvance(self.remark) + 16, QFontMetrics(font).height() + 6
        )
        tag.moveTopRight(picture.adjusted(0, 7, -7, 0).topRight())
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(palette.highlight())
        painter.drawRoundedRect(tag, tag.height() / 2, tag.height() / 2)
        painter.setPen(palette.highlightedText().color())
        painter.setFont(font)
        painter.drawText(tag, Qt.AlignmentFlag.AlignCenter, self.remark)

    def _texts(self) -> tuple[str, str]:
        return self.item.title, self.item.line

    def _fonts(self) -> tuple[QFont, QFont]:
        bold = QFont(self.font())
        bold.setBold(True)
        return bold, smaller(self.font())

    def _boxes(self, width: int) -> list[QRect]:
        """The places of the picture, the title and the line."""
        boxes = [QRect(0, 0, width, width * THUMBNAIL_SIZE[1] // THUMBNAIL_SIZE[0])]
        for font, text, gap in zip(self._fonts(), self._texts(), (PADDING - 1, 4), strict=True):
            box = QRect(PADDING, boxes[-1].bottom() + gap, width - 2 * PADDING, 0)
            box.setHeight(QFontMetrics(font).boundingRect(box, WRAPPED, text).height())
            boxes.append(box)
        return boxes
