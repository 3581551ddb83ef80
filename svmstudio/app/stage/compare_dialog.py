"""The dialog that sets up panels: a setting with its values, and a second one for rows and columns."""

from collections.abc import Callable

from PySide6.QtWidgets import QDialog, QDialogButtonBox, QGridLayout, QLabel, QLineEdit, QWidget

from svmstudio.app.document.document import Document
from svmstudio.app.widgets.controls import DropDown
from svmstudio.app.widgets.text import muted, plain_label
from svmstudio.common.errors import Refusal
from svmstudio.common.wording import exact_text, sentence_case
from svmstudio.machines import LOSSES, Model
from svmstudio.scene import Scene
from svmstudio.scene.comparing import split_values, with_panels
from svmstudio.scene.panels import KERNEL, LOSS, Varied, comparable, value_of

NOTHING = ""
USUAL_VALUES = {
    "C": "0.1, 1, 10, 100",
    "nu": "0.1, 0.3, 0.5, 0.7",
    "epsilon": "0.05, 0.1, 0.3, 0.6",
    KERNEL: "linear, poly(degree=2), poly(degree=3), rbf",
    LOSS: ", ".join(LOSSES),
}
MOST_BESIDE_ANOTHER = 3


def usual_values(model: Model, name: str, most: int = 4) -> tuple[str, ...]:
    """Values to start from. The model's own is among them, so that comparing never loses it."""
    own = value_of(model, name)
    if name in USUAL_VALUES:
        values = list(split_values(USUAL_VALUES[name]))
    else:
        parameter = next(each for each in model.kernel.settings() if each.name == name)
        about = [float(own) * factor for factor in (0.1, 1, 10, 100)] if float(own) else [0, 0.5, 1, 2]
        numbers = [1, 2, 3, 5] if parameter.whole else [float(f"{value:.12g}") for value in about]
        values = [exact_text(value) for value in numbers if not parameter.fault(value)]
    values = values[:most]
    if own not in values and name == KERNEL:
        alike = [text for text in values if text.startswith(model.kernel.name)] or values
        values[values.index(alike[-1])] = own
    elif own not in values:
        values[
            min(range(len(values)), key=lambda index: abs(float(values[index]) - min(float(own), 1e9)))
        ] = own
    return tuple(values)


class SettingRow:
    def __init__(self, model: Model, name: str, changed: Callable[[], None], optional: bool) -> None:
        self._model, self._changed = model, changed
        titles = {
            key: sentence_case(symbol)
            if key in (KERNEL, LOSS)
            else f"{symbol} ({key})"
            if key != symbol
            else key
            for key, symbol in comparable(model).items()
        }
        self.setting = DropDown(({NOTHING: "Nothing else"} if optional else {}) | titles, self._suggest)
        self.setting.setAccessibleName(name)
        self.setting.setMinimumWidth(24 * self.setting.fontMetrics().averageCharWidth())
        self.values = QLineEdit()
        self.values.setEnabled(not optional)
        self.values.setAccessibleName(f"{name}: values")
        self.values.setMinimumWidth(42 * self.values.fontMetrics().averageCharWidth())
        self.values.textChanged.connect(lambda: changed())

    @property
    def varied(self) -> list[Varied]:
        name = self.setting.currentData()
        return [Varied(name, split_values(self.values.text()))] if name else []

    def show(self, varied: Varied) -> None:
        self.setting.show_choice(varied.name)
        self.values.setEnabled(bool(varied.name))
        self.values.setText(", ".join(varied.values))

    def _suggest(self, name: str) -> None:
        self.show(Varied(name, usual_values(self._model, name) if name else ()))
        self._changed()


class CompareDialog(QDialog):
    def __init__(self, document: Document, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Compare")
        self._document, scene = document, document.scene
        self.first = SettingRow(scene.model, "Setting", self._check, optional=False)
        self.second = SettingRow(scene.model, "Second setting", self._check, optional=True)
        self.second.setting.currentIndexChanged.connect(self._make_room)
        self.message = plain_label()
        self.message.setMinimumHeight(3 * self.fontMetrics().lineSpacing())
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        self.compare = buttons.addButton("&Compare", QDialogButtonBox.ButtonRole.AcceptRole)
        self.compare.setDefault(True)
        buttons.accepted.connect(self._apply)
        buttons.rejected.connect(self.reject)

        grid = QGridLayout(self)
        grid.addWidget(
            muted(QLabel("Each value gets a panel. All panels share the points and the view.")), 0, 0, 1, 3
        )
        for line, (words, row) in enumerate((("Vary", self.first), ("and", self.second)), 1):
            for column, widget in enumerate((QLabel(words), row.setting, row.values)):
                grid.addWidget(widget, line, column)
        grid.addWidget(self.message, 3, 0, 1, 3)
        grid.addWidget(buttons, 4, 0, 1, 3)
        grid.setColumnStretch(2, 1)
        name = self.first.setting.currentData()
        present = scene.panels.varied if scene.panels and scene.panel_models else ()
        for row, varied in zip(
            (self.first, self.second),
            present or [Varied(name, usual_values(scene.model, name))],
            strict=False,
        ):
            row.show(varied)
        self.first.values.setFocus()

    def _split(self, scene: Scene) -> Scene:
        return with_panels(scene, self.first.varied + self.second.varied)

    def _make_room(self) -> None:
        """Shorten the suggested values, since four by four would be too many panels."""
        model = self._document.scene.model
        for row in (self.first, self.second) if self.second.varied else ():
            (varied,) = row.varied
            if varied.values == usual_values(model, varied.name):
                row.show(Varied(varied.name, usual_values(model, varied.name, MOST_BESIDE_ANOTHER)))

    def _check(self) -> None:
        try:
            panels = self._split(self._document.scene).panels
        except Refusal as refusal:
            panels, text = None, str(refusal)
        if panels:
            text = f"{len(panels)} panels, {panels.columns} across."
        self.message.setText(text)
        self.compare.setEnabled(panels is not None)

    def _apply(self) -> None:
        if self._document.edit("Compare", self._split):
            self.accept()
