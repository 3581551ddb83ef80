"""The open scene, its undo history, and the background work that keeps its solution up to date."""
