"""Evaluates a kernel expansion over a view, skipping centres that are too far away to matter."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from svmstudio.common.arrays import Floats
from svmstudio.common.progress import Progress
from svmstudio.kernels import Kernel

# This many kernel values, a few milliseconds' work, are computed between checks for cancellation.
BATCH = 1 << 20
# Below this many, finding out which centres matter costs more than it saves.
FEW = 1 << 16


@dataclass(frozen=True, eq=False)
class Expansion:
    """Σⱼ weights[j] K(centres[j], ·), in the space that the kernel sees."""

    kernel: Kernel
    centres: Floats
    weights: Floats
    progress: Progress

    def in_single_precision(self) -> Self:
        """Return a copy that is three times as fast. The caller must check that seven digits are enough."""
        return replace(self, centres=self.centres.astype("f"), weights=self.weights.astype("f"))

    def on_grid(self, xs: Floats, ys: Floats) -> Floats:
        near = self._reaching(np.array([xs[0], ys[0]]), np.array([xs[-1], ys[-1]]))
        if len(near.centres) * len(xs) * len(ys) > 100 * FEW:
            if len(xs) >= max(len(ys), 32) and xs[-1] - xs[0] > 2 * self.kernel.reach:
                return np.hstack([near.on_grid(half, ys) for half in np.array_split(xs, 2)])
            if len(ys) >= 32 and ys[-1] - ys[0] > 2 * self.kernel.reach:
                return np.vstack([near.on_grid(xs, half) for half in np.array_split(ys, 2)])
        step = max(1, BATCH // (len(xs) + len(ys)))
        xs, ys = xs.astype(self.centres.dtype), ys.astype(self.centres.dtype)
        total = self.kernel.expand_on_grid(near.centres[:step], near.weights[:step], xs, ys)
        for first in range(step, len(near.centres), step):
            self.progress(None)
            batch = slice(first, first + step)
            total += self.kernel.expand_on_grid(near.centres[batch], near.weights[batch], xs, ys)
        return total

    def at(self, points: Floats) -> Floats:
        self.progress(None)
        near = self
        if len(points) > 1 and len(self.centres) * len(points) > FEW:
            low, high = points.min(axis=0), points.max(axis=0)
            near, axis = self._reaching(low, high), np.argmax(high - low)
            if len(near.centres) * len(points) > (
                FEW if high[axis] - low[axis] > self.kernel.reach else BATCH
            ):
                total = np.empty(len(points))
                for half in np.array_split(np.argsort(points[:, axis]), 2):
                    total[half] = near.at(points[half])
                return total
        return self.kernel.expand(near.centres, near.weights, points.astype(self.centres.dtype))

    def _reaching(self, low: Floats, high: Floats) -> Self:
        """Keep only the terms that matter somewhere in the box from `low` to `high`."""
        reach = self.kernel.reach
        if reach == np.inf:
            return self
        near = ((self.centres >= low - reach) & (self.centres <= high + reach)).all(axis=1)
        return self if near.all() else replace(self, centres=self.centres[near], weights=self.weights[near])
