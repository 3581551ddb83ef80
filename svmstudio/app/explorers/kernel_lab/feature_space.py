"""The points in feature space, where the boundary is flat, and their lift from the plane."""

from dataclasses import replace
from functools import partial

import numpy as np
from PySide6.QtCore import QEasingCurve, QPointF, Qt, QVariantAnimation, Signal
from PySide6.QtGui import QHideEvent, QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QCheckBox, QPushButton

from svmstudio.analysis.field.contours import Curves
from svmstudio.analysis.kernel_lab.feature_space import Lift
from svmstudio.app.document.document import Document
from svmstudio.app.document.lanes import Job
from svmstudio.app.explorers.base.controls import Dial
from svmstudio.app.explorers.base.marks import class_dots, classes_in
from svmstudio.app.explorers.kernel_lab.lab import LabExplorer, sampled_note
from svmstudio.app.explorers.kernel_lab.solid import Camera, LiftBox, Solid
from svmstudio.app.stage.gestures import DRAG_PIXELS
from svmstudio.app.stage.tools import ARROWS
from svmstudio.app.widgets.controls import DropDown
from svmstudio.app.widgets.text import set_help
from svmstudio.common.arrays import Floats
from svmstudio.common.wording import number
from svmstudio.figure.canvas.canvas import Canvas
from svmstudio.figure.canvas.pointer import GRAB_RADIUS
from svmstudio.figure.charts.chart import Chart
from svmstudio.figure.charts.marks import Band, Curve, Dots, Mark, Rule
from svmstudio.figure.charts.scale import AxisScale
from svmstudio.scene import Scene

STEPS = 200
LIFT_MS = 4000
DEGREES_PER_PIXEL, DEGREES_PER_KEY = 0.5, 5
RAISED = "Each point is raised to the height f/‖w‖. A flat plane then cuts along the curved boundary."
ARRIVED = "In feature space the boundary and both margins are flat, however they curve on the canvas."
ON_THE_WAY = (
    "Up to the slider's middle, each point rises or sinks to f/‖w‖. "
    "After that it slides sideways to its place in feature space."
)
UNLABELLED = AxisScale("", 0, 1, labels={})


class TurnableChart(Chart):
    """A chart that can be turned with the mouse or the arrow keys, and clicked."""

    turned = Signal(float, float)
    clicked = Signal(QPointF)

    def __init__(self, title: str) -> None:
        super().__init__(title)
        self.solid = False
        self._last: QPointF | None = None
        self._turning = False
        self.set_solid(True)

    def set_solid(self, solid: bool) -> None:
        """Switch between the 3D view, which has no axes, and the flat chart."""
        if solid != self.solid:
            self.solid = solid
            for side in ("left", "bottom"):
                self.plotItem.showAxis(side, not solid)
            self.viewport().setCursor(Qt.CursorShape.OpenHandCursor if solid else Qt.CursorShape.ArrowCursor)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._last = event.position() if event.button() == Qt.MouseButton.LeftButton else None
        self._turning = False

    mouseDoubleClickEvent = mousePressEvent

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._last is not None:
            step = event.position() - self._last
            self._turning = self._turning or step.manhattanLength() >= DRAG_PIXELS
            if self._turning:
                self._last = event.position()
                self.turned.emit(DEGREES_PER_PIXEL * step.x(), DEGREES_PER_PIXEL * step.y())

    def mouseReleaseEvent(self, event: QMouseEvent | QHideEvent) -> None:
        if self._last is not None and not self._turning:
            self.clicked.emit(self._last)
        self._last = None

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if direction := ARROWS.get(Qt.Key(event.key())):
            self.turned.emit(DEGREES_PER_KEY * direction[0], -DEGREES_PER_KEY * direction[1])
        else:
            event.ignore()


