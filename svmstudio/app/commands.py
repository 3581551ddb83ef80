"""The action table: every command, with its menu and its shortcut."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QMenu

from svmstudio.app import help_pages, pictures
from svmstudio.app.actions import Action, Entry, Submenu, literal
from svmstudio.app.document import Document
from svmstudio.app.model_edits import LOSS_TIP, LOSS_TITLES, SWITCHES, ModelEdits, Switch
from svmstudio.app.mouse.tools import ARROWS, TOOLS, MouseTools, Tool
from svmstudio.app.panels.generator import RESAMPLE_TIP, generate, resample
from svmstudio.app.panels.layers import layers_on, show_layer
from svmstudio.app.row_copier import RowCopier
from svmstudio.figure.layers import LAYERS, Layer
from svmstudio.files.examples import examples
from svmstudio.kernels import KERNELS
from svmstudio.scene import NEGATIVE, POSITIVE
from svmstudio.scene.edits import clear_points, delete_points, flip_points
from svmstudio.scene.generators import SHAPES
from svmstudio.solver import Loss

if TYPE_CHECKING:
    from svmstudio.app.window import Window

Standard = QKeySequence.StandardKey
ZOOM_STEP = 1.4


def entries(window: Window) -> Iterator[Entry]:
    document, tools = window.document, window.workspace.stage.tools
    yield from window.filing.actions()
    yield from _file(window)
    yield from _edit(document, tools, RowCopier(document, window.workspace.points.table.rows))
    yield from _view(window)
    yield from _data(window, tools)
    yield from _model(window.model_edits)
    yield Action("controls", "Help", "&Mouse and Keys", partial(help_pages.show_controls, window), "F1")
    yield Action("about", "Help", "&About svmstudio", partial(help_pages.show_about, window))


def _file(window: Window) -> Iterator[Entry]:
    action = partial(Action, menu="File", section=2)
    canvas, bars, document = window.canvas, window.workspace.bars.bars, window.document
    yield action(
        "export",
        text="&Export Image…",
        run=partial(pictures.export, canvas, document, with_scene=True),
        shortcut="Ctrl+E",
        tip="Save the figure as PNG, SVG or PDF",
    )
    yield action(
        "copy_image",
        text="&Copy Image",
        run=partial(pictures.copy, canvas, document),
        shortcut="Ctrl+Shift+C",
    )
    of_bars = partial(action, enabled=bars.isVisible)
    yield of_bars("export_bars", text="Export α and ξ &Bars…", run=partial(pictures.export, bars, document))
    yield of_bars("copy_bars", text="Copy α and ξ Bars", run=partial(pictures.copy, bars, document))
    yield Action("quit", "File", "&Quit", window.close, "Ctrl+Q", section=9)


def _edit(document: Document, tools: MouseTools, copier: RowCopier) -> Iterator[Entry]:
    def selected() -> bool:
        return len(document.selection) > 0

    def select_all() -> None:
        document.select(range(len(document.scene)))

    def select_support() -> None:
        if solution := document.results.solution:
            document.select(solution.support)

    def flip() -> None:
        document.edit("Flip Class", partial(flip_points, indices=document.selection))

    def delete() -> None:
        document.edit("Delete", partial(delete_points, indices=document.selection))

    yield Action(
        "undo",
        "Edit",
        lambda: f"&Undo {document.undo_label or ''}".strip(),
        document.undo,
        Standard.Undo,
        "Take back the last change",
        enabled=lambda: document.undo_label is not None,
    )
    yield Action(
        "redo",
        "Edit",
        lambda: f"&Redo {document.redo_label or ''}".strip(),
        document.redo,
        ("Ctrl+Shift+Z", "Ctrl+Y"),
        "Make the change again",
        enabled=lambda: document.redo_label is not None,
    )
    tip = "Copy the selected points, or all of them, as rows for a spreadsheet"
    yield Action("copy", "Edit", "&Copy Rows", copier.copy, "Ctrl+C", tip, section=1)
    yield Action("select_all", "Edit", "Select &All", select_all, "Ctrl+A", section=2)
    yield Action(
        "select_support", "Edit", "Select &Support Vectors", select_support, "Ctrl+Shift+A", section=2
    )
    yield Action("select_none", "Edit", "Select &None", tools.escape, "Esc", section=2)
    yield Action("flip", "Edit", "&Flip Class", flip, "F", section=3, enabled=selected)
    yield Action("delete", "Edit", "&Delete", delete, ("Del", "Backspace"), section=3, enabled=selected)
    yield Submenu("nudge", "Edit", "Nud&ge", section=3)
    for key, direction in ARROWS.items():
        # The canvas handles the arrows itself, so that sliders and the table keep theirs.
        name = QKeySequence(key).toString()
        run = partial(tools.nudge, direction)
        yield Action(f"nudge_{name.lower()}", "nudge", f"{name}\t{name}", run, enabled=selected)
    clear = partial(document.edit, "Clear Points", clear_points)
    yield Action(
        "clear",
        "Edit",
        "C&lear Points",
        clear,
        "Ctrl+Del",
        section=4,
        enabled=lambda: len(document.scene) > 0,
    )


def _view(window: Window) -> Iterator[Entry]:
    canvas, document, workspace = window.canvas, window.document, window.workspace

    def layer_action(layer: Layer) -> Action:
        def shown() -> bool:
            return layer.name in layers_on(document)

        def toggle() -> None:
            show_layer(document, layer.name, not shown())

        return Action(f"layer_{layer.name}", "layers", layer.title, toggle, tip=layer.tooltip, checked=shown)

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
    yield from map(part_action, workspace.parts)
    yield Action("reset_layout", "View", "&Reset Layout", workspace.reset, section=3)


def _data(window: Window, tools: MouseTools) -> Iterator[Entry]:
    document = window.document

    def class_action(index: int, key: str) -> Action:
        return Action(
            f"class_{index}",
            "Data",
            lambda: literal(f"Class {document.scene.class_names[index]}"),
            partial(tools.choose_class, index),
            key,
            "New points get this class",
            checked=lambda: tools.class_index == index,
        )

    def tool_action(tool: Tool) -> Action:
        run, name, tip = partial(tools.choose_tool, tool), f"tool_{tool.name.lower()}", tool.hint.rstrip(".")
        return Action(name, "Data", tool.name, run, tool.key, tip, 1, checked=lambda: tools.tool is tool)

    def toggle_snapping() -> None:
        tools.set_snapping(not tools.snapping)
        show_layer(document, "grid", tools.snapping)

    def list_examples(menu: QMenu) -> None:
        for example in examples():
            action = menu.addAction(
                literal(example.title), partial(document.visit, "Open Example", example.load())
            )
            action.setToolTip(example.notes)

    def choose_shape(name: str) -> None:
        generate(document, shape=name)
        window.workspace.show_generator()

    yield class_action(POSITIVE, "1")
    yield class_action(NEGATIVE, "2")
    yield from map(tool_action, TOOLS)
    tip = "Put new and moved points on round coordinates"
    yield Action(
        "snap", "Data", "Snap to &Grid", toggle_snapping, "G", tip, 2, checked=lambda: tools.snapping
    )
    yield Submenu("examples", "Data", "E&xamples", list_examples, section=3)
    yield Submenu("generate", "Data", "Ge&nerate", section=3)
    for name, shape in SHAPES.items():
        yield Action(f"generate_{name}", "generate", shape.title, partial(choose_shape, name))
    yield Action("resample", "Data", "New Sa&mple", partial(resample, document), "Ctrl+R", RESAMPLE_TIP, 3)


def _model(edits: ModelEdits) -> Iterator[Entry]:
    def kernel_action(number: int, name: str) -> Action:
        run, title = partial(edits.choose_kernel, name), f"{KERNELS[name].title} Kernel"
        return Action(
            f"kernel_{name}",
            "Model",
            title,
            run,
            f"Ctrl+{number}",
            checked=lambda: edits.model.kernel.name == name,
        )

    def loss_action(loss: Loss) -> Action:
        return Action(
            f"loss_{loss}",
            "Model",
            f"{LOSS_TITLES[loss].title()} Loss",
            partial(edits.choose_loss, loss),
            tip=LOSS_TIP,
            section=2,
            enabled=lambda: not edits.model.hard_margin,
            checked=lambda: edits.model.loss == loss,
        )

    def switch_action(switch: Switch) -> Action:
        run = partial(edits.toggle, switch)
        return Action(
            switch.name,
            "Model",
            switch.title,
            run,
            tip=switch.tip,
            section=3,
            checked=lambda: switch.is_on(edits.model),
        )

    yield from (kernel_action(number, name) for number, name in enumerate(KERNELS, 1))
    yield Action("double_cost", "Model", "&Double C", partial(edits.scale_cost, 2), "]", section=1)
    yield Action("halve_cost", "Model", "&Halve C", partial(edits.scale_cost, 0.5), "[", section=1)
    yield from map(loss_action, LOSS_TITLES)
    yield from map(switch_action, SWITCHES)
