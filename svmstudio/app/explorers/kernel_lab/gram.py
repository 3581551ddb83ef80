"""The Gram matrix as a heat map, with its spectrum, under the kernel itself or an empirical map."""

import math
from dataclasses import dataclass, replace
from itertools import chain

import numpy as np
from PySide6.QtGui import QPainter

from svmstudio.analysis.kernel_lab.empirical_maps import MAPS
from svmstudio.analysis.kernel_lab.rkhs import SAMPLE_SIZE, KernelSum, PointPair
from svmstudio.analysis.kernel_lab.spectrum import spectrum_of
from svmstudio.app.document.document import Document
from svmstudio.app.document.lanes import Job
from svmstudio.app.explorers.base.marks import shown_classes
from svmstudio.app.explorers.kernel_lab.lab import LabExplorer, sampled_note
from svmstudio.app.explorers.kernel_lab.surfaces import (
    Comparison,
    Keys,
    Surface,
    comparison_keys,
    no_keys,
    own_field,
)
from svmstudio.app.widgets.controls import DropDown
from svmstudio.app.widgets.text import set_help
from svmstudio.common.arrays import Floats, Indices
from svmstudio.common.errors import NoSolution
from svmstudio.common.progress import Progress
from svmstudio.common.wording import counted, number, shortened
from svmstudio.figure.canvas.canvas import Canvas
from svmstudio.figure.charts.chart import Chart, SquareChart
from svmstudio.figure.charts.heat_map import Cells
from svmstudio.figure.charts.marks import Dots, Mark, Rule
from svmstudio.figure.charts.scale import AxisScale
from svmstudio.figure.paint.drawing import Drawing
from svmstudio.figure.paint.markers import Glyph, stamp
from svmstudio.kernels.gram.spectrum import CUTOFF, Spectrum
from svmstudio.scene import Scene

LESSONS = {
    None: "Each cell is K(x, z) for two of the points. These numbers are all that the SVM knows about them.",
    "E": "E lists a point's kernel values. Its Gram matrix is K², so it gives another SVM.",
    "Psi": "Ψ gives back exactly K, so a linear SVM on these coordinates is the kernel SVM itself.",
    "Omega": "Ω makes each eigenvalue 1 or 0, so the SVM no longer prefers smooth functions.",
}
MOST_WRITTEN = 6
"""Up to this many points, each cell shows its number."""


@dataclass(frozen=True, eq=False)
class Gram:
    scene: Scene
    choice: str | None
    rows: Indices
    """The point in each row, class by class."""
    matrix: Floats
    eigenvalues: Floats
    """The eigenvalues that count as nonzero, in descending order."""
    invertible: bool
    """Whether K has full rank in exact arithmetic, as a universal kernel has on distinct points."""
    f: KernelSum | None = None
    """The SVM that the map gives."""
    verdict: str = ""

    @property
    def name(self) -> str:
        return MAPS[self.choice].gram_name if self.choice else "K"


