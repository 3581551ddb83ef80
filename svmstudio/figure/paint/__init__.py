"""What the canvas and the charts are both made of: themes, axes, legends, strokes and markers."""
