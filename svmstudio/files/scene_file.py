"""A scene as readable JSON, described in docs/manual/scene-format.md."""

import os
import re
from dataclasses import fields, is_dataclass, replace
from typing import Annotated, Any, Literal

import msgspec
import numpy as np

from svmstudio.common.arrays import Floats
from svmstudio.common.errors import Refusal
from svmstudio.files.atomic import write_atomically
from svmstudio.files.versioned import Header, decode_versioned
from svmstudio.machines import MAX_POINTS, Loss, MachineName, Model, Scaling, read_kernel
from svmstudio.scene import Bounds, Pin, Recipe, Scene, TestSet, View
from svmstudio.scene.annotations import Annotations
from svmstudio.scene.generators import check_recipe
from svmstudio.scene.panels import Panels
from svmstudio.scene.scene import MOST_PINS
from svmstudio.scene.style import Style

SUFFIX = ".svmscene"
FORMAT = "svmstudio scene"
VERSION = 3
# About twice the size of the largest scene, with its test data and its pinned boundaries.
MAX_SCENE_BYTES = 16_000_000
SAVED_AS_THEY_ARE = ("recipe", "date_axes", "style", "annotations", "panels")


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


class _Pin(msgspec.Struct, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    label: str
    margins: bool = False
    model: _Model
    class_count: int = 2
    pair: tuple[int, int] | None = None
    points: _Rows | None = None
    """None stands for the scene's own points."""


class _Arranged(msgspec.Struct):
    """The parts that are decoded into dataclasses, which msgspec lets have unknown fields."""

    style: Any = None
    annotations: Any = None
    panels: Any = None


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
    pins: Annotated[tuple[_Pin, ...], msgspec.Meta(max_length=MOST_PINS)] = ()
    panels: Panels | None = None
    points: _Rows


def encode_scene(scene: Scene) -> bytes:
    """Write JSON with one setting or point on each line. Every float reads back exactly."""
    layers, test = scene.view.layers, scene.test
    file = _SceneFile(
        FORMAT,
        VERSION,
        title=_writable(scene.title),
        notes=_writable(scene.notes),
        axes=(_writable(scene.axis_names[0]), _writable(scene.axis_names[1])),
        classes=tuple(map(_writable, scene.class_names)),
        model=_saved_model(scene.model),
        view=_View(scene.view.bounds, None if layers is None else sorted(layers), scene.view.pair),
        **{name: getattr(scene, name) for name in SAVED_AS_THEY_ARE},
        test=_Test(source=_writable(test.source), held_out=test.held_out, points=_rows(test))
        if test
        else None,
        pins=tuple(_saved_pin(pin, scene) for pin in scene.pins),
        points=_rows(scene),
    )
    values = {name: _one_line(value) for name, value in msgspec.structs.asdict(file).items()}
    for field in msgspec.structs.fields(file):  # Most scenes have none of these, and read better without.
        default = field.default_factory() if callable(field.default_factory) else field.default
        if field.name in ("test", "pins", *SAVED_AS_THEY_ARE) and getattr(file, field.name) == default:
            del values[field.name]
    if len(scene):
        values["points"] = b"[\n    %s\n  ]" % values["points"][1:-1].replace(b"], ", b"],\n    ")
    return b"{\n%s\n}\n" % b",\n".join(b'  "%s": %s' % (name.encode(), text) for name, text in values.items())


def decode_scene(data: bytes, name: str = "This file") -> Scene:
    """Parse a scene file's content. Error messages call the file `name`."""
    if len(data) > MAX_SCENE_BYTES:
        raise Refusal(f"{name} is too large for a scene, which holds at most {MAX_POINTS:,} points.")
    return decode_versioned(
        data, name, Header(FORMAT, VERSION), _SceneFile, lambda file: _as_scene(file, data)
    )


def save_scene(scene: Scene, path: str | os.PathLike[str]) -> None:
    write_atomically(path, encode_scene(scene))


def looks_like_scene(data: bytes) -> bool:
    """Whether `data` begins as a JSON object does, which no table does."""
    return bool(re.match(rb'(\xef\xbb\xbf)?\s*\{\s*("|\}|$)', data))


def _writable(text: str) -> str:
    """A file's name that is not UTF-8 reaches Python with lone surrogates, which JSON cannot hold."""
    return text.encode(errors="replace").decode()


def _saved_model(model: Model) -> _Model:
    settings = {name: getattr(model, name) for name in _Model.__struct_fields__}
    settings["kernel"] = str(model.kernel)
    return _Model(**settings)


def _saved_pin(pin: Pin, scene: Scene) -> _Pin:
    moved = not (np.array_equal(pin.points, scene.points) and np.array_equal(pin.classes, scene.classes))
    return _Pin(
        label=_writable(pin.label),
        margins=pin.margins,
        model=_saved_model(pin.model),
        class_count=pin.class_count,
        pair=pin.pair,
        points=_rows(pin) if moved else None,
    )


def _rows(labelled: Scene | TestSet | Pin) -> _Rows:
    return list(zip(*labelled.points.T.tolist(), labelled.classes.tolist(), strict=True))


def _arrays(rows: _Rows) -> tuple[Any, Any]:
    """The points and their classes."""
    return np.array([row[:2] for row in rows]), np.array([row[2] for row in rows])


def _one_line(value: Any) -> bytes:
    return msgspec.json.format(msgspec.json.encode(value, enc_hook=np.generic.item), indent=0)


def _refuse_unknown_fields(written: Any, read: Any, path: str) -> None:
    """Refuse a field of the JSON value `written` that its decoded form `read` has no place for."""
    if is_dataclass(read):
        known = {field.name for field in fields(read)}
        for name, value in written.items() if written else ():
            if name not in known:
                raise Refusal(f"Object contains unknown field `{name[:40]}` - at `{path}`")
            _refuse_unknown_fields(value, getattr(read, name), f"{path}.{name}")
    elif isinstance(read, tuple) and isinstance(written, list):
        for index, pair in enumerate(zip(written, read, strict=False)):
            _refuse_unknown_fields(*pair, f"{path}[{index}]")


def _as_model(model: _Model, points: Floats, class_count: int) -> Model:
    if model.class_weights != "balanced" and any(
        index not in range(class_count) for index, _ in model.class_weights
    ):
        raise Refusal("a class weight is for a class that it does not have")
    settings = msgspec.structs.asdict(model)
    text, read = settings.pop("kernel"), Model(**settings)
    return replace(read, kernel=read_kernel(text, points, read))


def _as_pin(pin: _Pin, scene: Scene) -> Pin:
    points, classes = (scene.points, scene.classes) if pin.points is None else _arrays(pin.points)
    model = _as_model(pin.model, points, pin.class_count)
    return Pin(pin.label, points, classes, model, pin.class_count, pin.pair, pin.margins)


def _as_scene(file: _SceneFile, data: bytes) -> Scene:
    written = msgspec.json.decode(data.decode("utf-8-sig"), type=_Arranged)
    for name in _Arranged.__struct_fields__:
        _refuse_unknown_fields(getattr(written, name), getattr(file, name), f"$.{name}")
    if file.recipe:
        check_recipe(file.recipe)
    points, classes = _arrays(file.points)
    model, layers, test = _as_model(file.model, points, len(file.classes)), file.view.layers, file.test
    if panels := file.panels:
        panels.check_values()
        model = model if panels.fault(model) else panels.models(model)[panels.chosen]
    scene = Scene(
        points,
        classes,
        model=model,
        view=View(file.view.bounds, None if layers is None else frozenset(layers), file.view.pair),
        class_names=file.classes,
        axis_names=file.axes,
        title=file.title,
        notes=file.notes,
        **{name: getattr(file, name) for name in SAVED_AS_THEY_ARE},
        test=TestSet(*_arrays(test.points), test.source, test.held_out) if test else None,
    )
    return replace(scene, pins=tuple(_as_pin(pin, scene) for pin in file.pins))
