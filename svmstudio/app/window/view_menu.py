"""The View menu."""

from collections.abc import Iterator
from functools import partial

from svmstudio.app.document.document import Document, layers_on, show_layer
from svmstudio.app.widgets.actions import Action, Entry, Submenu
from svmstudio.app.workspace import Workspace
from svmstudio.figure.canvas.layers import LAYERS, Layer

ZOOM_STEP = 1.4


def entries(document: Document, workspace: Workspace) -> Iterator[Entry]:
    canvas = workspace.stage.canvas

    def layer_action(layer: Layer) -> Action:
        def shown() -> bool:
            return layer.name in layers_on(document)

        def toggle() -> None:
            show_layer(document, layer.name, not shown())

        # The panel's box has the machine's own word for the layer, and is hidden where it has none.
        box = workspace.layers.boxes[layer.name]
        name, offered = f"layer_{layer.name}", lambda: not box.isHidden()
        return Action(name, "layers", box.text, toggle, tip=box.toolTip, checked=shown, visible=offered)

    def part_action(title: str) -> Action:
        part = workspace.parts[title]

        def toggle() -> None:
            workspace.show_part(part, part.isHidden())

        return Action(f"part_{title}", "View", title, toggle, section=2, checked=lambda: not part.isHidden())

    yield Action("zoom_in", "View", "Zoom &In", partial(canvas.zoom, ZOOM_STEP), ("Ctrl++", "Ctrl+="))
    yield Action("zoom_out", "View", "Zoom &Out", partial(canvas.zoom, 1 / ZOOM_STEP), "Ctrl+-")
    yield Action("fit", "View", "&Fit to Points", canvas.fit, "Ctrl+0", "Bring all points into view")
    yield Submenu("layers", "View", "&Show", section=1)
    yield from map(layer_action, LAYERS)
    yield from workspace.stage.pins.entries()
    yield from map(part_action, workspace.parts)
    yield Action("reset_layout", "View", "&Reset Layout", workspace.reset, section=3)
