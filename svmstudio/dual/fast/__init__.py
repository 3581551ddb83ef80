"""Accelerators for large problems and for small edits.

They change the time that a solve takes, not its optimum.
"""
