"""A solution's numbers in a grid, each with its label."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QHBoxLayout, QLabel, QWidget

from svmstudio.app.document.results import Results
from svmstudio.app.widgets.text import RIGHT, Readout, muted, set_help
from svmstudio.machines import NO_VALUE
from svmstudio.machines.quantities import Rows

AWAITED = "…"


class NumberGrid(QWidget):
    def __init__(self, rows: Rows, shares: Sequence[int] = (3, 2), align: Qt.AlignmentFlag = RIGHT) -> None:
        """The columns divide the width by `shares`."""
        super().__init__()
        self.rows = rows
        self.values: dict[str, Readout] = {}
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setHorizontalSpacing(16)
        grid.setVerticalSpacing(3)
        for row, quantities in enumerate(rows):
            for column, quantity in enumerate(quantities):
                label, value, pair = muted(QLabel(quantity.heading)), Readout(align=align), QHBoxLayout()
                self.values[quantity.key] = value
                for widget in (label, value):
                    set_help(widget, quantity.heading, quantity.meaning)
                    pair.addWidget(widget)
                pair.setSpacing(6)
                grid.addLayout(pair, row, column, 1, len(shares) if quantity.wide else 1)
        for column, share in enumerate(shares):
            grid.setColumnStretch(column, share)

    def show_results(self, results: Results) -> None:
        shown = results.shown
        description, diagnostics = shown.description, shown.diagnostics
        awaited = description is not None or results.pending
        for quantities in self.rows:
            for quantity in quantities:
                refused = quantity.needs_loo and diagnostics and diagnostics.refusal
                text = description and description.text(quantity, shown.loo)
                dimmed = shown.stale or (quantity.needs_loo and shown.diagnostics_stale)
                self.values[quantity.key].show_text(
                    text or (AWAITED if awaited and not refused else NO_VALUE), dimmed
                )

    def give_way_to(self, new: "NumberGrid") -> "NumberGrid":
        """Put `new` in this grid's place, and return it."""
        parent = self.parentWidget()
        layout = parent.layout() if parent else None
        assert layout
        layout.replaceWidget(self, new)
        new.setHidden(self.isHidden())
        self.hide()
        self.deleteLater()
        return new
