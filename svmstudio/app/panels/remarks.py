"""The lines under the solution's numbers."""

from svmstudio.app.answers import Review
from svmstudio.kernels.clip import has_clip, sampling_remark
from svmstudio.machines import Description
from svmstudio.machines.description import Remark


def remarks(description: Description, review: Review | None) -> list[Remark]:
    """What is unusual about this optimum."""
    found = description.remarks()
    if description.votes and description.members is None:
        found.append(("Choose a pair above to see its margins and b.", "Each pair has a machine of its own."))
    if review is None:
        return found
    if description.subject in review.ambiguous or review.solution in review.ambiguous:
        why = "Points repeat, or more lie on the margins than are needed. w is the same for all these α."
        found.append(("α is not unique: other α give the same f.", why))
    if review.loo and review.loo.majority_flips:
        why = "The classes are equally large, so leaving a point out hands the other class the majority."
        found.append(("LOO reads high: the majority flips.", why))
    if has_clip(review.solution.model.kernel):
        why = "clip is built from the points. Leaving one out does not build it again."
        found.append(("LOO holds the clipped kernel fixed.", why))
    if sampled := sampling_remark(review.solution.model.kernel):
        found.append((sampled, "The spectrum on all of them would take too long. All are trained on."))
    if review.refusal:
        found.append(("No LOO error: a refit has no solution.", str(review.refusal)))
    return found
