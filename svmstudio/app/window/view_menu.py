"""The View menu."""

from collections.abc import Iterator
from functools import partial

from svmstudio.app.document.document import Document, layers_on, show_layer
from svmstudio.app.stage.stage import Stage
from svmstudio.app.widgets.actions import Action, Entry, Submenu
from svmstudio.app.workspace import Workspace
from svmstudio.figure.canvas.layers import LAYERS, Layer
from svmstudio.scene.comparing import without_panels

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
    yield from _compare_entries(document, workspace.stage)
    yield from map(part_action, workspace.parts)
    yield Action("reset_layout", "View", "&Reset Layout", workspace.reset, section=3)


def _compare_entries(document: Document, stage: Stage) -> Iterator[Entry]:
    def set_up() -> None:
        from svmstudio.app.stage.compare_dialog import CompareDialog

        dialog = CompareDialog(document, stage.window())
        dialog.finished.connect(dialog.deleteLater)
        dialog.open()

    def choose_next() -> None:
        stage.panels.choose((stage.grid.chosen + 1) % len(stage.grid.settings))

    action, stop = (
        partial(Action, menu="View", section=1),
        partial(document.edit, "Stop Comparing", without_panels),
    )
    tip = "Split the canvas into panels that differ in C, the kernel or another setting"
    yield action("compare", text="&Compare…", run=set_up, shortcut="Ctrl+K", tip=tip)
    yield action(
        "next_panel",
        text="&Next Panel",
        run=choose_next,
        shortcut="K",
        visible=lambda: bool(document.scene.panel_models),
    )
    yield action(
        "stop_comparing",
        text="St&op Comparing",
        run=stop,
        shortcut="Ctrl+Shift+K",
        tip="Keep only the chosen panel",
        visible=lambda: bool(document.scene.panels),
    )
