"""Leave one out: the boundary trained without a point, as a ghost, and whether it misses the point."""

from collections.abc import Generator
from functools import partial

import numpy as np
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QCheckBox, QPushButton

from svmstudio.analysis.contours import Curves
from svmstudio.analysis.refits import at_share, left_out
from svmstudio.app.document import Document
from svmstudio.app.explorers.boundaries import boundary_of, paint_boundaries
from svmstudio.app.explorers.explorer import Explorer
from svmstudio.app.lanes import Job
from svmstudio.app.widgets.text import counted, describe, number
from svmstudio.figure.canvas import Canvas
from svmstudio.figure.chart import Chart
from svmstudio.figure.drawing import Drawing
from svmstudio.figure.frame import Frame
from svmstudio.figure.marks import CLASS_COLOURS, Band, Curve, Dots, Mark, Stroked
from svmstudio.figure.scale import Scale
from svmstudio.scene import Scene
from svmstudio.solver import Progress, Solution

MOST_GHOSTS = 150
GHOST = Stroked(colour="purple", label="without the point", weight=1.2, dashed=True)
ALL_GHOSTS = Stroked(colour="purple", weight=0.5, opacity=0.45)


class LeftOut:
    """Each point's yf under the machine trained without it, filled in on the worker."""

    def __init__(self, scene: Scene, solution: Solution) -> None:
        self.scene, self.solution = scene, solution
        # Without a point of α = 0, w stays; so does b, where a free support vector pins it.
        pinned = solution.optimum.interior().any() or not solution.model.offset
        self.movers = solution.support if pinned else np.arange(len(scene))
        self.margins = np.array(solution.functional_margins)
        self.margins[self.movers] = np.nan
        self.ghosts: dict[int, Curves | None] = {}
        self._frame: Frame | None = None

    def study(
        self, chosen: list[int], overlaid: bool, frame: Frame, progress: Progress
    ) -> Generator["LeftOut", None, "LeftOut"]:
        if frame != self._frame:
            self.ghosts, self._frame = {}, frame
        drawn = {*chosen, *(self.overlaid if overlaid else ())}
        for done, index in enumerate(order := [*chosen, *self.movers.tolist()]):
            needs_ghost, report = (
                index in drawn and index not in self.ghosts,
                at_share(progress, done / len(order)),
            )
            if needs_ghost or np.isnan(self.margins[index]):
                machine, self.margins[index] = left_out(self.solution, index, report)
                if needs_ghost:
                    self.ghosts[index] = boundary_of(machine, frame, report) if machine else None
                yield self
        return self

    @property
    def overlaid(self) -> list[int]:
        """The points whose ghosts are drawn together: of too many, an even selection."""
        return self.movers[:: 1 + (len(self.movers) - 1) // MOST_GHOSTS].tolist()


class LeftOutExplorer(Explorer):
    summary_lines = 5

    def __init__(self, document: Document, canvas: Canvas) -> None:
        super().__init__(document, canvas)
        self.previous, self.next = QPushButton("Previous error"), QPushButton("Next error")
        self.all_ghosts = QCheckBox("All ghosts")
        describe(self.all_ghosts, "All ghosts", "Overlay the boundaries trained without each support vector.")
        self.add_controls(self.previous, self.next, self.all_ghosts)
        self.chart = self.add_plot(Chart("Each point, left out"))
        self.previous.clicked.connect(partial(self._step, -1))
        self.next.clicked.connect(partial(self._step, 1))
        self.all_ghosts.toggled.connect(self.changed)
        self.chart.dragged.connect(self._select_nearest)

    @property
    def _chosen(self) -> list[int]:
        return self.document.selection[:1].tolist()

    def inputs(self, scene: Scene) -> tuple:
        return *super().inputs(scene), self._chosen, self.all_ghosts.isChecked(), self.canvas.drawing.frame

    def plan(self, scene: Scene) -> Job:
        solution = self.solution
        work = self.computation.kept(super().inputs(scene), lambda: LeftOut(scene, solution))
        return partial(work.study, self._chosen, self.all_ghosts.isChecked(), self.canvas.drawing.frame)

    def present(self, result: LeftOut) -> None:
        seen, unseen, scene = result.solution.functional_margins, result.margins.copy(), result.scene
        # Far beyond the margin, points only repeat the diagonal.
        across = Scale.around("yf, trained with the point", seen.clip(max=3), -0.5, 1.5)
        up = Scale.around("yf, trained without it", unseen.clip(max=3), -0.5, 1.5)
        ends = [across.low, across.high]
        marks: list[Mark] = [
            Band(ends, up.low, 0, "selection", "missed when left out", 0.2),
            Curve(ends, ends, colour="muted", label="unchanged", weight=0.5, dashed=True),
        ]
        dots = [
            Dots(seen[rows], unseen[rows].clip(up.low), colour, size=1 if len(scene) < 300 else 0.6)
            for side, colour in enumerate(CLASS_COLOURS)
            for rows in [(scene.classes == side) & ~np.isnan(unseen)]
        ]
        self.chart.show_marks(across, up, [*marks, *dots], self._totals(result))
        one = [ghost for index in self._chosen if (ghost := result.ghosts.get(index))]
        shown = result.overlaid if self.all_ghosts.isChecked() else ()
        many = [ghost for index in shown if (ghost := result.ghosts.get(index))]

        def paint(painter: QPainter, drawing: Drawing) -> None:
            paint_boundaries(painter, drawing, many, ALL_GHOSTS)
            paint_boundaries(painter, drawing, one, GHOST)

        self.set_overlay(paint, GHOST.keys)

    def annotate(self, result: LeftOut) -> None:
        chosen, loo = self._chosen, self.document.results.loo
        for button in (self.previous, self.next):
            button.setEnabled(bool(loo and loo.count))
        known = [index for index in chosen if not np.isnan(result.margins[index])]
        place = result.solution.functional_margins[known], result.margins[known].clip(self.chart.up.low)
        self.chart.highlight(Dots(*place, "selection", size=2.1), Dots(*place, "ink", size=0.8))
        story = (
            _story(result, known[0]) if known else "Select a point, here or on the canvas, to leave it out."
        )
        self.summary.show_text(f"{story}\n{self._totals(result)}")

    def _totals(self, result: LeftOut) -> str:
        if (loo := self.document.results.loo) is None:
            return "Counting the LOO errors…"
        size = len(result.scene)
        text = f"LOO error {loo.count:,}/{size:,} = {loo.rate:.1%}"
        if loo.bound is not None:
            text += f" ≤ support vectors {result.solution.n_support:,}/{size:,} = {loo.bound:.1%}"
        if loo.majority_flips:
            text += ", high because leaving a point out flips the majority"
        if self.all_ghosts.isChecked() and len(result.overlaid) < len(result.movers):
            text += f". {counted(len(result.overlaid), 'ghost')} of {len(result.movers):,} are drawn"
        return text + "."

    def _step(self, direction: int) -> None:
        if (loo := self.document.results.loo) and loo.count:
            errors = np.flatnonzero(loo.errors)[::direction]
            ahead = errors[direction * errors > direction * self._chosen[0]] if self._chosen else errors
            self.document.select([*ahead, *errors][:1])

    def _select_nearest(self, x: float, y: float) -> None:
        if self.result and self.result.scene.points is self.document.scene.points:
            across, up = self.chart.across, self.chart.up
            away = np.hypot(
                (self.result.solution.functional_margins - x) / (across.high - across.low),
                (self.result.margins.clip(up.low) - y) / (up.high - up.low),
            )
            self.document.select([np.nan_to_num(away, nan=np.inf).argmin()])


def _story(result: LeftOut, index: int) -> str:
    solution, margin, name = result.solution, result.margins[index], f"Point {index + 1}"
    if margin == -np.inf:
        return f"{name} is alone in its class. Without it only the other class is known, so it is missed."
    verdict = "it is missed: a LOO error" if margin <= 0 else "it is still classified correctly"
    if solution.alpha[index] or not solution.w_norm:
        before = number(solution.functional_margins[index], 3)
        return (
            f"{name} has α = {number(solution.alpha[index], 3)}. Left out, its yf goes from {before} to "
            f"{number(margin, 3)}, so {verdict}."
        )
    offset = " (b may, within its interval)" * (index in result.movers)
    return (
        f"{name} has α = 0, so without it w does not move{offset} and {verdict}. "
        "Only support vectors can be LOO errors."
    )
