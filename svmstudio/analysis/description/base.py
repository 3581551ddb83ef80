"""What every description offers, with the answers that hold for most machines."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray

from svmstudio.analysis.description.columns import ABSENT, Column
from svmstudio.analysis.description.quantities import Quantity
from svmstudio.arrays import Floats, Indices, Mask
from svmstudio.kernels.clip import sampling_remark
from svmstudio.scene import NEGATIVE, POSITIVE
from svmstudio.solver import MACHINES, LeaveOneOut, Trained
from svmstudio.wording import counted, number, styled

ClassPair = tuple[int, int]
Rows = tuple[tuple[Quantity, ...], ...]
Remark = tuple[str, str]
"""In a line, and at length."""


@dataclass(frozen=True)
class Description:
    trained: Trained
    class_names: tuple[str, ...]
    present: tuple[int, ...]
    """The index of each class that it was trained on."""
    pair: ClassPair | None

    name: ClassVar[str]
    rows: ClassVar[Rows]
    """The numbers to report, in rows of one or two."""
    columns: ClassVar[tuple[Column, ...]]
    """What to list for each point, after its coordinates and class."""
    labelled: ClassVar[bool] = True
    """Whether the points' classes matter to it."""
    votes: ClassVar[bool] = False
    has_cost: ClassVar[bool] = True
    """Whether α is capped by a C, or by an equivalent one."""
    shape: ClassVar[str] = "moons"
    """The generator that suits it."""
    edge_names: ClassVar[tuple[str, str]] = ("−1", "+1")
    depth_name: ClassVar[str] = "class and yf"

    # The numbers

    @property
    def subject(self) -> Any:
        """The machine whose numbers are given: `trained`, or the chosen pair's."""
        return self.trained

    @property
    def members(self) -> Indices | None:
        """The points that `subject` was trained on; None means all."""
        return None

    def text(self, quantity: Quantity, loo: LeaveOneOut | None = None) -> str | None:
        """None where it needs `loo` and has none."""
        source = loo if quantity.needs_loo else self.subject
        return None if source is None else quantity.text(source)

    def values(self, column: Column, loo: LeaveOneOut | None = None) -> NDArray[Any] | None:
        """One for each point; None where it needs `loo` and has none."""
        if column.needs_loo:
            return column.values(loo) if loo else None
        values = column.values(self.subject)
        if column.of_classes:
            return np.array(self.present)[values]
        return self._for_all(values, np.nan if values.dtype.kind == "f" else ABSENT)

    @cached_property
    def alpha(self) -> Floats:
        return self._for_all(self.subject.alpha, 0)

    @cached_property
    def slack(self) -> Floats:
        return self._for_all(self.subject.slack, 0)

    @cached_property
    def outliers(self) -> Mask:
        return self._for_all(self.subject.outliers, False)

    @cached_property
    def groups(self) -> NDArray[np.integer]:
        """The class whose colour each point's α and ξ take."""
        return self._for_all(np.where(self.signs > 0, self.sides[1], self.sides[0]), ABSENT)

    @cached_property
    def depths(self) -> Floats:
        """Orders the points of a group, from those with the most slack."""
        return self._for_all(self.signs * self.subject.decision, 0)

    def _for_all(self, values: NDArray[Any], filler: float) -> NDArray[Any]:
        if self.members is None:
            return values
        spread = np.full(len(self.trained.points), filler, values.dtype)
        spread[self.members] = values
        return spread

    # The picture: `subject.decision_on_grid` is 0 on the boundary, and ±`edge` on the lines beside it.

    @property
    def edge(self) -> float:
        return 1.0

    @property
    def sides(self) -> ClassPair:
        """The classes whose colours stand for the negative and the positive side."""
        return NEGATIVE, POSITIVE

    @property
    def tinted(self) -> tuple[bool, bool]:
        """Whether each side is a region to be tinted."""
        return True, True

    @property
    def shade_unit(self) -> float:
        """The size of an ordinary f, by which it is shaded."""
        return 1.0

    @property
    def signs(self) -> Floats:
        """For each of the subject's points, ±1: the edge from which its slack is measured."""
        raise NotImplementedError

    @property
    def rise(self) -> Floats | None:
        """The step that takes away one unit of slack on the positive side, where that is constant."""
        machine = self.subject
        if machine.w is None or not machine.w_norm:
            return None
        scaling = machine.model.scaling
        return machine.w / machine.w_norm / machine.w_norm * (scaling.deviation if scaling else 1)

    # The words

    def class_name(self, class_index: int) -> str:
        """A solution can outlive the removal of a class by a moment."""
        return self.class_names[class_index] if class_index < len(self.class_names) else "?"

    def reason(self, index: int) -> str:
        """Why point `index` has its role."""
        return f"Point {index + 1} {self._why(index)}."

    def readout(self, place: Floats) -> str:
        """What the machine says at one place."""
        with np.errstate(all="ignore"):
            value = self.subject.decision_function([place])[0]
        style = "+z.3f" if abs(value) < 1e5 else "+.3g"
        return f"f(x) = {styled(value, style)}" if np.isfinite(value) else "f(x) overflows"

    def settings(self) -> list[str]:
        """The machine and the settings that it reads, without the kernel."""
        model = self.trained.model
        machine = MACHINES[model.machine]
        parts = [
            "" if model.machine == "c" else machine.title,
            "hard margin" if model.hard_margin else f"C = {number(model.C)}" * ("C" in machine.settings),
            f"ν = {number(model.nu)}" * ("nu" in machine.settings),
            f"ε = {number(model.epsilon)}" * ("epsilon" in machine.settings),
            "" if model.hard_margin else self._weighting(),
            "quadratic hinge" if model.quadratic else "",
            "" if model.offset else "no offset",
            "standardized" if model.scaling else "",
        ]
        return list(filter(None, parts))

    def caption(self, loo: LeaveOneOut | None = None) -> str:
        """One line that says which machine a figure shows."""
        parts = [
            f"K(x, z) = {self.trained.model.kernel.formula()}",
            *filter(None, [sampling_remark(self.trained.model.kernel).removesuffix(".")]),
            *self.settings(),
            *self._scope(),
            counted(len(self.subject.points), "point"),
            counted(self.subject.n_support, "support vector"),
            *self._findings(),
        ]
        return " · ".join([*parts, self._loo_finding(loo)] if loo else parts)

    def remarks(self) -> list[Remark]:
        """What is unusual about this optimum."""
        if not self.subject.b_interval:
            return []
        low, high = map(number, self.subject.b_interval)
        why = "No support vector has α strictly between its limits, so nothing pins b."
        return [(f"Any b from {low} to {high} is optimal.", f"{why} The middle of the interval is used.")]

    def flaw(self) -> str | None:
        """Why there is nothing to draw, although the machine is trained."""
        return None

    def prepare(self) -> None:
        """Compute now, on a worker, what the panels will ask the machines for."""
        for machine in self._machines():
            for lazy in ("w_norm", "w", "roles", "slack", "b_interval"):
                getattr(machine, lazy)

    def ambiguous(self) -> frozenset[Any]:
        """The machines in `trained` for which other α give the same f. Ask off the GUI thread."""
        return frozenset(each for each in self._machines() if not each.alpha_is_unique)

    def _machines(self) -> list[Any]:
        return [self.trained]

    def _weighting(self) -> str:
        weights = self.trained.model.class_weights
        if weights == "balanced":
            return "balanced classes"
        # A model that was not a scene's has the caller's own labels for keys.
        own = dict(zip(getattr(self.trained, "classes", ()), self.present, strict=False))
        factors = (
            f"C × {number(by)} for {self.class_name(own[key])}"
            for key, by in weights
            if key in own and by != 1
        )
        return ", ".join(factors)

    def _scope(self) -> list[str]:
        return []

    def _findings(self) -> list[str]:
        raise NotImplementedError

    def _loo_finding(self, loo: LeaveOneOut) -> str:
        return counted(loo.count, "LOO error")

    def _why(self, index: int) -> str:
        raise NotImplementedError
