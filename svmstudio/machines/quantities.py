"""The one table of a solution's numbers. The panels, `svmstudio fit` and the lessons all read it."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, Literal

import numpy as np

from svmstudio.common.wording import number, percent

NO_VALUE = "—"
PANEL_DIGITS = 4
W_NOISE = 1e-13
"""An entry of w below this share of its length is rounding error, and reads as 0."""

Form = Literal["real", "count", "share"]


@dataclass(frozen=True)
class Quantity:
    key: str
    """Its name in `fit --json`. Unless `source` says otherwise, it is also the result's attribute."""
    title: str
    meaning: str = ""
    form: Form = "real"
    label: str = ""
    """A shorter title for the panel, where one is needed."""
    in_lessons: str = ""
    """Its name in lessons, if they can quote it."""
    in_json: bool = False
    needs_loo: bool = False
    """Whether it is read from the `LeaveOneOut`, and not from the machine."""
    source: str = ""
    """The attribute that it follows from. A machine without that attribute has no such quantity."""
    derive: Callable[[Any], Any] | None = None
    error: Callable[[Any], float] | None = None
    """Its rounding error, where that can leave it fewer digits than are usually shown."""
    written: Callable[[Any, int], str] | None = None
    """Its text to so many digits, where that is more than a plain number."""
    wide: bool = False
    """Whether it needs a whole row of the panel."""

    @property
    def heading(self) -> str:
        return self.label or self.title

    def applies_to(self, result: Any) -> bool:
        return hasattr(result, self.source or self.key)

    def value(self, result: Any) -> Any:
        """It is None where the result has no such quantity."""
        value = getattr(result, self.source or self.key, None)
        return self.derive(result) if self.derive and value is not None else value

    def text(self, result: Any, digits: int = PANEL_DIGITS) -> str:
        """The value to so many digits, or to as many as it has."""
        if self.written:
            return self.written(result, digits)
        if (value := self.value(result)) is None:
            return NO_VALUE
        if self.form != "real":
            return percent(value) if self.form == "share" else f"{value:,}"
        return known_digits(value, self.error(result) if self.error else 0.0, digits)


def known_digits(value: float, error: float, digits: int) -> str:
    """`value` without the digits that `error` leaves open. One that is within its error of 0 reads as 0."""
    if error and abs(value) <= error:
        return "0"
    return number(value, max(1, min(digits, math.floor(math.log10(abs(value) / error)))) if error else digits)


def with_share(count: int, size: int) -> str:
    return f"{count:,} ({percent(count / size)})"


def _w(machine: Any, digits: int) -> str:
    if machine.w is None:
        return "in feature space"
    error = machine.w_norm * max(W_NOISE, machine.norm.relative_error)
    if len(machine.w) > 1 and digits == PANEL_DIGITS:  # Two entries must fit where one usually stands.
        digits -= 1
    entries = ", ".join(known_digits(entry, error, digits) for entry in machine.w)
    return f"({entries})" if len(machine.w) > 1 else entries


def _shares(machine: Any, digits: int) -> str:
    below, above = (
        count / len(machine.points) for count in (np.count_nonzero(machine.slack), machine.n_support)
    )
    return " ≤ ".join(number(share, 3) for share in (below, machine.model.nu, above))


def _objective_error(machine: Any) -> float:
    in_slack = machine.alpha.sum() * machine.unit * machine.optimum.uncertainty
    return machine.w_norm**2 * machine.norm.relative_error + in_slack


def _objective(name: str) -> Callable[[Any, int], str]:
    """Two more digits than usual, so that the two objectives can be seen to agree."""
    return lambda s, digits: known_digits(getattr(s, name), _objective_error(s), digits + 2)


def _for_lessons(
    name: str, title: str, source: str, derive: Callable[[Any], Any], form: Form = "real"
) -> Quantity:
    return Quantity(name, title, form=form, in_lessons=name, source=source, derive=derive)


