"""What the mouse and the arrow keys do on the canvas."""
