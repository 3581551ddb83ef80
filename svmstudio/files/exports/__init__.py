"""A scene's data and solution as text for other programs."""
