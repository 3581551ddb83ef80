"""Guesses a small C-SVM's optimum for one C after another, with its whole Gram matrix at hand.

A map has thousands of small fits, whose time in the general solver goes on setting up and on single pivots.
This active-set method keeps its state between fits and moves many variables at once. It proves nothing: each
guess must pass the certificate.
"""

import numpy as np

from svmstudio.common.arrays import Floats, Indices
from svmstudio.dual.finish.factorisations import solve_square
from svmstudio.dual.problem import JITTER

AIM = 1e-11
"""A violation of the KKT conditions that is small enough to stop at, where rounding allows it."""
ROUNDING = 1e-15
"""The rounding in f, as a share of Σα times the largest K(x, x)."""
SNAP = 1e-11
"""A variable this near to a bound, as a share of the largest α, is on it."""
FEW_TO_FLIP = 5
"""With fewer pairs of violators than this, pivots are quicker than a flip."""
FEW_FREE = 8
"""With fewer free variables than this, the kernel is so flat that freeing several at once overshoots."""
MANY_FREE = 30
"""With this many free variables, violators belong among them and not at their other bounds."""
MOST_ROW_VALUES = 80_000
"""Where the free variables' rows of K hold more values than this, the solver is quicker."""
NEARBY = 0.65
"""Two points are neighbours where their kernel value is above this share of the largest."""
MOST_FLIPS = 48
ROUNDS_PER_POINT = 3
BORDER = np.array([-1])
"""The index of the equality in a bordered system."""


