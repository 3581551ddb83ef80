"""A sweep as one web page: each frame's figure and numbers, all worked out here. The page only shows them."""

import math
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainter

from svmstudio.analysis.parameters import Sweep, settings_of
from svmstudio.common.arrays import Indices
from svmstudio.common.dates import date_text
from svmstudio.common.errors import Refusal
from svmstudio.common.progress import Progress, unwatched
from svmstudio.common.wording import number, short
from svmstudio.figure.canvas.canvas import Canvas
from svmstudio.figure.export.figure import Figure
from svmstudio.figure.export.formats import ENCODERS
from svmstudio.figure.export.options import SIDES, ExportOptions, as_on_screen
from svmstudio.figure.export.sweep_export import Still, SweepExport
from svmstudio.figure.export.web_file import SharedLines, page_bytes
from svmstudio.figure.paint.drawing import Drawing
from svmstudio.figure.paint.lettering import FORMULA, lettered, waiting
from svmstudio.figure.paint.theme import LIGHT, Theme
from svmstudio.files.atomic import write_atomically
from svmstudio.machines import NO_VALUE, Description, LeaveOneOut, Model
from svmstudio.machines.columns import PointColumn
from svmstudio.machines.key_quantities import key_quantities
from svmstudio.scene import Scene

SUFFIXES = (".html", ".htm")
USUAL_OPTIONS = as_on_screen(840, 620)
PHONE = as_on_screen(400, 390)
"""A phone gets a layout of its own, because the text of the wide figure would shrink to five pixels."""
COORDINATE_DIGITS = 7
TYPESET_SIZE = 48
MOST_POINTS, MOST_POINTS_IN_ALL_FRAMES = 5000, 150_000
MOST_CHARACTERS = 60_000_000
"""The limit for the figures when they are unpacked, which a phone must hold in memory."""
MOST_POINTS_FOR_LOO = 500
"""Above this, leave-one-out can take longer than all the rest, so it is left out unless its layer is on."""


@dataclass(frozen=True)
class SweepThrough(Sweep):
    """A sweep that has a frame at the scene's own value, where that lies on its way."""

    own: float = math.nan

    @cached_property
    def values(self) -> list[float]:
        values = list(Sweep(self.parameter, self.first, self.last, self.frames).values)
        if self.own == math.inf:
            values[-1 if self.first < self.last else 0] = self.own
        elif min(values) < self.own < max(values) and self.own not in values and len(values) > 2:
            values[1 + _nearest(values[1:-1], self.own)] = self.own
        return values

    def label(self, value: float) -> str:
        return f"{self.parameter.symbol} = ∞" if value == math.inf else super().label(value)


def usual_sweep(model: Model) -> Sweep:
    """The sweep over C, or over ν for a machine with no C, that passes through `model` itself."""
    parameter, own = next(iter(settings_of(model).items()))
    usual = Sweep.usual(parameter)
    last = usual.last if own == math.inf else max(usual.last, own)
    return SweepThrough(parameter, min(usual.first, own), last, own=own)


def _nearest(values: list[float], wanted: float) -> int:
    if wanted >= max(values):
        return values.index(max(values))
    return min(range(len(values)), key=lambda index: abs(values[index] - wanted))


Places = dict[int, tuple[int, int]]


class PlacedFigure(NamedTuple):
    figure: Figure
    places: Places
    """Where each point that is in view lands in the SVG. Painting the figure fills it in."""


class Position(NamedTuple):
    """One position of the slider."""

    still: Still
    wide: PlacedFigure
    narrow: PlacedFigure


class WebPage(SweepExport[Position]):
    drawing_share = 0.95

    def __init__(self, scene: Scene, sweep: Sweep, options: ExportOptions, path: Path) -> None:
        super().__init__(scene, sweep, path)
        _check_points(len(scene), self.count)
        self._options = options
        self._lines = SharedLines()
        self._frames: list[dict[str, Any]] = []
        self._places: list[Places] = []
        """Each arrangement of the points once, since they seldom move from one frame to the next."""
        self._first_size, self._title, self._theme = 0, "", LIGHT

    def lay_out(self, still: Still, canvas: Canvas) -> Position:
        phone = replace(self._options, width=PHONE.width, height=PHONE.height, text_size=PHONE.text_size)
        return Position(still, _layout(still, canvas, self._options), _layout(still, canvas, phone))

    def _needs_loo(self) -> bool:
        return super()._needs_loo() or len(self._scene) <= MOST_POINTS_FOR_LOO

    def _paint(self, frame: Position, progress: Progress) -> None:
        still, wide, narrow = frame
        drawn = [(each, each.figure.encode("svg", progress=progress).decode()) for each in (wide, narrow)]
        # A figure of another shape shows more of the plane. It must not give away points that were cropped.
        if not narrow.places.keys() <= wide.places.keys():
            del drawn[1]
        self._places += [layout.places for layout, _ in drawn if layout.places not in self._places]
        figures = [
            {"lines": self._lines.add(svg), "places": self._places.index(layout.places)}
            for layout, svg in drawn
        ]
        shown = np.array(list(wide.places), np.intp)
        self._frames.append({"label": still.label, "figures": figures, **_findings(still, shown)})
        self._title, self._theme = wide.figure.options.title or "", wide.figure.theme
        self._check_size()

    def _check_size(self) -> None:
        """Later frames share much with the first, so the size of the whole is judged by what they add."""
        if not self.drawn:
            self._first_size = self._lines.size
            return
        added = (self._lines.size - self._first_size) / self.drawn
        if self._first_size + added * (self.count - 1) > MOST_CHARACTERS:
            raise Refusal(
                f"With {self.count} frames of this figure, the page would be too large for a phone. "
                "Use fewer frames or fewer layers."
            )

    def _write(self, progress: Progress) -> None:
        scene, sweep, theme = self._scene, self._sweep, self._theme
        names = [*scene.axis_names, *scene.class_names * scene.kind.labelled]
        content = {
            "rate": sweep.rate,
            "opening": _nearest(sweep.values, settings_of(scene.model)[sweep.parameter]),
            "help": sweep.parameter.help,
            "columns": [(each.title, each.tip) for each in _columns(scene, self._needs_loo())],
            "points": {index: _introduction(scene, index) for index in sorted(set().union(*self._places))},
            "places": self._places,
            "typeset": {name: _typeset(name, theme) for name in names if FORMULA.search(name)},
            "frames": self._frames,
        }
        page = page_bytes(self._title, theme, content, self._lines)
        progress(1.0)
        write_atomically(self.paths[0], page)


