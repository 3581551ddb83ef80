"""Everything that a layer may draw from."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from PySide6.QtGui import QPainter

from svmstudio.analysis.field.contours import Field
from svmstudio.analysis.field.vote import VoteField
from svmstudio.common.arrays import Floats, Indices, Mask
from svmstudio.common.progress import Progress, unwatched
from svmstudio.figure.paint.frame import Frame
from svmstudio.figure.paint.theme import Theme
from svmstudio.machines import Description, LeaveOneOut, Trained
from svmstudio.scene import Scene

CROWDING = ((45, 1.0), (18, 0.78), (6.5, 0.6), (1.8, 0.46), (0, 0.35))
"""Each pair is the least area of the view per point, in square marker radii, and the marker scale for it."""


@dataclass(frozen=True, eq=False)
class Drawing:
    """A drawing holds no widget and never changes, so any thread may paint it."""

    frame: Frame
    theme: Theme
    layers: frozenset[str]
    """The names of the layers that are switched on."""
    scene: Scene
    description: Description | None = None
    """The solution. During an edit it belongs to an earlier scene."""
    field: Field | None = None
    """The decision function f over the frame. Only the layers of the backdrop receive it."""
    votes: VoteField | None = None
    """The vote of several classes over the frame. Only the layers of the backdrop receive it."""
    loo: LeaveOneOut | None = None
    in_panel: bool = False
    """Whether it is one of several panels, which are too small to name their margins unasked."""
    draft: bool = False
    """Whether the hand is moving, so that speed counts for more than finish. An exact picture follows."""
    vector: bool = False
    """Whether shapes must be drawn as true outlines, for export, instead of in the quickest way."""
    progress: Progress = unwatched

    @property
    def solution(self) -> Trained | None:
        return self.description.trained if self.description else None

    @cached_property
    def drawn(self) -> frozenset[str]:
        """The layers that are really drawn, once the machine has adapted `layers` to itself."""
        return (self.description or self.scene.kind).layers.drawn(self.layers)

    @cached_property
    def pixels(self) -> Floats:
        """The positions of the scene's points, in pixels."""
        return self.frame.to_pixels(self.scene.points)

    @cached_property
    def marker_scale(self) -> float:
        """Markers shrink as the view fills up."""
        in_view = int(np.count_nonzero(self.frame.holds(self.pixels)))
        radius = (
            self.theme.marker_radius / self.theme.marker_size
        )  # Shrinking must not undo the user's choice.
        room = self.frame.width * self.frame.height / radius**2 / max(1, in_view)
        return next(scale for least, scale in CROWDING if room >= least)

    @property
    def crowded(self) -> bool:
        """Whether there are so many points that curves must be drawn over them to be seen."""
        return self.marker_scale < 1

    def per_point(self, values: NDArray) -> NDArray:
        """Reorder `values` from the solution's points to the scene's points. A new point gets 0."""
        if len(values) == len(self.scene):
            return values
        index, found = self._matches
        return values[index] * found

    @cached_property
    def _matches(self) -> tuple[Indices, Mask]:
        assert self.solution is not None
        solved, shown = _fingerprints(self.solution.points), _fingerprints(self.scene.points)
        order, asked = np.argsort(solved), np.argsort(shown)  # A search is quickest for sorted keys.
        index = np.empty(len(shown), np.intp)
        index[asked] = order[np.searchsorted(solved[order], shown[asked]).clip(max=len(solved) - 1)]
        return index, solved[index] == shown


def _fingerprints(points: Floats) -> NDArray[np.uint64]:
    """One number for each place, which sorts several times faster than a pair of coordinates."""
    x, y = (np.ascontiguousarray(along).view(np.uint64) for along in points.T)
    return (x ^ x >> np.uint64(32)) * np.uint64(0x9E3779B97F4A7C15) + y


Paint = Callable[[QPainter, Drawing], None]
"""Draws one layer or overlay. The painter is antialiased and works in the frame's pixels."""
