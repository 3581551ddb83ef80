"""The decision function sampled over a view, with its level curves and regions."""
