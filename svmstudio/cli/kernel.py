"""`svmstudio kernel`: the Gram matrix's eigenvalues, and whether it is positive semidefinite."""

import argparse
import json

import numpy as np

from svmstudio.analysis.kernel_lab.spectrum import KernelReport, report_on
from svmstudio.kernels.gram.spectrum import CUTOFF
from svmstudio.scene import Scene

SHOWN = 6


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print every eigenvalue and weight, as JSON")


def run(scene: Scene, arguments: argparse.Namespace) -> None:
    report = report_on(scene.model, scene.points)
    if arguments.json:
        print(json.dumps(vars(report), allow_nan=False, default=np.ndarray.tolist))
    else:
        print("\n".join(f"{name:22} {value}" for name, value in _summary(report).items()))


def _summary(report: KernelReport) -> dict[str, str]:
    values = [f"{value:.4g}" for value in report.eigenvalues]
    if len(values) > SHOWN + 2:
        values[SHOWN:-2] = ["…"]
    some = f"; eigenvalues and rank are of {report.n_sampled:,} chosen at random"
    if report.positive_by_construction:
        verdict = "yes, by construction"
    elif report.positive_semidefinite is None:
        verdict = "unknown: no counterexample was found, but there are too many points to test them all"
    elif report.positive_semidefinite:
        verdict = "yes on these points, which does not prove that it is a kernel"
    else:
        verdict = f"no: some unit vector c has c'Kc = {report.negative_value:.4g}; try clip({report.kernel})"
    return {
        "Kernel": report.kernel,
        "Points": f"{report.n_points:,}" + some * (report.n_sampled < report.n_points),
        "Eigenvalues": ", ".join(values),
        "Rank": f"{report.rank:,} (cut-off {report.cutoff:.3g}: {CUTOFF:g} of the largest)",
        "Positive semidefinite": verdict,
    }
