"""Kernels that are built from other kernels: sums, products, maps of the plane and `clip`."""
