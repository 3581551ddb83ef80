"""A trained machine in words and numbers.

The panels, the figure and the exports read a description, and never ask which kind of machine it is.
Each machine's folder has its own in `words.py`.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, ClassVar, NamedTuple

import numpy as np
from numpy.typing import NDArray

from svmstudio.common.arrays import Floats, Indices, Mask
from svmstudio.common.wording import counted, number, styled
from svmstudio.kernels.algebra.clip import sampling_remark
from svmstudio.machines.columns import ABSENT, PointColumn
from svmstudio.machines.machine import Machine
from svmstudio.machines.model import NEGATIVE, POSITIVE, Model
from svmstudio.machines.quantities import PANEL_DIGITS, QUANTITIES, W_NOISE, Quantity, Rows
from svmstudio.machines.trained import LeaveOneOut, Trained

CAPTION_SEPARATOR = "; "
"""A dot or a comma could be read as part of the kernel's formula."""

ClassPair = tuple[int, int]
Remark = tuple[str, str]
"""A short line, and a longer explanation."""


class LayerWords(NamedTuple):
    title: str
    tooltip: str
    key: str = ""
    """Its text in the legend. Without one it is left out there."""


@dataclass(frozen=True)
class LayerChoice:
    """How a machine's layers differ from the figure's table of layers, which speaks of two classes."""

    lacks: frozenset[str] = frozenset()
    """The layers that have no switch, because they mean nothing here or come with another."""
    words: dict[str, LayerWords] = field(default_factory=dict)
    brings: dict[str, str] = field(default_factory=dict)
    """The layers that switch another on with them."""

    def drawn(self, layers: frozenset[str]) -> frozenset[str]:
        """What is drawn when `layers` are switched on."""
        return layers - self.lacks | {brought for name, brought in self.brings.items() if name in layers}


@dataclass(frozen=True)
class Description:
    machine: Machine
    trained: Trained
    class_names: tuple[str, ...]
    present: tuple[int, ...]
    """The index of each class that it was trained on."""
    pair: ClassPair | None

    rows: ClassVar[Rows]
    """The numbers that come first, in rows of one or two."""
    more_rows: ClassVar[Rows]
    """Those that the Solution panel keeps a click away."""
    columns: ClassVar[tuple[PointColumn, ...]]
    """What to list for each point, after its coordinates and class."""
    layers: ClassVar[LayerChoice] = LayerChoice()
    labelled: ClassVar[bool] = True
    """Whether the points' classes matter to it."""
    votes: ClassVar[bool] = False
    """Whether there are more than two classes."""
    has_one_f: ClassVar[bool] = True
    """Whether `subject` is a `SingleMachine`, and not a whole vote."""
    no_classes: ClassVar[str] = ""
    """Where it is not `labelled`, how a sentence names it."""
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

    @property
    def two_class(self) -> Any:
        """The `Solution` of two classes that it describes, or else None."""
        return self.subject if self.labelled and self.has_one_f else None

    @classmethod
    def quantities(cls) -> list[Quantity]:
        """All its numbers, in the order of the table of quantities."""
        own = {quantity.key: quantity for row in cls.rows + cls.more_rows for quantity in row}
        return [own[key] for key in QUANTITIES if key in own]

    def text(
        self, quantity: Quantity, loo: LeaveOneOut | None = None, digits: int = PANEL_DIGITS
    ) -> str | None:
        """None where it needs `loo` and has none."""
        source = loo if quantity.needs_loo else self.subject
        return None if source is None else quantity.text(source, digits)

    def values(self, column: PointColumn, loo: LeaveOneOut | None = None) -> NDArray[Any] | None:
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
        return self.subject.signs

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
        model, machine = self.trained.model, self.machine
        parts = [
            "" if model.machine == Model.machine else machine.title,
            "hard margin" if model.hard_margin else f"C = {number(model.C)}" * ("C" in machine.settings),
            f"ν = {number(model.nu)}" * ("nu" in machine.settings),
            f"ε = {number(model.epsilon)}" * ("epsilon" in machine.settings),
            "" if model.hard_margin else self._weighting(),
            "quadratic hinge" if model.quadratic else "",
            "" if model.offset else "no offset",
            "standardized" if model.scaling else "",
        ]
        return list(filter(None, parts))

    def caption(self, loo: LeaveOneOut | None = None, errors: Sequence[str] = ()) -> str:
        """One line that says which machine a figure shows. It ends with any `errors` that it is to quote."""
        parts = [
            f"K(x, z) = {self.trained.model.kernel.formula()}",
            *filter(None, [sampling_remark(self.trained.model.kernel).removesuffix(".")]),
            *self.settings(),
            *self._scope(),
            counted(len(self.subject.points), "point"),
            counted(self.subject.n_support, "support vector"),
            *self._findings(),
        ]
        return CAPTION_SEPARATOR.join([*parts, *([self._loo_finding(loo)] if loo else []), *errors])

    def unscaled_formula(self, digits: int) -> str | None:
        """A standardized linear machine's f on the data's own axes. Other machines have None."""
        scaling = self.trained.model.scaling
        if not (scaling and self.has_one_f and self.subject.w is not None and self.subject.w_norm):
            return None
        machine = self.subject
        w = np.where(np.abs(machine.w) > W_NOISE * machine.w_norm, machine.w_in_data_units, 0.0)
        # Far from the origin the terms cancel, and each needs so many more digits for f to keep its own.
        mean, deviation = np.array([scaling.mean, scaling.deviation])[:, : len(w)]
        cancelling = np.abs(w * mean).max() / np.abs(w * deviation).max()
        digits = min(digits + int(np.log10(max(1, cancelling))), 17)
        names = ("x₁", "x₂") if len(w) == 2 else ("x",)
        terms = [f"{number(entry, digits)} {name}" for entry, name in zip(w, names, strict=True) if entry]
        return "f(x) = " + " + ".join([*terms, number(machine.b_in_data_units, digits)]).replace("+ −", "− ")

    def class_lines(self) -> list[tuple[str, str]]:
        """A heading and a text for each thing that a printed summary says about the classes."""
        return []

    def class_with_size(self, place: int) -> str:
        return f"{self.class_name(self.present[place])} ({np.count_nonzero(self.trained.places == place):,})"

    def remarks(self) -> list[Remark]:
        """What is unusual about this optimum."""
        if not self.subject.b_interval:
            return []
        ends = self.subject.b_interval
        digits = next((count for count in range(4, 16) if len({number(end, count) for end in ends}) > 1), 16)
        low, high = (number(end, digits) for end in ends)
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
        return [part for part, _ in self.trained.parts]

    def _weighting(self) -> str:
        weights = self.trained.model.class_weights
        if weights == "balanced":
            return "balanced classes"
        # A model that was not a scene's has the caller's own labels for keys.
        own = dict(zip(self.trained.classes, self.present, strict=False))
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
