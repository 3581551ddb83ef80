"""The action table: every command, with its menu and its shortcut."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from svmstudio.app import help_pages
from svmstudio.app.actions import Action, Entry
from svmstudio.app.commands import class_menu, data_menu, edit_menu, file_menu, model_menu, view_menu
from svmstudio.app.row_copier import RowCopier

if TYPE_CHECKING:
    from svmstudio.app.window import Window


def entries(window: Window) -> Iterator[Entry]:
    document, tools = window.document, window.workspace.stage.tools
    yield from file_menu.entries(window)
    yield from edit_menu.entries(document, tools, RowCopier(document, window.workspace.points.table.rows))
    yield from window.filing.actions()
    yield from view_menu.entries(window)
    yield from class_menu.entries(document, tools)
    yield from data_menu.entries(window, tools)
    yield from model_menu.entries(window.model_edits)
    yield from window.lessons.entries()
    yield from window.explorers.entries()
    for part in (window.presenter, window.appearance, window.crosshair, window.sweeps):
        yield from part.entries()
    yield Action("controls", "Help", "&Mouse and Keys", partial(help_pages.show_controls, window), "F1")
    yield Action("about", "Help", "&About svmstudio", partial(help_pages.show_about, window))
