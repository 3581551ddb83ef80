"""The computations behind the classroom demonstrations."""
