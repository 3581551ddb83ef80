"""Recomputes the numbers that a lesson's step quotes whenever the scene changes."""

from functools import partial

from PySide6.QtCore import QObject, Signal

from svmstudio.app.document.document import Document
from svmstudio.app.explorers.area import Explorers
from svmstudio.app.explorers.base.computation import Computation
from svmstudio.lessons.checks import facts_of
from svmstudio.lessons.lesson import Step
from svmstudio.lessons.quantities import LESSON_QUANTITIES, Values, measure


class StepNumbers(QObject):
    """A number that is slow to compute is left out of `values` meanwhile, and is shown as an ellipsis."""

    changed = Signal()

    def __init__(self, document: Document, explorers: Explorers, parent: QObject) -> None:
        super().__init__(parent)
        self.values: Values = {}
        self.exact = False
        """Whether all the values belong to the current scene."""
        self._document, self._results, self._explorers = document, document.results, explorers
        self._step: Step | None = None
        self._visit = 0
        self._quick: list[str] = []
        self._slow: list[str] = []
        self._computation = Computation(document.results, self)
        for signal in (
            document.scene_changed,
            document.selection_changed,
            document.gesture_ended,
            explorers.adjusted,
            explorers.changed,
            document.results.changed,
            self._computation.delivered,
            self._computation.state_changed,
        ):
            signal.connect(self._outdate)

    def follow(self, step: Step | None) -> None:
        names = sorted(step.quantities) if step else []
        self._quick, self._slow = (
            [n for n in names if LESSON_QUANTITIES[n].slow == slow] for slow in (False, True)
        )
        self._step, self.values, self._computation.result = step, {}, None
        self._computation.stop()
        self._visit += 1
        self._outdate()

    def _outdate(self) -> None:
        self.exact = False
        if self._step:
            self._document.pacer.request(self._refresh)

    def _refresh(self) -> None:
        step, results, computation = self._step, self._results, self._computation
        if not step:
            return
        shown = results.shown
        solution = results.training and results.training.solution  # A task is judged even while it is hidden.
        settings = (
            self._explorers.open_settings if self._explorers.name == step.explorer else step.setup.settings
        )
        facts = facts_of(step, shown.scene, solution, self._document.selection.tolist(), settings)
        self.values = measure(self._quick, facts) if results.training and not shown.stale else {}
        self.exact = not results.pending
        if self._slow:
            inputs = self._visit, results.pending, facts.scene, facts.trained, facts.point, settings
            computation.update(inputs, lambda: partial(measure, self._slow, facts))
            if computation.problem and computation.current:
                self.values |= dict.fromkeys(self._slow)
            elif not computation.stale:
                self.values |= computation.result or {}
            self.exact &= computation.complete
        self.changed.emit()
