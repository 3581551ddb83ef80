"""The solution's numbers."""

from PySide6.QtCore import QMargins
from PySide6.QtWidgets import QGridLayout, QHBoxLayout, QLabel

from svmstudio.app.document import Document
from svmstudio.app.panels.panel import Panel
from svmstudio.app.panels.quantities import AWAITED, NONE, ROWS, remarks
from svmstudio.app.widgets.text import RIGHT, Readout, describe, heading, muted, smaller


class SolutionPanel(Panel):
    title = "Solution"

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.values: dict[str, Readout] = {}
        grid = QGridLayout()
        grid.setHorizontalSpacing(16)
        grid.setVerticalSpacing(2)
        for row, quantities in enumerate(ROWS):
            for column, quantity in enumerate(quantities):
                label, value, pair = muted(QLabel(quantity.label)), Readout(align=RIGHT), QHBoxLayout()
                self.values[quantity.name] = value
                for widget in (label, value):
                    describe(widget, quantity.label, quantity.tip)
                    pair.addWidget(widget)
                pair.setSpacing(4)
                grid.addLayout(pair, row, column)
        grid.setColumnStretch(0, 3)
        grid.setColumnStretch(1, 2)
        self.remarks = Readout(lines=2)
        self.remarks.setFont(smaller(self.font()))
        self.column.setSpacing(3)
        self.column.setContentsMargins(self.column.contentsMargins() - QMargins(0, 0, 0, 4))
        self.column.addWidget(heading(self.title))
        self.column.addLayout(grid)
        self.column.addWidget(self.remarks)
        self.follow(document.results.changed)

    def refresh(self) -> None:
        reading = self.document.results.reading
        solution, review = reading.solution, reading.review
        for quantities in ROWS:
            for quantity in quantities:
                subject = review if quantity.reviewed else solution
                awaited = solution is not None or self.document.results.pending
                text = quantity.text(subject) if subject else AWAITED if awaited else NONE
                dimmed = reading.stale or (quantity.reviewed and reading.review_stale)
                self.values[quantity.name].show_text(text, dimmed)
        outdated = review and review.solution is not solution and reading.review_stale
        found = remarks(solution, None if outdated else review) if solution else []
        self.remarks.show_text(
            ("\n" if len(found) < 3 else " ").join(line for line, _ in found), reading.stale
        )
        describe(self.remarks, "Remarks", "\n\n".join(f"{line} {why}" for line, why in found))
