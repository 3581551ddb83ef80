"""What animations and web pages share: solving and drawing a sweep, one frame after another."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from pathlib import Path
from typing import Generic, TypeVar

from svmstudio.analysis.parameters import Sweep, scene_with
from svmstudio.common.blas_threads import one_blas_thread
from svmstudio.common.errors import NoSolution, Refusal
from svmstudio.common.progress import Progress, at_share, unwatched, within
from svmstudio.figure.canvas.canvas import Canvas
from svmstudio.figure.canvas.pins import SolvedPin, show_pins
from svmstudio.figure.export.figure import Figure
from svmstudio.figure.export.headless import figure_of, hidden_canvas
from svmstudio.figure.export.options import ExportOptions
from svmstudio.machines import LeaveOneOut, Trained, leave_one_out
from svmstudio.scene import Scene

LaidOut = TypeVar("LaidOut")


@dataclass(frozen=True)
class Still:
    """What one frame shows."""

    scene: Scene
    label: str
    pins: list[SolvedPin]
    solution: Trained | None = None
    loo: LeaveOneOut | None = None
    refusal: str = ""
    """Why there is no solution, or else why there is no leave-one-out error."""

    def figure(self, canvas: Canvas, options: ExportOptions, label: str) -> Figure:
        show_pins(canvas, self.pins)
        return figure_of(canvas, self.scene, self.solution, self.loo, options, label)


class SweepExport(ABC, Generic[LaidOut]):
    """Call `advance` (on any thread) and `lay_out` (on the GUI thread) in turn, until `advance` gives None.

    No file is touched before all the frames are drawn, so a cancelled export leaves nothing behind.
    """

    drawing_share = 0.8
    """The share of the time that goes on the frames. The rest goes on writing the files."""

    def __init__(self, scene: Scene, sweep: Sweep, path: Path) -> None:
        if not path.parent.is_dir():
            raise Refusal(f"Cannot write {path}: its folder does not exist.")
        self._scene, self._sweep = scene, sweep
        self.paths = [path]
        self.count, self.drawn = len(sweep.values), 0
        self.unsolved: list[str] = []
        """For each frame that shows only the points, the reason why it has no solution."""
        self._start: Trained | None = None
        self._pins: list[SolvedPin] = []

    def run(self, progress: Progress = unwatched) -> None:
        """Do the whole export on this thread, with no window."""
        with hidden_canvas() as canvas:
            frame = None
            while still := self.advance(frame, progress):
                frame = self.lay_out(still, canvas)

    def advance(self, frame: LaidOut | None, progress: Progress) -> Still | None:
        """Paint the previous `frame` and solve the next one. After the last, write the files."""
        watched = at_share(progress, self.drawing_share * self.drawn / self.count)
        with one_blas_thread():
            if frame:
                self._paint(frame, watched)
                self.drawn += 1
            else:
                self._pins = [SolvedPin.of(pin, watched) for pin in self._scene.pins]
            if self.drawn < self.count:
                return self._solve(self._sweep.values[self.drawn], watched)
            self._write(within(progress, self.drawing_share, 1))
        return None

    @abstractmethod
    def lay_out(self, still: Still, canvas: Canvas) -> LaidOut:
        """Lay out a frame on `canvas`, which must not be on screen."""

    def remark(self) -> str:
        if not self.unsolved:
            return ""
        return f"No solution in {len(self.unsolved)} of the {self.count} frames. {self.unsolved[0]}"

    @abstractmethod
    def _paint(self, frame: LaidOut, progress: Progress) -> None: ...

    @abstractmethod
    def _write(self, progress: Progress) -> None: ...

    def _needs_loo(self) -> bool:
        return "loo" in (self._scene.view.layers or ())

    def _solve(self, value: float, progress: Progress) -> Still:
        progress(None)
        scene, label = scene_with(self._scene, self._sweep.parameter, value), self._sweep.label(value)
        try:
            solution = self._start = scene.retrain(self._start, moving=False, progress=progress)
        except NoSolution as refusal:
            self.unsolved.append(f"At {label}: {refusal}")
            if len(self.unsolved) == self.count:
                raise Refusal(self.remark()) from None
            return Still(scene, label, self._pins, refusal=str(refusal))
        try:
            loo = leave_one_out(solution, progress) if self._needs_loo() else None
        except NoSolution as refusal:
            return Still(scene, label, self._pins, solution, refusal=str(refusal))
        return Still(scene, label, self._pins, solution, loo)
