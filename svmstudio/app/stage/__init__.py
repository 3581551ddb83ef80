"""The middle of the window: the canvas, the mouse tools, and the messages over them."""
