"""Views that show where the solution's numbers come from. Each is loaded when it is first opened."""
