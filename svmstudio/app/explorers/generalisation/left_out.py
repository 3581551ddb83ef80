"""Shows the boundary that is trained without a point, and whether it misclassifies that point."""

from collections.abc import Generator, Iterator
from functools import partial

import numpy as np
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QCheckBox, QPushButton

from svmstudio.analysis.field.contours import Curves
from svmstudio.analysis.parameters import price_of
from svmstudio.app.document.document import Document
from svmstudio.app.document.lanes import Job
from svmstudio.app.explorers.base.computation import snapshot
from svmstudio.app.explorers.base.explorer import Explorer
from svmstudio.app.explorers.base.marks import shown_classes
from svmstudio.app.explorers.base.overlay import boundary_of, paint_boundaries
from svmstudio.app.widgets.text import set_help
from svmstudio.common.arrays import Indices, Mask, frozen
from svmstudio.common.progress import Progress, at_share, within
from svmstudio.common.wording import counted, number
from svmstudio.figure.canvas.canvas import Canvas
from svmstudio.figure.charts.chart import Chart
from svmstudio.figure.charts.marks import Band, Curve, Dots, Mark, Stroked
from svmstudio.figure.charts.scale import AxisScale
from svmstudio.figure.paint.drawing import Drawing
from svmstudio.figure.paint.frame import Frame
from svmstudio.machines import NU, Description, LeaveOneOut, clearances_left_out, left_out, machine_of
from svmstudio.scene import Scene

MOST_GHOSTS, MOST_DRAFT_GHOSTS = 150, 3
FOLDS_PER_STEP = 256
GHOST = Stroked(colour="purple", label="without the point", weight=1.2, dashed=True)
ALL_GHOSTS = Stroked(colour="purple", label="ghosts", weight=0.5, opacity=0.45)


