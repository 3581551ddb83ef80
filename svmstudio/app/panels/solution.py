"""The solution's numbers."""

from PySide6.QtCore import QMargins
from PySide6.QtWidgets import QGridLayout, QHBoxLayout, QLabel, QWidget

from svmstudio.app.document import Document
from svmstudio.app.panels.pair_choice import PairChoice
from svmstudio.app.panels.panel import Panel
from svmstudio.app.panels.remarks import remarks
from svmstudio.app.widgets.text import RIGHT, Readout, describe, muted, smaller
from svmstudio.machines import NO_VALUE, Description

AWAITED = "…"


class Numbers(QWidget):
    """A label and a value for each quantity of one kind of machine."""

    def __init__(self, kind: type[Description]) -> None:
        super().__init__()
        self.kind = kind
        self.values: dict[str, Readout] = {}
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setHorizontalSpacing(16)
        grid.setVerticalSpacing(2)
        for row, quantities in enumerate(kind.rows):
            for column, quantity in enumerate(quantities):
                label, value, pair = muted(QLabel(quantity.heading)), Readout(align=RIGHT), QHBoxLayout()
                self.values[quantity.key] = value
                for widget in (label, value):
                    describe(widget, quantity.heading, quantity.meaning)
                    pair.addWidget(widget)
                pair.setSpacing(4)
                grid.addLayout(pair, row, column, 1, 2 if quantity.wide else 1)
        grid.setColumnStretch(0, 3)
        grid.setColumnStretch(1, 2)


class SolutionPanel(Panel):
    title = "Solution"

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self._numbers = Numbers(document.scene.kind)
        self.pair = PairChoice(document)
        self.remarks = Readout(lines=2)
        self.remarks.setFont(smaller(self.font()))
        self.column.setSpacing(3)
        self.column.setContentsMargins(self.column.contentsMargins() - QMargins(0, 0, 0, 4))
        self.add_heading(self.pair)
        self.column.addWidget(self._numbers)
        self.column.addWidget(self.remarks)
        self.column.addStretch()
        self.pair.refresh()
        self.follow(document.results.changed)

    @property
    def values(self) -> dict[str, Readout]:
        return self._numbers.values

    def refresh(self) -> None:
        reading = self.document.results.reading
        description, review = reading.description, reading.review
        if reading.kind is not self._numbers.kind:
            self._rebuild(reading.kind)
        awaited = description is not None or self.document.results.pending
        for quantities in reading.kind.rows:
            for quantity in quantities:
                refused = quantity.needs_loo and review and review.refusal
                text = description and description.text(quantity, reading.loo)
                dimmed = reading.stale or (quantity.needs_loo and reading.review_stale)
                self.values[quantity.key].show_text(
                    text or (AWAITED if awaited and not refused else NO_VALUE), dimmed
                )
        outdated = review and review.solution is not reading.solution and reading.review_stale
        found = remarks(description, None if outdated else review) if description else []
        self.remarks.show_text(
            ("\n" if len(found) < 3 else " ").join(line for line, _ in found), reading.stale
        )
        describe(self.remarks, "Remarks", "\n\n".join(f"{line} {why}" for line, why in found))

    def _rebuild(self, kind: type[Description]) -> None:
        old, self._numbers = self._numbers, Numbers(kind)
        self.column.replaceWidget(old, self._numbers)
        old.hide()
        old.deleteLater()
        self._numbers.show()
