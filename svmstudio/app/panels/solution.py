"""The solution's numbers, and the remarks under them. The rarer numbers are a click away."""

from PySide6.QtCore import QMargins, QSettings, Qt
from PySide6.QtWidgets import QHBoxLayout, QToolButton, QWidget

from svmstudio.app.document.document import Document
from svmstudio.app.document.shown import Diagnostics
from svmstudio.app.panels.numbers import NumberGrid
from svmstudio.app.panels.pair_choice import PairChoice
from svmstudio.app.panels.panel import Panel
from svmstudio.app.widgets.text import Readout, set_help, smaller
from svmstudio.figure.paint.names import without_latex
from svmstudio.kernels.algebra.clip import has_clip, sampling_remark
from svmstudio.machines import Description
from svmstudio.machines.description import Remark

UNFOLDED_SETTING = "layout/more_numbers"


class SolutionPanel(Panel):
    title = "Solution"

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        kind = document.scene.kind
        self._first, self._rest = NumberGrid(kind.rows), NumberGrid(kind.more_rows)
        self.pair = PairChoice(document)
        self.more = QToolButton(autoRaise=True)
        self.more.setObjectName("fold")
        self.more.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        set_help(self.more, "More numbers", "w, the objectives, the KKT residual and others")
        self.more.clicked.connect(self._toggle)
        self.remarks = Readout(lines=2)
        self.remarks.setFont(smaller(self.font()))
        self.column.setSpacing(3)
        self.column.setContentsMargins(self.column.contentsMargins() - QMargins(0, 2, 0, 4))
        beside = QWidget()
        row = QHBoxLayout(beside)
        row.setContentsMargins(0, 0, 0, 0)
        row.addWidget(self.pair, 1)
        row.addWidget(self.more, alignment=Qt.AlignmentFlag.AlignRight)
        self.add_heading(beside)
        for widget in (self._first, self._rest, self.remarks):
            self.column.addWidget(widget)
        self.column.addStretch()
        self.pair.refresh()
        self.keep_unfolded(False)
        self.follow(document.results.changed)

    @property
    def values(self) -> dict[str, Readout]:
        return self._first.values | self._rest.values

    def keep_unfolded(self, kept: bool) -> None:
        """Show every number, or else go back to what the user chose."""
        self.more.setVisible(not kept)
        self._unfold(kept or QSettings().value(UNFOLDED_SETTING, False, bool) is True)

    def refresh(self) -> None:
        results = self.document.results
        shown = results.shown
        description, diagnostics = shown.description, shown.diagnostics
        if (shown.kind.rows, shown.kind.more_rows) != (self._first.rows, self._rest.rows):
            self._first = self._first.give_way_to(NumberGrid(shown.kind.rows))
            self._rest = self._rest.give_way_to(NumberGrid(shown.kind.more_rows))
        for numbers in (self._first, self._rest):
            numbers.show_results(results)
        outdated = diagnostics and diagnostics.solution is not shown.solution and shown.diagnostics_stale
        found = remarks(description, None if outdated else diagnostics) if description else []
        lines = ("\n" if len(found) < 3 else " ").join(line for line, _ in found)
        self.remarks.show_text(without_latex(lines), shown.stale)
        set_help(self.remarks, "Remarks", "\n\n".join(f"{line} {why}" for line, why in found))

    def _toggle(self) -> None:
        unfolded = self._rest.isHidden()
        QSettings().setValue(UNFOLDED_SETTING, unfolded)
        self._unfold(unfolded)

    def _unfold(self, unfolded: bool) -> None:
        self.more.setText("Less ▴" if unfolded else "More ▾")
        self._rest.setVisible(unfolded)


def remarks(description: Description, diagnostics: Diagnostics | None) -> list[Remark]:
    """Return remarks on whatever is unusual about this optimum."""
    found = description.remarks()
    if formula := description.unscaled_formula(3):
        why = "w and b are in standardized units. This is the same f on the axes as they are drawn."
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
