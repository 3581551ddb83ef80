"""The options that every command shares: which data to take from FILE, and which model to train."""

import argparse
import sys
from typing import TYPE_CHECKING, Any

from svmstudio.common.errors import Refusal

if TYPE_CHECKING:
    from svmstudio.scene import Scene

Options = dict[str, dict[str, Any]]

MODEL: Options = {
    "--machine": {
        "choices": ["c", "nu", "one-class", "svr"],
        "type": str.lower,
        "help": "the C-SVM (default), nu-SVC, the one-class SVM, or regression of y on x",
    },
    "--kernel": {
        "metavar": "EXPR",
        "help": "such as linear, 'rbf(gamma=2)' or '2*rbf + (linear + 1)**2' (default: rbf)",
    },
    "-C": {"metavar": "VALUE", "help": "the price of slack, or inf for a hard margin (default: 1)"},
    "--nu": {"metavar": "VALUE", "help": "for nu and one-class, a share up to 1 (default: 0.5)"},
    "--epsilon": {"metavar": "VALUE", "help": "for svr, half the height of the tube (default: 0.1)"},
    "--class-weight": {
        "metavar": "WEIGHTS",
        "action": "append",
        "help": "factors on C: balanced, none, or NAME=WEIGHT pairs with commas between them",
    },
    "--loss": {"metavar": "LOSS", "help": "hinge (default) or squared-hinge"},
    "--offset": {"action": argparse.BooleanOptionalAction, "help": "with or without b (default: with)"},
    "--standardize": {
        "action": argparse.BooleanOptionalAction,
        "help": "give each coordinate mean 0 and standard deviation 1 (default: off)",
    },
}
COLUMNS: Options = {
    "--x": {"metavar": "COL", "help": "the horizontal coordinate, by name or by number from 1"},
    "--y": {"metavar": "COL", "help": "the vertical coordinate"},
    "--label": {"metavar": "COL", "help": "the column of classes"},
    "--positive": {"metavar": "VALUE", "help": "the class +1; without --negative, all others are -1"},
    "--negative": {"metavar": "VALUE", "help": "the class -1"},
    "--classes": {"metavar": "A,B,C", "help": "up to 8 classes to use, or 'all' to keep rare ones too"},
    "--sheet": {"metavar": "NAME", "help": "a workbook's sheet (default: the first with data)"},
    "--decimal": {
        "choices": ["point", "comma"],
        "help": "the decimal mark, if a number like 1,234 is ambiguous",
    },
    "--sample": {"metavar": "N", "type": int, "help": "take a stratified sample of N rows"},
    "--seed": {"metavar": "N", "type": int, "help": "the sample's seed (default: 0)"},
}
TEST: Options = {
    "--test": {
        "metavar": "FILE",
        "help": "points to measure the error on, with the same columns and classes",
    },
}


def add_scene_options(parser: argparse.ArgumentParser) -> None:
    groups = {"model (overrides a scene's)": MODEL, "columns of a data file": COLUMNS, "test data": TEST}
    for title, options in groups.items():
        group = parser.add_argument_group(title)
        for flag, settings in options.items():
            group.add_argument(flag, **settings)


def any_given(arguments: argparse.Namespace) -> bool:
    return any(value is not None for value in _values(arguments, MODEL | COLUMNS | TEST).values())


def scene_from(arguments: argparse.Namespace) -> "Scene":
    """Build the scene that the arguments describe, and report on stderr any rows that are left out."""
    from svmstudio.files.examples import opening_scene
    from svmstudio.files.importing.open_file import load_scene
    from svmstudio.files.importing.test_data import load_test_set
    from svmstudio.machines import needs_labels
    from svmstudio.scene.edits import scales_differ_wildly, with_settings, with_test

    settings: dict[str, Any] = _values(arguments, MODEL) | {"as_option": option_for}
    settings["class_weight"] = arguments.class_weight and ",".join(arguments.class_weight)
    if arguments.file is None:
        if arguments.test is not None:
            raise Refusal("--test needs a FILE to train on.")
        return with_settings(opening_scene(), **settings)
    imported = load_scene(arguments.file, needs_labels(arguments.machine), **_values(arguments, COLUMNS))
    scene, remarks = with_settings(imported.scene, machine=arguments.machine), list(imported.remarks)
    if arguments.test is not None:
        test, on_test = load_test_set(arguments.test, scene, **_values(arguments, COLUMNS))
        scene = with_test(scene, test)
        remarks += [f"In the test data: {remark}" for remark in on_test]
    scene = with_settings(scene, **settings)
    if arguments.standardize is None and scales_differ_wildly(scene):
        remarks.append("The two coordinates differ widely in scale; consider --standardize.")
    for remark in remarks:
        print(f"svmstudio: {remark}", file=sys.stderr)
    return scene


def option_for(setting: str) -> str:
    return {"C": "-C", "offset": "--no-offset"}.get(setting, f"--{setting.replace('_', '-')}")


def _values(arguments: argparse.Namespace, options: Options) -> dict[str, Any]:
    names = (flag.lstrip("-").replace("-", "_") for flag in options)
    return {name: getattr(arguments, name) for name in names}
