"""The File menu's pictures, and Quit. The rest of it comes from `filing`."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from svmstudio.app import pictures
from svmstudio.app.actions import Action, Entry

if TYPE_CHECKING:
    from svmstudio.app.window import Window


def entries(window: Window) -> Iterator[Entry]:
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
    of_bars = partial(action, enabled=lambda: not window.workspace.bars.isHidden())
    yield of_bars("export_bars", text="Export α and ξ &Bars…", run=partial(pictures.export, bars, document))
    yield of_bars("copy_bars", text="Copy α and ξ Bars", run=partial(pictures.copy, bars, document))
    yield Action("quit", "File", "&Quit", window.close, "Ctrl+Q", section=9)
