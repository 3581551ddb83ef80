"""The columns of the points table: the point itself, then what its machine's description lists."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from svmstudio.app.answers import Reading
from svmstudio.common.wording import short
from svmstudio.machines import Column, Description


@dataclass(frozen=True)
class TableColumn:
    title: str
    tip: str
    values: Callable[[Reading], NDArray[Any] | None]
    """One for each point, or None while they are not known. They are also what the column sorts by."""
    text: Callable[[Any], str] = short
    width: int = 41
    """Relative to the others."""
    axis: int | None = None
    """The coordinate that typing in it changes."""
    stale: Callable[[Reading], bool] = lambda reading: False
    of_classes: bool = False


def _coordinate(axis: int, title: str) -> TableColumn:
    tip = "Double-click a cell to type an exact coordinate."
    return TableColumn(title, tip, lambda reading: reading.scene.points[:, axis], axis=axis)


def _solved(column: Column) -> TableColumn:
    def values(reading: Reading) -> NDArray[Any] | None:
        return reading.by_point.values(column, reading.loo_by_point) if reading.by_point else None

    def stale(reading: Reading) -> bool:
        return reading.stale or (column.needs_loo and reading.review_stale)

    return TableColumn(
        column.title, column.tip, values, column.cell, column.width, None, stale, column.of_classes
    )


PLACE = (
    TableColumn("#", "The point's number.", lambda reading: np.arange(1, len(reading.scene) + 1), str, 39),
    _coordinate(0, "x₁"),
    _coordinate(1, "x₂"),
)
SHARED_COLUMNS = len(PLACE)
CLASS = TableColumn(
    "y",
    "The point's class. In a machine of two classes, y = +1 or −1.",
    lambda reading: reading.scene.classes,
    width=18,
    of_classes=True,
)


def columns_for(kind: type[Description]) -> tuple[TableColumn, ...]:
    return (*PLACE, *[CLASS] * kind.labelled, *map(_solved, kind.columns))
