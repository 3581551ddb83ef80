"""What the optimum would be without one of the points."""