def _check_points(points: int, frames: int) -> None:
    if points > MOST_POINTS:
        raise Refusal(f"A web page holds at most {MOST_POINTS:,} points, not {points:,}. Take a sample.")
    if points * frames > MOST_POINTS_IN_ALL_FRAMES:
        most = MOST_POINTS_IN_ALL_FRAMES // points
        raise Refusal(f"With {points:,} points a web page has at most {most} frames, not {frames}.")


def _layout(still: Still, canvas: Canvas, options: ExportOptions) -> PlacedFigure:
    places: Places = {}

    def note_places(painter: QPainter, drawing: Drawing) -> None:
        transform = painter.combinedTransform()
        for index in np.flatnonzero(drawing.frame.holds(drawing.pixels)).tolist():
            x, y = transform.map(*drawing.pixels[index].tolist())
            places[index] = round(x), round(y)

    canvas.set_overlay("places", note_places)
    try:
        # The slider names the value. A label is needed only to keep the layout steady under a caption.
        label = still.label if options.caption else ""
        return PlacedFigure(still.figure(canvas, options, label), places)
    finally:
        canvas.set_overlay("places", None)


def _columns(scene: Scene, with_loo: bool) -> list[PointColumn]:
    return [column for column in scene.kind.columns if with_loo or not column.needs_loo]


def _introduction(scene: Scene, index: int) -> tuple[list[str], list[str]]:
    """A point's name and its place, in pieces. Each of the user's names is a piece, so it can be typeset."""
    kind = [", class ", scene.class_names[scene.classes[index]]] if scene.kind.labelled else []
    x, y = (
        date_text(at) if dated else number(at, COORDINATE_DIGITS)
        for at, dated in zip(scene.points[index].tolist(), scene.date_axes, strict=True)
    )
    across, up = scene.axis_names
    return [f"Point {index + 1}", *kind], [across, f" = {x}, ", up, f" = {y}"]


@waiting()
def _typeset(name: str, theme: Theme) -> dict[str, Any]:
    """A name with a formula in it as an SVG, with its height and descent in units of the type's size."""
    line = lettered(name, theme.font(TYPESET_SIZE), SIDES[-1])
    width, height = (max(SIDES[0], math.ceil(side)) for side in (line.width, line.height))
    svg = ENCODERS["svg"](
        lambda painter, *_: line.paint(painter, QPointF(0, line.ascent), theme.ink),
        ExportOptions(width, height),
        unwatched,
    )
    return {"svg": svg.decode(), "height": height / TYPESET_SIZE, "descent": line.descent / TYPESET_SIZE}


def _findings(still: Still, shown: Indices) -> dict[str, Any]:
    """What the page says about one frame. Only the points `shown` get their values."""
    found = still.scene.describe(still.solution) if still.solution else None
    if found is None:
        return {"remark": f"No solution. {still.refusal}", "model": "", "numbers": [], "values": {}}
    quantities = [each for each in key_quantities(type(found)) if still.loo or not each.needs_loo]
    columns = [_cells(found, column, still.loo, shown) for column in _columns(still.scene, bool(still.loo))]
    remarks = [found.flaw(), still.refusal and f"No leave-one-out error. {still.refusal}"]
    return {
        "remark": " ".join(filter(None, remarks)),
        "model": ", ".join([f"K(x, z) = {found.trained.model.kernel.formula()}", *found.settings()]),
        "numbers": [(each.heading, found.text(each, still.loo), each.meaning) for each in quantities],
        "values": dict(zip(shown.tolist(), zip(*columns, strict=True), strict=True)),
    }


def _cells(found: Description, column: PointColumn, loo: LeaveOneOut | None, shown: Indices) -> list[str]:
    values = found.values(column, loo)
    assert values is not None
    if column.of_classes:
        column = replace(column, text=found.class_name)
    elif column.text is short:  # The window's table is narrow, but the page has room for more digits.
        column = replace(column, text=number)
    return [column.cell(value) or NO_VALUE for value in values[shown].tolist()]
