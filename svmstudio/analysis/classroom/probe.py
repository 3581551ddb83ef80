"""What a machine says about an unlabelled point, and each support vector's share in that."""

from dataclasses import dataclass

import numpy as np

from svmstudio.common.arrays import Floats
from svmstudio.machines import ClassPair, Description, describe
from svmstudio.machines.model import UNSCALED


@dataclass(frozen=True)
class Reading:
    """f is the sum of the `pulls` and the `offset`. A regression's numbers are in the data's units."""

    verdict: str
    f: float
    sources: Floats
    """The support vectors."""
    pulls: Floats
    """The term αᵢyᵢK(xᵢ, x) of each."""
    offset: float
    sides: ClassPair
    """The classes whose colours stand for negative and positive pulls."""
    ways: tuple[str, str]
    """Where negative and positive pulls lead, in words."""


@np.errstate(all="ignore")
def read_probe(description: Description, place: Floats) -> Reading:
    """Under a vote, the pulls are those of the winner's closest contest."""
    verdict = description.readout(place)
    whole_vote = not description.has_one_f
    if whole_vote:
        description = _closest_contest(description, place)
    machine, model = description.subject, description.subject.model
    f = float(machine.decision_function([place])[0])
    sources = machine.points[machine.support]
    seen = np.array(model.scaled(np.vstack([place, sources])))
    unit, base = 1.0, 0.0
    if machine.is_graph:
        scaling = model.scaling or UNSCALED
        seen[:, 1], unit, base = 0, scaling.deviation[1], scaling.mean[1]
        ways = "down", "up"
    elif description.labelled:
        negative, positive = map(description.class_name, description.sides)
        ways = f"towards {negative}", f"towards {positive}"
        if not whole_vote and np.isfinite(f):
            winner = positive if f > 0 else negative
            verdict += f", class {winner}" if machine.clearances(place[None])[0] else ", on the boundary"
    else:
        ways = "outwards", "inwards"
        if np.isfinite(f):
            verdict += ", outside" if machine.clearances(place[None])[0] < 0 else ", inside"
    similarities = model.kernel.matrix(seen[:1], seen[1:])[0] if len(sources) else 0
    pulls = unit * machine.beta[machine.support] * similarities
    return Reading(verdict, f, sources, pulls, base + unit * machine.b, description.sides, ways)


def _closest_contest(description: Description, place: Floats) -> Description:
    vote = description.subject
    values = np.array([pair.solution.decision_function([place]) for pair in vote.pairs])
    winner = vote.winners(values)[0]
    leads = {
        (pair.negative, pair.positive): f if pair.positive == winner else -f
        for pair, f in zip(vote.pairs, values[:, 0], strict=True)
        if winner in (pair.negative, pair.positive)
    }
    first, second = (description.present[index] for index in min(leads, key=leads.__getitem__))
    return describe(vote, description.class_names, (first, second))
