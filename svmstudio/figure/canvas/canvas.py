"""The plane with its points, curves and regions."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike
from PySide6.QtCore import QEvent, QPointF, QRectF, QSignalBlocker, Signal
from PySide6.QtWidgets import QWidget

from svmstudio.common.arrays import Floats, Indices
from svmstudio.figure.canvas.backdrop import Backdrop, FieldRequest
from svmstudio.figure.canvas.grid import grid_step
from svmstudio.figure.canvas.layers import DEFAULT_LAYERS, legend_keys
from svmstudio.figure.canvas.picture import Picture
from svmstudio.figure.canvas.pointer import distances, point_under
from svmstudio.figure.paint.drawing import Drawing, Paint
from svmstudio.figure.paint.frame import Frame, bounds_of, spare_room, within_limits
from svmstudio.figure.paint.legend import Key
from svmstudio.figure.paint.looks import Looks
from svmstudio.figure.paint.plot import ExportLayout, Plot
from svmstudio.figure.paint.theme import LIGHT, Theme
from svmstudio.machines import Description, LeaveOneOut
from svmstudio.scene import Bounds, Scene

QUESTION_LAYERS = frozenset({"grid", "numbers", "test", "legend"})
"""The layers that say nothing about the answer."""


class Canvas(Plot):
    """The canvas only shows what it is given. To handle gestures, filter the events of its `viewport()`.

    Positions are in that viewport's pixels. Only the GUI thread may call it.
    """

    view_changed = Signal()
    field_outdated = Signal()
    """The backdrop no longer fits: render `field_request()` again."""

    inherits_looks = False
    _exact = False
    """Whether the view is at the scene's axis limits, and so must not be widened."""

    def __init__(self, parent: QWidget | None = None, theme: Theme = LIGHT) -> None:
        super().__init__(parent, theme)
        scene = Scene()
        self._wanted = bounds_of(scene.points)
        self._overlay_keys: dict[str, Callable[[Theme], list[Key]]] = {}
        self._box = self.plotItem.getViewBox()
        self._picture = Picture(self._box, Drawing(Frame(self._wanted, 1, 1), theme, DEFAULT_LAYERS, scene))
        self.setInteractive(False)
        self.setAccessibleName("Canvas")
        self._box.disableAutoRange()
        self._box.sigResized.connect(self._resized)
        self.set_axis_names(*scene.axis_names)
        self._show_legend()
        self._reframe()

    # What is shown

    @property
    def drawing(self) -> Drawing:
        return self._picture.drawing

    def show_scene(self, scene: Scene) -> None:
        """Show its points, names, style and pair at once. Only new axis limits move the view."""
        before = self.drawing.scene
        self._picture.change(scene=scene)
        self.set_axis_names(*scene.axis_names)
        self.set_date_axes(scene.date_axes)
        self.set_heading(scene.style.heading)
        self.set_looks(Looks.of(scene))
        self._show_legend()
        if scene.style.limits != before.style.limits:
            self.fit()
        elif scene.model.scaling != before.model.scaling:
            self._arrange()
            self._reframe()
        self._follow_grid()

    def field_request(self) -> FieldRequest:
        """Return what a worker needs in order to render the backdrop for `show_solution`."""
        return FieldRequest(self.drawing.frame, self.theme, self.layers, self.devicePixelRatioF(), self.draft)

    @property
    def draft(self) -> bool:
        return self.drawing.draft

    def set_draft(self, draft: bool) -> None:
        """Ask for drafts from now on, or for exact pictures. The present backdrop stays."""
        if draft != self.draft:
            self._picture.change(draft=draft)

    @property
    def backdrop(self) -> Backdrop | None:
        return self._picture.backdrop

    def show_solution(self, description: Description | None, backdrop: Backdrop | None = None) -> None:
        """Show a solution, which may belong to an earlier scene with other points."""
        self._picture.backdrop = backdrop
        same = description and description.trained is self.drawing.solution
        self._picture.change(description=description, loo=self.drawing.loo if same else None)
        self._show_legend()

    def show_loo(self, loo: LeaveOneOut | None) -> None:
        """Show the leave-one-out result of the solution that is shown or, in a drag, of a recent one."""
        if "loo" in self.layers:
            self._picture.change(loo=loo)
            self._show_legend()
        else:  # Only a caption reads it, so a repaint would show nothing new.
            self._picture.drawing = replace(self.drawing, loo=loo)

    def hold_paint(self, held: bool) -> None:
        """Collect the changes from now on, or paint them all in one frame."""
        if held != self._picture.held:
            self._picture.held = held
            self._picture.update()

    @property
    def stale(self) -> bool:
        return self._picture.stale

    def set_stale(self, stale: bool) -> None:
        if stale != self._picture.stale:
            self._picture.stale = stale
            self._picture.update()

    @property
    def layers(self) -> frozenset[str]:
        return self.drawing.layers

    def set_layers(self, names: Iterable[str] | None) -> None:
        """Switch these layers on and the rest off; None means the default ones."""
        layers = DEFAULT_LAYERS if names is None else frozenset(names)
        if layers != self.layers:
            self._picture.change(layers=layers)
            self._show_legend("legend" in layers)
            self._follow_grid()
            self.field_outdated.emit()

    def set_overlay(self, name: str, paint: Paint | None) -> None:
        """Draw `paint` between the curves and the points, or remove it. An export calls it from a worker."""
        if paint is None:
            self._picture.overlays.pop(name, None)
        else:
            self._picture.overlays[name] = paint
        self._picture.update()

    def set_overlay_keys(self, keys: Callable[[Theme], list[Key]], name: str = "explorer") -> None:
        """Set the legend's entries for the overlays of one owner."""
        self._overlay_keys[name] = keys
        self._show_legend()

    def set_outer_sides(self, sides: frozenset[str] | None) -> None:
        self._picture.change(in_panel=sides is not None)
        super().set_outer_sides(sides)

    def restyle(self) -> None:
        self._picture.change(theme=self.theme)
        self._show_legend()
        self.field_outdated.emit()

    def caption(self, errors: Sequence[str] = ()) -> str:
        description = self.drawing.description
        return description.caption(None if errors else self.drawing.loo, errors) if description else ""

    # The pointer and the selection

    def show_selection(self, indices: ArrayLike) -> None:
        if not np.array_equal(indices, self._picture.pointer.selection):
            self.show_pointer(selection=np.array(indices, np.intp))

    def show_rubber_band(self, rect: QRectF | None) -> None:
        self.show_pointer(
            rubber_band=None if rect is None else rect.normalized().translated(-self._box.pos())
        )

    def show_brush(self, position: QPointF | None, radius: float = 0.0) -> None:
        self.show_pointer(brush=None if position is None else self._local(position), brush_radius=radius)

    def show_crosshair(self, position: QPointF | None) -> None:
        self.show_pointer(crosshair=None if position is None else self._local(position))

    def show_readout(self, position: QPointF | None) -> None:
        inside = position is not None and self.plot_rect.contains(position)
        self.show_pointer(hover=self._local(position) if position is not None and inside else None)

    # Geometry

    @property
    def plot_rect(self) -> QRectF:
        return QRectF(self._box.pos(), self._box.size())

    @property
    def bounds(self) -> Bounds:
        return self.drawing.frame.bounds

    @property
    def pixel_size(self) -> Floats:
        return self.drawing.frame.pixel_size

    @property
    def grid_step(self) -> Floats:
        return grid_step(self.drawing)

    def to_data(self, position: QPointF) -> Floats:
        return self.drawing.frame.to_data(self._local(position).toTuple())

    def to_pixels(self, points: ArrayLike) -> Floats:
        return (
            self.drawing.frame.to_pixels(np.asarray(points, float).reshape(-1, 2)) + self._box.pos().toTuple()
        )

    def point_at(self, position: QPointF) -> int | None:
        return point_under(self.drawing, self._local(position))

    def points_near(self, position: QPointF, radius: float) -> Indices:
        return np.flatnonzero(distances(self.drawing, self._local(position)) <= radius)

    def points_in(self, rect: QRectF) -> Indices:
        rect = rect.normalized().translated(-self._box.pos())
        x, y = self.drawing.pixels.T
        return np.flatnonzero(
            (rect.left() <= x) & (x <= rect.right()) & (rect.top() <= y) & (y <= rect.bottom())
        )

    # The view

    def set_view(self, bounds: Bounds | None) -> None:
        """Show at least `bounds`; None means the scene's axis limits, or else all the points."""
        scene = self.drawing.scene
        if bounds is None:
            points = np.vstack([scene.points, scene.test.points]) if scene.test else scene.points
            bounds = within_limits(bounds_of(points, scene.model.scaling), scene.style.limits)
        limits, was_exact = scene.style.limits, self._exact
        self._wanted, self._exact = bounds, any(limits) and bounds == within_limits(bounds, limits)
        if self._exact or was_exact:
            self._arrange()
        self._reframe()

    def fit(self) -> None:
        self.set_view(None)

    def pan(self, right: float, down: float) -> None:
        """Move the content by so many pixels."""
        self.set_view(self.drawing.frame.panned(right, down))

    def zoom(self, factor: float, position: QPointF | None = None) -> None:
        """Magnify by `factor` about `position`, or about the middle."""
        frame = self.drawing.frame
        self.set_view(frame.zoomed(factor, frame.centre if position is None else self.to_data(position)))

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.DevicePixelRatioChange:
            self.field_outdated.emit()
        return super().event(event)

    @contextmanager
    def _laid_out(self, layout: ExportLayout) -> Iterator[None]:
        wanted, shown, picture = self._wanted, self.drawing, self._picture
        overlays, keys = picture.overlays, self._overlay_keys
        view = self.bounds if self.isVisible() else wanted
        with QSignalBlocker(self):
            try:
                if not layout.answer:
                    picture.overlays, self._overlay_keys = {}, {}
                    picture.change(description=None, loo=None, layers=shown.layers & QUESTION_LAYERS)
                    self._show_legend()
                self.set_view(within_limits(view, shown.scene.style.limits) if layout.exact else view)
                with super()._laid_out(layout):
                    yield
            finally:
                picture.overlays, self._overlay_keys = overlays, keys
                picture.change(description=shown.description, loo=shown.loo, layers=shown.layers)
                self._show_legend()
                self.set_view(wanted)

    def _spare_room(self, width: float, height: float) -> tuple[float, float]:
        if not (self._exact or (self._export and not self._export.fill)):
            return 0.0, 0.0
        across, down = spare_room(
            self._wanted, (width, height), self.drawing.scene.model.scaling, self._exact
        )
        return across, down

    def _follow_grid(self) -> None:
        chosen = self.drawing.scene.style.grid_steps
        for axis, own, step in zip(self._axes.values(), chosen, self.grid_step.tolist(), strict=True):
            axis.follow_grid(step if own or "grid" in self.layers else None)

    def _resized(self) -> None:
        """Keep in view the points that were in view, as when an explorer takes half of the width."""
        drawing, wanted = self.drawing, self._wanted
        seen = drawing.scene.points[drawing.frame.holds(drawing.pixels)]
        low, high = np.array([wanted.left, wanted.bottom]), np.array([wanted.right, wanted.top])
        if self.isVisible() and not self.signalsBlocked() and not self._exact and len(seen):
            least, most, room = seen.min(axis=0), seen.max(axis=0), 0.04 * (high - low)
            low, high = np.where(least < low, least - room, low), np.where(most > high, most + room, high)
            self._wanted = Bounds(*np.column_stack([low, high]).ravel().tolist())
        self._reframe()

    def _reframe(self) -> None:
        width, height = (max(1.0, side) for side in self._box.size().toTuple())
        frame = Frame(self._wanted, width, height)
        if not self._exact:
            frame = Frame.showing(self._wanted, width, height, self.drawing.scene.model.scaling)
        if frame != self.drawing.frame:
            self._picture.change(frame=frame)
            view = frame.bounds
            self._box.setRange(xRange=(view.left, view.right), yRange=(view.bottom, view.top), padding=0)
            self._follow_grid()
            self.view_changed.emit()
            self.field_outdated.emit()

    def _show_legend(self, shown: bool | None = None) -> None:
        added = [key for keys in self._overlay_keys.values() for key in keys(self.theme)]
        scene = self.drawing.scene
        names = {usual: own for usual, own in scene.style.legend_names if usual not in scene.class_names}
        keys = [
            replace(key, text=names[key.text], usual_text=key.text) if key.text in names else key
            for key in legend_keys(self.drawing) + added
        ]
        self.set_legend(keys, shown)

    def _local(self, position: QPointF) -> QPointF:
        return QPointF(position) - self._box.pos()

    def show_pointer(self, **changes: object) -> None:
        """Set fields of the `Pointer`, whose positions are in the frame's pixels."""
        vars(self._picture.pointer).update(changes)
        self._picture.update()
