"""How the layers differ from one kind of machine to another. The table of layers speaks of two classes."""

from dataclasses import dataclass, field
from typing import NamedTuple


class Wording(NamedTuple):
    title: str
    tooltip: str
    key: str = ""
    """In the legend; without one it is left out."""


@dataclass(frozen=True)
class Look:
    lacks: frozenset[str] = frozenset()
    """The layers that have no switch, because they mean nothing here or come with another."""
    words: dict[str, Wording] = field(default_factory=dict)
    brings: dict[str, str] = field(default_factory=dict)
    """Layers that switch another on with them."""

    def drawn(self, layers: frozenset[str]) -> frozenset[str]:
        """What is drawn when `layers` are switched on."""
        return layers - self.lacks | {brought for name, brought in self.brings.items() if name in layers}


# By `Description.name`.
LOOKS = {
    "two-class": Look(),
    "pair": Look(
        words={
            "regions": Wording("Regions", "Tints the plane by the class that the chosen pair votes for."),
            "field": Wording(
                "Graded field", "Shades the plane by the chosen pair's f(x), in place of the regions."
            ),
            "boundary": Wording(
                "Boundary",
                "The chosen pair's boundary f(x) = 0. The thin lines are the borders of the whole vote.",
                "boundary",
            ),
        }
    ),
    "vote": Look(
        frozenset({"field", "band", "slack", "margins", "w"}),
        {
            "regions": Wording("Regions", "Tints the plane by the class that wins the vote."),
            "boundary": Wording("Borders", "Where the winner of the vote changes.", "border"),
            "support": Wording(
                "Support vectors", "Rings the points with α > 0 in any pair.", "support vector"
            ),
            "outliers": Wording(
                "Outliers", "Puts a diamond round each point that pays for slack in any pair.", "outlier"
            ),
        },
    ),
    "one-class": Look(
        frozenset({"band", "margins", "w"}),
        {
            "regions": Wording(
                "Region", "Tints the region f(x) ≥ 0, which holds all but at most ν of the points."
            ),
            "boundary": Wording("Edge", "The region's edge f(x) = 0.", "edge"),
            "slack": Wording(
                "Slack ξ", "Joins each point outside to the nearest place on the edge.", "slack"
            ),
            "outliers": Wording(
                "Outliers",
                "Puts a diamond round each point with α = 1, which all those outside have.",
                "outlier",
            ),
            "loo": Wording(
                "LOO outside",
                "Puts a badge on each point that is outside the region trained without it.",
                "outside when left out",
            ),
        },
    ),
    "regression": Look(
        frozenset({"regions", "field", "slack", "w"}),
        {
            "band": Wording("Tube", "Sets off the tube within ε of the curve, where a point costs nothing."),
            "boundary": Wording(
                "Curve", "The prediction f(x) of the second coordinate from the first.", "f(x)"
            ),
            "margins": Wording(
                "Tube edges ±ε", "f(x) + ε and f(x) − ε. Support vectors with 0 < α < C lie on them.", "tube"
            ),
            "support": Wording(
                "Support vectors",
                "Rings the points with a weight. They alone decide the curve.",
                "support vector",
            ),
            "outliers": Wording(
                "Outliers and slack",
                "Puts a diamond round each point with α = C, and draws its slack: ξ above, ξ* below.",
                "outlier",
            ),
            "loo": Wording(
                "LOO outside",
                "Puts a badge on each point that is outside the tube trained without it.",
                "outside when left out",
            ),
        },
        brings={"outliers": "slack"},
    ),
}
