"""The errors that a figure's caption can quote."""

from collections.abc import Collection

from svmstudio.analysis.generalisation.distribution import bayes_error, data_to_test_on, known_distribution
from svmstudio.analysis.generalisation.test_scores import outlier_classes, score_test_data
from svmstudio.common.progress import Progress, unwatched
from svmstudio.machines import LeaveOneOut, Trained, leave_one_out
from svmstudio.scene import Scene


def quoted_errors(
    scene: Scene,
    trained: Trained,
    wanted: Collection[str],
    progress: Progress = unwatched,
    loo: LeaveOneOut | None = None,
) -> list[str]:
    """A phrase for each of the `wanted` errors that the scene has. Call it off the GUI thread."""
    measure, phrases = scene.machine.measure, []
    whole = " of all classes" if scene.chosen_pair else ""
    if "loo" in wanted:
        error = (loo or leave_one_out(trained, progress)).mean_error
        phrases.append(f"LOO {measure.name}{whole} {measure.worded(error)}")
    if "test" in wanted and (test := data_to_test_on(scene)):
        scores = score_test_data(trained, test, progress, outlier_classes(scene))
        phrases.append(f"test {scores.measure.name}{whole} {scores.measure.worded(scores.rate)}")
    if "bayes" in wanted and (recipe := known_distribution(scene)):
        phrases.append(f"Bayes error {bayes_error(recipe):.1%}")
    return phrases
