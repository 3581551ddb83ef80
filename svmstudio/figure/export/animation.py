"""A sweep, drawn frame by frame, as an animated GIF or as numbered PNGs."""

from dataclasses import dataclass
from pathlib import Path

from svmstudio.analysis.parameters import Sweep, scene_with
from svmstudio.common.blas_threads import one_blas_thread
from svmstudio.common.errors import NoSolution, Refusal
from svmstudio.common.progress import Progress, at_share, within
from svmstudio.figure.canvas.canvas import Canvas
from svmstudio.figure.export.figure import Figure
from svmstudio.figure.export.headless import figure_of
from svmstudio.figure.export.options import ExportOptions
from svmstudio.files.atomic import write_atomically
from svmstudio.machines import LeaveOneOut, Trained, leave_one_out
from svmstudio.scene import Scene

USUAL_OPTIONS = ExportOptions(800, 600, dpi=100)
LONGEST_SIDE = 4096
MOST_PIXELS = 700_000_000
"""The limit for all frames together, enough for 300 slide-sized frames. A GIF needs a byte for each pixel."""
DRAWING_SHARE = 0.8


@dataclass(frozen=True)
class Still:
    """What one frame shows."""

    scene: Scene
    label: str
    solution: Trained | None = None
    loo: LeaveOneOut | None = None


class Animation:
    """Call `advance` (on any thread) and `lay_out` (on the GUI thread) in turn, until `advance` gives None.

    No file is touched before all the frames are drawn, so a cancelled export leaves nothing behind.
    """

    def __init__(self, scene: Scene, sweep: Sweep, options: ExportOptions, path: Path) -> None:
        self._scene, self._sweep, self._options = scene, sweep, options
        self._gif, self.count = path.suffix.lower() == ".gif", len(sweep.values)
        self._check(path)
        numbered = (path.with_stem(f"{path.stem}-{n:03}") for n in range(1, self.count + 1))
        self.paths = [path] if self._gif else list(numbered)
        self.frames: list[bytes] = []
        self.unsolved: list[str] = []
        """For each frame that shows only the points, the reason why it has no solution."""
        self._start: Trained | None = None

    def advance(self, figure: Figure | None, progress: Progress) -> Still | None:
        """Paint the previous frame's `figure` and solve the next frame. After the last, write the files."""
        watched = at_share(progress, DRAWING_SHARE * len(self.frames) / self.count)
        with one_blas_thread():
            if figure:
                self.frames.append(figure.encode("png", progress=watched))
            if len(self.frames) < self.count:
                return self._solve(self._sweep.values[len(self.frames)], watched)
            self._write(within(progress, DRAWING_SHARE, 1))
        return None

    def lay_out(self, still: Still, canvas: Canvas) -> Figure:
        """Lay out a frame on `canvas`, which must not be on screen."""
        return figure_of(canvas, still.scene, still.solution, still.loo, self._options, still.label)

    def remark(self) -> str:
        if not self.unsolved:
            return ""
        return f"No solution in {len(self.unsolved)} of the {self.count} frames. {self.unsolved[0]}"

    def _check(self, path: Path) -> None:
        width, height = self._options.width, self._options.height
        if path.suffix.lower() not in (".gif", ".png"):
            raise Refusal(f"A sweep is a GIF or numbered PNGs: end the name {path.name} with .gif or .png.")
        if max(width, height) > LONGEST_SIDE:
            raise Refusal(f"An animation is at most {LONGEST_SIDE:,} pixels a side, not {width}×{height}.")
        if self.count > (most := MOST_PIXELS // (width * height)):
            raise Refusal(f"At {width}×{height} an animation has at most {most} frames, not {self.count}.")
        if self._gif and self._options.transparent:
            raise Refusal("A GIF cannot hold the translucent regions. Use numbered PNGs for transparency.")
        if not path.parent.is_dir():
            raise Refusal(f"Cannot write {path}: its folder does not exist.")

    def _solve(self, value: float, progress: Progress) -> Still:
        progress(None)
        scene, label = scene_with(self._scene, self._sweep.parameter, value), self._sweep.label(value)
        try:
            solution = self._start = scene.retrain(self._start, moving=False, progress=progress)
        except NoSolution as refusal:
            self.unsolved.append(f"At {label}: {refusal}")
            if len(self.unsolved) == self.count:
                raise Refusal(self.remark()) from None
            return Still(scene, f"{label}: no solution")
        if "loo" not in (scene.view.layers or ()):
            return Still(scene, label, solution)
        try:
            return Still(scene, label, solution, leave_one_out(solution, progress))
        except NoSolution:
            return Still(scene, f"{label}: no LOO error", solution)

    def _write(self, progress: Progress) -> None:
        contents = self.frames
        if self._gif:
            from svmstudio.figure.export.gif import encode_gif

            contents = [encode_gif(self.frames, self._sweep.rate, progress)]
        progress(1.0)
        for path, content in zip(self.paths, contents, strict=True):
            write_atomically(path, content)
