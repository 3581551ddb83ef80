"""Explorers of the kernel and its Hilbert space."""
