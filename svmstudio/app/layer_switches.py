"""Which of the canvas's layers a document has switched on."""

from dataclasses import replace

from svmstudio.app.document import Document
from svmstudio.figure.layers import DEFAULT_LAYERS


def layers_on(document: Document) -> frozenset[str]:
    layers = document.scene.view.layers
    return DEFAULT_LAYERS if layers is None else layers


def show_layer(document: Document, name: str, on: bool) -> None:
    layers = layers_on(document) | {name} if on else layers_on(document) - {name}
    document.set_view(replace(document.scene.view, layers=layers))
