"""Several classes: the whole vote, or the machine of one pair."""

from dataclasses import replace
from functools import cached_property
from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray

from svmstudio.analysis.description import columns as c
from svmstudio.analysis.description import quantities as q
from svmstudio.analysis.description.base import ClassPair, Description, Remark, Rows
from svmstudio.analysis.description.two_class import NU_ROWS, SHAPE_ROWS, NuTwoClass, TwoClass
from svmstudio.arrays import Floats, Indices
from svmstudio.solver import LeaveOneOut, Pair, Role, Trained, Vote
from svmstudio.solver.machines.vote import tally
from svmstudio.wording import counted

ROLES = {
    Role.BEYOND_MARGIN: ("beyond", "past its margin in every pair"),
    Role.NOT_NEEDED: ("touches", "on a margin, but not needed"),
    Role.ON_MARGIN: ("margin", "a support vector of some pair, with no slack in any"),
    Role.OUTLIER: ("outlier", "an outlier in some pair"),
    Role.MISCLASSIFIED: ("wrong", "another class wins the vote"),
}
LOO_TIP = "Leave-one-out: the points that the whole vote gets wrong when every pair is trained without them."
PAIR_ROWS = ((replace(q.LOO, label="LOO, all pairs", tip=LOO_TIP),), (q.PRIMAL, q.DUAL), (q.KKT,))


def class_indices(trained: Trained, class_names: tuple[str, ...]) -> tuple[int, ...]:
    """Which of `class_names` it was trained on. With only some of them, its labels must be their indices."""
    classes = getattr(trained, "classes", ())
    return tuple(range(len(classes)) if len(classes) >= len(class_names) else map(int, classes))


def _largest(vote: Vote, attribute: str) -> NDArray[Any]:
    """For each point, the largest value in any of its pairs."""
    largest = np.zeros(len(vote.points), getattr(vote.pairs[0].solution, attribute).dtype)
    for pair in vote.pairs:
        largest[pair.members] = np.maximum(largest[pair.members], getattr(pair.solution, attribute))
    return largest


def _roles(vote: Vote) -> NDArray[Any]:
    return np.where(vote.misclassified, Role.MISCLASSIFIED, _largest(vote, "roles").clip(max=Role.OUTLIER))


def _ballot(vote: Vote, values: Floats) -> NDArray[np.int8]:
    return tally(vote.pairs, vote.sides(values), len(vote.classes))


class WholeVote(Description):
    name = "vote"
    votes = True
    depth_name = "class and slack"
    rows = (
        (
            q.Quantity("classes", "Classes", "The classes that have points.", lambda s: str(len(s.classes))),
            q.Quantity(
                "pairs",
                "Pairs",
                "Each pair of classes has a machine of its own, trained on their points alone, and one vote. "
                "The class with the most votes wins; a tie goes to the class that is listed first.",
                lambda s: str(len(s.pairs)),
            ),
        ),
        (
            replace(q.SUPPORT, tip="The points with α > 0 in at least one pair."),
            replace(q.OUTLIERS, tip="The points that pay for slack in at least one pair."),
        ),
        (replace(q.TRAINING, tip="The points at which another class wins the vote."),),
        (replace(q.LOO, tip=LOO_TIP),),
        (q.KKT,),
    )
    columns = (
        c.Column(
            "winner",
            "wins",
            "The class that wins the vote at the point.",
            lambda s: s.winners(s.pair_decisions),
            width=38,
            of_classes=True,
        ),
        c.Column("largest_alpha", "α", "The point's largest α in any pair.", lambda s: _largest(s, "alpha")),
        c.Column(
            "largest_slack", "ξ", "The point's largest slack in any pair.", lambda s: _largest(s, "slack")
        ),
        c.role_column(ROLES, _roles),
        c.LOO,
    )

    @cached_property
    def alpha(self) -> Floats:
        return _largest(self.subject, "alpha")

    @cached_property
    def slack(self) -> Floats:
        return _largest(self.subject, "slack")

    @cached_property
    def groups(self) -> NDArray[np.integer]:
        return np.array(self.present)[self.subject.places]

    @cached_property
    def depths(self) -> Floats:
        return np.where(self.slack > 0, -self.slack, 1 / (1 + self.alpha))

    def readout(self, place: Floats) -> str:
        vote = self.subject
        with np.errstate(all="ignore"):
            values = np.array([pair.solution.decision_function([place]) for pair in vote.pairs])
        return self._outcome(_ballot(vote, values)[:, 0]) if np.isfinite(values).all() else "f(x) overflows"

    def prepare(self) -> None:
        super().prepare()
        _roles(self.subject)

    def remarks(self) -> list[Remark]:
        return []

    def _machines(self) -> list[Any]:
        return [pair.solution for pair in self.subject.pairs]

    def _scope(self) -> list[str]:
        return [f"{len(self.present)} classes, one against one"]

    def _findings(self) -> list[str]:
        return [counted(self.subject.training_errors, "training error")]

    def _outcome(self, ballot: NDArray[np.int8]) -> str:
        winner, votes = self.class_name(self.present[ballot.argmax()]), counted(int(ballot.max()), "vote")
        return f"{winner} wins {'a tie' if (ballot == ballot.max()).sum() > 1 else 'here'} with {votes}"

    def _why(self, index: int) -> str:
        vote = self.subject
        own, ballot = vote.places[index], _ballot(vote, vote.pair_decisions[:, [index]])[:, 0]
        if vote.misclassified[index]:
            if ballot.argmax() == own:
                return "counts as misclassified: it lies on a border, where a deciding pair has f = 0"
            return f"is misclassified: {self._outcome(ballot)}, and its own class has {ballot[own]}"
        rivals = [
            self.class_name(self.present[pair.negative + pair.positive - own])
            for pair in vote.pairs
            if own in (pair.negative, pair.positive) and pair.solution.alpha[pair.members.searchsorted(index)]
        ]
        against = " and ".join(rivals) if len(rivals) < 3 else f"{len(rivals)} classes"
        part = f"It is a support vector against {against}" if rivals else "It is no pair's support vector"
        return f"is classed rightly: {self._outcome(ballot)}. {part}"


class PairOfVote(TwoClass):
    name = "pair"
    votes = True
    rows: ClassVar[Rows] = (*SHAPE_ROWS, *PAIR_ROWS)
    columns = (*TwoClass.columns[:-1], replace(c.LOO, tip=LOO_TIP))

    @cached_property
    def _chosen(self) -> Pair:
        assert isinstance(self.trained, Vote)
        places = tuple(map(self.present.index, self.sides))
        return next(pair for pair in self.trained.pairs if (pair.negative, pair.positive) == places)

    @property
    def subject(self) -> Any:
        return self._chosen.solution

    @property
    def members(self) -> Indices:
        return self._chosen.members

    @property
    def sides(self) -> ClassPair:
        assert self.pair
        return self.pair

    def _machines(self) -> list[Any]:
        return [self.subject]

    def _scope(self) -> list[str]:
        negative, positive = map(self.class_name, self.sides)
        return [f"{negative} (−1) against {positive} (+1)"]

    def _loo_finding(self, loo: LeaveOneOut) -> str:
        return f"{super()._loo_finding(loo)} of the whole vote"

    def _why(self, index: int) -> str:
        if index not in self.members:
            return "is in neither class of this pair, so this machine was trained without it"
        return super()._why(int(self.members.searchsorted(index)))


class NuPairOfVote(PairOfVote, NuTwoClass):
    rows = (*NU_ROWS, *PAIR_ROWS)
