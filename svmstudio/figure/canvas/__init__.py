"""The plane with its points, curves and regions, drawn in layers."""
