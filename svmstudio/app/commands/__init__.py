"""The action table: every command, with its menu and its shortcut."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QMenu

from svmstudio.app import help_pages, pictures
from svmstudio.app.actions import Action, Entry, Submenu, literal
from svmstudio.app.commands import data_menu, edit_menu, file_menu, model_menu, view_menu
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


def entries(window: Window) -> Iterator[Entry]:
    document, tools = window.document, window.workspace.stage.tools
    yield from file_menu.entries(window)
    yield from edit_menu.entries(document, tools, RowCopier(document, window.workspace.points.table.rows))
    yield from window.filing.actions()
    yield from view_menu.entries(window)
    yield from data_menu.entries(window, tools)
    yield from model_menu.entries(window.model_edits)
    yield Action("controls", "Help", "&Mouse and Keys", partial(help_pages.show_controls, window), "F1")
    yield Action("about", "Help", "&About svmstudio", partial(help_pages.show_about, window))
