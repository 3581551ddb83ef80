"""The panels beside the canvas. Each reads the document and asks it for edits; none knows another."""