class FeatureSpaceExplorer(LabExplorer):
    def __init__(self, document: Document, canvas: Canvas) -> None:
        super().__init__(document, canvas)
        self.camera = Camera()
        self.mode = DropDown({"3d": "In 3D: drag to turn it", "2d": "In 2D, with a scale"}, self.changed)
        self.mode.setAccessibleName("Dimensions")
        self.mesh = QCheckBox("Grid of the plane")
        self.mesh.setChecked(True)
        self.mesh.toggled.connect(self.changed)
        # Halfway the points have risen but not slid, which is the picture that textbooks draw.
        self.lift = Dial(self, "Lift", wanted=STEPS // 2, most=STEPS)
        self.play_button = QPushButton("Play")
        set_help(self.play_button, "Play", "Lift the points from the plane into feature space.")
        self.play_button.clicked.connect(self._play)
        self.animation = QVariantAnimation(self, startValue=0, endValue=STEPS, duration=LIFT_MS)
        self.animation.setEasingCurve(QEasingCurve.Type.InOutSine)
        self.animation.valueChanged.connect(self.lift.choose)
        self.animation.stateChanged.connect(
            lambda: self.play_button.setText("Stop" if self.playing else "Play")
        )
        self.lift.slider.sliderPressed.connect(self.animation.stop)
        self.add_controls("Show", self.mode, self.mesh)
        self.add_controls("Plane", self.lift.slider, "Feature space", self.play_button)
        self.stage = self.add_plot(TurnableChart("Feature space"))
        self.stage.turned.connect(self._turn)
        self.stage.clicked.connect(self._select)
        self._drawn: tuple = ()
        for angle in ("turn", "tilt"):
            self.add_setting(angle.title(), partial(self._angle, angle), partial(self._set_angle, angle))

    def forget(self) -> None:
        self.animation.stop()

    @property
    def playing(self) -> bool:
        return self.animation.state() == QVariantAnimation.State.Running

    @property
    def amount(self) -> float:
        """How far the points are lifted, from 0 in the plane to 1 in feature space."""
        return self.lift.wanted / STEPS

    def job(self, scene: Scene) -> Job:
        solution = self.machine
        return lambda progress: LiftBox(Lift.of(solution, progress))

    def present(self, result: LiftBox) -> None:
        """Do nothing: no control needs a new result, so `annotate` shows everything."""

    def annotate(self, result: LiftBox) -> None:
        in_3d, selection = self.mode.currentData() == "3d", self.document.selection
        state = (result, in_3d, self.camera, self.amount, self.mesh.isChecked(), selection.tobytes())
        if state == self._drawn:
            return
        self._drawn, lift = state, result.lift
        self.stage.set_solid(in_3d)
        caption = f"{lift.projection.solution.model.kernel} · margin {number(result.margin)}"
        if self.amount < 1:
            caption += f" · lifted {self.amount:.0%} of the way"
        elif in_3d:
            caption += f" · heights ×{number(result.stretch, 2)}"
        caption += f" · {len(lift.shown):,} of {len(lift.projection.solution.points):,} points"
        if in_3d:
            self.stage.show_marks(UNLABELLED, UNLABELLED, [self._solid(result)], caption)
        else:
            self._show_flat(result, caption)
        self.lesson.show_text(RAISED if self.amount <= 0.5 else ARRIVED)
        on_the_way = ON_THE_WAY + sampled_note(len(lift.shown), len(lift.projection.solution.points))
        self.summary.show_text(_about(result, in_3d) if self.amount == 1 else on_the_way)

    def pixels(self) -> Floats:
        """The positions of the points in the plot that is shown."""
        box = self.result
        if not self.stage.solid:
            return np.array(
                [self.stage.to_pixels(*place).toTuple() for place in _flat(box, box.lift.points, self.amount)]
            )
        first, last = self.stage.to_pixels(0, 1), self.stage.to_pixels(1, 0)
        places = box.places(box.lift.points, self.amount)
        return self._solid(box).pixels(places, (last - first).toTuple()) + first.toTuple()

    def hideEvent(self, event: QHideEvent) -> None:
        super().hideEvent(event)
        self.animation.stop()

    def _solid(self, box: LiftBox) -> Solid:
        selected = np.isin(box.lift.shown, self.selected)
        return Solid(box, self.camera, self.amount, self.mesh.isChecked(), selected)

    def _show_flat(self, box: LiftBox, caption: str) -> None:
        lift, amount, margin = box.lift, self.amount, box.margin
        across, up = _flat_scales(box)

        def curve(curves: Curves, **style: object) -> Curve:
            ends = np.flatnonzero(~curves.joined) + 1
            xs, ys = np.insert(_flat(box, curves.points, amount), ends, np.nan, axis=0).T
            return Curve(xs, ys, **style)  # type: ignore[arg-type]

        negative, positive = lift.projection.solution.classes
        styles: list[dict] = [
            {"colour": negative, "weight": 0.65, "dashed": True, "label": "f = −1"},
            {"label": "Boundary"},
            {"colour": positive, "weight": 0.65, "dashed": True, "label": "f = +1"},
        ]
        marks: list[Mark] = [curve(lift.mesh, colour="faint", weight=0.45)] if self.mesh.isChecked() else []
        if amount == 1:
            marks.append(Band([across.low, across.high], -margin, margin, "muted", opacity=0.08))
            marks += [Rule(y=level * margin, **style) for level, style in enumerate(styles, -1)]
        else:
            marks += [curve(curves, **style) for curves, style in zip(lift.levels, styles, strict=True)]
            across, up = (AxisScale(" ", scale.low, scale.high, labels={}) for scale in (across, up))
        xs, ys = _flat(box, lift.points, amount).T
        selected = np.isin(lift.shown, self.selected)
        marks.append(Dots(xs[selected], ys[selected], "selection", size=2.2))
        marks += class_dots(xs, ys, classes_in(lift.projection.solution)[lift.shown], 0.85)
        self.stage.show_marks(across, up, marks, caption)

    def _play(self) -> None:
        if self.playing:
            self.animation.stop()
        else:
            self.lift.slider.setValue(0)
            self.animation.start()

    def _turn(self, turn: float, tilt: float) -> None:
        if self.stage.solid:
            self.camera = self.camera.moved(turn, tilt)
            self.changed()

    def _angle(self, name: str) -> float:
        return getattr(self.camera, name)

    def _set_angle(self, name: str, degrees: float) -> None:
        self.camera = replace(self.camera, **{name: float(degrees)}).moved(0, 0)
        self.changed()

    def _select(self, position: QPointF) -> None:
        if self.current:
            away = np.hypot(*(self.pixels() - position.toTuple()).T)
            hit = away.min() <= GRAB_RADIUS * self.canvas.theme.marker_radius
            self.select(self.result.lift.shown[[away.argmin()]] if hit else [])


def _flat_scales(box: LiftBox) -> tuple[AxisScale, AxisScale]:
    points, margins = box.lift.points, [-1.2 * box.margin, 1.2 * box.margin]
    across = AxisScale.around("u₁, the leading direction orthogonal to w", points[:, 2])
    return across, AxisScale.around("Signed distance f/‖w‖", points[:, 4], margins)


def _flat(box: LiftBox, rows: Floats, amount: float) -> Floats:
    """Interpolate the points between the plane, stretched to fill the chart, and (u₁, f/‖w‖)."""
    low, high = np.array([scale.ends for scale in _flat_scales(box)]).T
    plane = (low + high) / 2 + 0.46 * (high - low) * rows[:, :2]
    shares = np.clip([2 * amount - 1, 2 * amount], 0, 1)  # Heights first, as in 3D.
    return (1 - shares) * plane + shares * rows[:, [2, 4]]


def _about(box: LiftBox, in_3d: bool) -> str:
    projection, shown = box.lift.projection, len(box.lift.shown)
    text = f"Height is the exact distance f/‖w‖; the margins are at ±{number(box.margin, 3)}."
    if in_3d:
        text += f" Heights are drawn ×{number(box.stretch, 2)}." if projection.sums else ""
        text += f" The axes show {min(1, projection.share):.0%} of the points' spread."
    total = len(projection.solution.points)
    if projection.sums and len(projection.sums[0]) < total:
        text += f" Directions from a sample of {len(projection.sums[0])}"
        text += f"; {shown:,} points drawn." if shown < total else "."
    return text
