"""The warm start carries an optimum over to an edited problem, and recomputes only what changed."""

import math
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from svmstudio.common.arrays import MACHINE_EPSILON, Floats, Indices, same
from svmstudio.dual.certificate import Optimum
from svmstudio.dual.edit import Edit, edit_between
from svmstudio.dual.finish.basis_factor import BasisFactor
from svmstudio.dual.finish.iterate import Iterate
from svmstudio.dual.kernel_sums import KernelSums, carried_sums
from svmstudio.dual.problem import VALUES_AT_ONCE, Dual
from svmstudio.dual.rows import Rows, Shelf

FEW_CHANGES = 24
"""A warm start is tried unless more points have changed than these and a quarter of all."""


@dataclass(frozen=True)
class Basis:
    """The basic variables of an optimum, with their rows and their factor where those have been kept."""

    variables: Indices
    shelf: Shelf = field(default_factory=Shelf)
    factor: BasisFactor | None = None


class WarmStart(NamedTuple):
    iterate: Iterate
    rows: Rows
    sums: KernelSums
    shelf: Shelf


def carry_over(old: Optimum, old_basis: Basis, dual: Dual) -> WarmStart | None:
    """A start for `dual`, or None where the two problems have too little in common."""
    if len(old.offsets) != len(dual.groups):
        return None
    edit = edit_between(old.dual, dual)
    if len(edit.changed) > FEW_CHANGES + len(dual) // 4:
        return None
    (scale, beta), basis = _fitted_to_box(old, edit), edit.survivors(old_basis.variables)
    rows, shelf = old_basis.shelf.rows_for(edit, basis)
    factor = None
    if edit.rows is None:
        # The pivots will need the rows of the basis, so the sums may as well use them.
        support = beta.nonzero()[0]
        rows.make(support if len(support) * len(dual) < VALUES_AT_ONCE else basis)
    elif old_basis.factor:
        factor = old_basis.factor.after(edit)
    sums, offsets = carried_sums(old.sums, edit, rows, beta, scale), scale * old.offsets
    residual, noise = (
        dual.residual(beta, offsets, sums.values),
        sums.noise + MACHINE_EPSILON * dual.largest_target,
    )
    iterate = Iterate(dual, beta, offsets, residual, noise, basis, factor=factor)
    return WarmStart(iterate, rows, sums, shelf)


def _fitted_to_box(old: Optimum, edit: Edit) -> tuple[float, Floats]:
    """A scale, and β in the new box.

    When C changes, scaling all of β with it keeps the partition, the balance and the shape of Kβ.
    """
    dual, beta = edit.new, edit.carried(old.beta)
    if edit.source is None and same(dual.upper, old.dual.upper) and same(dual.lower, old.dual.lower):
        return 1.0, beta
    lower, upper = edit.carried(old.dual.lower), edit.carried(old.dual.upper)
    if edit.source is not None:
        beta[edit.changed] = 0.0
    differs = (lower != dual.lower) | (upper != dual.upper)
    differs[edit.changed] = False
    if not differs.any():
        return 1.0, np.minimum(np.maximum(beta, dual.lower), dual.upper)
    bounds = np.where(beta > 0, dual.upper, dual.lower)
    capped = (beta != 0) & ((beta == lower) | (beta == upper)) & np.isfinite(bounds)
    ratios = (bounds / beta)[(beta != 0) & (bounds != 0)]
    scale = float(ratios.min(initial=math.inf if capped.any() else 1.0))
    scale = scale if math.isfinite(scale) else 1.0
    return scale, np.where(capped, bounds, np.clip(scale * beta, dual.lower, dual.upper))
