"""ε-regression, which predicts the second coordinate from the first."""
