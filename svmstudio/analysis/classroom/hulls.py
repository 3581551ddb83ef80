"""The two classes' convex hulls, with the shortest segment between them or the region that they share."""

from dataclasses import dataclass

import numpy as np

from svmstudio.common.arrays import Floats, Indices
from svmstudio.common.errors import Refusal

TOUCHING = 1e-14
"""A distance below this share of the largest coordinate is only rounding error."""


@dataclass(frozen=True, eq=False)
class Hulls:
    """Each polygon lists its corners anticlockwise. It may be only a segment or a point."""

    negative: Floats
    positive: Floats
    segment: Floats | None
    """The shortest segment from the negative hull to the positive one, or None if the hulls meet."""
    overlap: Floats
    """The polygon that the hulls share. It is empty if they do not meet."""

    @property
    def distance(self) -> float:
        """The distance between the hulls, which is twice the hard margin."""
        return 0.0 if self.segment is None else float(np.hypot(*(self.segment[1] - self.segment[0])))

    def gaps(self, angles: Floats) -> Floats:
        """The width of the empty band across each direction of w; negative where the classes overlap."""
        directions = np.column_stack([np.cos(angles), np.sin(angles)])
        return np.array([(self.positive @ w).min() - (self.negative @ w).max() for w in directions])


def hulls_of(points: Floats, labels: Floats) -> Hulls:
    if not ((labels > 0).any() and (labels < 0).any()):
        raise Refusal("Each class needs a point.")
    negative, positive = convex_hull(points[labels < 0]), convex_hull(points[labels > 0])
    segment = _shortest_segment(negative, positive, TOUCHING * np.abs(points).max())
    overlap = _intersection(negative, positive) if segment is None else points[:0]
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
    """Finds the point nearest the origin in the Minkowski difference, positive − negative."""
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
    """For each corner of the Minkowski difference, finds the corner of each hull that it comes from."""
    first = int(np.lexsort(-negative.T[::-1])[0])
    across, up = np.vstack([_edges(np.roll(-negative, -first, axis=0)), _edges(positive)]).T + 0.0
    angles = np.arctan2(up, across) + 2 * np.pi * ((across <= 0) & (up < 0))
    steps = np.argsort(angles, kind="stable") < len(negative)
    return (first + np.cumsum(steps)) % len(negative), np.cumsum(~steps) % len(positive)


def _intersection(one: Floats, other: Floats) -> Floats:
    """Two convex polygons share what lies above both lower chains and below both upper chains."""
    lowers, uppers = zip(_outline(one), _outline(other), strict=True)
    left, right = max(one[:, 0].min(), other[:, 0].min()), min(one[:, 0].max(), other[:, 0].max())
    xs = np.unique(np.concatenate([one[:, 0], other[:, 0]]).clip(left, right))

    def heights(chains: tuple[Floats, ...], xs: Floats) -> Floats:
        return np.array([np.interp(xs, *chain.T) for chain in chains])

    for chains in (lowers, uppers):
        xs = np.union1d(xs, _zeros(xs, np.subtract(*heights(chains, xs))))
    room = heights(uppers, xs).min(axis=0) - heights(lowers, xs).max(axis=0)
    # Where they only touch, rounding can leave no room anywhere.
    xs = np.union1d(xs[room >= min(0, room.max())], _zeros(xs, room))
    ys = np.concatenate([heights(lowers, xs).max(axis=0), heights(uppers, xs).min(axis=0)])
    return convex_hull(np.column_stack([np.tile(xs, 2), ys]))


def _outline(polygon: Floats) -> tuple[Floats, Floats]:
    """The polygon's lower and upper chains, from left to right and without vertical sides."""
    turn = int(np.lexsort(polygon.T[::-1])[-1])
    lower, upper = polygon[: turn + 1], np.vstack([polygon[turn:], polygon[:1]])
    lower, upper = (chain[np.unique(chain[:, 0], return_index=True)[1]] for chain in (lower, upper))
    return lower, upper


def _zeros(xs: Floats, values: Floats) -> Floats:
    """The x at which the piecewise linear function through these values changes sign."""
    at = np.flatnonzero(np.sign(values[:-1]) * np.sign(values[1:]) < 0)
    return xs[at] + (xs[at + 1] - xs[at]) * (values[at] / (values[at] - values[at + 1]))
