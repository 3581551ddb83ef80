"""The table of explorers."""

from dataclasses import dataclass


@dataclass(frozen=True)
class ExplorerListing:
    name: str
    """Lessons open an explorer by this name, so it must not change."""
    group: str
    title: str
    source: str
    """Where the explorer is defined, as "module:Class" within this package."""
    question: str
    """The question that the explorer answers, in one short line."""
    scope: str = "C-SVM"
    """The machines that the explorer applies to, as a key of `scopes.SCOPES`."""


GENERALISE = "Will it generalise?"
KERNEL_LAB = "Kernel lab"
CLASSROOM = "In front of a class"

# fmt: off
EXPLORERS = {listing.name: listing for listing in (
    ExplorerListing(
        "leave-one-out", GENERALISE, "Leave one out", "generalisation.left_out:LeftOutExplorer",
        "Would the machine get a point right if it had never seen it?", "one f"),
    ExplorerListing(
        "path", GENERALISE, "Path over C or ν", "generalisation.path:PathExplorer",
        "What changes as C, or another parameter, runs through its range?", "all"),
    ExplorerListing(
        "cross-validation", GENERALISE, "Cross-validation map", "generalisation.tuning:TuningExplorer",
        "Which settings make the fewest errors on points held back from training?", "supervised"),
    ExplorerListing(
        "test-data", GENERALISE, "Test data", "generalisation.test_data:TestDataExplorer",
        "How does the machine do on points that it was not trained on?", "all"),
    ExplorerListing(
        "many-samples", GENERALISE, "Many samples", "generalisation.samples:SamplesExplorer",
        "What if the points had come out differently?", "C-SVM"),
    ExplorerListing(
        "losses", GENERALISE, "Loss functions", "generalisation.losses:LossesExplorer",
        "What does each point cost, under each loss?", "pair"),
    ExplorerListing(
        "rademacher", GENERALISE, "Rademacher complexity", "generalisation.rademacher:RademacherExplorer",
        "How well can the kernel's functions fit random signs?", "all"),
    ExplorerListing(
        "bounds", GENERALISE, "Margins and bounds", "generalisation.bounds:BoundsExplorer",
        "What does theory promise about the error on new points?", "pair"),
    ExplorerListing(
        "gram", KERNEL_LAB, "Gram matrix", "kernel_lab.gram:GramExplorer",
        "What does the machine know about the points?", "all"),
    ExplorerListing(
        "one-point", KERNEL_LAB, "One point's view", "kernel_lab.one_point:OnePointExplorer",
        "What does the kernel count as near?", "all"),
    ExplorerListing(
        "terms", KERNEL_LAB, "f, term by term", "kernel_lab.terms:TermsExplorer",
        "How do the support vectors add up to the boundary?", "pair"),
    ExplorerListing(
        "inner-product", KERNEL_LAB, "RKHS inner product", "kernel_lab.inner_product:InnerProductExplorer",
        "What does the norm ‖w‖ say about the values of f?", "pair"),
    ExplorerListing(
        "representer", KERNEL_LAB, "Representer theorem", "kernel_lab.representer:RepresenterExplorer",
        "Why is f made of the training points' own functions alone?", "pair"),
    ExplorerListing(
        "mercer", KERNEL_LAB, "Mercer's features", "kernel_lab.mercer:MercerExplorer",
        "Which features does the kernel stand for, and how many matter?", "all, or a pair"),
    ExplorerListing(
        "feature-space", KERNEL_LAB, "Feature space", "kernel_lab.feature_space:FeatureSpaceExplorer",
        "Where is the curved boundary flat?", "pair"),
    ExplorerListing(
        "beat-the-machine", CLASSROOM, "Beat the machine", "classroom.game:GameExplorer",
        "Can you find the best line by eye?"),
    ExplorerListing(
        "hulls", CLASSROOM, "Convex hulls", "classroom.hulls:HullsExplorer",
        "When is there a hard margin, and how wide is it?", "two classes"),
    ExplorerListing(
        "written-out", CLASSROOM, "The problem written out", "classroom.written:WrittenExplorer",
        "What exactly is solved for these points?"),
    ExplorerListing(
        "replay", CLASSROOM, "Replay the solver", "classroom.replay:ReplayExplorer",
        "How do cvxopt and SMO find their way to the optimum?"),
    ExplorerListing(
        "perceptron", CLASSROOM, "The perceptron", "classroom.perceptron:PerceptronExplorer",
        "What if we only correct one mistake after another?"),
    ExplorerListing(
        "other-learners", CLASSROOM, "Other learners", "classroom.learners:LearnersExplorer",
        "How do three other methods do on the same points?"),
)}
# fmt: on
