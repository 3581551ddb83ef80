"""A desktop playground for support vector machines."""
