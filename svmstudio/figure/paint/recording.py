"""Records what a plot paints, so that any thread can replay it at any size and in any format.

pyqtgraph draws with cosmetic pens under a transform to the data's units. Such pens stay thin in a magnified
image, and some SVG viewers draw them in data units. So shapes are recorded in plain pixels, with plain pens.
"""

from collections.abc import Callable, Sequence
from typing import Any

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import (
    QBrush,
    QFont,
    QFontInfo,
    QImage,
    QPaintDevice,
    QPaintEngine,
    QPainter,
    QPainterPath,
    QPen,
    QPicture,
    QPixmap,
    QTextItem,
    QTransform,
)

from svmstudio.common.progress import Progress

PaintCall = Callable[[QPainter, Progress], None]


def replay(steps: Sequence[PaintCall], painter: QPainter, progress: Progress) -> None:
    for step in steps:
        progress(None)
        painter.save()
        try:
            step(painter, progress)
        finally:
            painter.restore()


class Recorder(QPaintEngine):
    def __init__(self) -> None:
        super().__init__(QPaintEngine.PaintEngineFeature.AllFeatures)
        self.steps: list[PaintCall] = []

    def add(self, step: PaintCall, transformed: bool = True) -> None:
        """Append `step`, to run under the clip, opacity and (if `transformed`) transform now in force."""
        source = self.painter()
        transform, opacity = source.combinedTransform(), source.opacity()
        clip = transform.mapRect(source.clipBoundingRect()) if source.hasClipping() else None

        def in_place(painter: QPainter, progress: Progress) -> None:
            if clip is not None:
                painter.setClipRect(clip)
            painter.setOpacity(opacity)
            painter.setTransform(transform if transformed else QTransform(), combine=True)
            step(painter, progress)

        self.steps.append(in_place)

    def drawPath(self, path: QPainterPath) -> None:
        self._add_shape(path, self.painter().brush())

    def drawPolygon(self, points: Any, mode: QPaintEngine.PolygonDrawMode) -> None:
        path = QPainterPath()
        path.addPolygon(points)
        if mode == QPaintEngine.PolygonDrawMode.PolylineMode:
            self._add_shape(path, QBrush())
        else:
            path.closeSubpath()
            self.drawPath(path)

    def _add_shape(self, path: QPainterPath, brush: QBrush) -> None:
        pen, brush, transform = QPen(self.painter().pen()), QBrush(brush), self.painter().combinedTransform()
        flatten = pen.isCosmetic() or pen.style() == Qt.PenStyle.NoPen
        shape = transform.map(path) if flatten else QPainterPath(path)
        if flatten:
            pen.setWidthF(pen.widthF() or 1)
            pen.setCosmetic(False)
            if brush.gradient():
                brush.setTransform(brush.transform() * transform)

        def draw(painter: QPainter, _: Progress) -> None:
            painter.setPen(pen)
            painter.setBrush(brush)
            painter.drawPath(shape)

        self.add(draw, transformed=not flatten)

    def drawTextItem(self, origin: QPointF, item: QTextItem) -> None:  # type: ignore[override]
        origin, text, font = QPointF(origin), item.text().rstrip(), QFont(item.font())
        font.setPixelSize(QFontInfo(font).pixelSize())  # A size in points would follow the output's DPI.
        colour = self.painter().pen().color()

        def draw(painter: QPainter, _: Progress) -> None:
            painter.setPen(colour)
            painter.setFont(font)
            painter.drawText(origin, text)

        self.add(draw)

    def drawImage(self, target: QRectF, image: QImage, source: QRectF, *_: Any) -> None:  # type: ignore[override]
        target, image, source = QRectF(target), image.copy(), QRectF(source)
        self.add(lambda painter, _: painter.drawImage(target, image, source))

    def drawPixmap(self, target: QRectF, pixmap: QPixmap, source: QRectF) -> None:  # type: ignore[override]
        self.drawImage(target, pixmap.toImage(), source)

    def begin(self, device: QPaintDevice) -> bool:
        return True

    def end(self) -> bool:
        return True

    def updateState(self, state: object) -> None:
        """Each shape reads the state from the painter."""

    def type(self) -> QPaintEngine.Type:
        return QPaintEngine.Type.User


class RecordingDevice(QPaintDevice):
    """A QPainter that is opened on this device records what it paints."""

    def __init__(self, size: QSize) -> None:
        super().__init__()
        self.recorder = Recorder()
        metric, dpi = QPaintDevice.PaintDeviceMetric, QPicture().logicalDpiX()
        self._metrics = {
            metric.PdmWidth: size.width(),
            metric.PdmHeight: size.height(),
            metric.PdmDepth: 32,
            metric.PdmDevicePixelRatio: 1,
            metric.PdmDevicePixelRatioScaled: int(QPaintDevice.devicePixelRatioFScale()),
            # At any other resolution Qt rescales the pictures that pyqtgraph's items keep.
            **dict.fromkeys(
                (metric.PdmDpiX, metric.PdmDpiY, metric.PdmPhysicalDpiX, metric.PdmPhysicalDpiY), dpi
            ),
        }

    def paintEngine(self) -> QPaintEngine:
        return self.recorder

    def metric(self, metric: QPaintDevice.PaintDeviceMetric) -> int:
        return self._metrics.get(metric, 0)
