"""`svmstudio fit`: the solution as text for people, or as strict JSON."""

import argparse
import json
import sys

from svmstudio.analysis.assessment import assess
from svmstudio.analysis.description import describe
from svmstudio.analysis.leave_one_out import LeaveOneOut, leave_one_out
from svmstudio.analysis.losses import MEASURES, loo_loss, training_loss
from svmstudio.fit_answer import answer
from svmstudio.kernels.clip import sampling_remark
from svmstudio.scene import NEGATIVE, POSITIVE, Scene
from svmstudio.solver import NuSolution, RegressionSolution, SingleMachine, Solution, Trained, Vote
from svmstudio.wording import one_line


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print everything, point by point, as JSON")
    parser.add_argument(
        "--no-loo", action="store_true", help="skip leave-one-out, the slow part on large files"
    )


def run(scene: Scene, arguments: argparse.Namespace) -> None:
    solution = scene.solve()
    if remark := sampling_remark(solution.model.kernel):
        print(f"svmstudio: {remark}", file=sys.stderr)
    loo = None if arguments.no_loo else leave_one_out(solution)
    if arguments.json:
        print(json.dumps(answer(scene, solution, loo), allow_nan=False, default=lambda array: array.tolist()))
    else:
        lines = _summary(scene, solution, loo)
        width = max(len(name) for name, _ in lines)
        print("\n".join(one_line(f"{name:{width}}  {value}") for name, value in lines))


def _summary(scene: Scene, trained: Trained, loo: LeaveOneOut | None) -> list[tuple[str, str]]:
    description = describe(trained, scene.class_names)
    classes = [f"{name} ({size:,})" for name, size in zip(scene.class_names, scene.class_sizes, strict=True)]
    lines = [("Points", f"{len(scene):,}, on the axes {' and '.join(scene.axis_names)}")]
    if isinstance(trained, Solution):
        lines += [("Positive class", classes[trained.classes[POSITIVE]])]
        lines += [("Negative class", classes[trained.classes[NEGATIVE]])]
    elif isinstance(trained, Vote):
        lines += [("Classes", ", ".join(classes))]
    lines += [("Model", ", ".join([str(scene.model.kernel), *description.settings()]))]
    if isinstance(trained, SingleMachine):
        lines += _function(trained)
    elif isinstance(trained, Vote):
        for pair in trained.pairs:
            names = " against ".join(scene.class_names[index] for index in pair.solution.classes[::-1])
            facts = [f"{name} {value}" for name, value in _function(pair.solution) if name in ("b", "Margin")]
            lines += [("Pair", f"{names}: {', '.join(facts).lower()}, {pair.solution.n_support:,} SVs")]
    return [*lines, *_counts(scene, trained, loo), ("KKT residual", f"{trained.kkt_residual:.1e}")]


def _function(machine: SingleMachine) -> list[tuple[str, str]]:
    lines, units = {}, ", in standardized units" * bool(machine.model.scaling)
    if machine.w is not None:
        form = "{:.6g}" if isinstance(machine, RegressionSolution) else "({:.6g}, {:.6g})"
        lines["w"] = form.format(*machine.w) + units
    lines["b"] = f"{machine.b:.6g}"
    if machine.b_interval:
        lines["b"] += ", the middle of the optimal interval [{:.6g}, {:.6g}]".format(*machine.b_interval)
    if isinstance(machine, Solution):
        constant = "none: w = 0, so the classifier is constant"
        lines["Margin"] = f"{machine.margin:.6g}" if machine.margin else constant
    if isinstance(machine, NuSolution):
        lines["Equivalent C"] = f"{machine.equivalent_C:.6g}"
    lines["Total slack"] = f"{machine.slack.sum():.6g}"
    lines["Objective"] = f"primal {machine.primal_objective:.9g}, dual {machine.dual_objective:.9g}"
    return list(lines.items())


def _counts(scene: Scene, trained: Trained, loo: LeaveOneOut | None) -> list[tuple[str, str]]:
    size, measure = len(scene), MEASURES[scene.model.machine]

    def share(count: float) -> str:
        return f"{count:,.0f} ({count / size:.1%})"

    def mean(value: float) -> str:
        return share(value * size) if measure.is_share else f"{value:.6g}"

    lines = {"Support vectors": share(trained.n_support), "Outliers": share(trained.n_outliers)}
    if isinstance(trained, NuSolution):
        lines["Margin errors"] = share(trained.margin_errors)
    lines[f"Training {measure.total}"] = mean(training_loss(trained))
    if loo:
        flips = ", high because leaving a point out flips the majority" * loo.majority_flips
        lines[f"Leave-one-out {measure.total}"] = mean(loo_loss(loo)) + flips
    if scene.test:
        tested = assess(trained, scene.test)
        counted = (
            tested.errors is not None and f"{tested.errors:,} of {len(scene.test):,} ({tested.rate:.1%})"
        )
        lines[f"Test {measure.total}"] = counted or mean(tested.rate)
    return list(lines.items())
