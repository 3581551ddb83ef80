"""Opens and closes the explorers. It loads none of them at launch."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QObject, Signal

from svmstudio.app.document.document import Document
from svmstudio.app.explorers.catalogue import EXPLORERS
from svmstudio.app.widgets.actions import Action, Entry
from svmstudio.app.workspace import Workspace
from svmstudio.common.errors import Refusal

if TYPE_CHECKING:
    from svmstudio.app.explorers.base.explorer import Explorer
    from svmstudio.app.explorers.pane import Pane
    from svmstudio.lessons.quantities import Settings


class Explorers(QObject):
    changed = Signal()
    adjusted = Signal()
    """A setting of the open explorer may have changed."""

    def __init__(self, document: Document, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._document, self._workspace = document, workspace
        self.pane: Pane | None = None
        self.name: str | None = None
        """The name of the open explorer."""
        self._last = next(iter(EXPLORERS))
        self._due: dict[str, Settings] = {}
        """The settings that each explorer takes when it is next shown. A hidden one must not draw."""
        self._concealed = self._arranged = self._beside = False

    def open(self, name: str, arranged: bool = False) -> Explorer:
        """One that a lesson has `arranged` takes no room while it is concealed. Any other says why it is."""
        from svmstudio.app.explorers.pane import Pane

        if self.pane is None:
            self.pane = Pane(self._document, self._workspace.stage.canvas, self.choose)
            self.pane.adjusted.connect(self.adjusted)
            self._workspace.show_beside(self.pane, False)
        self._keep_keys_on_canvas()
        # The order matters: otherwise the old explorer would start a job, and the new one be laid out twice.
        explorer = self.pane.show_explorer(name)
        self.name, self._last, self._arranged = name, name, arranged
        self._place()
        self._catch_up()
        self.changed.emit()
        return explorer

    def close(self) -> None:
        if self.pane and self.name:
            self.name = None
            self._keep_keys_on_canvas()
            self._place()
            self.changed.emit()

    def _place(self) -> None:
        wanted = self.name is not None and not (self._arranged and self._concealed)
        if self.pane and wanted != self._beside:
            self._beside = wanted
            self._workspace.show_beside(self.pane, wanted)

    @property
    def settings(self) -> dict[str, Settings]:
        """The settings that differ from the defaults, for each explorer that has been opened."""
        made = self.pane.made if self.pane else {}
        return {name: explorer.settings for name, explorer in made.items()} | self._due

    @property
    def open_settings(self) -> Settings:
        return self.settings[self.name] if self.name else {}

    def arrange(self, name: str | None, settings: Mapping[Any, Settings]) -> None:
        """Open this explorer or none. Every explorer takes its entry in `settings`, or else its defaults."""
        self._due = {each: settings.get(each, {}) for each in EXPLORERS}
        self.choose(name, arranged=True)

    def conceal(self, hidden: Collection[str]) -> None:
        self._concealed = "explorer" in hidden
        if self.pane:
            self.pane.conceal(hidden)
            self._place()
            self._catch_up()

    def _catch_up(self) -> None:
        if self.pane and self.name in self._due and not self.pane.made[self.name].isHidden():
            try:
                self.pane.made[self.name].restore(self._due.pop(self.name))
            except Refusal as refusal:
                self._document.report(refusal)

    def entries(self) -> Iterator[Entry]:
        yield Action(
            "explore",
            "Learn",
            "S&how the Last Explorer",
            lambda: self.choose(None if self._beside else self._last),
            "Ctrl+L",
            section=-1,
            checked=lambda: self._beside,
        )

    def choose(self, name: str | None, arranged: bool = False) -> None:
        if name:
            self.open(name, arranged)
        else:
            self.close()

    def _keep_keys_on_canvas(self) -> None:
        """Focus the canvas, or a hidden control would pass the focus to the machine list, where keys edit."""
        focused = self._workspace.window().focusWidget()
        if not (self.pane and focused is self.pane.choice and self.name):
            self._workspace.stage.canvas.setFocus()
