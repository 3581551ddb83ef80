"""A column of dates. They are slow to parse, so only the rows that a scene takes are ever parsed."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from svmstudio.common.arrays import Floats, Indices
from svmstudio.common.dates import day_and_month, to_days


@dataclass(frozen=True, eq=False)
class Dates:
    cells: list[str]
    _parsed: dict[tuple[str, bool], float] = field(default_factory=dict)

    def days(self, rows: Indices, day_first: bool | None) -> Floats:
        """The coordinates of these rows, with NaN for a cell that is not a date in the column's order."""
        order = self._proven_order if self._proven_order is not None else day_first is not False
        keys = [(self.cells[row], order) for row in rows.tolist()]
        self._parsed.update({key: to_days(*key) for key in set(keys) - self._parsed.keys()})
        return np.array([self._parsed[key] for key in keys])

    @cached_property
    def doubted_row(self) -> int | None:
        """The first row that depends on whether the day comes first, if no row shows that."""
        if self._proven_order is not None:
            return None
        pairs = map(day_and_month, self.cells)
        return next((row for row, pair in enumerate(pairs) if pair and pair[0] != pair[1]), None)

    @cached_property
    def _proven_order(self) -> bool | None:
        """Whether the day comes first in the first date that can be read in only one way."""
        pairs = filter(None, map(day_and_month, self.cells))
        return next((first > 12 for first, second in pairs if (first > 12) != (second > 12)), None)
