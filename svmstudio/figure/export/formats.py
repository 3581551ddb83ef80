"""Paints a figure into each file format. Any thread may call these."""

import re
from collections.abc import Callable

import numpy as np
import shiboken6
from PySide6.QtCore import QBuffer, QIODevice, QMarginsF, QRect, QSize, QSizeF
from PySide6.QtGui import QFont, QFontInfo, QImage, QImageWriter, QPageSize, QPainter, QPdfWriter
from PySide6.QtSvg import QSvgGenerator

from svmstudio.common.errors import Refusal
from svmstudio.common.progress import Progress
from svmstudio.common.wording import one_line
from svmstudio.figure.export.options import ExportOptions
from svmstudio.figure.paint.names import without_latex
from svmstudio.figure.paint.theme import SERIF_FAMILIES

Painting = Callable[[QPainter, QSize, Progress], None]
"""Paints a whole figure of the given size."""

BAND_PIXELS = 12_000_000
"""A larger image is painted in bands, because a single fill holds the GIL until it is done."""
INCHES_PER_METRE = 1 / 0.0254
PNG_COMPRESSION = 35


def raster(paint: Painting, size: QSize, options: ExportOptions, progress: Progress) -> QImage:
    layout = QImage.Format.Format_ARGB32_Premultiplied if options.transparent else QImage.Format.Format_RGB32
    image, width, height = QImage(size, layout), size.width(), size.height()
    if image.isNull():
        raise Refusal(f"There is not enough memory for an image of {width}×{height} pixels.")
    pixels = np.frombuffer(image.bits(), np.uint32).reshape(height, width)
    rows = BAND_PIXELS // width
    for top in range(0, height, rows):
        band = pixels[top : top + rows]
        band[:] = 0
        part = QImage(band.data, width, len(band), layout)
        with QPainter(part) as painter:
            painter.translate(0, -top)
            paint(painter, size, progress)
    image.setDotsPerMeterX(round(options.dpi * INCHES_PER_METRE))
    image.setDotsPerMeterY(image.dotsPerMeterX())
    return image


def _png(paint: Painting, options: ExportOptions, progress: Progress) -> bytes:
    return png_of(raster(paint, QSize(options.width, options.height), options, progress))


def png_of(image: QImage) -> bytes:
    buffer = QBuffer()
    writer = QImageWriter(buffer, b"png")
    writer.setCompression(PNG_COMPRESSION)
    if not writer.write(image):
        raise Refusal(f"Cannot make the PNG image: {writer.errorString()}.")
    return bytes(buffer.data().data())


def _svg(paint: Painting, options: ExportOptions, progress: Progress) -> bytes:
    buffer, size = QBuffer(), QSize(options.width, options.height)
    generator = QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)  # The default version has no clipping.
    generator.setOutputDevice(buffer)
    generator.setSize(size)
    generator.setViewBox(QRect(0, 0, options.width, options.height))
    generator.setResolution(options.dpi)
    generator.setTitle(one_line(without_latex(options.title or "")))
    generator.setDescription("")
    with QPainter(generator) as painter:
        paint(painter, size, progress)
    return re.sub(rb'(?<= font-family=")[^"<>]*(?=" font-size=)', _families, bytes(buffer.data().data()))


def _families(named: re.Match[bytes]) -> bytes:
    """Qt names the system's font by an alias that other programs lack. Add fonts of about the same width."""
    if named[0].decode().partition(",")[0] in SERIF_FAMILIES:
        return b"'Times New Roman', 'Liberation Serif', Times, serif"
    family = re.sub(r"[^\w -]", "", QFontInfo(QFont()).family())
    similar = "Verdana" if family.startswith("DejaVu") else "Helvetica, Arial"
    return f"'{family}', {similar}, sans-serif".encode()


def _pdf(paint: Painting, options: ExportOptions, progress: Progress) -> bytes:
    buffer, size = QBuffer(), QSize(options.width, options.height)
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    inches = QSizeF(size) / options.dpi
    writer.setPageSize(QPageSize(inches, QPageSize.Unit.Inch, "", QPageSize.SizeMatchPolicy.ExactMatch))
    writer.setPageMargins(QMarginsF())
    writer.setResolution(options.dpi)
    writer.setTitle(one_line(without_latex(options.title or "")))
    writer.setCreator("svmstudio")
    painter = QPainter(writer)
    try:
        # A page is a whole number of points, so it can differ a little from the size asked for.
        painter.scale(writer.width() / options.width, writer.height() / options.height)
        paint(painter, size, progress)
    finally:
        # Ending compresses the page. Unlike `end`, the destructor lets other threads run meanwhile.
        shiboken6.delete(painter)
    return bytes(buffer.data().data())


ENCODERS = {"png": _png, "svg": _svg, "pdf": _pdf}
