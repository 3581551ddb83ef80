"""The regions in which each class wins the vote, and the borders between them."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from svmstudio.analysis.field.contours import Curves, Field
from svmstudio.analysis.field.sampling import sample_fields
from svmstudio.common.arrays import Floats, Indices, Mask
from svmstudio.common.progress import Progress, unwatched
from svmstudio.machines import SingleMachine, Vote
from svmstudio.machines.vote.solution import tally
from svmstudio.scene import Bounds

PIECES = 8
"""A chord that may hold a junction is cut into this many pieces. It is no longer than a cell's diagonal."""


@dataclass(frozen=True, eq=False)
class VoteField:
    vote: Vote
    fields: dict[SingleMachine, Field]
    """Each pair's f, in the order of the pairs and on one grid."""
    rough: bool = False
    """Whether the borders may cut the corners where three classes meet, which is many times quicker."""

    @cached_property
    def xs(self) -> Floats:
        return self.fields[self.vote.pairs[0].solution].xs

    @cached_property
    def ys(self) -> Floats:
        return self.fields[self.vote.pairs[0].solution].ys

    @cached_property
    def values(self) -> Floats:
        """The values are indexed [pair, i, j], and are positive where the pair votes for its later class."""
        # As in `Vote.sides`, an f within rounding of 0 votes for the later class.
        values = np.empty((len(self.fields), len(self.ys), len(self.xs)))
        for shifted, (machine, field) in zip(values, self.fields.items(), strict=True):
            np.add(field.values, machine.optimum.rounding, out=shifted)
        return values

    @cached_property
    def regions(self) -> dict[int, Field]:
        """Map the position of each class that wins somewhere to a field that is positive where it wins."""
        sides = self.values > 0
        winners = self._winners(sides)
        depths, regions = self._depths(sides, winners), {}
        for place in range(len(self.vote.classes)):
            if (won := winners == place).any():
                rows, columns = _around(won.any(axis=1)), _around(won.any(axis=0))
                inside = depths[rows, columns]
                signed = np.where(won[rows, columns], inside, -inside)
                regions[place] = Field(self.xs[columns], self.ys[rows], signed)
        return regions

    @cached_property
    def borders(self) -> Curves:
        """Each pair's boundary, but only where crossing it changes the winner."""
        if self.rough:
            return self._once(Curves.together([region.curves(0) for region in self.regions.values()]))
        parts = [Field(self.xs, self.ys, values).curves(0) for values in self.values]
        boundaries = Curves.together(parts)
        points, joined = boundaries.points, boundaries.joined
        owners = np.repeat(np.arange(len(parts)), [len(part) for part in parts])
        # A border can begin or end within a chord only if another pair's vote changes along that chord.
        sides = self._sides_at(points) | self._own(owners)
        crossed = np.flatnonzero(joined & (sides != np.roll(sides, -1, axis=1)).any(axis=0))
        pieces = np.ones(len(points), np.intp)
        pieces[crossed] = PIECES
        chords = np.repeat(np.arange(len(points)), pieces)
        cut = np.flatnonzero(pieces[chords] > 1)
        steps = np.repeat(points[crossed + 1] - points[crossed], PIECES, axis=0) / PIECES
        points = points[chords]
        points[cut] += (np.arange(len(cut)) % PIECES)[:, None] * steps
        sides = sides[:, chords]
        sides[:, cut] = self._sides_at(points[cut] + steps / 2)
        return _joined_only(points, joined[chords] & self._decides(sides, owners[chords]))

    def _once(self, outlines: Curves) -> Curves:
        """Keep one of the two chords that neighbouring regions have in common."""
        chords = np.flatnonzero(outlines.joined)
        x, y = (
            np.rint((along[chords] + along[chords + 1] - 2 * ticks[0]) / (ticks[1] - ticks[0]) * 256)
            for along, ticks in zip(outlines.points.T, (self.xs, self.ys), strict=True)
        )
        joined = np.zeros(len(outlines), bool)
        joined[chords[np.unique(x + 2**24 * y, return_index=True)[1]]] = True
        return _joined_only(outlines.points, joined)

    @np.errstate(all="ignore")
    def _depths(self, sides: Mask, winners: Indices) -> Floats:
        """Each node's distance from a border, up to 1.

        It is measured in cells, not in units of f, or a flat f would pull its neighbours' borders into steps.
        """
        height, width = winners.shape
        across = np.flatnonzero(winners[:, 1:] != winners[:, :-1])
        across += across // (width - 1)
        up = np.flatnonzero(winners[1:] != winners[:-1])
        ends = np.array([np.concatenate([across, up]), np.concatenate([across + 1, up + width])])
        # Among the pairs whose vote changes along an edge, that of its two winners decides, or one of theirs.
        sides, (one, other) = sides.reshape(len(sides), -1), winners.take(ends)
        members = np.zeros((len(sides), len(self.vote.classes)), np.int8)
        for row, pair in zip(members, self.vote.pairs, strict=True):
            row[pair.negative] = row[pair.positive] = 1
        changed = sides.take(ends[0], axis=1) != sides.take(ends[1], axis=1)
        pairs = (changed * (members.take(one, axis=1) + members.take(other, axis=1))).argmax(axis=0)
        first, (rows, columns) = pairs * winners.size, np.divmod(ends, width)
        inner, f = first + rows.clip(1, height - 2) * width + columns.clip(1, width - 2), self.values.take
        slopes = np.hypot(f(inner + 1) - f(inner - 1), f(inner + width) - f(inner - width)) / 2
        depths = np.where(np.isfinite(self.values).all(axis=0), 1.0, np.nan)
        distances = np.fmin(np.abs(f(first + ends)) / slopes, 1).clip(1e-9)
        np.minimum.at(depths.ravel(), ends.ravel(), distances.ravel())
        return depths

    def _winners(self, sides: Mask) -> Indices:
        """The position of the winning class in the list of classes. A tie goes to the first."""
        count = len(self.vote.classes)
        votes = tally(self.vote.pairs, sides, count)
        # Folding the position into the count is several times quicker than `argmax` along the first axis.
        return (np.arange(count, dtype=np.int8) - count * votes.T).T.min(axis=0) % count

    def _own(self, pairs: Indices) -> Mask:
        return np.arange(len(self.values))[:, None] == pairs

    def _decides(self, sides: Mask, pairs: Indices) -> Mask:
        """For each column of `sides`, tell whether the winner depends on the matching pair in `pairs`."""
        own = self._own(pairs)
        return self._winners(sides | own) != self._winners(sides & ~own)

    @np.errstate(all="ignore")
    def _sides_at(self, points: Floats) -> Mask:
        """Return each pair's vote at `points`, interpolated from its field."""
        (right, column), (up, row) = (
            np.modf(np.interp(along, ticks, np.arange(len(ticks))).clip(max=len(ticks) - 1.000001))
            for along, ticks in zip(points.T, (self.xs, self.ys), strict=True)
        )
        flat, width = self.values.reshape(len(self.values), -1), len(self.xs)
        corner = (row * width + column).astype(np.intp)
        low, high = ((1 - right) * flat[:, at] + right * flat[:, at + 1] for at in (corner, corner + width))
        return (1 - up) * low + up * high > 0


def _joined_only(points: Floats, joined: Mask) -> Curves:
    """Leave out the points at which no chord begins or ends."""
    used = joined | np.roll(joined, 1)
    return Curves(points.compress(used, axis=0), joined[used])


def _around(present: Mask) -> slice:
    """The shortest run that holds all that is `present`, and one more at each end."""
    return slice(max(0, int(present.argmax()) - 1), len(present) - int(present[::-1].argmax()) + 1)


def sample_vote(
    vote: Vote,
    bounds: Bounds,
    size: tuple[float, float],
    progress: Progress = unwatched,
    rough: bool = False,
    earlier: VoteField | None = None,
) -> VoteField:
    """Sample the vote over `bounds`, for display at `size` pixels.

    A drag leaves most pairs as they were, so their fields are taken from the `earlier` frame.
    """
    machines = [pair.solution for pair in vote.pairs]
    fields = sample_fields(machines, bounds, size, False, progress, rough, earlier.fields if earlier else {})
    return VoteField(vote, dict(zip(machines, fields, strict=True)), rough)
