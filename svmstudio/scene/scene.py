"""Everything that a saved file holds, as one immutable value."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import combinations
from typing import ClassVar

import numpy as np
from numpy.typing import NDArray

from svmstudio.common.arrays import Floats, frozen
from svmstudio.common.errors import Refusal
from svmstudio.common.progress import Progress, unwatched
from svmstudio.machines import (
    MAX_CLASSES,
    NEGATIVE,
    POSITIVE,
    ClassPair,
    Description,
    Machine,
    Model,
    Start,
    Trained,
    as_points,
    describe,
    description_kind,
    machine_of,
    train,
)
from svmstudio.scene.annotations import Annotations
from svmstudio.scene.panels import Panels
from svmstudio.scene.style import Style

MOST_PINS = 6


@dataclass(frozen=True)
class Bounds:
    """A rectangle in the data's units."""

    left: float
    right: float
    bottom: float
    top: float

    def __post_init__(self) -> None:
        if not (0 < self.right - self.left < np.inf and 0 < self.top - self.bottom < np.inf):
            raise Refusal("The view must have a finite width and height above 0.")


@dataclass(frozen=True)
class View:
    """How a scene is shown. Changing it neither retrains nor enters the undo history."""

    bounds: Bounds | None = None
    """What must be visible; None fits the points."""
    layers: frozenset[str] | None = None
    """The names of the layers that are on; None means the default ones."""
    pair: tuple[int, int] | None = None
    """The two classes whose machine is shown, lower index first. None shows the vote of all pairs."""


@dataclass(frozen=True)
class Recipe:
    """How a generator drew the points, so that it can draw more from the same distribution."""

    shape: str
    size: int = 100
    noise: float = 0.2
    balance: float = 0.5
    """The share of the positive class."""
    seed: int = 0


@dataclass(frozen=True, eq=False)
class TestSet:
    """Labelled points that the machine is measured on, and never trained on."""

    points: Floats
    classes: NDArray[np.int8]
    source: str
    """Where they are from, such as a file's name."""
    held_out: bool = False
    """Whether they were taken out of the scene, and so go back into it when the set is removed."""

    def __post_init__(self) -> None:
        checked = Scene(self.points, self.classes, class_names=("",) * MAX_CLASSES)
        if not len(checked):
            raise Refusal("The test data has no points.")
        for name in ("points", "classes"):
            object.__setattr__(self, name, getattr(checked, name))

    def __len__(self) -> int:
        return len(self.points)

    @cached_property
    def labels(self) -> Floats:
        """±1 for each point, where there are two classes."""
        _need_two(max(2, int(self.classes.max()) + 1))
        return frozen(2.0 * self.classes - 1)


@dataclass(frozen=True, eq=False)
class Pin:
    """A boundary that stays for comparison, as the points and the model that it is solved from."""

    LONGEST_LABEL: ClassVar[int] = 200

    label: str
    points: Floats
    classes: NDArray[np.int8]
    model: Model
    class_count: int = 2
    pair: tuple[int, int] | None = None
    margins: bool = False
    """Whether its margins are drawn too."""

    def __post_init__(self) -> None:
        if len(self.label) > self.LONGEST_LABEL:
            raise Refusal(f"A pinned boundary's label has at most {self.LONGEST_LABEL} characters.")
        _check_class_count(self.class_count)
        for name in ("points", "classes"):
            object.__setattr__(self, name, getattr(self.scene, name))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Pin):
            return NotImplemented
        return (self.label, self.margins) == (other.label, other.margins) and self.keeps(other.scene)

    @cached_property
    def scene(self) -> "Scene":
        return Scene(self.points, self.classes, self.model, View(pair=self.pair), ("",) * self.class_count)

    def keeps(self, scene: "Scene") -> bool:
        """Whether this is the boundary that `scene` shows."""
        return self.scene.trains_like(scene) and self.scene.chosen_pair == scene.chosen_pair


