"""The commands that are used most, as buttons."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QToolBar, QToolButton, QWidget

from svmstudio.app.document.document import Document
from svmstudio.app.stage.tools import TOOLS
from svmstudio.app.widgets.actions import Actions, literal
from svmstudio.app.widgets.styling import class_marker, icon
from svmstudio.app.widgets.text import tooltip
from svmstudio.app.window.class_menu import KEYS
from svmstudio.figure.paint.looks import Looks
from svmstudio.figure.paint.names import without_latex

NAME_PIXELS = 110
# If the buttons do not fit, these groups lose their text in turn. The legend also names the classes.
ICON_ONLY_GROUPS = (
    ("undo", "redo"),
    ("snap", "fit"),
    tuple(f"class_{key}" for key in KEYS),
    ("explorers", "export"),
)


class Toolbar(QToolBar):
    def __init__(self, document: Document, commands: Actions) -> None:
        super().__init__("Tools", movable=False, iconSize=QSize(18, 18))
        self._document, self._commands = document, commands
        self.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.PreventContextMenu)
        self._shown: tuple[tuple[str, ...], Looks] | None = None
        for key in KEYS:
            self.addAction(commands[f"class_{key}"])
            self._button(f"class_{key}").setAccessibleName(f"Class {key}")
        for name, text in (("add_class", "Add class"), ("remove_class", "Remove class")):
            self._add(name, text)
            self._button(name).setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonIconOnly)
        self._after_classes = self.addSeparator()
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
        for text in ("Lessons", "Examples", "Explorers"):
            self._add(text.lower(), text)
        self.addSeparator()
        self._add("export", "Export")
        document.scene_changed.connect(self._name_classes)
        self._name_classes()

    def redraw_classes(self) -> None:
        self._shown = None
        self._name_classes()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def _add(self, name: str, text: str) -> None:
        action = self._commands[name]
        action.setIcon(icon(text.lower().replace(" ", "_")))
        action.setIconText(text)
        action.setIconVisibleInMenu(False)
        self.addAction(action)

    def _button(self, name: str) -> QToolButton:
        button = self.widgetForAction(self._commands[name])
        assert isinstance(button, QToolButton)
        return button

    def _name_classes(self) -> None:
        scene = self._document.scene
        names = scene.class_names if scene.kind.labelled else ()
        looks = Looks.of(scene)
        if (names, looks) == self._shown:
            return
        self._shown = names, looks
        self._after_classes.setVisible(bool(names))
        for key, index in enumerate(scene.class_order, 1):
            name, action = without_latex(scene.class_names[index]), self._commands[f"class_{key}"]
            action.setIcon(class_marker(index, looks))
            action.setIconText(
                literal(self.fontMetrics().elidedText(name, Qt.TextElideMode.ElideRight, NAME_PIXELS))
            )
            action.setToolTip(tooltip(f"New points get the class {name} ({key})"))
            self._button(f"class_{key}").setAccessibleName(f"Class {name}")
        self._commands.refresh()
        self._fit()

    def _fit(self) -> None:
        def show_words(names: tuple[str, ...], shown: bool) -> None:
            style = self.toolButtonStyle() if shown else Qt.ToolButtonStyle.ToolButtonIconOnly
            for name in names:
                self._button(name).setToolButtonStyle(style)

        for names in ICON_ONLY_GROUPS:
            show_words(names, True)
        for names in ICON_ONLY_GROUPS:
            if self.sizeHint().width() > self.width():
                show_words(names, False)
