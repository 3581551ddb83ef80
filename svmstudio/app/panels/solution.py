"""The solution's numbers, and the remarks under them."""

from PySide6.QtCore import QMargins
from PySide6.QtWidgets import QGridLayout, QHBoxLayout, QLabel, QWidget

from svmstudio.app.document.document import Document
from svmstudio.app.document.shown import Diagnostics
from svmstudio.app.panels.pair_choice import PairChoice
from svmstudio.app.panels.panel import Panel
from svmstudio.app.widgets.text import RIGHT, Readout, muted, set_help, smaller
from svmstudio.kernels.algebra.clip import has_clip, sampling_remark
from svmstudio.machines import NO_VALUE, Description
from svmstudio.machines.description import Remark

AWAITED = "…"


class NumberGrid(QWidget):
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
                    set_help(widget, quantity.heading, quantity.meaning)
                    pair.addWidget(widget)
                pair.setSpacing(4)
                grid.addLayout(pair, row, column, 1, 2 if quantity.wide else 1)
        grid.setColumnStretch(0, 3)
        grid.setColumnStretch(1, 2)


class SolutionPanel(Panel):
    title = "Solution"

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self._numbers = NumberGrid(document.scene.kind)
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
        shown = self.document.results.shown
        description, diagnostics = shown.description, shown.diagnostics
        if shown.kind is not self._numbers.kind:
            self._rebuild(shown.kind)
        awaited = description is not None or self.document.results.pending
        for quantities in shown.kind.rows:
            for quantity in quantities:
                refused = quantity.needs_loo and diagnostics and diagnostics.refusal
                text = description and description.text(quantity, shown.loo)
                dimmed = shown.stale or (quantity.needs_loo and shown.diagnostics_stale)
                self.values[quantity.key].show_text(
                    text or (AWAITED if awaited and not refused else NO_VALUE), dimmed
                )
        outdated = diagnostics and diagnostics.solution is not shown.solution and shown.diagnostics_stale
        found = remarks(description, None if outdated else diagnostics) if description else []
        self.remarks.show_text(("\n" if len(found) < 3 else " ").join(line for line, _ in found), shown.stale)
        set_help(self.remarks, "Remarks", "\n\n".join(f"{line} {why}" for line, why in found))

    def _rebuild(self, kind: type[Description]) -> None:
        old, self._numbers = self._numbers, NumberGrid(kind)
        self.column.replaceWidget(old, self._numbers)
        old.hide()
        old.deleteLater()
        self._numbers.show()


def remarks(description: Description, diagnostics: Diagnostics | None) -> list[Remark]:
    """Return remarks on whatever is unusual about this optimum."""
    found = description.remarks()
    if formula := description.unscaled_formula(3):
        why = "w and b above are in standardized units. This is the same f on the axes as they are drawn."
        found.insert(0, (f"In the data's units, {formula}.", why))
    if description.votes and description.members is None:
        found.append(("Choose a pair above to see its margins and b.", "Each pair has a machine of its own."))
    if diagnostics is None:
        return found
    if description.subject in diagnostics.ambiguous or diagnostics.solution in diagnostics.ambiguous:
        why = "Points repeat, or more lie on the margins than are needed. w is the same for all these α."
        found.append(("α is not unique: other α give the same f.", why))
    if diagnostics.loo and diagnostics.loo.majority_flips:
        why = "The classes are equally large, so leaving a point out hands the other class the majority."
        found.append(("LOO reads high: the majority flips.", why))
    if has_clip(diagnostics.solution.model.kernel):
        why = "clip is built from the points. Leaving one out does not build it again."
        found.append(("LOO holds the clipped kernel fixed.", why))
    if sampled := sampling_remark(diagnostics.solution.model.kernel):
        found.append((sampled, "The spectrum on all of them would take too long. All are trained on."))
    if diagnostics.refusal:
        found.append(("No LOO error: a refit has no solution.", str(diagnostics.refusal)))
    return found
