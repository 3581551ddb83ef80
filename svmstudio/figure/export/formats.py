"""Paints a figure into each file format. Any thread may call these."""

import re
import struct
import zlib
from collections.abc import Callable, Iterable, Iterator

import numpy as np
import shiboken6
from numpy.typing import NDArray
from PySide6.QtCore import QBuffer, QIODevice, QMarginsF, QRect, QSize, QSizeF
from PySide6.QtGui import QFont, QFontInfo, QImage, QPageSize, QPainter, QPdfWriter
from PySide6.QtSvg import QSvgGenerator

from svmstudio.common.errors import Refusal
from svmstudio.common.progress import Progress
from svmstudio.common.wording import one_line
from svmstudio.figure.export.options import ExportOptions
from svmstudio.figure.paint.names import without_latex
from svmstudio.figure.paint.theme import SERIF_FAMILIES
from svmstudio.files.embedding import PNG_SIGNATURE, png_chunk

Painting = Callable[[QPainter, QSize, Progress], None]
"""Paints a whole figure of the given size."""

BAND_PIXELS = 12_000_000
"""A larger image is painted in bands, to save memory, and because a fill holds the GIL until it is done."""
INCHES_PER_METRE = 1 / 0.0254
PNG_COMPRESSION = 3
PNG_RGB, PNG_RGBA, PNG_FILTER_UP = 2, 6, 2


def raster(paint: Painting, size: QSize, options: ExportOptions, progress: Progress) -> QImage:
    image, top = _blank(size, options), 0
    for band in _bands(paint, size, options, progress):
        _bytes_of(image)[top : top + band.height()] = _bytes_of(band)
        top += band.height()
    image.setDotsPerMeterX(round(options.dpi * INCHES_PER_METRE))
    image.setDotsPerMeterY(image.dotsPerMeterX())
    return image


def _blank(size: QSize, options: ExportOptions) -> QImage:
    layout = QImage.Format.Format_ARGB32_Premultiplied if options.transparent else QImage.Format.Format_RGB32
    if (image := QImage(size, layout)).isNull():
        raise Refusal(f"There is not enough memory for an image of {size.width()}×{size.height()} pixels.")
    return image


def _bytes_of(image: QImage) -> NDArray[np.uint8]:
    return np.frombuffer(image.bits(), np.uint8).reshape(image.height(), -1)


def _bands(paint: Painting, size: QSize, options: ExportOptions, progress: Progress) -> Iterator[QImage]:
    rows = BAND_PIXELS // size.width()
    for top in range(0, size.height(), rows):
        band = _blank(QSize(size.width(), min(rows, size.height() - top)), options)
        _bytes_of(band)[:] = 0
        with QPainter(band) as painter:
            painter.translate(0, -top)
            paint(painter, size, progress)
        yield band


def _png(paint: Painting, options: ExportOptions, progress: Progress) -> bytes:
    return png_of(_bands(paint, QSize(options.width, options.height), options, progress), options)


def png_of(bands: Iterable[QImage], options: ExportOptions) -> bytes:
    """Compress the bands one by one. Qt and Pillow need the whole image, which can take a gigabyte."""
    layout = QImage.Format.Format_RGBA8888 if options.transparent else QImage.Format.Format_RGB888
    packer, chunks, width, height = zlib.compressobj(PNG_COMPRESSION), [], 0, 0
    for band in bands:
        band, width, height = band.convertToFormat(layout), band.width(), height + band.height()
        pixels = _bytes_of(band)[:, : width * band.depth() // 8]
        # Each row begins with its filter. A band's first row has none, and the others are differences.
        rows = np.empty((len(pixels), 1 + pixels.shape[1]), np.uint8)
        rows[0, 0], rows[0, 1:], rows[1:, 0] = 0, pixels[0], PNG_FILTER_UP
        np.subtract(pixels[1:], pixels[:-1], out=rows[1:, 1:])
        chunks.append(b"IDAT" + packer.compress(rows.data))
    chunks[-1] += packer.flush()
    kind, density = PNG_RGBA if options.transparent else PNG_RGB, round(options.dpi * INCHES_PER_METRE)
    header = b"IHDR" + struct.pack(">IIBB3x", width, height, 8, kind)
    physical = b"pHYs" + struct.pack(">IIB", density, density, 1)
    return PNG_SIGNATURE + b"".join(map(png_chunk, (header, physical, *chunks, b"IEND")))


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
