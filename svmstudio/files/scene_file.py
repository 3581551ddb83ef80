"""A scene as readable JSON, described in docs/manual/scene-format.md."""

import os
import re
from typing import Annotated, Any, Literal

import msgspec
import numpy as np

from svmstudio.common.errors import Refusal
from svmstudio.files.atomic import write_atomically
from svmstudio.files.versioned import Header, decode_versioned
from svmstudio.kernels import parse_kernel
from svmstudio.machines import MAX_POINTS, Loss, MachineName, Model, Scaling
from svmstudio.scene import Bounds, Recipe, Scene, TestSet, View
from svmstudio.scene.annotations import Annotations
from svmstudio.scene.generators import check_recipe
from svmstudio.scene.style import Style

SUFFIX = ".svmscene"
FORMAT = "svmstudio scene"
VERSION = 3
# Several times the size of the largest scene.
MAX_SCENE_BYTES = 16_000_000
SAVED_AS_THEY_ARE = ("recipe", "date_axes", "style", "annotations")


_Rows = Annotated[list[tuple[float, float, int]], msgspec.Meta(max_length=MAX_POINTS)]


class _Model(msgspec.Struct, forbid_unknown_fields=True):
    kernel: str = "rbf"
    C: float = 1.0
    hard_margin: bool = False
    loss: Loss = "hinge"
    offset: bool = True
    scaling: Scaling | None = None
    machine: MachineName = "c"
    nu: float = 0.5
    epsilon: float = 0.1
    class_weights: Literal["balanced"] | tuple[tuple[int, float], ...] = ()


class _View(msgspec.Struct, forbid_unknown_fields=True):
    bounds: Bounds | None = None
    layers: list[str] | None = None
    pair: tuple[int, int] | None = None


class _Test(msgspec.Struct, kw_only=True, forbid_unknown_fields=True):
    source: str = ""
    held_out: bool = False
    points: _Rows


class _SceneFile(Header, kw_only=True, forbid_unknown_fields=True):
    title: str = ""
    notes: str = ""
    axes: tuple[str, str] = Scene.axis_names
    classes: tuple[str, ...] = Scene.class_names
    model: _Model = msgspec.field(default_factory=_Model)
    view: _View = msgspec.field(default_factory=_View)
    recipe: Recipe | None = None
    test: _Test | None = None
    date_axes: tuple[bool, bool] = Scene.date_axes
    style: Style = msgspec.field(default_factory=Style)
    annotations: Annotations = msgspec.field(default_factory=Annotations)
    points: _Rows


def encode_scene(scene: Scene) -> bytes:
    """Write JSON with one setting or point on each line. Every float reads back exactly."""
    model, layers, test = scene.model, scene.view.layers, scene.test
    settings = {name: getattr(model, name) for name in _Model.__struct_fields__}
    settings["kernel"] = str(model.kernel)
    file = _SceneFile(
        FORMAT,
        VERSION,
        title=scene.title,
        notes=scene.notes,
        axes=scene.axis_names,
        classes=scene.class_names,
        model=_Model(**settings),
        view=_View(scene.view.bounds, None if layers is None else sorted(layers), scene.view.pair),
        **{name: getattr(scene, name) for name in SAVED_AS_THEY_ARE},
        test=_Test(source=test.source, held_out=test.held_out, points=_rows(test)) if test else None,
        points=_rows(scene),
    )
    values = {name: _one_line(value) for name, value in msgspec.structs.asdict(file).items()}
    for field in msgspec.structs.fields(file):  # Most scenes have none of these, and read better without.
        default = field.default_factory() if callable(field.default_factory) else field.default
        if field.name in ("test", *SAVED_AS_THEY_ARE) and getattr(file, field.name) == default:
            del values[field.name]
    if len(scene):
        values["points"] = b"[\n    %s\n  ]" % values["points"][1:-1].replace(b"], ", b"],\n    ")
    return b"{\n%s\n}\n" % b",\n".join(b'  "%s": %s' % (name.encode(), text) for name, text in values.items())


def decode_scene(data: bytes, name: str = "This file") -> Scene:
    """Parse a scene file's content. Error messages call the file `name`."""
    if len(data) > MAX_SCENE_BYTES:
        raise Refusal(f"{name} is too large for a scene, which holds at most {MAX_POINTS:,} points.")
    return decode_versioned(data, name, Header(FORMAT, VERSION), _SceneFile, _as_scene)


def save_scene(scene: Scene, path: str | os.PathLike[str]) -> None:
    write_atomically(path, encode_scene(scene))


def looks_like_scene(data: bytes) -> bool:
    """Whether `data` begins as a JSON object does, which no table does."""
    return bool(re.match(rb'(\xef\xbb\xbf)?\s*\{\s*("|\}|$)', data))


def _rows(labelled: Scene | TestSet) -> _Rows:
    return list(zip(*labelled.points.T.tolist(), labelled.classes.tolist(), strict=True))


def _arrays(rows: _Rows) -> tuple[Any, Any]:
    """The points and their classes."""
    return np.array([row[:2] for row in rows]), np.array([row[2] for row in rows])


def _one_line(value: Any) -> bytes:
    return msgspec.json.format(msgspec.json.encode(value, enc_hook=np.generic.item), indent=0)


def _as_scene(file: _SceneFile) -> Scene:
    if file.recipe:
        check_recipe(file.recipe)
    model, layers, test = file.model, file.view.layers, file.test
    if model.class_weights != "balanced" and dict(model.class_weights).keys() - range(len(file.classes)):
        raise Refusal("a class weight is for a class that it does not have")
    settings = msgspec.structs.asdict(model)
    settings["kernel"] = parse_kernel(model.kernel)
    return Scene(
        *_arrays(file.points),
        model=Model(**settings),
        view=View(file.view.bounds, None if layers is None else frozenset(layers), file.view.pair),
        class_names=file.classes,
        axis_names=file.axes,
        title=file.title,
        notes=file.notes,
        **{name: getattr(file, name) for name in SAVED_AS_THEY_ARE},
        test=TestSet(*_arrays(test.points), test.source, test.held_out) if test else None,
    )
