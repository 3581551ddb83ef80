"""Exports or copies the canvas or a chart as an image."""
