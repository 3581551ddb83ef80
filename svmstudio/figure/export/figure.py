"""Turns any plot into a PNG, SVG or PDF file."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Protocol

from PySide6.QtCore import QPointF, QSize
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QImage, QPainter

from svmstudio.common.progress import Progress, unwatched
from svmstudio.figure.export import formats
from svmstudio.figure.export.options import SCENE_FORMATS, ExportOptions, as_on_screen
from svmstudio.figure.paint.lettering import Lettering, lettered, waiting, wrapped
from svmstudio.figure.paint.plot import ExportLayout, Recording
from svmstudio.figure.paint.recording import replay
from svmstudio.figure.paint.theme import GREYSCALE, THEMES, Theme
from svmstudio.files.embedding import embed_scene
from svmstudio.machines.description import CAPTION_SEPARATOR
from svmstudio.scene import Scene

MOST_LINES, MOST_CAPTION_LINES = 3, 5
"""A frame of an animation always keeps room for its caption's lines, so it has the smaller limit."""
SIDE_ROOM, END_ROOM = 10, 6


class Subject(Protocol):
    """What a figure shows between its title and its caption: a plot, or a grid of them."""

    @property
    def theme(self) -> Theme: ...

    @property
    def heading(self) -> str: ...

    @property
    def has_legend(self) -> bool: ...

    @property
    def legend_shown(self) -> bool: ...

    def size(self) -> QSize: ...

    def caption(self, errors: Sequence[str] = ()) -> str: ...

    def record(self, layout: ExportLayout) -> Recording: ...


@dataclass(frozen=True)
class _Paragraph:
    lines: list[Lettering]
    colour: str

    @property
    def height(self) -> float:
        return sum(line.height for line in self.lines) + END_ROOM if self.lines else 0

    def paint(self, painter: QPainter, width: float, top: float) -> None:
        for line in self.lines:
            line.paint_centred(painter, QPointF(width / 2, top + line.height / 2), self.colour)
            top += line.height


def _lines(
    text: str, separator: str, font: QFont, room: QSize, most: int = MOST_LINES, padded: bool = False
) -> list[Lettering]:
    """Break `text` at `separator` into lines that take at most 30% of `room`."""
    most = min(most, max(1, int(0.3 * room.height() / QFontMetricsF(font).lineSpacing())))
    lines = wrapped(text, font, room.width() - 2 * SIDE_ROOM, most, separator)
    return lines + [lettered("", font)] * (most - len(lines) if padded else 0)


class Figure:
    """A plot as it is now, laid out for export. Make it on the GUI thread; then any thread may use it."""

    @waiting()
    def __init__(
        self, plot: Subject, options: ExportOptions, label: str = "", errors: Sequence[str] = ()
    ) -> None:
        """An animation's frame has a `label`, and keeps its layout however long the caption is.

        The caption ends with the phrases in `errors`.
        """
        title = plot.heading if options.title is None else options.title
        self.options = replace(options, title=title)
        theme = THEMES[options.theme] if options.theme else plot.theme
        theme = GREYSCALE.sized_like(theme) if options.greyscale else theme
        self.theme = theme = replace(theme, serif=plot.theme.serif)
        self._layout = room = QSize(
            round(options.width / options.scale), round(options.height / options.scale)
        )
        bold = theme.font(theme.title_size, bold=True)
        self._title = _Paragraph(_lines(title, " ", bold, room) + _lines(label, " ", bold, room), theme.ink)
        caption = plot.caption(errors) if options.caption and options.answer else ""
        padded = bool(label) and options.caption
        most = MOST_LINES if padded else MOST_CAPTION_LINES
        lines = _lines(caption, CAPTION_SEPARATOR, theme.font(theme.tick_size), room, most, padded)
        self._caption = _Paragraph(lines, theme.muted)
        size = room - QSize(0, round(self._title.height + self._caption.height))
        self._recording = plot.record(
            ExportLayout(size, theme, options.legend, options.answer, options.exact)
        )

    def image(self, shrink: float = 1.0, progress: Progress = unwatched) -> QImage:
        """Render the figure as an image at `shrink` times its size."""
        size = QSize(*(max(1, round(side * shrink)) for side in (self.options.width, self.options.height)))
        return formats.raster(self.paint, size, self.options, progress)

    def encode(self, extension: str, scene: Scene | None = None, progress: Progress = unwatched) -> bytes:
        """The file's content. A PNG or an SVG carries any `scene` given, unless it is a question."""
        data = formats.ENCODERS[extension](self.paint, self.options, progress)
        return (
            embed_scene(data, scene)
            if scene is not None and self.options.answer and extension in SCENE_FORMATS
            else data
        )

    def paint(self, painter: QPainter, size: QSize, progress: Progress) -> None:
        """Draw the figure at `size`, from the painter's origin. The painter's state is not restored."""
        if not self.options.transparent:
            painter.fillRect(0, 0, size.width(), size.height(), QColor(self.theme.paper))
        width, height = self._layout.width(), self._layout.height()
        scale = min(size.width() / width, size.height() / height)
        painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.LosslessImageRendering)
        painter.scale(scale, scale)
        spare = self._recording.spare
        self._title.paint(painter, width, END_ROOM + spare)
        self._caption.paint(painter, width, height - self._caption.height - spare)
        painter.translate(0, self._title.height)
        replay(self._recording.steps, painter, progress)


def screen_options(plot: Subject) -> ExportOptions:
    size = plot.size()
    return replace(as_on_screen(size.width(), size.height()), legend=plot.legend_shown, exact=False)
