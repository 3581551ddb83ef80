"""The table of explorers."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Listing:
    name: str
    """Stable: lessons open an explorer by it."""
    group: str
    title: str
    source: str
    """"module:Class" within this package."""
    question: str
    """What it answers, in one short line."""


GENERALISE = "Will it generalise?"

# fmt: off
EXPLORERS = {listing.name: listing for listing in (
    Listing("leave-one-out", GENERALISE, "Leave one out", "left_out:LeftOutExplorer",
            "Would the machine get a point right if it had never seen it?"),
    Listing("path", GENERALISE, "Path over C", "path:PathExplorer",
            "What changes as C, or a parameter of the kernel, runs through its range?"),
    Listing("cross-validation", GENERALISE, "Cross-validation map", "tuning:TuningExplorer",
            "Which settings make the fewest errors on points held back from training?"),
    Listing("test-data", GENERALISE, "Test data", "testing:TestDataExplorer",
            "How does the machine do on points that it was not trained on?"),
    Listing("many-samples", GENERALISE, "Many samples", "samples:SamplesExplorer",
            "What if the points had come out differently?"),
    Listing("bounds", GENERALISE, "Margins and bounds", "bounds:BoundsExplorer",
            "What does theory promise about the error on new points?"),
)}
# fmt: on
