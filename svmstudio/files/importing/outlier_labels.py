"""Decides which labels of a test file mark the outliers that a one-class SVM should reject."""

import re

import numpy as np
from numpy.typing import NDArray

from svmstudio.analysis.generalisation.test_scores import RARE, outlier_classes
from svmstudio.common.arrays import Indices
from svmstudio.files.importing.spelling import listed
from svmstudio.machines import POSITIVE, label_named
from svmstudio.scene import Scene

OUTLIER_WORD = re.compile(r"outlier|anomal|abnormal|novel", re.IGNORECASE)
# scikit-learn writes an outlier as −1 among 1s. Most data sets flag it with a 1 among 0s.
CONVENTIONS: tuple[tuple[object, object], ...] = ((1, -1), (0, 1), ("false", "true"), ("no", "yes"))


def one_class_labels(names: tuple[str, ...], codes: Indices, scene: Scene) -> tuple[NDArray[np.int8], str]:
    """Each test point's class in the scene, and a remark on how its label was read.

    `codes` index `names`, and are negative where the label is missing.
    """
    usual, rejected = int(np.argmax(scene.class_sizes)), outlier_classes(scene)
    sizes = np.bincount(codes[codes >= 0], minlength=len(names))
    keys = [label_named(name.casefold()) for name in names]
    unlabelled = scene.class_names == Scene.class_names and scene.present_classes == (POSITIVE,)
    own = (
        {} if unlabelled else {label_named(name.casefold()): at for at, name in enumerate(scene.class_names)}
    )
    marked = _marked(names, keys, sizes)
    if any(key in own and own[key] not in rejected for key in keys):
        marked = [True] * len(names)  # Beside the usual class, one that training never saw is new.
    unknown = rejected[0] if rejected else usual
    places = [
        own.get(key, unknown if is_marked else usual) for key, is_marked in zip(keys, marked, strict=True)
    ]
    outliers = [
        name for name, place, size in zip(names, places, sizes, strict=True) if size and place in rejected
    ]
    remark = (
        f"Points labelled {listed(outliers)} count as outliers." if outliers else "No label marks an outlier."
    )
    return np.where(codes >= 0, np.array(places)[codes.clip(0)], usual).astype(np.int8), remark


def _marked(names: tuple[str, ...], keys: list[str | float], sizes: Indices) -> list[bool]:
    """Which labels mean an outlier, to judge by the test file alone."""
    if any(worded := [bool(OUTLIER_WORD.match(name)) for name in names]):
        return worded
    rare = sizes <= RARE * sizes.max()
    for usual, outlier in CONVENTIONS:
        # Some files write 1 for the usual points, so a rare label outweighs a flag.
        if set(keys) == {usual, outlier} and (outlier == -1 or not rare.any()):
            return [key == outlier for key in keys]
    return rare.tolist()