@dataclass(frozen=True, eq=False)
class Scene:
    """Labelled points with their model. Edit it with `dataclasses.replace`, which shares the arrays."""

    points: Floats = field(default_factory=lambda: np.empty((0, 2)))
    classes: NDArray[np.int8] = field(default_factory=lambda: np.empty(0, np.int8))
    """Each point's index into `class_names`."""
    model: Model = field(default_factory=Model)
    """Its class weights are keyed by class index."""
    view: View = field(default_factory=View)
    class_names: tuple[str, ...] = ("−1", "+1")
    axis_names: tuple[str, str] = ("x₁", "x₂")
    title: str = ""
    notes: str = ""
    recipe: Recipe | None = None
    test: TestSet | None = None
    date_axes: tuple[bool, bool] = (False, False)
    """Which coordinates are dates, counted in days from 1 January 1970."""
    style: Style = field(default_factory=Style)
    annotations: Annotations = field(default_factory=Annotations)
    pins: tuple[Pin, ...] = ()
    panels: Panels | None = None
    """`model` is always the chosen panel's, so a change of a compared setting changes that panel's value."""

    def __post_init__(self) -> None:
        # A read-only array comes from another scene, so it is already checked. Sharing it keeps undo small.
        if not _is_frozen(self.points):
            object.__setattr__(self, "points", as_points(self.points))
        count = len(self.class_names)
        _check_class_count(count)
        if len(self.pins) > MOST_PINS:
            raise Refusal(f"Up to {MOST_PINS} boundaries can be pinned. Clear the pinned boundaries first.")
        if self.panels:
            object.__setattr__(self, "panels", self.panels.following(self.model))
        if not _is_frozen(self.classes):
            if not np.isin(self.classes, range(count)).all():
                raise _unknown_class(count)
            object.__setattr__(self, "classes", frozen(np.array(self.classes, np.int8)))
        if self.classes.shape != (len(self.points),):
            raise Refusal(f"There are {len(self.points)} points but {self.classes.size} classes.")
        if self.classes.max(initial=0) >= count or (self.test and self.test.classes.max() >= count):
            raise _unknown_class(count)

    def __len__(self) -> int:
        return len(self.points)

    def __bool__(self) -> bool:
        return True

    @cached_property
    def labels(self) -> NDArray[np.int8]:
        """±1 for each point, where there are two classes."""
        _need_two(len(self.class_names))
        return frozen(2 * self.classes - 1)

    @cached_property
    def class_sizes(self) -> tuple[int, ...]:
        """How many points each class has. A class with none takes no part in training."""
        return tuple(np.bincount(self.classes, minlength=len(self.class_names)).tolist())

    @property
    def class_order(self) -> tuple[int, ...]:
        """The order in which classes are listed. If there are two, the positive one comes first."""
        return (POSITIVE, NEGATIVE) if len(self.class_names) == 2 else tuple(range(len(self.class_names)))

    @property
    def machine(self) -> Machine:
        return machine_of(self.model)

    @cached_property
    def present_classes(self) -> tuple[int, ...]:
        """The classes that have points."""
        return tuple(index for index, size in enumerate(self.class_sizes) if size)

    @cached_property
    def kind(self) -> type[Description]:
        """The class of its solution's description, which lists the numbers, columns and layers."""
        return description_kind(self.model.machine, self.present_classes, self.view.pair)

    @property
    def pairs(self) -> list[ClassPair]:
        """The pairs of classes that can be shown. There are none unless the machine is a vote."""
        return list(combinations(self.present_classes, 2)) if self.kind.votes else []

    @property
    def chosen_pair(self) -> ClassPair | None:
        return self.view.pair if self.view.pair in self.pairs else None

    @cached_property
    def panel_models(self) -> tuple[Model, ...]:
        """Each panel's model. There are none while the panels do not suit the model."""
        if not self.panels or self.panels.fault(self.model):
            return ()
        models = list(self.panels.models(self.model))
        models[self.panels.chosen] = self.model
        return tuple(models)

    def panel(self, index: int) -> "Scene":
        """What one panel shows, as a scene of its own."""
        return replace(self, model=self.panel_models[index], panels=None)

    def trains_like(self, other: "Scene") -> bool:
        """Whether both have the same points, classes and model, and so the same solution."""
        arrays = (self.points, other.points), (self.classes, other.classes)
        return (
            all(mine is theirs or np.array_equal(mine, theirs) for mine, theirs in arrays)
            and self.model == other.model
            and len(self.class_names) == len(other.class_names)
        )

    def describe(self, trained: Trained) -> Description:
        """This scene's solution in words and numbers, as seen through the chosen pair."""
        return describe(trained, self.class_names, self.view.pair)

    def solve(self, start: Trained | None = None, progress: Progress = unwatched) -> Trained:
        """Train the model, warm-starting from `start`. Raise `NoSolution` if there is no certified optimum.

        A classifier's `classes` and predictions are indices into `class_names`.
        """
        return train(self.points, self.classes, self.model, Start(start), progress)

    def retrain(self, previous: Trained | None, moving: bool, progress: Progress) -> Trained:
        """Solve a scene in the window, where `previous` is the solution from before the latest edit.

        A small scene is solved from scratch, so its α never depends on earlier edits. The certificate
        recomputes f in full unless a gesture is still `moving`.
        """
        start = Start(previous, only_if_large=True, full_test=not moving)
        return train(self.points, self.classes, self.model, start, progress)


def _check_class_count(count: int) -> None:
    if not 2 <= count <= MAX_CLASSES:
        raise Refusal(f"A scene has from 2 to {MAX_CLASSES} classes, not {count}.")


def _need_two(count: int) -> None:
    if count != 2:
        raise Refusal(f"This needs two classes, not {count}.")


def _unknown_class(count: int) -> Refusal:
    allowed = "0 (negative) or 1 (positive)" if count == 2 else f"from 0 to {count - 1}"
    return Refusal(f"A point's class must be {allowed}.")


def _is_frozen(array: object) -> bool:
    return isinstance(array, np.ndarray) and array.flags.owndata and not array.flags.writeable
