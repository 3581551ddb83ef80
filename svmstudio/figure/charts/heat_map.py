"""A chart's marks for a table of values: shaded cells, and an outline around one of them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
import pyqtgraph as pg
from numpy.typing import ArrayLike, NDArray
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter

from svmstudio.common.arrays import Floats
from svmstudio.common.wording import styled
from svmstudio.figure.charts.marks import ChartArea, Colour, Stroked, colour_in
from svmstudio.figure.paint.legend import Key
from svmstudio.figure.paint.theme import Theme

MOST_VECTOR_CELLS = 2500


@dataclass(frozen=True, eq=False)
class Cells:
    """`values[row, column]` in equal cells that fill the chart, row 0 at the bottom. NaN stays blank."""

    values: Floats
    low: float
    high: float
    colours: tuple[Colour | None, ...] = (None, "purple", "ink")
    """The colours are spread evenly from `low` to `high`. None stands for the background colour."""
    describe: Callable[[float], str] | None = styled
    """Formats a value for the colour bar. With None there is no bar."""
    texts: Sequence[Sequence[str]] = ()
    """These texts are written in the cells."""
    name: str = ""
    """What the values are, for the colour bar."""

    def paint(self, painter: QPainter, area: ChartArea) -> None:
        theme, (rows, columns) = area.drawing.theme, self.values.shape
        shades = self.shades(self.values, theme)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        # Viewers blur a small image when they magnify it.
        if area.drawing.vector and shades.size <= MOST_VECTOR_CELLS:
            for (row, column), shade in np.ndenumerate(shades):
                painter.fillRect(_cell(area, row, column, rows, columns), QColor.fromRgba(int(shade)))
        else:
            upright = np.ascontiguousarray(shades[::-1])
            image = QImage(upright.data, columns, rows, QImage.Format.Format_ARGB32).copy()
            painter.drawImage(QRectF(0, 0, *area.drawing.frame.size), image)
        letters = max([4, *(len(text) for texts in self.texts for text in texts)])
        width, height = area.drawing.frame.size
        room = int(min(height / rows / 1.4, width / columns / (0.63 * letters)))
        painter.setFont(theme.font(max(8, min(theme.title_size, room)), bold=True))
        for row, texts in enumerate(self.texts):
            for column, text in enumerate(texts):
                dark = QColor.fromRgba(int(shades[row, column])).lightnessF() < 0.55
                painter.setPen(QColor("white" if dark else "black"))
                painter.drawText(_cell(area, row, column, rows, columns), Qt.AlignmentFlag.AlignCenter, text)

    def keys(self, theme: Theme) -> list[Key]:
        return []

    def shades(self, values: ArrayLike, theme: Theme) -> NDArray[np.uint32]:
        stops = [colour_in(theme, colour) if colour else theme.paper for colour in self.colours]
        rgba = pg.ColorMap(None, stops).getLookupTable(nPts=256, alpha=True)
        palette = (rgba @ [1 << 16, 1 << 8, 1, 1 << 24]).astype(np.uint32)
        shares = (np.asarray(values, float) - self.low) / (self.high - self.low or 1)
        return palette[(255 * np.nan_to_num(shares).clip(0, 1)).round().astype(int)] * ~np.isnan(shares)


@dataclass(frozen=True, eq=False)
class CellOutline(Stroked):
    """A frame around one cell of a table that has the given `shape`."""

    row: int
    column: int
    shape: tuple[int, ...]

    def paint(self, painter: QPainter, area: ChartArea) -> None:
        painter.setPen(self.line(area.drawing.theme).pen())
        painter.drawRect(_cell(area, self.row, self.column, *self.shape))


def _cell(area: ChartArea, row: int, column: int, rows: int, columns: int) -> QRectF:
    width, height = area.drawing.frame.width / columns, area.drawing.frame.height / rows
    corner = QPointF(column * width, (rows - 1 - row) * height)
    return QRectF(corner, corner + QPointF(width, height))