class GramExplorer(LabExplorer):
    summary_lines = 4

    def __init__(self, document: Document, canvas: Canvas) -> None:
        super().__init__(document, canvas)
        titles = {name: f"{each.formula}, which gives {each.gram_name}" for name, each in MAPS.items()}
        self.map = DropDown({None: "Φ(x), the kernel's own, which gives K"} | titles, self.changed)
        set_help(
            self.map, "Feature map", "E(x) lists K(x, xᵢ) for every point. K† is the pseudo-inverse of K."
        )
        self.add_controls("Map", self.map)
        self.heat = self.add_plot(SquareChart("Gram matrix"), 6)
        self.spectrum = self.add_plot(Chart("Spectrum"), 3)
        self.pair: tuple[int, ...] = ()
        """The rows of the cell that the summary is about."""
        self._hovered: tuple[int, ...] = ()
        self.heat.hovered.connect(self._hover)
        self.heat.dragged.connect(self._select)

    def inputs(self, scene: Scene) -> tuple:
        choice = self.map.currentData()
        return (*super().inputs(scene), choice, choice and self.canvas.drawing.frame)

    def job(self, scene: Scene) -> Job:
        choice = self.map.currentData()
        frame = self.canvas.drawing.frame
        solution = self.document.results.shown.solution
        solution = scene.describe(solution).two_class if solution and _has_comparison(scene) else None

        def job(progress: Progress) -> tuple[Gram, Comparison | None]:
            gram = self.kept("gram", (scene, choice), lambda: self._gram(scene, choice, progress))
            if gram.f is None:
                return gram, None
            return gram, Comparison(
                Surface.over(frame, gram.f.on_grid, progress), own_field(solution, frame, progress)
            )

        return job

    def _gram(self, scene: Scene, choice: str | None, progress: Progress) -> Gram:
        model = self.model_of(scene)
        spectrum = self.kept("spectrum", scene, lambda: spectrum_of(model, scene.points, SAMPLE_SIZE))
        order = _by_class(spectrum, scene)
        rows, cells = spectrum.sample[order], np.ix_(order, order)
        invertible = model.kernel.universal and len(np.unique(spectrum.points, axis=0)) == len(rows)
        if choice is None:
            values = spectrum.values[spectrum.nonzero]
            return Gram(scene, choice, rows, spectrum.gram[cells], values, invertible)
        chosen = MAPS[choice]
        matrix, values = chosen.gram(spectrum)[cells], np.sort(chosen.eigenvalues(spectrum))[::-1]
        gram = Gram(scene, choice, rows, matrix, values, invertible)
        if not _has_comparison(scene):
            return replace(gram, verdict="Its SVM is drawn for two classes only.")
        try:
            f, solution = chosen.machine(spectrum, model, scene.points, scene.classes, progress)
        except NoSolution as refusal:
            return replace(gram, verdict=f"No SVM. {refusal}")
        counts = counted(solution.n_support, "support vector")
        counts += f" and {counted(solution.training_errors, 'training error')}"
        return replace(gram, f=f, verdict=f"Its SVM has {counts if solution.w_norm else 'w = 0'}.")

    def present(self, result: tuple[Gram, Comparison | None]) -> None:
        gram, comparison = result
        self._show_matrix(gram)
        self._show_spectrum(gram)
        self.lesson.show_text(LESSONS[gram.choice])
        self.set_overlay(comparison.paint if comparison else None)

    def legend(self) -> Keys:
        choice = self.map.currentData()
        compared = choice and _has_comparison(self.document.scene)
        return comparison_keys(f"SVM on {MAPS[choice].symbol}(x)") if compared else no_keys

    def annotate(self, result: tuple[Gram, Comparison | None]) -> None:
        gram = result[0]
        selected = np.flatnonzero(np.isin(gram.rows, self.document.selection)).tolist()
        hovered = self._hovered if max(self._hovered, default=0) < len(gram.rows) else ()
        self.pair = hovered or (tuple(selected) if len(selected) <= 2 else ())
        rules = [Rule(y=len(gram.rows) - row - 0.5, colour="selection", weight=0.7) for row in self.pair[:1]]
        self.heat.highlight(
            *rules, *(Rule(x=row + 0.5, colour="selection", weight=0.7) for row in self.pair[-1:])
        )
        self.summary.show_text(_about_pair(gram, *self.pair) if len(self.pair) == 2 else _about_all(gram))
        places = gram.scene.points[gram.rows[list(hovered)]]
        self.mark_canvas(lambda painter, drawing: _paint_pair(painter, drawing, places))

    def _show_matrix(self, gram: Gram) -> None:
        count, deepest = len(gram.rows), float(np.abs(gram.matrix).max()) or 1.0
        note = sampled_note(count, len(gram.scene)).strip()
        titles = gram.scene.class_names if gram.scene.kind.labelled else ()
        ends = (
            np.bincount(gram.scene.classes[gram.rows], minlength=len(titles)).cumsum().tolist()[: len(titles)]
        )
        order = "class" if titles else gram.scene.axis_names[0]
        blocks = zip([0, *ends], ends, titles, strict=False)
        splits = [(Rule(x=end, weight=0.5), Rule(y=count - end, weight=0.5)) for end in ends[:-1]]
        names = {(first + end) / 2: shortened(name, 6) for first, end, name in blocks if end > first}
        if gram.matrix.min() < -0.01 * deepest:
            cells = Cells(gram.matrix[::-1], -deepest, deepest, ("green", None, "purple"))
        else:
            cells = Cells(gram.matrix[::-1], 0, deepest)
        cells = replace(cells, name=f"Entry of {gram.name}")
        if count <= MOST_WRITTEN:
            names = {row + 0.5: str(point + 1) for row, point in enumerate(gram.rows.tolist())}
            entries = np.where(np.abs(gram.matrix) > CUTOFF * deepest, gram.matrix, 0)[::-1]
            cells = replace(cells, texts=[[number(entry, 3) for entry in row] for row in entries.tolist()])
        self.heat.show_marks(
            AxisScale("", 0, count, labels=names),
            AxisScale("", 0, count, labels={count - place: name for place, name in names.items()}),
            [cells, *chain(*splits)],
            f"{gram.name}, ordered by {order} · {gram.scene.model.kernel} · {note}".strip(" ·"),
        )

    def _show_spectrum(self, gram: Gram) -> None:
        values, places = gram.eigenvalues, np.arange(1, len(gram.eigenvalues) + 1)
        size = 0.8 if len(values) < 30 else 0.5
        marks: list[Mark] = [Dots(places[values > 0], values[values > 0], "purple", size=size)]
        if (values < 0).any():
            marks.append(Dots(places[values < 0], -values[values < 0], "green", "Negative", size=size))
        sizes = np.abs(values) if len(values) else np.ones(1)
        self.spectrum.show_marks(
            AxisScale("Eigenvalues, from the largest", 0, len(values) + 1, whole=True),
            AxisScale.around("Size", 3 * sizes, sizes / 3, log=True),
            marks,
            f"Eigenvalues of {gram.name} · {len(values)} above a cut-off of {CUTOFF:g} of K's largest",
        )

    def _cell(self, x: float, y: float) -> tuple[int, ...]:
        count = round(self.heat.across.high)
        return min(int(count - y), count - 1), min(int(x), count - 1)

    def _hover(self, place: tuple[float, float] | None) -> None:
        self._hovered = self._cell(*place) if place else ()
        self._annotate()

    def _select(self, x: float, y: float) -> None:
        if self.current:
            self.document.select(self.result[0].rows[list(self._cell(x, y))])


