"""Turns the canvas or a chart into an image file or an animation."""
