"""What a kernel says about its feature space."""