# fmt: off
_TABLE = (
    Quantity(
        "margin", "Margin",
        "1/‖w‖: the distance from the boundary to either margin line, in the kernel's feature space. "
        "The band is twice as wide.",
        in_lessons="margin", in_json=True, error=lambda s: s.margin * s.norm.relative_error),
    Quantity(
        "w_norm", "‖w‖",
        "The length of the weight vector w. The SVM keeps it small, because the margin is 1/‖w‖.",
        in_lessons="w_norm", in_json=True, error=lambda s: s.w_norm * s.norm.relative_error),
    Quantity(
        "w", "w",
        "The weight vector Σ αᵢyᵢΦ(xᵢ), at right angles to the boundary. Only with the linear kernel "
        "does it lie in the plane. With Standardize on, it is in standardized units.",
        in_json=True, written=_w),
    Quantity(
        "b", "b", "The offset: the constant term of f(x) = Σ αᵢyᵢK(xᵢ, x) + b.",
        in_lessons="b", in_json=True, error=lambda s: s.unit * s.optimum.uncertainty * 4),
    Quantity("w_in_data_units", "w in the data's units", in_json=True),
    Quantity("b_in_data_units", "b in the data's units", in_json=True),
    Quantity(
        "b_interval", "Optimal range of b", in_json=True,
        derive=lambda s: [end if math.isfinite(end) else None for end in s.b_interval]),
    Quantity(
        "equivalent_C", "Equivalent C",
        "The C-SVM with this C has the same boundary and margins. "
        "α, ξ and the objectives are given as its own.",
        in_lessons="equivalent_C", in_json=True),
    Quantity(
        "n_support", "Support vectors", "The points with α > 0. Remove any other point and w stays as it is.",
        "count", in_lessons="support", in_json=True),
    Quantity(
        "n_outliers", "Outliers",
        "The support vectors that pay for slack: α = C, or any α > 0 under the quadratic hinge.",
        "count", in_lessons="outliers", in_json=True),
    Quantity(
        "training_errors", "Training errors", "The points on the wrong side of the boundary, where yf ≤ 0.",
        "count", "Training error", "errors", in_json=True,
        written=lambda s, _: with_share(s.training_errors, len(s.points))),
    Quantity("margin_errors", "Margin errors", form="count", in_json=True),
    Quantity(
        "n_outside", "Points outside", "The points where f < 0.", "count", "Outside", in_json=True,
        written=lambda s, _: with_share(s.n_outside, len(s.points))),
    Quantity(
        "n_outside_tube", "Outside the tube",
        "The points more than ε from the curve. Each pays C for a unit of slack.", "count"),
    Quantity(
        "squared_error", "Mean squared error",
        "The mean squared distance of the points above or below the curve, in the data's units.",
        label="Squared error", in_lessons="squared_error", in_json=True),
    Quantity(
        "shares", "With slack ≤ ν ≤ SVs",
        "ν lies between two shares of the points: the margin errors, which have slack ξ > 0, "
        "and the support vectors.",
        written=_shares, wide=True),
    Quantity(
        "total_slack", "Total slack",
        "The total slack: by how much the points fall short of yf = 1, added up. "
        "It is never less than the number of training errors.",
        label="Σξ", in_lessons="slack_sum", source="slack", derive=lambda s: s.slack.sum()),
    Quantity(
        "slack_above", "Slack above", "The total slack above the tube, in the units that the model sees.",
        label="Σξ", derive=lambda s: s.slack_above.sum()),
    Quantity(
        "slack_below", "Slack below", "The total slack below the tube, in the units that the model sees.",
        label="Σξ*", derive=lambda s: s.slack_below.sum()),
    Quantity("n_classes", "Classes", "The classes that have points.", "count", source="pairs",
             derive=lambda s: len(s.classes)),
    Quantity(
        "n_pairs", "Pairs",
        "Each pair of classes has a machine of its own, trained on their points alone, and one vote. "
        "The class with the most votes wins, and a tie goes to the class that is listed first.",
        "count", in_lessons="pairs", source="pairs", derive=lambda s: len(s.pairs)),

    # From leave-one-out
    Quantity(
        "loo_errors", "Leave-one-out errors",
        "Leave-one-out: the points that the machine gets wrong when it is trained without them. "
        "It estimates the error on new data.",
        "count", "LOO error", "loo_errors", in_json=True, needs_loo=True, source="count",
        written=lambda loo, _: with_share(loo.count, len(loo.errors))),
    Quantity(
        "loo_bound", "Leave-one-out bound",
        "The share of the m points that are support vectors. Only they can be leave-one-out errors, so this "
        "bounds the LOO error. It does not hold where w = 0, or where the class weights are balanced.",
        "share", "≤ Nₛᵥ/m", in_json=True, needs_loo=True, source="bound"),
    Quantity(
        "loo_squared_error", "Leave-one-out mean squared error",
        "Leave-one-out: the mean squared error when each point is predicted by the machine trained "
        "without it. It estimates the squared error on new data.",
        label="LOO sq. error", in_lessons="loo_squared_error", in_json=True, needs_loo=True,
        source="squared_error"),

    # The proof of the optimum
    Quantity(
        "primal_objective", "Primal objective",
        "What the SVM minimises: ½‖w‖² + CΣξ (CΣξ² under the quadratic hinge).",
        label="Primal", in_lessons="primal", in_json=True, written=_objective("primal_objective")),
    Quantity(
        "dual_objective", "Dual objective",
        "What the solver maximises over α. At the optimum it equals the primal objective.",
        label="Dual", in_lessons="dual", in_json=True, written=_objective("dual_objective")),
    Quantity(
        "kkt_residual", "KKT residual",
        "The worst violation of the optimality conditions over all points. "
        "A value this small proves that the answer is the optimum.",
        in_json=True, written=lambda s, _: number(s.kkt_residual, 1)),

    # For lessons alone
    Quantity("loo_error", "The share of leave-one-out errors", form="share", in_lessons="loo_error",
             needs_loo=True, source="rate"),
    _for_lessons("training_error", "The share of training errors", "training_errors",
                 lambda s: s.mean_training_error, "share"),
    _for_lessons("support_share", "The share of support vectors", "n_support",
                 lambda s: s.n_support / len(s.points), "share"),
    _for_lessons("slack_share", "The share with ξ > 0", "slack", lambda s: (s.slack > 0).mean(), "share"),
    _for_lessons("w_squared", "‖w‖²", "w_norm", lambda s: s.w_norm**2),
    _for_lessons("w1", "The first entry of w", "labels", lambda s: None if s.w is None else s.w[0]),
    _for_lessons("w2", "The second entry of w", "labels", lambda s: None if s.w is None else s.w[1]),
    _for_lessons("slack_squares", "Σξ²", "slack", lambda s: s.slack @ s.slack),
    _for_lessons("slack_mean", "Σξ/m", "slack", lambda s: s.slack.mean()),
    _for_lessons("alpha_sum", "Σα", "alpha", lambda s: s.alpha.sum()),
    _for_lessons("alpha_positive", "Σα of the positive class", "labels", lambda s: s.alpha @ (s.labels > 0)),
    _for_lessons("alpha_negative", "Σα of the negative class", "labels", lambda s: s.alpha @ (s.labels < 0)),
)
# fmt: on
QUANTITIES = {quantity.key: quantity for quantity in _TABLE}

Rows = tuple[tuple[Quantity, ...], ...]


def panel_rows(*rows: str, **meanings: str | dict[str, str]) -> Rows:
    """Rows of quantities, each given as their keys with a space between.

    A keyword gives a quantity the machine's own meaning for it, or a dict of any of its words.
    """

    def worded(key: str) -> Quantity:
        own = meanings.get(key, {})
        words: dict[str, Any] = {"meaning": own} if isinstance(own, str) else own
        return replace(QUANTITIES[key], **words)

    return tuple(tuple(map(worded, row.split())) for row in rows)
