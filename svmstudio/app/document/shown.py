"""What the window shows of a scene, as one immutable value that the canvas and every panel read."""

from dataclasses import dataclass

from svmstudio.common.errors import NoSolution
from svmstudio.machines import Description, LeaveOneOut, Trained
from svmstudio.scene import Pin, Scene


@dataclass(frozen=True)
class Diagnostics:
    """The checks on a solution that take too long to hold up the boundary."""

    solution: Trained
    ambiguous: frozenset[Trained]
    """The machines of the solution whose α is not unique."""
    loo: LeaveOneOut | None = None
    refusal: NoSolution | None = None
    """The reason why the leave-one-out error cannot be computed."""


@dataclass(frozen=True)
class Shown:
    """The window draws only what this holds, and dims the parts that are marked as stale."""

    scene: Scene
    """The scene that the numbers belong to. During a drag it can be a step behind the document."""
    absence: str
    """Why there is no current solution, in a few words. It is empty where there is one."""
    description: Description | None = None
    error: Exception | None = None
    """Why the scene could not be trained."""
    diagnostics: Diagnostics | None = None
    pins: tuple[Pin, ...] = ()
    notes: str = ""
    stale: bool = False
    diagnostics_stale: bool = False

    @property
    def solution(self) -> Trained | None:
        return self.description.trained if self.description else None

    @property
    def kind(self) -> type[Description]:
        return type(self.description) if self.description else self.scene.kind

    @property
    def loo(self) -> LeaveOneOut | None:
        """The newest leave-one-out result, unless it belongs to another kind of machine."""
        diagnostics, solution = self.diagnostics, self.solution
        if diagnostics and solution and diagnostics.solution.model.machine == solution.model.machine:
            return diagnostics.loo
        return None

    @property
    def by_point(self) -> Description | None:
        """The description, if it has an entry for each of the scene's points."""
        return self.description if self.solution and len(self.solution.points) == len(self.scene) else None

    @property
    def loo_by_point(self) -> LeaveOneOut | None:
        loo = self.loo if self.by_point else None
        return loo if loo and len(loo.errors) == len(self.scene) else None
