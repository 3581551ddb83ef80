"""Draws a data set from a seeded generator, live as its controls move."""

from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtWidgets import QPushButton

from svmstudio.app.document.document import Document
from svmstudio.app.panels.panel import Panel
from svmstudio.app.widgets.controls import DropDown
from svmstudio.app.widgets.parameter_control import ParameterControl, align_labels
from svmstudio.app.widgets.text import set_help
from svmstudio.common.errors import Refusal
from svmstudio.kernels import Parameter
from svmstudio.machines import MAX_POINTS
from svmstudio.scene import Recipe, Scene
from svmstudio.scene.generators import SHAPES, generated

DEFAULT_RECIPE = Recipe("moons")
RESAMPLE_TIP = "Draw another sample from the same distribution, with the next seed"
SETTINGS = (
    Parameter("size", "Points", "How many points to draw.", (10, MAX_POINTS), logarithmic=True, whole=True),
    Parameter("noise", "Noise", "How far the points scatter from the shape.", (0, 1)),
    Parameter("balance", "Balance", "The share of the points that are in the positive class.", (0, 1)),
    Parameter(
        "seed", "Seed", "Picks the sample. The same seed always gives the same points.", (0, 50), whole=True
    ),
)


def generate(document: Document, **changes: Any) -> None:
    """Regenerate the points from the scene's recipe with `changes`. Only a new shape moves the view."""
    before = document.scene.recipe

    def change(scene: Scene) -> Scene:
        for setting in SETTINGS:
            if setting.name in changes and setting.whole:
                if fault := setting.fault(changes[setting.name]):
                    raise Refusal(fault)
                changes[setting.name] = int(changes[setting.name])
        return generated(scene, replace(before or DEFAULT_RECIPE, **changes))

    document.edit("Generate Points", change, selection=[], reframe=before is None or "shape" in changes)


def resample(document: Document) -> None:
    recipe = document.scene.recipe
    generate(document, seed=recipe.seed + 1 if recipe else 0)


class GeneratorPanel(Panel):
    title = "Generate"

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.shapes = DropDown(
            {name: shape.title for name, shape in SHAPES.items()}, partial(self._set, "shape")
        )
        self.shapes.setPlaceholderText("Choose a shape…")
        tip = "Replaces the points with a random sample of this shape. Undo brings them back."
        set_help(self.shapes, "Shape", tip)
        self.column.addWidget(self.shapes)
        self.controls = {
            each.name: ParameterControl(each, document, partial(self._set, each.name)) for each in SETTINGS
        }
        align_labels(list(self.controls.values()))
        for control in self.controls.values():
            self.column.addWidget(control)
        self.again = QPushButton("New sample")
        set_help(self.again, "New sample", RESAMPLE_TIP)
        self.again.clicked.connect(lambda: resample(document))
        self.column.addWidget(self.again)
        self.column.addStretch()
        self._shown: Recipe | None = DEFAULT_RECIPE
        document.scene_changed.connect(self._follow_recipe)
        self.refresh()

    def refresh(self) -> None:
        recipe = self._shown = self.document.scene.recipe
        self.shapes.show_choice(recipe.shape if recipe else None)
        for name, control in self.controls.items():
            control.show_value(getattr(recipe or DEFAULT_RECIPE, name))

    def _follow_recipe(self) -> None:
        if self.document.scene.recipe is not self._shown:
            self.refresh()

    def _set(self, name: str, value: object) -> None:
        generate(self.document, **{name: value})