class LeftOut:
    """Each point's margin, such as its yf, under the machine that is trained without that point."""

    def __init__(self, scene: Scene, description: Description, rows: Indices) -> None:
        self.scene, self.description, self.rows = scene, description, frozen(rows)
        self.solution = solution = description.subject
        model, self.measure = solution.model, machine_of(solution.model).measure
        self.others = tuple(scene.class_sizes[c] for c in description.present if c not in description.sides)
        # ν and balanced weights depend on the number of points, so then every point affects the machine.
        self.depends_on_size = price_of(model) == NU or model.rebalances
        # Otherwise, leaving out a point with α = 0 keeps w, and keeps b if a free support vector fixes it.
        pinned = not self.depends_on_size and (solution.optimum.free.any() or not model.offset)
        self.influential = solution.support if pinned else np.argsort(solution.alpha == 0, kind="stable")
        self.trained_margins, self.margins = np.full((2, len(rows)), np.nan)
        self._begun = False
        self.ghosts: dict[int, Curves | None] = {}
        self._frame: Frame | None = None
        self.draft = False

    def study(
        self, chosen: list[int], overlaid: bool, frame: Frame, draft: bool, progress: Progress
    ) -> Generator["LeftOut", None, "LeftOut"]:
        if not self._begun:
            self.trained_margins = frozen(self.solution.clearances(self.solution.points, self.solution.signs))
            self.margins, self._begun = self.trained_margins.copy(), True
            self.margins[self.influential] = np.nan
        if (frame, draft) != (self._frame, self.draft):
            self.ghosts, self._frame, self.draft = {}, frame, draft
        yield from self._trace(chosen, frame, at_share(progress, 0))
        unknown = np.flatnonzero(np.isnan(self.margins))
        measuring = within(progress, 0, 0.5 if overlaid else 1)
        for first in range(0, len(unknown), FOLDS_PER_STEP):
            part = unknown[first : first + FOLDS_PER_STEP]
            report = within(measuring, first / len(unknown), (first + len(part)) / len(unknown))
            self.margins[part] = clearances_left_out(self.solution, part, report, self.others)
            yield snapshot(self)
        yield from self._trace(self.overlaid if overlaid else [], frame, within(progress, 0.5, 1))
        return snapshot(self)

    def _trace(self, indices: list[int], frame: Frame, progress: Progress) -> Iterator["LeftOut"]:
        for done, index in enumerate(indices):
            if index not in self.ghosts:
                report = at_share(progress, done / len(indices))
                machine, self.margins[index] = left_out(self.solution, index, report, self.others)
                self.ghosts[index] = boundary_of(machine, frame, report, self.draft) if machine else None
                yield snapshot(self)

    @property
    def missed(self) -> Mask:
        return self.solution.is_missed(self.margins)

    @property
    def unit(self) -> float:
        """The typical size of a margin, which sets the scale of the chart."""
        return 1.0 if self.description.labelled else float(np.abs(self.trained_margins).max()) or 1.0

    @property
    def overlaid(self) -> list[int]:
        """The points whose boundaries are drawn together. If there are too many, they are thinned evenly.

        A draft has only the few whose margins fall the most, since theirs differ most from the boundary.
        """
        if self.draft:
            falls = (self.margins - self.trained_margins)[self.influential]
            return self.influential[falls.argsort(kind="stable")[:MOST_DRAFT_GHOSTS]].tolist()
        return self.influential[:: 1 + max(0, len(self.influential) - 1) // MOST_GHOSTS].tolist()


class LeftOutExplorer(Explorer):
    summary_lines = 5

    def __init__(self, document: Document, canvas: Canvas) -> None:
        super().__init__(document, canvas)
        self.previous, self.next = QPushButton("Previous error"), QPushButton("Next error")
        self.all_ghosts = QCheckBox("All ghosts")
        set_help(self.all_ghosts, "All ghosts", "Overlay the boundaries trained without each support vector.")
        self.all_ghosts.setChecked(True)
        self.add_controls(self.previous, self.next, self.all_ghosts)
        self.chart = self.add_plot(Chart("Each point, left out"))
        self.previous.clicked.connect(partial(self._step, -1))
        self.next.clicked.connect(partial(self._step, 1))
        self.all_ghosts.toggled.connect(self.changed)
        self.chart.dragged.connect(self._select_nearest)

    @property
    def _chosen(self) -> list[int]:
        return self.selected[:1].tolist()

    def inputs(self, scene: Scene) -> tuple:
        first, frame = self.document.selection[:1], self.canvas.drawing.frame
        return *super().inputs(scene), first, self.all_ghosts.isChecked(), frame, self.drafting

    def plan(self, scene: Scene) -> Job:
        description = self.description
        work = self.computation.kept(super().inputs(scene), lambda: LeftOut(scene, description, self.rows))
        return partial(work.study, self._chosen, *self.inputs(scene)[-3:])

    def present(self, result: LeftOut) -> None:
        seen = result.trained_margins
        unseen = result.margins
        name = result.measure.clearance
        unit = result.unit
        classes = shown_classes(result.scene)[result.rows]
        # Far beyond the margin, points only repeat the diagonal.
        least = np.array([-0.5, 1.5]) if result.description.labelled else np.array([-0.1, 0.1]) * unit
        across = AxisScale.around(f"{name}, trained with the point", seen.clip(max=3 * unit), least)
        up = AxisScale.around(f"{name}, trained without it", unseen.clip(max=3 * unit), least)
        ends = [across.low, across.high]
        marks: list[Mark] = [
            Band(ends, up.low, 0, "selection", "missed when left out", 0.2),
            Curve(ends, ends, colour="muted", label="unchanged", weight=0.5, dashed=True),
        ]
        dots = [
            Dots(seen[rows], unseen[rows].clip(up.low), colour, size=1 if len(seen) < 300 else 0.6)
            for colour in np.unique(classes).tolist()
            for rows in [(classes == colour) & ~np.isnan(unseen)]
        ]
        self.chart.show_marks(across, up, [*marks, *dots], self._totals(result))
        one = [ghost for index in self._chosen if (ghost := result.ghosts.get(index))]
        shown = result.overlaid if self.all_ghosts.isChecked() else ()
        many = [ghost for index in shown if (ghost := result.ghosts.get(index))]

        def paint(painter: QPainter, drawing: Drawing) -> None:
            paint_boundaries(painter, drawing, many, ALL_GHOSTS)
            paint_boundaries(painter, drawing, one, GHOST)

        # The ghosts' key is listed as soon as they are asked for, because a longer legend resizes the canvas.
        listed = [GHOST, ALL_GHOSTS] if self.all_ghosts.isChecked() else [GHOST]
        self.set_overlay(paint, lambda theme: [key for line in listed for key in line.keys(theme)])

    def annotate(self, result: LeftOut) -> None:
        chosen = self._chosen
        for button in (self.previous, self.next):
            button.setEnabled(bool(len(self._errors(result))))
        known = [index for index in chosen if not np.isnan(result.margins[index])]
        place = result.trained_margins[known], result.margins[known].clip(self.chart.up.low)
        self.chart.highlight(Dots(*place, "selection", size=2.1), Dots(*place, "ink", size=0.8))
        invitation = "Select a point, here or on the canvas, to leave it out."
        if self.all_ghosts.isChecked():
            invitation = f"Each thin purple ghost is the boundary trained without one point. {invitation}"
        story = _story(result, known[0]) if known else invitation
        self.summary.show_text(f"{story}\n{self._totals(result)}")

    def _loo(self, result: LeftOut) -> LeaveOneOut | None:
        """Beside a draft it may be a step of the drag ahead or behind, as in the panels."""
        shown = self.document.results.shown
        own = shown.diagnostics and shown.diagnostics.solution is result.description.trained
        return shown.loo_by_point if own or result.draft else None

    def _errors(self, result: LeftOut) -> Indices:
        """Return the missed points. For one pair of a vote, they become known only as they are refitted."""
        loo = None if result.description.votes else self._loo(result)
        return np.flatnonzero(loo.errors if loo else result.missed)

    def _totals(self, result: LeftOut) -> str:
        loo = self._loo(result)
        if loo is None or (result.description.votes and np.isnan(result.margins).any()):
            return "Counting the LOO errors…"
        size, text = len(result.scene), _count(result, loo)
        if loo.bound is not None:
            text += f" ≤ support vectors {round(loo.bound * size):,}/{size:,} = {loo.bound:.1%}"
        if loo.majority_flips:
            text += ", high because leaving a point out flips the majority"
        if self.all_ghosts.isChecked() and len(result.overlaid) < len(result.influential):
            text += f". {counted(len(result.overlaid), 'ghost')} of {len(result.influential):,} are drawn"
        return text + "."

    def _step(self, direction: int) -> None:
        if self.current and len(errors := self._errors(self.result)[::direction]):
            ahead = errors[direction * errors > direction * self._chosen[0]] if self._chosen else errors
            self.select([*ahead, *errors][:1])

    def _select_nearest(self, x: float, y: float) -> None:
        if self.current:
            across, up = self.chart.across, self.chart.up
            away = np.hypot(
                (self.result.trained_margins - x) / (across.high - across.low),
                (self.result.margins.clip(up.low) - y) / (up.high - up.low),
            )
            self.select([np.nan_to_num(away, nan=np.inf).argmin()])


def _count(result: LeftOut, loo: LeaveOneOut) -> str:
    share = f"{loo.count:,}/{len(result.scene):,} = {loo.rate:.1%}"
    if result.description.votes:
        own = f"{result.missed.sum():,}/{len(result.rows):,}"
        return f"LOO errors: {own} in this pair, {share} in the whole vote"
    if result.description.labelled:
        return f"LOO error {share}"
    squared = "" if loo.squared_error is None else f"; LOO squared error {number(loo.squared_error)}"
    return f"Outside when left out: {share}{squared}"


def _story(result: LeftOut, index: int) -> str:
    solution, margin, name = result.solution, result.margins[index], f"Point {result.rows[index] + 1}"
    if margin == -np.inf:
        classes = result.scene.classes[result.rows]
        if not result.description.labelled:
            return f"{name} is the only point. Without it there is no machine."
        if np.count_nonzero(classes == classes[index]) > 1:
            return f"Without {name.lower()} this ν has no solution, so the point counts as missed."
        return f"{name} is alone in its class. Without it only the other class is known, so it is missed."
    verdict = result.measure.missed if result.missed[index] else result.measure.kept
    if solution.alpha[index] or not solution.w_norm or result.depends_on_size:
        return (
            f"{name} has α = {number(solution.alpha[index], 3)}. Left out, its {result.measure.clearance} "
            f"goes from {number(result.trained_margins[index], 3)} to {number(margin, 3)}, so {verdict}."
        )
    offset = " (b may, within its interval)" * (index in result.influential)
    moral = " Only support vectors can be LOO errors." * result.description.labelled
    return f"{name} has α = 0, so without it w does not move{offset} and {verdict}.{moral}"
