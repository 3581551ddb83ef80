"""The immutable scene, its edits and the data generators."""

from svmstudio.scene.scene import Bounds, Pin, Recipe, Scene, TestSet, View

__all__ = ["Bounds", "Pin", "Recipe", "Scene", "TestSet", "View"]
