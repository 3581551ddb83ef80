"""What the user has placed on the plane besides the training points."""

from dataclasses import dataclass

Place = tuple[float, float]


@dataclass(frozen=True)
class Annotations:
    probes: tuple[Place, ...] = ()
    """Unlabelled test points, in the data's units."""
