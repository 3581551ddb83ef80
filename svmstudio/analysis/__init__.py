"""What follows from a solution. Nothing here draws."""
