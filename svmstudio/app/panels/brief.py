"""The strip under the canvas that keeps α, b, the slack and the LOO error in view beside an explorer."""

from PySide6.QtWidgets import QHBoxLayout, QSizePolicy, QWidget

from svmstudio.app.document.document import Document
from svmstudio.app.panels.numbers import NumberGrid
from svmstudio.app.panels.panel import SIDE, Panel
from svmstudio.app.widgets.text import LEFT, RIGHT
from svmstudio.machines.key_quantities import brief_quantities

NUMBERS_WIDTH = 24
"""Measured in digits."""


class Brief(Panel):
    title = "The solution in brief"

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Maximum)
        self.numbers = NumberGrid(())
        self._stacked = True
        self._row = QHBoxLayout()
        self._row.setSpacing(SIDE)
        self._row.addWidget(self.numbers)
        self.column.setContentsMargins(SIDE, 0, SIDE, 4)
        self.column.addLayout(self._row)
        self.follow(document.results.changed)

    def arrange(self, numbers: bool, bars: QWidget) -> None:
        """Take in the `bars`, hidden or not. Without them the numbers stand in one line."""
        self._stacked = not bars.isHidden()
        self._row.insertWidget(0, bars, 1)
        bars.setVisible(self._stacked)
        self.numbers.setVisible(numbers)
        self.refresh()

    def refresh(self) -> None:
        quantities = brief_quantities(self.document.results.shown.kind)
        if not self._stacked:  # A narrow canvas has no room for the count, which the rings show.
            quantities = tuple(each for each in quantities if each.key != "n_support")
        rows = tuple((each,) for each in quantities) if self._stacked else (quantities,)
        if rows != self.numbers.rows:
            # In one line, each number has room for its label and about ten digits.
            shares = [1] if self._stacked else [len(each.heading) + 10 for each in quantities]
            self.numbers = self.numbers.give_way_to(
                NumberGrid(rows, shares, RIGHT if self._stacked else LEFT)
            )
            if self._stacked:
                self.numbers.setFixedWidth(NUMBERS_WIDTH * self.fontMetrics().horizontalAdvance("0"))
                self.numbers.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.numbers.show_results(self.document.results)
