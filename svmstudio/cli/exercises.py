"""`svmstudio exercises`: a different problem for each student, as sheets with a key or as JSON."""

import argparse
import json
import os
from pathlib import Path

from svmstudio.analysis.practice.problems import KINDS, MOST_SHEETS, Problem, class_problems
from svmstudio.cli.progress_bar import progress_bar
from svmstudio.common.errors import Refusal
from svmstudio.files.atomic import write_atomically


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--count", type=int, required=True, metavar="N", help=f"the number of students, up to {MOST_SHEETS}")
    add(
        "--seed",
        type=int,
        required=True,
        metavar="S",
        help="any whole number; keep it private, because it gives the same sheets and their key again",
    )
    add(
        "--kind",
        choices=KINDS,
        type=str.lower,
        default="hard",
        help="a hard margin (default), a soft margin or a quadratic kernel",
    )
    add("--json", action="store_true", help="print the problems and their answers as JSON")
    add("-o", "--output", type=Path, metavar="SHEET.pdf", help="the sheets, one page for each student")
    add("--key", type=Path, metavar="KEY.pdf", help="the worked solutions, one page for each sheet")


def run(arguments: argparse.Namespace) -> None:
    paths = [path for path in (arguments.output, arguments.key) if path]
    if not (paths or arguments.json):
        raise Refusal("Say what to make: -o SHEET.pdf, --key KEY.pdf or --json.")
    for path in paths:
        if path.suffix.lower() != ".pdf":
            raise Refusal(f"The sheets and the key are PDF files, so end the name {path} with .pdf.")
        if not path.parent.is_dir():
            raise Refusal(f"Cannot write {path}: its folder does not exist.")
    # Some disks ignore case, and there the key would replace the sheets.
    if len({os.path.realpath(path).casefold() for path in paths}) < len(paths):
        raise Refusal("The sheets and the key need different files.")
    with progress_bar() as progress:
        problems = class_problems(arguments.kind, arguments.count, arguments.seed, progress)
    if paths:
        _write_pdfs(problems, arguments)
    if arguments.json:
        print(json.dumps([*map(_json_fields, problems)]))


def _write_pdfs(problems: list[Problem], arguments: argparse.Namespace) -> None:
    from svmstudio.figure.export.sheets import key_pdf, sheets_pdf

    with progress_bar() as progress:
        sheets = arguments.output and sheets_pdf(problems, progress)
        key = arguments.key and key_pdf(problems, arguments.seed, progress)
    for path, content in (arguments.output, sheets), (arguments.key, key):
        if path:
            write_atomically(path, content)


def _json_fields(problem: Problem) -> dict[str, object]:
    scene = problem.scene
    return {
        "points": scene.points.astype(int).tolist(),
        "labels": scene.labels.tolist(),
        "kernel": str(scene.model.kernel),
        "C": None if problem.cost is None else float(problem.cost),
        "exact": problem.answer.as_json(),
    }
