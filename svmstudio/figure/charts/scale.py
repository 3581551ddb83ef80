"""One axis of a chart: its name, its range, and how values are spread along it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from svmstudio.common.arrays import Floats
from svmstudio.figure.paint.ticks import Ticks, decades_between, ticks_between

TINIEST = 1e-300


@dataclass(frozen=True)
class AxisScale:
    name: str
    low: float
    high: float
    log: bool = False
    percent: bool = False
    """Whether values are shares, to be labelled from 0% to 100%."""
    whole: bool = False
    """Whether only whole numbers get a tick."""
    labels: Mapping[float, str] | None = None
    """These ticks replace the round numbers. Crowded ones are left out, unless `keeps_all_labels` is set."""
    keeps_all_labels: bool = False

    @classmethod
    def around(cls, name: str, *values: ArrayLike, log: bool = False, **style: Any) -> Self:
        """A scale that holds all finite `values`, with a little room at each end."""
        pooled = np.concatenate([np.ravel(part) for part in values]).astype(float)
        pooled = pooled[np.isfinite(pooled) & ((pooled > 0) | (not log))]
        places = np.log10(pooled) if log else pooled
        low, high = (places.min(), places.max()) if len(places) else (0.0, 1.0)
        room = 0.04 * (high - low) if high - low > 1e-9 * abs(high) else 0.5 * abs(high) or 0.5
        low, high = float(low - room), float(high + room)
        return cls(name, 10**low, 10**high, True, **style) if log else cls(name, low, high, **style)

    def place(self, values: ArrayLike) -> Floats:
        """Return the positions of `values` along the axis, which are logarithms on a logarithmic one."""
        values = np.asarray(values, float)
        return np.log10(np.maximum(values, TINIEST)) if self.log else values

    def value_at(self, place: float) -> float:
        low, high = self.ends
        place = min(max(place, low), high)
        return float(10**place if self.log else place)

    @property
    def ends(self) -> tuple[float, float]:
        low, high = self.place([self.low, self.high]).tolist()
        return low, high

    def ticks(self, low: float, high: float, least_step: float) -> Ticks:
        if self.labels is not None:
            kept: dict[float, str] = {}
            for value, label in sorted(self.labels.items()):
                place = float(self.place(value))
                if self.keeps_all_labels or not kept or place - next(reversed(kept)) >= 0.7 * least_step:
                    kept[place] = label
            return Ticks(list(kept), list(kept.values()))
        if self.log:
            return decades_between(low, high, least_step)
        if self.percent:
            ticks = ticks_between(100 * low, 100 * high, 70 * least_step)
            return Ticks([v / 100 for v in ticks.values], [f"{text}%" for text in ticks.labels], ticks.note)
        return ticks_between(low, high, max(0.7 * least_step, self.whole))
