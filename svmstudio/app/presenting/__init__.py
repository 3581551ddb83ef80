"""Presenter mode, and sweeps played or exported from the window."""
