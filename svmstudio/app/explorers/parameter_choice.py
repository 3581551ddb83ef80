"""A list of the parameters that the model has at present."""

from collections.abc import Callable

from svmstudio.app.widgets.choice import Choice
from svmstudio.kernels import Parameter


class ParameterChoice(Choice):
    def __init__(self, name: str, changed: Callable[[object], None]) -> None:
        """Each entry is `name`, then the parameter's symbol."""
        super().__init__({}, changed)
        self.setAccessibleName(name)
        self._offered: list[Parameter] | None = None

    def offer(self, parameters: list[Parameter], usual: Parameter | None) -> Parameter | None:
        """List `parameters`, and return the chosen one: `usual`, once the last choice is no longer there."""
        if parameters != self._offered:
            chosen, self._offered = self.currentData(), parameters
            self.blockSignals(True)
            self.clear()
            for parameter in parameters:
                self.addItem(f"{self.accessibleName()} {parameter.symbol}", parameter.name)
            self.setCurrentIndex(
                self.findData(chosen if self.findData(chosen) >= 0 else usual and usual.name)
            )
            self.blockSignals(False)
            self.setEnabled(len(parameters) > 1)
        return parameters[self.currentIndex()] if parameters else None
