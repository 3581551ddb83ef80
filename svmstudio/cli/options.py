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
        "help": 'such as linear, "rbf(gamma=2)", "rbf(gamma=scale)" or "2*rbf + linear" (default: rbf)',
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
        "help": "give each coordinate mean 0 and standard deviation 1 "
        "(default: on where no kernel is named and the units defeat gamma = 1)",
    },
}
COLUMNS: Options = {
    "--x": {"metavar": "COL", "help": "the horizontal coordinate, by name or by number from 1"},
    "--y": {"metavar": "COL", "help": "the vertical coordinate"},
    "--label": {"metavar": "COL", "help": "the column of classes"},
    "--labels": {"metavar": "FILE", "help": "take the labels, or a regression's targets, from a second file"},
    "--positive": {"metavar": "VALUE", "help": "the class +1; without --negative, all others are -1"},
    "--negative": {"metavar": "VALUE", "help": "the class -1"},
    "--classes": {"metavar": "A,B,C", "help": "up to 8 classes to use, or 'all' to keep rare ones too"},
    "--similar": {
        "choices": ["merge", "keep"],
        "help": "whether labels like Co and CO, or 3.1 and 3.10, are one class",
    },
    "--na": {
        "choices": ["missing", "class"],
        "help": "whether a label like NA is a class (default: missing)",
    },
    "--sheet": {"metavar": "NAME", "help": "a workbook's sheet, or a matrix (default: the first with data)"},
    "--transpose": {
        "action": argparse.BooleanOptionalAction,
        "help": "read each column as a point (default: for two or three long rows)",
    },
    "--decimal": {
        "choices": ["point", "comma"],
        "help": "the decimal mark, if a number like 1,234 is ambiguous",
    },
    "--dates": {
        "choices": ["day-first", "month-first"],
        "help": "the order, if a date like 03/04/2021 is ambiguous",
    },
    "--sample": {"metavar": "N", "type": int, "help": "take a stratified sample of N rows"},
    "--seed": {"metavar": "N", "type": int, "help": "the sample's seed (default: 0)"},
}
TEST: Options = {
    "--test": {
        "metavar": "FILE",
        "help": "points to measure the error on, with the same columns and classes",
    },
    "--test-labels": {"metavar": "FILE", "help": "the test points' labels, if they are in a second file"},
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
    """Build the scene that the arguments describe, and print the remarks about it on stderr."""
    from svmstudio.files.examples import opening_scene
    from svmstudio.files.importing.load import load_scene
    from svmstudio.scene.edits import with_settings

    settings, data = _values(arguments, MODEL), _values(arguments, COLUMNS | TEST)
    settings["class_weight"] = arguments.class_weight and ",".join(arguments.class_weight)
    if arguments.file is None:
        if given := next((name for name, value in data.items() if value is not None), None):
            raise Refusal(f"{option_for(given)} needs a FILE to train on.")
        return with_settings(opening_scene(), option_for, **settings)
    imported = load_scene(arguments.file, option_for, **settings, **data)
    for remark in imported.remarks:
        print(f"svmstudio: {remark}", file=sys.stderr)
    return imported.scene


def option_for(setting: str) -> str:
    return {"C": "-C", "offset": "--no-offset"}.get(setting, f"--{setting.replace('_', '-')}")


def _values(arguments: argparse.Namespace, options: Options) -> dict[str, Any]:
    names = (flag.lstrip("-").replace("-", "_") for flag in options)
    return {name: getattr(arguments, name) for name in names}
