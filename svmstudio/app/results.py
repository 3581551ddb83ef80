"""Keeps the solution, and what follows from it, in step with the scene."""

from PySide6.QtCore import QObject, Signal

from svmstudio.app.lanes import Lane
from svmstudio.scene import Scene
from svmstudio.solver import Solution


class Results(QObject):
    changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.solution: Solution | None = None
        self._lane = Lane("solve", self)
        self._solver = self._lane.worker()
        self._solver.finished.connect(self._solved)

    def request(self, scene: Scene, streaming: bool) -> None:
        self.solution = None
        self._solver.submit(lambda progress: scene.solve(None, progress))

    def close(self) -> None:
        self._lane.close()

    def _solved(self, solution: Solution) -> None:
        self.solution = solution
        self.changed.emit()
