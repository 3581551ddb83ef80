"""What the user has placed on the plane besides the training points. All places are in the data's units."""

import sys
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from svmstudio.common.arrays import Floats
from svmstudio.common.errors import Refusal

MOST_PROBES, MOST_NOTES, MOST_PEN_PLACES, LONGEST_NOTE = 20, 200, 20_000, 500

Place = tuple[float, float]
Stroke = tuple[Place, ...]


def as_place(coordinates: Floats) -> Place:
    return float(coordinates[0]), float(coordinates[1])


@dataclass(frozen=True)
class Note:
    """A text, an arrow, or a text with an arrow."""

    place: Place
    """The middle of the text, which is also where the arrow starts."""
    text: str = ""
    target: Place | None = None
    """What the note is about."""
    arrow: bool = False
    """Whether an arrow runs to the target."""
    point: int | None = None
    """If the note is tied to the training point at its target, that point's index when it last moved."""

    def __post_init__(self) -> None:
        if len(self.text) > LONGEST_NOTE:
            raise Refusal(f"A note can have at most {LONGEST_NOTE} characters, not {len(self.text):,}.")
        if self.target is None and (self.arrow or self.point is not None):
            raise Refusal("A note that has an arrow, or is tied to a point, needs a target.")
        if self.point is not None and not 0 <= self.point <= sys.maxsize:
            raise Refusal("A note is tied to a point by its index, but there is no such point.")
        _check_finite([self.place, self.target or self.place])

    def tied_to(self, points: Floats) -> int | None:
        """Return the index of the note's point, or None if it has none among `points`.

        The point is found by its position, so the tie survives any change in the order of the points.
        The stored index only chooses between points that coincide.
        """
        if self.point is None:
            return None
        there = np.flatnonzero((points == self.target).all(axis=1))
        return int(there[np.abs(there - self.point).argmin()]) if len(there) else None

    def following(self, before: Floats, after: Floats) -> Self:
        """Return the note after the points have moved from `before` to `after`."""
        if (index := self.tied_to(before)) is None:
            return self
        place = as_place(self.place + (after[index] - before[index]))
        return replace(self, place=place, target=as_place(after[index]), point=index)


@dataclass(frozen=True)
class Annotations:
    probes: tuple[Place, ...] = ()
    """Unlabelled test points."""
    notes: tuple[Note, ...] = ()
    strokes: tuple[Stroke, ...] = ()
    """The lines that were drawn with the pen."""

    def __post_init__(self) -> None:
        for count, most, things in (
            (len(self.probes), MOST_PROBES, "probes"),
            (len(self.notes), MOST_NOTES, "notes and arrows"),
            (sum(map(len, self.strokes)), MOST_PEN_PLACES, "places on pen strokes"),
        ):
            if count > most:
                raise Refusal(f"A scene can hold at most {most:,} {things}.")
        if any(len(stroke) < 2 for stroke in self.strokes):
            raise Refusal("A pen stroke needs at least two places.")
        for places in (self.probes, *self.strokes):
            _check_finite(places)


def _check_finite(places: list[Place] | tuple[Place, ...]) -> None:
    if not np.isfinite(places).all():
        raise Refusal("The coordinates of a note, a probe or a pen stroke must be finite numbers.")