class DenseGuess:
    """β = α∘y stays feasible and the dual objective never falls. The problem has the hinge and an offset."""

    def __init__(self, gram: Floats, y: Floats, factors: Floats) -> None:
        """`factors` multiply C for each point."""
        self._gram, self._y = gram, y
        self._bordered = np.ones((len(y) + 1,) * 2)
        """K with a last row and column for the equality, so that one `take` gives a Newton system."""
        self._bordered[:-1, :-1], self._bordered[-1, -1] = gram, 0.0
        self._right = np.zeros(len(y) + 1)
        """The right side of those systems: the gradient, and then 0."""
        self._largest = float(gram.diagonal().max())
        self._unit_lower, self._unit_upper = np.minimum(y * factors, 0), np.maximum(y * factors, 0)
        # As C tends to 0, the lighter class is all at its bound, and the other matches its total.
        total = min(self._unit_upper.sum(), -self._unit_lower.sum())
        before = np.where(y > 0, self._unit_upper.cumsum(), -self._unit_lower.cumsum()) - factors
        self._beta, self._cost = y * np.clip(total - before, 0, factors), 1.0
        self._lower, self._upper = self._unit_lower, self._unit_upper
        self._free = self._interior()
        self._gradient = self._right[:-1]
        """y − Kβ, which equals b at each free variable once they are at their optimum."""

    def at(self, cost: float) -> tuple[Floats, float] | None:
        """β and b for this C, or None if the solver had better take over."""
        at_lower, at_upper = self._beta <= self._lower, self._beta >= self._upper
        self._lower, self._upper = cost * self._unit_lower, cost * self._unit_upper
        scaled = self._beta * (cost / self._cost)
        self._beta, self._cost = (
            np.where(at_lower, self._lower, np.where(at_upper, self._upper, scaled)),
            cost,
        )
        self._gradient[:] = self._y - self._gram @ self._beta
        if not self._optimise():
            return None
        beta, near = self._beta, SNAP * np.abs(self._beta).max()
        for bound in self._lower, self._upper:
            np.copyto(beta, bound, where=np.abs(beta - bound) <= near)
        self._free = self._interior()
        if len(self._free):
            return beta.copy(), float(self._gradient[self._free].sum()) / len(self._free)
        rising, falling = self._movable()
        return beta.copy(), float(rising.max() + falling.min()) / 2

    def _optimise(self) -> bool:
        flipping, most = True, len(self._y)
        self._settle()
        for _ in range(ROUNDS_PER_POINT * len(self._y)):
            aim = max(AIM, ROUNDING * self._largest * float(self._beta @ self._y))
            rising, falling = self._movable()
            up, down, free = int(rising.argmax()), int(falling.argmin()), self._free
            if rising[up] - falling[down] <= aim:
                return True
            if len(free) * len(self._y) > MOST_ROW_VALUES:
                break
            if flipping and len(free) < MANY_FREE and (flipping := self._flip(rising, falling)):
                self._settle()
                continue
            offset = self._gradient[free[0]] if len(free) else (rising[up] + falling[down]) / 2
            if most > 2 and len(free) >= FEW_FREE:
                entering = self._worst_apart(np.maximum(rising - offset, offset - falling), aim)[:most]
                if len(entering) > 1:
                    if self._block_step(np.concatenate((free, entering))):
                        continue
                    most = len(entering) // 3
            # A violator that is free already only needs the step refined.
            listed, violations = free.tolist(), {up: rising[up] - offset, down: offset - falling[down]}
            least = max(violations.values()) / 10
            self._free = np.array(
                listed + [i for i, by in violations.items() if by >= least and i not in listed]
            )
            self._descend()
        return False

    def _worst_apart(self, violations: Floats, aim: float) -> Indices:
        """The violators with no worse one nearby, from the worst. Freeing one mends its neighbours too."""
        violations[self._free] = 0.0
        found = (violations > aim).nonzero()[0]
        found = found[(-violations[found]).argsort()]
        near = self._gram.take(found, axis=0).take(found, axis=1) > NEARBY * self._largest
        return found[near.argmax(axis=1) == np.arange(len(found))] if len(found) else found

    def _settle(self) -> None:
        if len(self._free) < FEW_FREE or not self._block_step(self._free):
            self._descend()

    def _descend(self) -> None:
        """Move to the optimum over the free variables. One that meets a bound on the way stays there."""
        beta, indices = self._beta, np.concatenate((self._free, BORDER))
        while len(free := indices[:-1]) > 1:
            rows, values = self._bordered.take(indices, 0), beta[free]
            step = self._newton_step(rows.take(indices, 1), self._right[indices])
            wanted = values + step
            allowed = np.minimum(np.maximum(wanted, self._lower[free]), self._upper[free])
            if not len(outside := (allowed != wanted).nonzero()[0]):
                beta[free] = wanted
                self._gradient -= step.dot(rows[:-1])[:-1]
                break
            reach = (allowed - values)[outside] / step[outside]
            first = reach.argmin()
            step *= reach[first]
            beta[free], blocker = values + step, outside[first]
            beta[free[blocker]] = allowed[blocker]
            self._gradient -= step.dot(rows[:-1])[:-1]
            indices = indices[indices != free[blocker]]
        self._free = free

    def _block_step(self, variables: Indices) -> bool:
        """Solve for `variables`, pin all that overshoot, and repeat. Keep the result only if it is better."""
        indices = np.concatenate((variables, BORDER))
        rows, whole_right = self._bordered.take(indices, 0), self._right[indices]
        block, start = rows.take(indices, 1), self._beta[variables]
        lower, upper = self._lower[variables], self._upper[variables]
        values, kept, right = start.copy(), np.arange(len(indices)), whole_right
        while len(free := kept[:-1]):
            wanted = values[free] + self._newton_step(block.take(kept, 0).take(kept, 1), right[kept])
            values[free] = allowed = np.minimum(np.maximum(wanted, lower[free]), upper[free])
            moved, inside = values - start, (allowed == wanted).nonzero()[0]
            right = whole_right - moved.dot(block[:-1])
            if len(inside) == len(free):
                if not moved.dot((whole_right + right)[:-1]) > 0:
                    return False
                self._beta[variables], self._free = values, variables[free]
                self._gradient -= moved.dot(rows[:-1])[:-1]
                return True
            kept = kept[np.concatenate((inside, BORDER))]
        return False

    def _flip(self, rising: Floats, falling: Floats) -> bool:
        """Send the worst violators to their other bounds, in balanced pairs, for as long as that gains."""
        against, falling = -rising, falling.copy()
        against[self._free] = falling[self._free] = np.inf
        ups, downs = against.argsort()[:MOST_FLIPS], falling.argsort()[:MOST_FLIPS]
        gaps = -against[ups] - falling[downs]
        count = np.count_nonzero(gaps > 0)
        if count < FEW_TO_FLIP:
            return False
        widths = self._upper - self._lower
        ups, downs, width = ups[:count], downs[:count], widths[ups[:count]]
        width *= width == widths[downs]  # Under class weights, only some pairs balance.
        changes = ((self._gram.take(ups, axis=0) - self._gram.take(downs, axis=0)) * width[:, None]).cumsum(
            axis=0
        )
        curvatures = (
            ((changes.take(ups, axis=1) - changes.take(downs, axis=1)) * width).cumsum(axis=1).diagonal()
        )
        gains = (gaps[:count] * width).cumsum() - curvatures / 2
        last = gains.argmax()
        if not gains[last] > 0:
            return False
        flipped = width[: last + 1].nonzero()[0]
        self._beta[ups[flipped]] = self._upper[ups[flipped]]
        self._beta[downs[flipped]] = self._lower[downs[flipped]]
        self._gradient -= changes[last]
        return True

    def _newton_step(self, system: Floats, right: Floats) -> Floats:
        """The change in a bordered block's variables that equalises their gradients. It alters `system`."""
        system.ravel()[: -1 : len(system) + 1] += JITTER * self._largest
        return solve_square(system.T, right)[:-1]

    def _movable(self) -> tuple[Floats, Floats]:
        """The gradient where a variable can rise, and where it can fall. Elsewhere it is out of reach."""
        return (
            np.where(self._beta < self._upper, self._gradient, -np.inf),
            np.where(self._beta > self._lower, self._gradient, np.inf),
        )

    def _interior(self) -> Indices:
        return ((self._beta > self._lower) & (self._beta < self._upper)).nonzero()[0]
