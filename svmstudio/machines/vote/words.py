"""What the panels and captions say about the whole vote, and about the machine of one pair."""

from dataclasses import replace
from functools import cached_property
from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray

from svmstudio.common.arrays import Floats, Indices
from svmstudio.common.wording import counted
from svmstudio.machines.c_svm.words import FIRST_ROWS, PROOF_ROWS, TwoClass
from svmstudio.machines.columns import LOO_COLUMN, PointColumn, role_column
from svmstudio.machines.description import ClassPair, Description, LayerChoice, LayerWords, Remark
from svmstudio.machines.quantities import QUANTITIES, Rows, panel_rows
from svmstudio.machines.single_machine import Role
from svmstudio.machines.trained import LeaveOneOut
from svmstudio.machines.vote.solution import Pair, Vote, tally

ROLES = {
    Role.BEYOND_MARGIN: ("beyond", "past its margin in every pair"),
    Role.NOT_NEEDED: ("touches", "on a margin, but not needed"),
    Role.ON_MARGIN: ("margin", "a support vector of some pair, with no slack in any"),
    Role.OUTLIER: ("outlier", "an outlier in some pair"),
    Role.MISCLASSIFIED: ("wrong", "another class wins the vote"),
}
LOO_TIP = "Leave-one-out: the points that the whole vote gets wrong when every pair is trained without them."
PAIR_LOO = {"label": "LOO, all pairs", "meaning": LOO_TIP}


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
    has_one_f = False
    votes = True
    depth_name = "class and slack"
    rows = panel_rows(
        "n_support n_outliers",
        "loo_errors",
        "training_errors",
        n_support="The points with α > 0 in at least one pair.",
        n_outliers="The points that pay for slack in at least one pair.",
        training_errors="The points at which another class wins the vote.",
        loo_errors=LOO_TIP,
    )
    more_rows = panel_rows("n_classes n_pairs", "kkt_residual")
    layers = LayerChoice(
        frozenset({"field", "band", "slack", "margins", "w"}),
        {
            "regions": LayerWords("Regions", "Tints the plane by the class that wins the vote."),
            "boundary": LayerWords("Borders", "Where the winner of the vote changes.", "border"),
            "support": LayerWords(
                "Support vectors", "Rings the points with α > 0 in any pair.", "support vector"
            ),
            "outliers": LayerWords(
                "Outliers", "Shades the ring of each point that pays for slack in any pair.", "outlier"
            ),
        },
    )
    columns = (
        PointColumn(
            "winner",
            "wins",
            "The class that wins the vote at the point.",
            lambda s: s.predicted_places,
            width=38,
            of_classes=True,
        ),
        PointColumn(
            "largest_alpha", "α", "The point's largest α in any pair.", lambda s: _largest(s, "alpha")
        ),
        PointColumn(
            "largest_slack", "ξ", "The point's largest slack in any pair.", lambda s: _largest(s, "slack")
        ),
        role_column(ROLES, _roles),
        LOO_COLUMN,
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

    def class_lines(self) -> list[tuple[str, str]]:
        lines = [(f"Class {place + 1}", self.class_with_size(place)) for place in range(len(self.present))]
        for pair in self.subject.pairs:
            names = " against ".join(
                self.class_name(self.present[place]) for place in (pair.positive, pair.negative)
            )
            facts = (f"{key} {QUANTITIES[key].text(pair.solution)}" for key in ("b", "margin"))
            lines.append(
                ("Pair", f"{names}: {', '.join(facts)}, {counted(pair.solution.n_support, 'support vector')}")
            )
        return lines

    def remarks(self) -> list[Remark]:
        return []

    def _scope(self) -> list[str]:
        return [f"{len(self.present)} classes, one against one"]

    def _findings(self) -> list[str]:
        return [counted(self.subject.training_errors, "training error")]

    def _outcome(self, ballot: NDArray[np.int8]) -> str:
        winner, votes = self.class_name(self.present[ballot.argmax()]), counted(int(ballot.max()), "vote")
        return f"{winner} wins {'a tie' if (ballot == ballot.max()).sum() > 1 else 'here'} with {votes}"

    def _why(self, index: int) -> str:
        vote = self.subject
        own, ballot = vote.places[index], _ballot(vote, vote.pair_values(vote.points[[index]]))[:, 0]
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
    votes = True
    rows: ClassVar[Rows] = panel_rows(*FIRST_ROWS, loo_errors=PAIR_LOO)
    more_rows: ClassVar[Rows] = panel_rows("w w_norm", "n_outliers", *PROOF_ROWS)
    layers = LayerChoice(
        words={
            "regions": LayerWords("Regions", "Tints the plane by the class that the chosen pair votes for."),
            "field": LayerWords(
                "Graded field", "Shades the plane by the chosen pair's f(x), in place of the regions."
            ),
            "boundary": LayerWords(
                "Boundary",
                "The chosen pair's boundary f(x) = 0. The thin lines are the borders of the whole vote.",
                "boundary",
            ),
        }
    )
    columns = (*TwoClass.columns[:-1], replace(LOO_COLUMN, tip=LOO_TIP))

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
