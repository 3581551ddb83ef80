"""The immutable scene, its edits and the data generators."""

from svmstudio.scene.scene import Bounds, Recipe, Scene, TestSet, View

__all__ = ["Bounds", "Recipe", "Scene", "TestSet", "View"]
