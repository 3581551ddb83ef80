"""The charts of the panels and the explorers."""
