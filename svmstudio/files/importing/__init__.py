"""Reads a data file into a table, and makes a scene from a choice of its columns and classes."""
