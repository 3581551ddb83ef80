"""What there is to say about each kind of machine. Panels, figures and exports read it and do not branch."""

from svmstudio.analysis.description.base import ClassPair, Description
from svmstudio.analysis.description.columns import ABSENT, Column
from svmstudio.analysis.description.one_class import OneClassRegion
from svmstudio.analysis.description.quantities import NONE, Quantity
from svmstudio.analysis.description.regression import Regression
from svmstudio.analysis.description.two_class import NuTwoClass, TwoClass
from svmstudio.analysis.description.vote import NuPairOfVote, PairOfVote, WholeVote, class_indices
from svmstudio.scene import Scene
from svmstudio.solver import MachineName, Trained

__all__ = [
    "ABSENT",
    "NONE",
    "ClassPair",
    "Column",
    "Description",
    "Quantity",
    "chosen_pair",
    "describe",
    "kind_of",
    "pairs_of",
]

Kind = type[Description]
# For two classes, for more, and for a chosen pair of those.
KINDS: dict[MachineName, tuple[Kind, Kind, Kind]] = {
    "c": (TwoClass, WholeVote, PairOfVote),
    "nu": (NuTwoClass, WholeVote, NuPairOfVote),
    "one-class": (OneClassRegion,) * 3,
    "svr": (Regression,) * 3,
}


def describe(
    trained: Trained, class_names: tuple[str, ...] = Scene.class_names, pair: ClassPair | None = None
) -> Description:
    """`trained` in words and numbers. A `pair` that it has no machine for is ignored."""
    present = class_indices(trained, class_names)
    return _kind(trained.model.machine, present, pair)(trained, class_names, present, pair)


def kind_of(scene: Scene) -> Kind:
    """What `describe` will make of the scene's solution. The class alone has the rows and the columns."""
    return _kind(scene.model.machine, _present(scene), scene.view.pair)


def pairs_of(scene: Scene) -> list[ClassPair]:
    """The pairs that can be chosen; none unless the machine is a vote."""
    present = _present(scene) if kind_of(scene).votes else ()
    return [(low, high) for low in present for high in present if low < high]


def _present(scene: Scene) -> tuple[int, ...]:
    return tuple(index for index, size in enumerate(scene.class_sizes) if size)


def _kind(machine: MachineName, present: tuple[int, ...], pair: ClassPair | None) -> Kind:
    single, vote, chosen = KINDS[machine]
    if len(present) <= 2:
        return single
    return chosen if pair and pair[0] < pair[1] and set(pair) <= set(present) else vote


def chosen_pair(scene: Scene) -> ClassPair | None:
    return scene.view.pair if scene.view.pair in pairs_of(scene) else None
