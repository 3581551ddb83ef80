"""What the kernel lab's views share."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar

import numpy as np
from PySide6.QtGui import QHideEvent

from svmstudio.analysis.kernel_lab.rkhs import bound_model
from svmstudio.app.document.document import Document
from svmstudio.app.document.lanes import Job
from svmstudio.app.explorers.base.explorer import Explorer
from svmstudio.app.explorers.base.scopes import SCOPES
from svmstudio.app.explorers.kernel_lab.surfaces import Comparison, Keys, Surface, no_keys, own_field
from svmstudio.app.widgets.text import Readout
from svmstudio.common.errors import Refusal
from svmstudio.common.progress import Progress
from svmstudio.figure.canvas.canvas import Canvas
from svmstudio.figure.paint.drawing import Paint
from svmstudio.figure.paint.frame import Frame
from svmstudio.machines import Model, Solution
from svmstudio.scene import Scene

Value = TypeVar("Value")


class LabExplorer(Explorer):
    """`lesson` says what to notice, above the plots, and `summary` gives the numbers below them."""

    def __init__(self, document: Document, canvas: Canvas) -> None:
        super().__init__(document, canvas)
        self.lesson = Readout(2)
        font = self.lesson.font()
        font.setBold(True)
        self.lesson.setFont(font)
        self.figures.insertWidget(0, self.lesson)
        self._kept: dict[str, tuple[Hashable, Any]] = {}

    def job(self, scene: Scene) -> Job:
        """Return the worker's job, as `plan` does. The scene is known to have points."""
        raise NotImplementedError

    def plan(self, scene: Scene) -> Job:
        if not len(scene):
            raise Refusal("Add some points first.")
        # Kernels can overflow away from the points, where the pictures stay blank.
        return np.errstate(all="ignore")(self.job(scene))

    @property
    def machine(self) -> Solution:
        """The solution, for a view that needs two classes and w ≠ 0."""
        SCOPES["pair"].check(self.document.scene)
        if not self.solution.w_norm:
            raise Refusal("Here w = 0: f is the constant b, and has no boundary to show.")
        return self.solution

    def model_of(self, scene: Scene) -> Model:
        """Return the model with a kernel that can be evaluated, for a job that needs no solution."""
        return self.kept("model", scene, lambda: bound_model(scene.model, scene.points))

    def kept(self, name: str, key: Any, make: Callable[[], Value]) -> Value:
        """Cache what `make` returns under `name` until `key` changes. Only the worker may call this.

        If the key is a scene, or starts with one, only its points, classes and model are compared.
        """
        first, *rest = key if isinstance(key, tuple) else (key,)
        if isinstance(first, Scene):
            key = (_Same(first.points), _Same(first.classes), first.model, *rest)
        kept = self._kept  # Closing the view drops it.
        if name not in kept or kept[name][0] != key:
            kept[name] = key, make()
        return kept[name][1]

    def comparison(
        self, solution: Solution, frame: Frame, surface: Surface, progress: Progress
    ) -> Comparison:
        """Pair `surface` with the machine's own f, which is sampled once per view. Call it on the worker."""
        return Comparison(
            surface, self.kept("own", (solution, frame), lambda: own_field(solution, frame, progress))
        )

    def mark_canvas(self, paint: Paint | None) -> None:
        """Draw something small over the overlay, without redrawing that."""
        self.canvas.set_overlay("lab", None)  # Overlays are painted in the order of their arrival.
        self.canvas.set_overlay("lab", paint)

    def legend(self) -> Keys:
        """Return the canvas's legend entries for the overlay, given the present state of the controls."""
        return no_keys

    def set_overlay(self, paint: Paint | None, keys: Keys = no_keys) -> None:
        super().set_overlay(paint, self._keys())
        self.mark_canvas(None)

    def refresh(self) -> None:
        # Keys can add a row to the legend and so resize the canvas, which should happen before the job.
        if self.isVisible():
            self.canvas.set_overlay_keys(self._keys())
        super().refresh()

    def _keys(self) -> Keys:
        return self.legend() if self.isVisible() and not self.computation.problem else no_keys

    def hideEvent(self, event: QHideEvent) -> None:
        super().hideEvent(event)
        self._kept = {}


class _Same:
    """Wraps an array so that it compares by identity, which is safe as a scene's arrays never change."""

    def __init__(self, array: np.ndarray) -> None:
        self._array = array

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Same) and other._array is self._array


def sampled_note(shown: int, total: int) -> str:
    return f" Sample of {shown:,} of the {total:,} points." if shown < total else ""
