"""The action table: every command, with its menu and its shortcut."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from svmstudio.app import help_pages
from svmstudio.app.actions import Action, Entry
from svmstudio.app.commands import data_menu, edit_menu, file_menu, model_menu, view_menu
from svmstudio.app.row_copier import RowCopier

if TYPE_CHECKING:
    from svmstudio.app.window import Window


def entries(window: Window) -> Iterator[Entry]:
    document, tools = window.document, window.workspace.stage.tools
    yield from file_menu.entries(window)
    yield from edit_menu.entries(document, tools, RowCopier(document, window.workspace.points.table.rows))
    yield from window.filing.actions()
    yield from view_menu.entries(window)
    yield from data_menu.entries(window, tools)
    yield from model_menu.entries(window.model_edits)
    yield from window.explorers.entries()
    yield Action("controls", "Help", "&Mouse and Keys", partial(help_pages.show_controls, window), "F1")
    yield Action("about", "Help", "&About svmstudio", partial(help_pages.show_about, window))
