"""Draws a scene and its solution, on screen and into image files."""

# pyqtgraph takes whichever Qt binding is already loaded.
import PySide6.QtCore  # noqa: F401
