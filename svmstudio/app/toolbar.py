"""The commands that are used most, as buttons."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QSizePolicy, QToolBar, QToolButton, QWidget

from svmstudio.app.actions import Actions, literal
from svmstudio.app.document import Document
from svmstudio.app.mouse.tools import TOOLS
from svmstudio.app.styling import icon
from svmstudio.app.widgets.text import describe
from svmstudio.figure.markers import class_icon
from svmstudio.scene import NEGATIVE, POSITIVE

CLASS_NAME_PIXELS = 110


class Toolbar(QToolBar):
    def __init__(self, document: Document, commands: Actions) -> None:
        super().__init__("Tools", movable=False, iconSize=QSize(18, 18))
        self._document, self._commands = document, commands
        self.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.PreventContextMenu)
        for index in (POSITIVE, NEGATIVE):
            commands[f"class_{index}"].setIcon(class_icon(index))
            self.addAction(commands[f"class_{index}"])
        self.addSeparator()
        for tool in TOOLS:
            self._add(f"tool_{tool.name.lower()}", tool.name)
        self.addSeparator()
        self._add("snap", "Snap")
        self._add("fit", "Fit")
        self.addSeparator()
        self._add("undo", "Undo")
        self._add("redo", "Redo")
        gap = QWidget()
        gap.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        self.addWidget(gap)
        self._add("explore", "Explore")
        self.examples = QToolButton(popupMode=QToolButton.ToolButtonPopupMode.InstantPopup)
        self.examples.setText("Examples ▾")
        self.examples.setIcon(icon("examples"))
        self.examples.setToolButtonStyle(self.toolButtonStyle())
        self.examples.setMenu(commands.menus["examples"])
        describe(
            self.examples, "Examples", "Ready scenes, each with something to try. Undo brings your own back."
        )
        self.addWidget(self.examples)
        self._add("export", "Export")
        document.scene_changed.connect(self._name_classes)
        self._name_classes()

    def _add(self, name: str, text: str) -> None:
        action = self._commands[name]
        action.setIcon(icon(text.lower()))
        action.setIconText(text)
        action.setIconVisibleInMenu(False)
        self.addAction(action)

    def _name_classes(self) -> None:
        for index, name in enumerate(self._document.scene.class_names):
            text = self.fontMetrics().elidedText(name, Qt.TextElideMode.ElideRight, CLASS_NAME_PIXELS)
            self._commands[f"class_{index}"].setIconText(literal(text))
