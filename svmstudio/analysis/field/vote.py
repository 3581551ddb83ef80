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
        return np.array([field.values + machine.optimum.rounding for machine, field in self.fields.items()])

    @cached_property
    def winners(self) -> Indices:
        """The position of the winning class in the list of classes, at each node."""
        return self._winners(self.values > 0)

    @cached_property
    def regions(self) -> dict[int, Field]:
        """Map the position of each class that wins somewhere to a field that is positive where it wins."""
        depth = np.where(np.isfinite(self.values).all(axis=0), 1.0, np.nan)
        rows, columns = self._beside_borders()
        values = self.values[:, rows, columns]
        with np.errstate(all="ignore"):
            # Measure in cells, not in units of f, or a flat f would pull its neighbours' borders into steps.
            distances = np.abs(values) / self._slopes(rows, columns)
        deciding = distances < 1
        pairs, nodes = np.nonzero(deciding)
        deciding[pairs, nodes] = self._decides((values > 0)[:, nodes], pairs)
        depth[rows, columns] *= np.where(deciding, distances, 1).min(axis=0).clip(1e-9)
        present = np.flatnonzero(np.bincount(self.winners.ravel())).tolist()
        return {p: Field(self.xs, self.ys, np.where(self.winners == p, depth, -depth)) for p in present}

    @cached_property
    def borders(self) -> Curves:
        """Each pair's boundary, but only where crossing it changes the winner."""
        if self.rough:
            return Curves.together([region.curves(0) for region in self.regions.values()])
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
        joined = joined[chords] & self._decides(sides, owners[chords])
        used = joined | np.roll(joined, 1)
        return Curves(points[used], joined[used])

    def _beside_borders(self) -> tuple[Indices, ...]:
        """The rows and columns of the nodes whose neighbour has another winner."""
        beside = np.zeros(self.winners.shape, bool)
        for winners, marks in ((self.winners, beside), (self.winners.T, beside.T)):
            changes = winners[1:] != winners[:-1]
            marks[1:] |= changes
            marks[:-1] |= changes
        return np.nonzero(beside)

    def _winners(self, sides: Mask) -> Indices:
        return tally(self.vote.pairs, sides, len(self.vote.classes)).argmax(axis=0)

    def _own(self, pairs: Indices) -> Mask:
        return np.arange(len(self.values))[:, None] == pairs

    def _decides(self, sides: Mask, pairs: Indices) -> Mask:
        """For each column of `sides`, tell whether the winner depends on the matching pair in `pairs`."""
        own = self._own(pairs)
        return self._winners(sides | own) != self._winners(sides & ~own)

    def _slopes(self, rows: Indices, columns: Indices) -> Floats:
        rows, columns, values = rows.clip(1, len(self.ys) - 2), columns.clip(1, len(self.xs) - 2), self.values
        up = values[:, rows + 1, columns] - values[:, rows - 1, columns]
        return np.hypot(up, values[:, rows, columns + 1] - values[:, rows, columns - 1]) / 2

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
