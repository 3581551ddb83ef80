"""A switch for each layer of the canvas."""

from PySide6.QtWidgets import QCheckBox

from svmstudio.app.document.document import Document, layers_on, show_layer
from svmstudio.app.panels.panel import Panel
from svmstudio.app.widgets.text import set_help
from svmstudio.figure.canvas.layers import LAYERS, switchable_layers


class LayersPanel(Panel):
    title = "Show"

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.boxes = {layer.name: QCheckBox(layer.title) for layer in LAYERS}
        self.column.setSpacing(4)
        for layer in LAYERS:
            box = self.boxes[layer.name]
            box.clicked.connect(lambda on, name=layer.name: show_layer(document, name, on))
            self.column.addWidget(box)
        self.column.addStretch()
        self._kind: type | None = None
        self._reword()
        document.scene_changed.connect(self._reword)
        document.view_changed.connect(self._reword)
        document.view_changed.connect(self.refresh)
        document.reframed.connect(self.refresh)

    def refresh(self) -> None:
        on = layers_on(self.document)
        for name, box in self.boxes.items():
            box.setChecked(name in on)

    def _reword(self) -> None:
        if (kind := self.document.scene.kind) is self._kind:
            return
        self._kind, offered = kind, {layer.name: layer for layer in switchable_layers(self.document.scene)}
        for name, box in self.boxes.items():
            box.setVisible(name in offered)
            if layer := offered.get(name):
                box.setText(layer.title)
                set_help(box, layer.title, layer.tooltip.replace("\n", " "))
