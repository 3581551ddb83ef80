"""Turns any plot into a PNG, SVG or PDF file."""

from dataclasses import dataclass, replace

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QImage, QPainter

from svmstudio.common.progress import Progress, unwatched
from svmstudio.common.wording import one_line
from svmstudio.figure.export import formats
from svmstudio.figure.export.options import SCENE_FORMATS, ExportOptions, as_on_screen
from svmstudio.figure.paint.plot import Plot
from svmstudio.figure.paint.recording import PaintCall, replay
from svmstudio.figure.paint.strokes import elided
from svmstudio.figure.paint.theme import GREYSCALE, THEMES, Theme
from svmstudio.files.embedding import embed_scene
from svmstudio.scene import Scene

MOST_LINES = 3
SIDE_ROOM, END_ROOM = 10, 6


@dataclass(frozen=True)
class _Paragraph:
    lines: list[str]
    font: QFont
    colour: str

    @property
    def height(self) -> float:
        return len(self.lines) * QFontMetricsF(self.font).lineSpacing() + END_ROOM if self.lines else 0

    def paint(self, painter: QPainter, width: float, top: float) -> None:
        painter.setFont(self.font)
        painter.setPen(QColor(self.colour))
        spacing = QFontMetricsF(self.font).lineSpacing()
        for count, line in enumerate(self.lines):
            row = QRectF(0, top + count * spacing, width, spacing)
            painter.drawText(row, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip, line)


def _wrapped(
    text: str, separator: str, font: QFont, colour: str, room: QSize, padded: bool = False
) -> _Paragraph:
    """Break `text` at `separator` into lines that take at most a quarter of `room`."""
    metrics, width = QFontMetricsF(font), room.width() - 2 * SIDE_ROOM
    most = min(MOST_LINES, max(1, room.height() // (4 * metrics.lineSpacing())))
    lines: list[str] = []
    for word in filter(None, one_line(text[:1000]).split(separator)):
        if lines and (len(lines) == most or metrics.horizontalAdvance(lines[-1] + separator + word) <= width):
            lines[-1] += separator + word
        else:
            lines.append(word)
    if padded:
        lines += [""] * (int(most) - len(lines))
    return _Paragraph([elided(line, font, width) for line in lines], font, colour)


class Figure:
    """A plot as it is now, laid out for export. Make it on the GUI thread; then any thread may use it."""

    def __init__(self, plot: Plot, options: ExportOptions, label: str = "") -> None:
        """An animation's frame has a `label`, and keeps its layout however long the caption is."""
        self.options = options
        self._theme: Theme = THEMES[options.theme] if options.theme else plot.theme
        if options.greyscale:
            self._theme = GREYSCALE.sized_like(self._theme)
        theme, scale = self._theme, options.scale
        self._layout = room = QSize(round(options.width / scale), round(options.height / scale))
        self._title = _wrapped(options.title, " ", theme.font(theme.title_size, bold=True), theme.ink, room)
        self._title.lines.extend([label] if label else [])
        caption = plot.caption() if options.caption else ""
        padded = bool(label) and options.caption
        self._caption = _wrapped(caption, " · ", theme.font(theme.tick_size), theme.muted, room, padded)
        size = room - QSize(0, round(self._title.height + self._caption.height))
        self._steps: list[PaintCall] = plot.record(size, theme, options.legend)

    def image(self, shrink: float = 1.0, progress: Progress = unwatched) -> QImage:
        """Render the figure as an image at `shrink` times its size."""
        size = QSize(*(max(1, round(side * shrink)) for side in (self.options.width, self.options.height)))
        return formats.raster(self._paint, size, self.options, progress)

    def encode(self, extension: str, scene: Scene | None = None, progress: Progress = unwatched) -> bytes:
        """The file's content. A PNG or an SVG carries `scene`, where one is given."""
        data = formats.ENCODERS[extension](self._paint, self.options, progress)
        return embed_scene(data, scene) if scene is not None and extension in SCENE_FORMATS else data

    def _paint(self, painter: QPainter, size: QSize, progress: Progress) -> None:
        if not self.options.transparent:
            painter.fillRect(0, 0, size.width(), size.height(), QColor(self._theme.paper))
        width, height = self._layout.width(), self._layout.height()
        scale = min(size.width() / width, size.height() / height)
        painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.LosslessImageRendering)
        painter.scale(scale, scale)
        self._title.paint(painter, width, END_ROOM)
        self._caption.paint(painter, width, height - self._caption.height)
        painter.translate(0, self._title.height)
        replay(self._steps, painter, progress)


def screen_options(plot: Plot) -> ExportOptions:
    return replace(as_on_screen(plot.viewport().width(), plot.viewport().height()), legend=plot.legend_shown)
