"""The regions in which each class wins the vote, and the borders between them."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from svmstudio.analysis.contours import Curves, Field
from svmstudio.analysis.field import sample_fields
from svmstudio.arrays import Floats, Indices, Mask
from svmstudio.scene import Bounds
from svmstudio.solver import Progress, Vote, unwatched
from svmstudio.solver.machines.vote import tally

STEPS_TO_JUNCTION = 8
"""A border's last chord, at most a cell long, is cut to within this part of itself."""


@dataclass(frozen=True, eq=False)
class VoteField:
    vote: Vote
    xs: Floats
    ys: Floats
    values: Floats
    """Indexed [pair, i, j]: positive where the pair votes for its later class."""

    @cached_property
    def winners(self) -> Indices:
        """The place of the winning class at each node."""
        return self._winners(self.values > 0)

    @cached_property
    def regions(self) -> dict[int, Field]:
        """For the place of each class that wins somewhere, a field that is positive there."""
        depth = np.where(np.isfinite(self.values).all(axis=0), 1.0, np.nan)
        rows, columns, deciding = self._beside_borders
        values = self.values[:, rows, columns]
        with np.errstate(all="ignore"):
            # In cells, not in units of f: a flat f would otherwise pull its neighbours' borders into steps.
            distances = np.abs(values) / self._slopes(rows, columns)
        depth[rows, columns] *= np.fmin.reduce(np.where(deciding, distances, 1), initial=1).clip(1e-9)
        present = np.flatnonzero(np.bincount(self.winners.ravel())).tolist()
        return {p: Field(self.xs, self.ys, np.where(self.winners == p, depth, -depth)) for p in present}

    @cached_property
    def borders(self) -> Curves:
        """Each pair's boundary, but only where crossing it changes the winner."""
        used = np.flatnonzero(self._beside_borders[2].any(axis=1))
        parts = [Field(self.xs, self.ys, self.values[pair]).curves(0) for pair in used]
        if not sum(map(len, parts)):
            return Curves(np.empty((0, 2)), np.empty(0, bool))
        points, joined = (
            np.concatenate(each) for each in zip(*((c.points, c.joined) for c in parts), strict=True)
        )
        owners = np.repeat(used, [len(part) for part in parts])
        deciding = self._decides(self._sides_at(points), owners)
        # A chord with one deciding end runs into a junction, and is cut there.
        cut = np.flatnonzero(joined[:-1] & (deciding[:-1] != deciding[1:]))
        inner, outer = points[cut + ~deciding[cut]], points[cut + deciding[cut]]
        shares = (np.arange(STEPS_TO_JUNCTION) + 0.5) / STEPS_TO_JUNCTION
        probes = inner + shares[:, None, None] * (outer - inner)
        holds = self._decides(self._sides_at(probes.reshape(-1, 2)), np.tile(owners[cut], len(shares)))
        stubs = Curves.segments(
            inner, inner + holds.reshape(len(shares), -1).mean(axis=0)[:, None] * (outer - inner)
        )
        joined[:-1] &= deciding[1:]
        return Curves(np.vstack([points[deciding], stubs.points]), np.append(joined[deciding], stubs.joined))

    @cached_property
    def _beside_borders(self) -> tuple[Indices, Indices, Mask]:
        """The nodes whose neighbour has another winner, and whether each pair (a row) decides there."""
        beside = np.zeros(self.winners.shape, bool)
        for winners, marks in ((self.winners, beside), (self.winners.T, beside.T)):
            changes = winners[1:] != winners[:-1]
            marks[1:] |= changes
            marks[:-1] |= changes
        rows, columns = np.nonzero(beside)
        sides, pairs = self.values[:, rows, columns] > 0, len(self.values)
        deciding = self._decides(np.tile(sides, pairs), np.repeat(np.arange(pairs), len(rows)))
        return rows, columns, deciding.reshape(pairs, -1)

    def _winners(self, sides: Mask) -> Indices:
        return tally(self.vote.pairs, sides, len(self.vote.classes)).argmax(axis=0)

    def _decides(self, sides: Mask, pairs: Indices) -> Mask:
        """For each column of `sides`, whether the winner depends on the vote of that one of `pairs`."""
        own = np.arange(len(sides))[:, None] == pairs
        return self._winners(sides | own) != self._winners(sides & ~own)

    def _slopes(self, rows: Indices, columns: Indices) -> Floats:
        rows, columns, values = rows.clip(1, len(self.ys) - 2), columns.clip(1, len(self.xs) - 2), self.values
        up = values[:, rows + 1, columns] - values[:, rows - 1, columns]
        return np.hypot(up, values[:, rows, columns + 1] - values[:, rows, columns - 1]) / 2

    @np.errstate(all="ignore")
    def _sides_at(self, points: Floats) -> Mask:
        """Each pair's vote, from its field between the nodes."""
        (right, column), (up, row) = (
            np.modf(np.interp(along, ticks, np.arange(len(ticks))).clip(max=len(ticks) - 1.000001))
            for along, ticks in zip(points.T, (self.xs, self.ys), strict=True)
        )
        flat, width = self.values.reshape(len(self.values), -1), len(self.xs)
        corner = (row * width + column).astype(np.intp)
        low, high = ((1 - right) * flat[:, at] + right * flat[:, at + 1] for at in (corner, corner + width))
        return (1 - up) * low + up * high > 0


def sample_vote(
    vote: Vote, bounds: Bounds, size: tuple[float, float], progress: Progress = unwatched
) -> VoteField:
    """The vote over `bounds`, shown at `size` pixels."""
    machines = [pair.solution for pair in vote.pairs]
    fields = sample_fields(machines, bounds, size, progress=progress)
    # As in `Vote.sides`, an f within rounding of 0 votes for the later class.
    values = np.array(
        [field.values + each.optimum.rounding for field, each in zip(fields, machines, strict=True)]
    )
    return VoteField(vote, fields[0].xs, fields[0].ys, values)