def _has_comparison(scene: Scene) -> bool:
    return scene.kind.labelled and not scene.kind.votes


def _by_class(spectrum: Spectrum, scene: Scene) -> Indices:
    """Order the points by class and then from left to right, so that neighbours mostly stay together."""
    return np.lexsort((scene.points[spectrum.sample, 0], shown_classes(scene)[spectrum.sample]))


def _about_all(gram: Gram) -> str:
    size, negative = len(gram.rows), int(np.count_nonzero(gram.eigenvalues < 0))
    rank, text = len(gram.eigenvalues), f"{gram.name} is {size} × {size}"
    if gram.invertible and rank < size and gram.choice != "Omega":
        text += f" and invertible, but its numerical rank is {rank}: rounding hides tiny eigenvalues."
    else:
        text += f", of {'numerical ' * (gram.invertible and rank < size)}rank {rank}."
    text += f" Its trace is {number(np.trace(gram.matrix))}."
    text += f" It has {counted(negative, 'negative eigenvalue')}." if negative else ""
    text += sampled_note(size, len(gram.scene))
    return f"{text}\n{gram.verdict or 'Point at a cell, or select two points, to compare them.'}"


def _about_pair(gram: Gram, row: int, column: int) -> str:
    pair, k = PointPair.within(gram.matrix, row, column), "K" if gram.name == "K" else "G"
    distance = "not real" if math.isnan(pair.distance) else number(pair.distance)
    law, sign = ("Cauchy–Schwarz", "≤") if pair.obeys_cauchy_schwarz else ("Cauchy–Schwarz fails", ">")
    naming = "" if k == "K" else f", with G = {gram.name}"
    return (
        f"Points {gram.rows[row] + 1} and {gram.rows[column] + 1}{naming}: "
        f"{k}(x, z) = {number(pair.value)}, kernel distance {distance}\n"
        f"{law}: {k}(x, z)² = {number(pair.value**2)} {sign} {number(pair.bound)} = {k}(x, x){k}(z, z)"
    )


def _paint_pair(painter: QPainter, drawing: Drawing, places: Floats) -> None:
    theme = drawing.theme
    if len(places) and not drawing.vector:
        ring = Glyph("circle", 2.8 * theme.marker_radius, theme.selection, theme.ink, theme.line_width)
        stamp(painter, drawing, drawing.frame.to_pixels(places), (ring,))
