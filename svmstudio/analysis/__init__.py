"""What follows from a solution, with no Qt."""
