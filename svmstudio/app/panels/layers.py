"""A switch for each layer of the canvas. The common ones are in view, and the rest are a click away."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QToolButton, QVBoxLayout, QWidget

from svmstudio.app.document.document import Document, layers_on, show_layer
from svmstudio.app.panels.panel import Panel
from svmstudio.app.widgets.text import set_help
from svmstudio.figure.canvas.layers import LAYERS, Layer, switchable_layers

COMMON = ("boundary", "margins", "support", "slack", "numbers")
SPACING = 4


class LayersPanel(Panel):
    title = "Show"

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.boxes = {layer.name: QCheckBox(layer.title) for layer in LAYERS}
        self.more, rare = QToolButton(autoRaise=True), QWidget()
        self.more.setObjectName("fold")
        self.more.setCheckable(True)
        self.more.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        set_help(self.more, "More layers", "Equations, α and ξ beside the points, w, the grid and others")
        rare_column = QVBoxLayout(rare)
        rare_column.setContentsMargins(0, 0, 0, 0)
        for column in (self.column, rare_column):
            column.setSpacing(SPACING)
        for name in COMMON:
            self.column.addWidget(self.boxes[name])
        self.column.addWidget(self.more)
        self.column.addWidget(rare)
        self.column.addStretch()
        for layer in LAYERS:
            name, box = layer.name, self.boxes[layer.name]
            _word(box, layer)
            box.clicked.connect(lambda on, name=name: show_layer(document, name, on))
            if name not in COMMON:
                rare_column.addWidget(box)
        self._rare = rare
        self.more.toggled.connect(self._unfold)
        self._unfold(False)
        self._offered: dict[str, Layer] = {}
        self._reword()
        document.scene_changed.connect(self._reword)
        document.view_changed.connect(self._reword)
        document.view_changed.connect(self.refresh)
        document.reframed.connect(self.refresh)

    def refresh(self) -> None:
        on = layers_on(self.document)
        for name, box in self.boxes.items():
            box.setChecked(name in on)

    def _unfold(self, unfolded: bool) -> None:
        self.more.setText("Fewer layers ▴" if unfolded else "More layers ▾")
        self._rare.setVisible(unfolded)

    def _reword(self) -> None:
        offered = {layer.name: layer for layer in switchable_layers(self.document.scene)}
        if offered == self._offered:
            return
        self._offered = offered
        for name, box in self.boxes.items():
            box.setVisible(name in offered)
            if layer := offered.get(name):
                _word(box, layer)


def _word(box: QCheckBox, layer: Layer) -> None:
    box.setText(layer.title)
    set_help(box, layer.title, layer.tooltip.replace("\n", " "))
