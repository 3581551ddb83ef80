"""Hides the layers that show the solution, and brings them back one by one."""

from svmstudio.app.document.document import Document, layers_on, show_layer
from svmstudio.figure.canvas.layers import switchable_layers

ORDER = (
    *("boundary", "regions", "field", "margins", "band", "support", "outliers"),
    *("slack", "w", "equations", "alpha", "values", "loo", "bayes"),
)
"""This is the order in which a lecture comes to them."""


class Reveal:
    def __init__(self, document: Document) -> None:
        self._document = document
        self._hidden: list[str] = []
        document.reframed.connect(self._hidden.clear)

    def advance(self) -> None:
        """Show the next hidden layer. If none is hidden, begin by hiding them all."""
        if self._hidden:
            show_layer(self._document, self._hidden.pop(), True)
        else:
            while self._showing():
                self.go_back()

    def go_back(self) -> None:
        if showing := self._showing():
            self._hidden.append(showing[-1])
            show_layer(self._document, showing[-1], False)

    def finish(self) -> None:
        while self._hidden:
            self.advance()

    def _showing(self) -> list[str]:
        offered = {layer.name for layer in switchable_layers(self._document.scene)}
        return [name for name in ORDER if name in offered & layers_on(self._document)]
