"""Lessons as data: their file, the numbers that they may quote, and the checks of their tasks."""
