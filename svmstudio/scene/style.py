"""How a scene's figure looks, where the user has chosen something other than the default."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Style:
    heading: str = ""
    """The title above the plot."""
