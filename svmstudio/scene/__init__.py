"""The immutable scene, its edits and the data generators."""

from svmstudio.scene.scene import NEGATIVE, POSITIVE, Bounds, Recipe, Scene, TestSet, View

__all__ = ["NEGATIVE", "POSITIVE", "Bounds", "Recipe", "Scene", "TestSet", "View"]
