"""Quick ways to sum a kernel over many points, each exact to rounding."""
