"""A sweep, drawn frame by frame, as an animated GIF or as numbered PNGs."""

from itertools import takewhile
from pathlib import Path

from svmstudio.analysis.parameters import FRAMES, Sweep
from svmstudio.common.errors import Refusal
from svmstudio.common.progress import Progress
from svmstudio.figure.canvas.canvas import Canvas
from svmstudio.figure.export.figure import Figure
from svmstudio.figure.export.options import ExportOptions
from svmstudio.figure.export.sweep_export import Still, SweepExport
from svmstudio.files.atomic import write_atomically
from svmstudio.scene import Scene

USUAL_OPTIONS = ExportOptions(800, 600, dpi=100)
LONGEST_SIDE = 4096
MOST_PIXELS = 700_000_000
"""The limit for all frames together, enough for 300 slide-sized frames. A GIF needs a byte for each pixel."""


class Animation(SweepExport[Figure]):
    def __init__(self, scene: Scene, sweep: Sweep, options: ExportOptions, path: Path) -> None:
        super().__init__(scene, sweep, path)
        self._options, self._gif = options, path.suffix.lower() == ".gif"
        self._check(path)
        self._numbered = [path.with_stem(f"{path.stem}-{n:03}") for n in range(1, FRAMES[-1] + 1)]
        self.paths = [path] if self._gif else self._numbered[: self.count]
        self._frames: list[bytes] = []

    def lay_out(self, still: Still, canvas: Canvas) -> Figure:
        lack = "LOO error" if still.solution else "solution"
        label = f"{still.label}: no {lack}" if still.refusal else still.label
        return still.figure(canvas, self._options, label)

    def _check(self, path: Path) -> None:
        width, height = self._options.width, self._options.height
        if path.suffix.lower() not in (".gif", ".png"):
            raise Refusal(
                "A sweep is a GIF, numbered PNGs or a web page: "
                f"end the name {path.name} with .gif, .png or .html."
            )
        if max(width, height) > LONGEST_SIDE:
            raise Refusal(f"An animation is at most {LONGEST_SIDE:,} pixels a side, not {width}×{height}.")
        if self.count > (most := MOST_PIXELS // (width * height)):
            raise Refusal(f"At {width}×{height} an animation has at most {most} frames, not {self.count}.")
        if self._gif and self._options.transparent:
            raise Refusal("A GIF cannot hold the translucent regions. Use numbered PNGs for transparency.")

    def _paint(self, frame: Figure, progress: Progress) -> None:
        self._frames.append(frame.encode("png", progress=progress))

    def _write(self, progress: Progress) -> None:
        if self._gif:
            from svmstudio.figure.export.gif import encode_gif

            contents, earlier = [encode_gif(self._frames, self._sweep.rate, progress)], []
        else:
            contents, earlier = self._frames, list(takewhile(Path.is_file, self._numbered))
        progress(1.0)
        for path, content in zip(self.paths, contents, strict=True):
            write_atomically(path, content)
        # The last frames of a longer sweep under the same name would pass for part of this one.
        for path in earlier[self.count :]:
            path.unlink()
