"""Matches a problem's variables with those of an earlier one, so that only what changed is recomputed."""

from collections.abc import Iterator
from typing import NamedTuple, cast

import numpy as np

from svmstudio.common.arrays import AnyArray, Floats, Indices, differing_rows, picked
from svmstudio.dual.problem import Dual

FEW_CHANGES = 64
"""Up to this many changed points, sums and rows of K are updated and not computed afresh."""


class Edit(NamedTuple):
    """What differs between two problems."""

    old: Dual
    new: Dual
    source: Indices | None
    """Each new variable's old index, or −1. It is None where all keep their places."""
    changed: Indices
    """The new variables that were added, moved or relabelled."""
    lost: Indices
    """The old variables that were removed, moved or relabelled."""
    rows: Floats | None
    """K between the changed points, then the lost ones, and all the new points.

    It is None where the kernel or too many points have changed.
    """

    def carried(self, values: AnyArray) -> AnyArray:
        """A copy of the old variables' `values` in the new order. Those of added variables mean nothing."""
        return values.copy() if self.source is None else cast(AnyArray, values.take(self.source))

    def places(self) -> Indices:
        """Each old variable's new index, or −1. One more entry lets −1 stand for itself."""
        places = np.full(len(self.old) + 1, -1)
        places[slice(-1) if self.source is None else self.source] = np.arange(len(self.new))
        places[-1] = -1
        return places

    def survivors(self, variables: Indices) -> Indices:
        """The new indices of those old `variables` that still have a place."""
        if self.source is None:
            return variables
        found = self.places().take(variables)
        return found[found >= 0]


def edit_between(old: Dual, new: Dual) -> Edit:
    if len(new) == len(old):
        differs = new.points != old.points
        source, changed = None, (differs[:, 0] | differs[:, 1] | (new.y != old.y)).nonzero()[0]
        lost = changed
    else:
        source, unused = _sources(old, new), np.ones(len(old) + 1, bool)
        unused[source] = False
        changed, lost = (source < 0).nonzero()[0], unused[:-1].nonzero()[0]
    rows = None
    if len(changed) + len(lost) <= FEW_CHANGES and new.kernel == old.kernel:
        points = np.concatenate((picked(new.points, changed), picked(old.points, lost)))
        rows = new.kernel.truncated_matrix(points, new.points) if len(points) else np.empty((0, len(new)))
    return Edit(old, new, source, changed, lost, rows)


def _sources(old: Dual, new: Dual) -> Indices:
    """For each new variable, the old one with the same point and sign, or −1. None is used twice."""
    shared = min(len(old), len(new))
    head = _agreeing(old.points[:shared], new.points[:shared])
    tail = min(shared - head, _agreeing(old.points[::-1][:shared], new.points[::-1][:shared]))
    source = np.arange(len(new))
    source[len(new) - tail :] += len(old) - len(new)
    if head + tail < len(new):
        places = {key: index for index, key in enumerate(_keys(old, slice(head, len(old) - tail)), head)}
        source[head : len(new) - tail] = [
            places.pop(key, -1) for key in _keys(new, slice(head, len(new) - tail))
        ]
    source[old.y[source] != new.y] = -1
    return source


def _keys(dual: Dual, part: slice) -> Iterator[tuple[float, ...]]:
    return zip(*dual.points[part].T.tolist(), dual.y[part].tolist(), strict=True)


def _agreeing(first: Floats, second: Floats) -> int:
    """How many leading rows are equal."""
    return int(differing_rows(first, second).min(initial=len(first)))
