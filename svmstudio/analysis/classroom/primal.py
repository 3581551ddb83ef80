"""The two-class C-SVM's primal problem, read back from the dual that was solved."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from svmstudio.common.arrays import Floats
from svmstudio.machines import Solution


@dataclass(frozen=True, eq=False)
class Primal:
    """Minimise ½‖w‖² + Σ Cᵢξᵢ, or with ξᵢ² where it is `quadratic`."""

    points: Floats
    """The points as the kernel sees them, after any scaling."""
    labels: Floats
    costs: Floats
    """Each point's C, with its class's weight; infinite for a hard margin."""
    quadratic: bool

    @classmethod
    def of(cls, solution: Solution) -> Self:
        dual = solution.optimum.dual
        costs = 1 / (2 * dual.ridge) if dual.has_ridge else dual.C
        return cls(solution.model.scaled(solution.points), solution.labels, costs, dual.has_ridge)

    @property
    def hard(self) -> bool:
        return bool(np.isinf(self.costs[0]))

    def slack_cost(self, margins: Floats) -> float:
        """The slack term of the soft-margin objective, for these values of yf."""
        slack = np.maximum(0, 1 - margins)
        return float(self.costs @ (slack**2 if self.quadratic else slack))

    def signed_gram(self, solution: Solution) -> Floats:
        """Q, with Qᵢⱼ = yᵢyⱼK(xᵢ, xⱼ)."""
        return solution.model.kernel.matrix(self.points, self.points) * np.outer(self.labels, self.labels)
