"""What comes back from the background lanes, as immutable values."""

from collections.abc import Generator
from dataclasses import dataclass, replace
from typing import Any, Protocol

from svmstudio.common.errors import NoSolution
from svmstudio.common.progress import Progress
from svmstudio.machines import Description, LeaveOneOut, Trained, describe, leave_one_out
from svmstudio.scene import Scene


class Drawing(Protocol):
    def render(self, solution: Trained, progress: Progress) -> Any: ...


@dataclass(frozen=True)
class Answer:
    """A scene's solution, or the reason why it has none."""

    scene: Scene
    asked: float
    solution: Trained | None = None
    error: Exception | None = None
    backdrop: Any = None
    seconds: float = 0.0
    """For solving and drawing together."""


@dataclass(frozen=True)
class Review:
    """What takes too long to hold up the boundary."""

    solution: Trained
    ambiguous: frozenset[Trained]
    """The machines in it whose α is not unique."""
    loo: LeaveOneOut | None = None
    refusal: NoSolution | None = None
    """Why there will be no `loo`."""


@dataclass(frozen=True)
class Reading:
    """What the panels show. Whatever is stale must be dimmed."""

    scene: Scene
    description: Description | None
    review: Review | None
    stale: bool
    review_stale: bool

    @property
    def solution(self) -> Trained | None:
        return self.description.trained if self.description else None

    @property
    def kind(self) -> type[Description]:
        return type(self.description) if self.description else self.scene.kind

    @property
    def loo(self) -> LeaveOneOut | None:
        """The newest one, unless it is of another machine altogether."""
        review, solution = self.review, self.solution
        return (
            review.loo
            if review and solution and review.solution.model.machine == solution.model.machine
            else None
        )

    @property
    def by_point(self) -> Description | None:
        """The description, if it has an entry for each of the scene's points."""
        return self.description if self.solution and len(self.solution.points) == len(self.scene) else None

    @property
    def loo_by_point(self) -> LeaveOneOut | None:
        loo = self.loo if self.by_point else None
        return loo if loo and len(loo.errors) == len(self.scene) else None


def reviewing(
    solution: Trained, class_names: tuple[str, ...], progress: Progress
) -> Generator[Review, None, Review]:
    review = Review(solution, describe(solution, class_names).ambiguous())
    yield review
    try:
        return replace(review, loo=leave_one_out(solution, progress))
    except NoSolution as refusal:
        return replace(review, refusal=refusal.with_traceback(None))
