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


def key_quantities(kind: type[Description]) -> list[Quantity]:
    """Those of the key quantities that the machine has, in order."""
    offered = {each.key: each for each in kind.quantities()}
    return [offered[name] for name in KEY_QUANTITIES if name in offered]
