"""What comes back from the background lanes, as immutable values."""

from collections.abc import Generator
from dataclasses import dataclass, replace
from typing import Any, Protocol

from svmstudio.analysis.leave_one_out import LeaveOneOut, leave_one_out
from svmstudio.scene import Scene
from svmstudio.solver import NoSolution, Progress, Solution


class Drawing(Protocol):
    def render(self, solution: Solution, progress: Progress) -> Any: ...


@dataclass(frozen=True)
class Answer:
    """A scene's solution, or the reason why it has none."""

    scene: Scene
    asked: float
    solution: Solution | None = None
    error: Exception | None = None
    backdrop: Any = None
    seconds: float = 0.0
    """For solving and drawing together."""


@dataclass(frozen=True)
class Review:
    """What takes too long to hold up the boundary."""

    solution: Solution
    alpha_is_unique: bool
    loo: LeaveOneOut | None = None
    refusal: NoSolution | None = None
    """Why there will be no `loo`."""


@dataclass(frozen=True)
class Reading:
    """What the panels show. Whatever is stale must be dimmed."""

    scene: Scene
    solution: Solution | None
    review: Review | None
    stale: bool
    review_stale: bool

    @property
    def by_point(self) -> Solution | None:
        """The solution, if it has an entry for each of the scene's points."""
        return self.solution if self.solution and len(self.solution.points) == len(self.scene) else None

    @property
    def loo_by_point(self) -> LeaveOneOut | None:
        loo = self.review.loo if self.review and self.by_point else None
        return loo if loo and len(loo.errors) == len(self.scene) else None


def reviewing(solution: Solution, progress: Progress) -> Generator[Review, None, Review]:
    review = Review(solution, solution.alpha_is_unique)
    yield review
    try:
        return replace(review, loo=leave_one_out(solution, progress))
    except NoSolution as refusal:
        return replace(review, refusal=refusal.with_traceback(None))
