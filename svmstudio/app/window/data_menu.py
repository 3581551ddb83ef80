"""The Data menu."""

from collections.abc import Callable, Iterator
from functools import partial

from svmstudio.app.document.document import Document, show_layer
from svmstudio.app.panels.generator import RESAMPLE_TIP, generate, resample
from svmstudio.app.stage.tools import ANNOTATING_TOOLS, TOOLS, MouseTools, Tool
from svmstudio.app.widgets.actions import Action, Entry, Submenu
from svmstudio.scene.edits import annotated
from svmstudio.scene.generators import SHAPES


def entries(document: Document, tools: MouseTools, show_generator: Callable[[], None]) -> Iterator[Entry]:
    def tool_action(tool: Tool, menu: str = "Data") -> Action:
        run, name, tip = partial(tools.choose_tool, tool), f"tool_{tool.name.lower()}", tool.hint.rstrip(".")
        return Action(name, menu, tool.name, run, tool.key, tip, 1, checked=lambda: tools.tool is tool)

    def toggle_snapping() -> None:
        tools.set_snapping(not tools.snapping)
        show_layer(document, "grid", tools.snapping)

    def choose_shape(name: str) -> None:
        generate(document, shape=name)
        show_generator()

    def removal(name: str, text: str, key: tuple[str, ...], *kinds: str) -> Action:
        run = partial(document.edit, text, lambda scene: annotated(scene, **dict.fromkeys(kinds, ())))

        def present() -> bool:
            return any(getattr(document.scene.annotations, kind) for kind in kinds)

        return Action(name, "annotate", text, run, key, section=2, enabled=present)

    yield from map(tool_action, TOOLS)
    yield Submenu("annotate", "Data", "Anno&tate", section=1)
    yield from (tool_action(tool, "annotate") for tool in ANNOTATING_TOOLS)
    yield removal("wipe", "Wipe Pen Strokes", ("Shift+D",), "strokes")
    yield removal("remove_annotations", "Remove All Annotations", (), "notes", "probes", "strokes")
    tip = "Put new and moved points on round coordinates"
    yield Action(
        "snap", "Data", "Snap to &Grid", toggle_snapping, "G", tip, 2, checked=lambda: tools.snapping
    )
    yield Submenu("generate", "Data", "Ge&nerate", section=3)
    for name, shape in SHAPES.items():
        yield Action(f"generate_{name}", "generate", shape.title, partial(choose_shape, name))
    yield Action("resample", "Data", "New Sa&mple", partial(resample, document), "Ctrl+R", RESAMPLE_TIP, 3)
