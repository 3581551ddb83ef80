"""The two classes' convex hulls, with the shortest segment between them or the region that they share."""

from dataclasses import dataclass

import numpy as np

from svmstudio.arrays import Floats, Indices
from svmstudio.errors import Refusal
from svmstudio.solver import Progress, unwatched

TOUCHING = 1e-14
"""A distance below this share of the largest coordinate is rounding."""


@dataclass(frozen=True, eq=False)
class Hulls:
    """Polygons run anticlockwise. One may be a mere segment, or a point."""

    negative: Floats
    positive: Floats
    segment: Floats | None
    """Its end on the negative hull, then on the positive one. None where the hulls meet."""
    overlap: Floats
    """Empty where they do not."""

    @property
    def distance(self) -> float:
        """Twice the hard margin."""
        return 0.0 if self.segment is None else float(np.hypot(*(self.segment[1] - self.segment[0])))

    def gaps(self, angles: Floats) -> Floats:
        """The width of the empty band across each direction of w; negative where the classes overlap."""
        directions = np.column_stack([np.cos(angles), np.sin(angles)])
        return np.array([(self.positive @ w).min() - (self.negative @ w).max() for w in directions])


def hulls_of(points: Floats, labels: Floats, progress: Progress = unwatched) -> Hulls:
    if not ((labels > 0).any() and (labels < 0).any()):
        raise Refusal("Each class needs a point.")
    negative, positive = convex_hull(points[labels < 0]), convex_hull(points[labels > 0])
    rounding = TOUCHING * np.abs(points).max()
    segment = _shortest_segment(negative, positive, rounding)
    overlap = _intersection(negative, positive, rounding, progress) if segment is None else points[:0]
    return Hulls(negative, positive, segment, overlap)


def convex_hull(points: Floats) -> Floats:
    """Andrew's monotone chain. Unlike Qhull, it takes points that all lie on a line."""
    ordered = np.unique(points, axis=0).tolist()

    def chain(run: list[list[float]]) -> list[list[float]]:
        kept: list[list[float]] = []
        for x, y in run:
            while len(kept) > 1:
                (ax, ay), (bx, by) = kept[-2:]
                if (bx - ax) * (y - ay) > (by - ay) * (x - ax):
                    break
                kept.pop()
            kept.append([x, y])
        return kept[:-1]

    return np.array(chain(ordered) + chain(ordered[::-1]) or ordered)


def _edges(polygon: Floats) -> Floats:
    return np.roll(polygon, -1, axis=0) - polygon


def _inward(edges: Floats) -> Floats:
    return edges[:, ::-1] * (-1, 1) / np.hypot(*edges.T)[:, None]


def _shortest_segment(negative: Floats, positive: Floats, rounding: float) -> Floats | None:
    """It is the point nearest the origin in the polygon of all differences, positive − negative."""
    from_negative, from_positive = _difference_corners(negative, positive)
    pairs = np.stack([negative[from_negative], positive[from_positive]], axis=1)
    corners = pairs[:, 1] - pairs[:, 0]
    edges = _edges(corners)
    lengths = np.hypot(*edges.T)
    real = lengths > 0
    if real.any() and ((-corners[real] * _inward(edges[real])).sum(axis=1) > rounding).all():
        return None
    lengths[~real] = 1
    shares = (-(corners * (edges / lengths[:, None])).sum(axis=1) / lengths).clip(0, 1)
    distances = np.hypot(*(corners + shares[:, None] * edges).T)
    at = int(distances.argmin())
    if distances[at] <= 2 * rounding:
        return None
    return pairs[at] + shares[at] * (pairs[(at + 1) % len(pairs)] - pairs[at])


def _difference_corners(negative: Floats, positive: Floats) -> tuple[Indices, Indices]:
    """The corner of each hull that makes each corner of their difference: edges merge by their angles."""
    first = int(np.lexsort(-negative.T[::-1])[0])
    across, up = np.vstack([_edges(np.roll(-negative, -first, axis=0)), _edges(positive)]).T + 0.0
    angles = np.arctan2(up, across) + 2 * np.pi * ((across <= 0) & (up < 0))
    steps = np.argsort(angles, kind="stable") < len(negative)
    return (first + np.cumsum(steps)) % len(negative), np.cumsum(~steps) % len(positive)


def _intersection(one: Floats, other: Floats, rounding: float, progress: Progress) -> Floats:
    knife, polygon = sorted((one, other), key=len)
    # The bounding box closes the ends of a hull that is a segment or a point.
    normals = np.vstack([np.eye(2), -np.eye(2), *([_inward(_edges(knife))] if len(knife) > 1 else [])])
    anchors = [knife.min(axis=0)] * 2 + [knife.max(axis=0)] * 2 + list(knife)
    for normal, anchor in zip(normals, anchors, strict=False):
        progress(None)
        depths = (polygon - anchor) @ normal + 4 * rounding
        if not (inside := depths >= 0).all():
            crosses = inside != np.roll(inside, -1)
            shares = depths / np.where(crosses, depths - np.roll(depths, -1), 1)
            candidates = np.stack([polygon, polygon + shares[:, None] * _edges(polygon)], axis=1)
            polygon = candidates[np.column_stack([inside, crosses])]
    return polygon
