"""What all kernels that are built from other kernels share."""

import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np

from svmstudio.common.arrays import Floats
from svmstudio.kernels.base import Kernel, KernelError, Parameter
from svmstudio.kernels.notation import Notation

SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
MOST_FEATURES = 1024


@dataclass(frozen=True)
class Composite(Kernel):
    parts: tuple[Kernel, ...]

    name = "custom"
    title = "Custom"

    def settings(self) -> dict[Parameter, float]:
        """They come in written order. Those that share a name are numbered: gamma1, gamma2."""
        return {parameter: value for parameter, (_, _, value) in self._slots.items()}

    def with_value(self, name: str, value: float) -> Self:
        for parameter, (path, own_name, _) in self._slots.items():
            if parameter.name == name:
                return _changed(self, path, own_name, value)  # type: ignore[return-value]
        raise KernelError(f"The kernel {self} has no parameter {name!r}.")

    def explanation(self) -> str:
        notes = dict.fromkeys(note for part in walk(self) if (note := getattr(part, "note", "")))
        if self.positive:
            return "\n".join(["A kernel by construction.", *notes])
        return "\n".join(["Not always a kernel: its Gram matrix is tested on the points.", *notes])

    def bound_to(self, points: Floats) -> Self:
        parts = tuple(part.bound_to(points) for part in self.parts)
        same = all(new is old for new, old in zip(parts, self.parts, strict=True))
        return self if same else replace(self, parts=parts)

    @property
    def positive(self) -> bool:
        return all(part.positive for part in self.parts)

    @property
    def factors_by_axis(self) -> bool:
        return self.separable is not None

    @property
    def grain(self) -> float:
        return min((part.grain for part in self.parts), default=math.inf)

    def places(self, points: Floats) -> Floats:
        return np.hstack([part.places(points) for part in self.parts])

    def features(self, points: Floats) -> Floats | None:
        if self.separable and self.separable.finite:
            return self.separable.features(points)
        return self._combined_features(points) if self._has_features else None

    def expand_on_grid(self, centres: Floats, weights: Floats, xs: Floats, ys: Floats) -> Floats:
        if self.separable:
            return self.separable.expand_on_grid(centres, weights, xs, ys)
        return super().expand_on_grid(centres, weights, xs, ys)

    def _combined_features(self, points: Floats) -> Floats | None:
        """Builds the features from those of the parts, or returns None if that cannot be done."""
        return None

    @cached_property
    def _has_features(self) -> bool:
        sample = self._combined_features(np.zeros((1, 2)))
        return sample is not None and sample.size <= MOST_FEATURES

    @cached_property
    def _slots(self) -> dict[Parameter, tuple[tuple[int, ...], str, float]]:
        """Maps each parameter to the path of part indices to its kernel, its name there, and its value."""
        found = list(_parameters(self, ()))
        counts, seen = Counter(parameter.name for parameter, _, _ in found), Counter[str]()
        slots = {}
        for own, path, owner in found:
            seen[own.name] += 1
            number = str(seen[own.name]) if counts[own.name] > 1 else ""
            listed = replace(
                own,
                name=own.name + ("_" if number and own.name[-1].isdigit() else "") + number,
                symbol=own.symbol + number.translate(SUBSCRIPTS),
                help=f"In {owner.name}. {own.help}" if owner.name != Composite.name else own.help,
            )
            slots[listed] = path, own.name, getattr(owner, own.name)
        return slots


def walk(kernel: Kernel) -> Iterator[Kernel]:
    """Yields `kernel`, and then every kernel that it is built from."""
    yield kernel
    for part in kernel.parts if isinstance(kernel, Composite) else ():
        yield from walk(part)


def _parameters(kernel: Kernel, path: tuple[int, ...]) -> Iterator[tuple[Parameter, tuple[int, ...], Kernel]]:
    for index, part in enumerate(kernel.parts if isinstance(kernel, Composite) else ()):
        yield from _parameters(part, (*path, index))
    for parameter in kernel.parameters:
        yield parameter, path, kernel


def _changed(kernel: Kernel, path: tuple[int, ...], name: str, value: float) -> Kernel:
    if not path or not isinstance(kernel, Composite):
        return replace(kernel, **{name: value})
    parts = list(kernel.parts)
    parts[path[0]] = _changed(parts[path[0]], path[1:], name, value)
    return replace(kernel, parts=tuple(parts))


def bracketed(kernel: Kernel, *operations: type[Kernel]) -> str:
    """`kernel` as it is typed, in brackets if it is one of the `operations`."""
    return f"({kernel})" if type(kernel) in operations else str(kernel)


def bracketed_formula(kernel: Kernel, write: Notation, *operations: type[Kernel]) -> str:
    """The same for its formula. A map only changes x and z, so a sum inside a map needs brackets too."""
    outermost = next(part for part in walk(kernel) if not getattr(part, "maps_points", False))
    return write.brackets(kernel.formula(write)) if type(outermost) in operations else kernel.formula(write)


def features_of(parts: tuple[Kernel, ...], points: Floats) -> list[Floats] | None:
    blocks = [block for part in parts if (block := part.features(points)) is not None]
    return blocks if len(blocks) == len(parts) else None
