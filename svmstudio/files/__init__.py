"""Scene files, data import and text export."""
