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
    scope: str = "C-SVM"
    """The machines that it has a meaning for: a key of `scopes.SCOPES`."""


GENERALISE = "Will it generalise?"
KERNEL_LAB = "Kernel lab"
CLASSROOM = "In front of a class"

# fmt: off
EXPLORERS = {listing.name: listing for listing in (
    Listing("leave-one-out", GENERALISE, "Leave one out", "left_out:LeftOutExplorer",
            "Would the machine get a point right if it had never seen it?", "one f"),
    Listing("path", GENERALISE, "Path over C or ν", "path:PathExplorer",
            "What changes as C, or another parameter, runs through its range?", "all"),
    Listing("cross-validation", GENERALISE, "Cross-validation map", "tuning:TuningExplorer",
            "Which settings make the fewest errors on points held back from training?", "supervised"),
    Listing("test-data", GENERALISE, "Test data", "assessment:AssessmentExplorer",
            "How does the machine do on points that it was not trained on?", "all"),
    Listing("many-samples", GENERALISE, "Many samples", "samples:SamplesExplorer",
            "What if the points had come out differently?", "C-SVM"),
    Listing("bounds", GENERALISE, "Margins and bounds", "bounds:BoundsExplorer",
            "What does theory promise about the error on new points?", "pair"),
    Listing("gram", KERNEL_LAB, "Gram matrix", "kernel_lab.gram:GramExplorer",
            "What does the machine know about the points?", "all"),
    Listing("one-point", KERNEL_LAB, "One point's view", "kernel_lab.one_point:OnePointExplorer",
            "What does the kernel count as near?", "all"),
    Listing("terms", KERNEL_LAB, "f, term by term", "kernel_lab.terms:TermsExplorer",
            "How do the support vectors add up to the boundary?", "pair"),
    Listing("representer", KERNEL_LAB, "Representer theorem", "kernel_lab.representer:RepresenterExplorer",
            "Why is f made of the training points' own functions alone?", "pair"),
    Listing("mercer", KERNEL_LAB, "Mercer's features", "kernel_lab.mercer:MercerExplorer",
            "Which features does the kernel stand for, and how many matter?", "all, or a pair"),
    Listing("feature-space", KERNEL_LAB, "Feature space", "kernel_lab.feature_space:FeatureSpaceExplorer",
            "Where is the curved boundary flat?", "pair"),
    Listing("beat-the-machine", CLASSROOM, "Beat the machine", "classroom.game:GameExplorer",
            "Can you find the best line by eye?"),
    Listing("hulls", CLASSROOM, "Convex hulls", "classroom.hulls:HullsExplorer",
            "When is there a hard margin, and how wide is it?", "two classes"),
    Listing("written-out", CLASSROOM, "The problem written out", "classroom.written:WrittenExplorer",
            "What exactly is solved for these points?"),
    Listing("replay", CLASSROOM, "Replay the solver", "classroom.replay:ReplayExplorer",
            "How does cvxopt find its way to the optimum?"),
)}
# fmt: on
