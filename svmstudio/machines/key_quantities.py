"""The few numbers that a class should see first."""

from svmstudio.machines.description import Description
from svmstudio.machines.quantities import Quantity

KEY_QUANTITIES = (
    "margin",
    "n_support",
    "n_outliers",
    "training_errors",
    "n_outside",
    "n_outside_tube",
    "squared_error",
    "loo_errors",
    "loo_squared_error",
)
BRIEF_QUANTITIES = (
    "n_support",
    "b",
    "total_slack",
    "slack_above",
    "slack_below",
    "loo_errors",
    "loo_squared_error",
)
MOST_BRIEF = 4


def key_quantities(kind: type[Description]) -> list[Quantity]:
    return _offered(kind, KEY_QUANTITIES)


def brief_quantities(kind: type[Description]) -> tuple[Quantity, ...]:
    """b, the slack and the LOO error, after the number of support vectors if there is room for it."""
    return tuple(_offered(kind, BRIEF_QUANTITIES)[-MOST_BRIEF:])


def _offered(kind: type[Description], keys: tuple[str, ...]) -> list[Quantity]:
    """Those of the quantities that the machine has, in order."""
    offered = {each.key: each for each in kind.quantities()}
    return [offered[key] for key in keys if key in offered]
