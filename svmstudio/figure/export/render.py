"""Writes a scene's figure, animation or web page with no window. The command and the API both call this."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from pathlib import Path
from typing import Any, Self

from svmstudio.analysis.generalisation.quoted_errors import quoted_errors
from svmstudio.common.errors import Refusal
from svmstudio.common.progress import Progress, unwatched
from svmstudio.figure.canvas.layers import DEFAULT_LAYERS, LAYERS
from svmstudio.figure.export.figure import Figure
from svmstudio.figure.export.headless import hidden_canvas, image_bytes
from svmstudio.figure.export.options import PRESETS, SCENE_FORMATS, ExportOptions, format_of
from svmstudio.figure.export.panels import comparison, solve_panels, usual_options
from svmstudio.figure.paint.theme import THEMES
from svmstudio.files.atomic import write_atomically
from svmstudio.machines import Trained
from svmstudio.scene import Scene
from svmstudio.scene.comparing import compared
from svmstudio.scene.style import Limits
from svmstudio.scene.style_edits import read_coordinate, restyled, with_axis_name, with_limits

Names = str | Sequence[str]
"""Several names, as a list or with commas between them."""


@dataclass(frozen=True)
class RenderOptions:
    """The options of `svmstudio render`, by name. None keeps what the scene or the preset has."""

    preset: str | None = None
    size: str | tuple[int, int] | None = None
    dpi: int | None = None
    title: str | None = None
    caption: bool | None = None
    errors: Names | None = None
    layers: Names | None = None
    legend: bool = True
    theme: str | None = None
    transparent: bool = False
    scene: bool = False
    solution: bool = True
    xlim: str | Limits | None = None
    ylim: str | Limits | None = None
    xlabel: str | None = None
    ylabel: str | None = None
    compare: str | Sequence[str] | None = None
    sweep: str | None = None
    frames: int | None = None
    fps: int | None = None

    @classmethod
    def read(cls, options: dict[str, Any]) -> Self:
        """As on the command line, `no_legend=True` stands for `legend=False`."""
        known = {field.name: field.type in (bool, bool | None) for field in fields(cls)}
        read = {}
        for name, value in options.items():
            if name in known:
                read[name] = value
            elif known.get(switch := name.removeprefix("no_")):
                read[switch] = not value
            else:
                raise Refusal(f"Unknown option {name!r}. A figure's options are {', '.join(known)}.")
        return cls(**read)


def render(
    scene: Scene,
    path: Path,
    asked: RenderOptions,
    solution: Trained | None = None,
    progress: Progress = unwatched,
) -> str:
    """Write the file, and return any remark on it. Options are checked before anything is solved."""
    scene = _arranged(scene, asked)
    if asked.sweep is not None or path.suffix.lower() in (".html", ".htm"):
        return _render_sweep(scene, path, asked, progress)
    if path.suffix.lower() == ".gif" or (asked.frames, asked.fps) != (None, None):
        raise Refusal("A GIF, --frames and --fps need a sweep, such as --sweep C=0.01:100.")
    split = bool(scene.panel_models) and asked.solution
    usual = usual_options(scene) if split else ExportOptions()
    extension, options = format_of(path), _export_options(scene, asked, usual)
    if asked.scene and extension not in SCENE_FORMATS:
        raise Refusal("Only a PNG or an SVG can hold the scene. Leave out --scene.")
    if asked.scene and not asked.solution:
        raise Refusal("A question that holds its scene gives the answer away. Leave out --scene.")
    if split:
        write_atomically(path, _comparison_bytes(scene, extension, options, asked.scene, progress))
        return ""
    solution = (solution or scene.solve(progress=progress)) if asked.solution else None
    write_atomically(path, image_bytes(scene, solution, extension, options, embed=asked.scene))
    fault = scene.panels.fault(scene.model) if scene.panels and asked.solution else ""
    return fault and f"The scene's panels are left out. {fault}"


def _comparison_bytes(
    scene: Scene, extension: str, options: ExportOptions, embed: bool, progress: Progress
) -> bytes:
    assert scene.panels
    results = solve_panels(scene, progress)
    chosen, wanted = results[scene.panels.chosen], scene.style.errors if options.caption else ()
    found = chosen.description
    errors = quoted_errors(scene, found.trained, wanted, loo=chosen.loo) if found else []
    with hidden_canvas(), comparison(scene, results) as subject:
        options = replace(options, legend=options.legend and subject.legend_shown)
        return Figure(subject, options, errors=errors).encode(extension, scene if embed else None)


def _render_sweep(scene: Scene, path: Path, asked: RenderOptions, progress: Progress) -> str:
    from svmstudio.analysis.parameters import Sweep
    from svmstudio.figure.export import animation, web_page

    for flag, given in (
        ("--scene", asked.scene),
        ("--no-solution", not asked.solution),
        ("--errors", asked.errors),
        ("--compare", asked.compare),
    ):
        if given:
            raise Refusal(f"{flag} is for a single image, not for a sweep or a web page.")
    sweep = web_page.usual_sweep(scene.model) if asked.sweep is None else Sweep.read(asked.sweep, scene.model)
    pace: dict[str, Any] = {"frames": asked.frames, "rate": asked.fps}
    sweep = replace(sweep, **{name: value for name, value in pace.items() if value is not None})
    export: web_page.WebPage | animation.Animation
    if path.suffix.lower() in web_page.SUFFIXES:
        export = web_page.WebPage(scene, sweep, _export_options(scene, asked, web_page.USUAL_OPTIONS), path)
    else:
        export = animation.Animation(
            scene, sweep, _export_options(scene, asked, animation.USUAL_OPTIONS), path
        )
    export.run(progress)
    return export.remark()


def _arranged(scene: Scene, asked: RenderOptions) -> Scene:
    """`scene` with the options that are part of a scene, so that an embedded scene opens as it looks."""
    if asked.layers is not None:
        scene = replace(scene, view=replace(scene.view, layers=_layers(scene, _names(asked.layers))))
    if asked.compare:
        scene = compared(
            scene, [asked.compare] if isinstance(asked.compare, str) else [*map(str, asked.compare)]
        )
    if asked.title is not None:
        scene = restyled(scene, heading=str(asked.title))
    if asked.errors is not None:
        scene = restyled(scene, errors=tuple(_names(asked.errors)))
    for axis, (limits, name) in enumerate([(asked.xlim, asked.xlabel), (asked.ylim, asked.ylabel)]):
        if limits is not None:
            scene = with_limits(scene, axis, _limits(limits, scene.date_axes[axis]))
        if name is not None:
            scene = with_axis_name(scene, axis, str(name))
    return scene


def _export_options(scene: Scene, asked: RenderOptions, usual: ExportOptions) -> ExportOptions:
    if asked.theme is not None and asked.theme.lower() not in THEMES:
        raise Refusal(f"Unknown theme {asked.theme!r}. The themes are {', '.join(THEMES)}.")
    if asked.preset is not None and asked.preset.lower() not in PRESETS:
        raise Refusal(f"Unknown preset {asked.preset!r}. The presets are {', '.join(PRESETS)}.")
    options = PRESETS[asked.preset.lower()].options if asked.preset else usual
    width, height = (options.width, options.height) if asked.size is None else _size(asked.size)
    return replace(
        options,
        width=width,
        height=height,
        dpi=options.dpi if asked.dpi is None else asked.dpi,
        caption=bool(scene.style.errors) if asked.caption is None else asked.caption,
        legend=asked.legend,
        transparent=asked.transparent,
        theme=asked.theme and asked.theme.lower(),
        answer=asked.solution,
    )


def _names(names: Names) -> list[str]:
    return (names if isinstance(names, str) else ",".join(names)).lower().replace(",", " ").split()


def _size(size: str | tuple[int, int]) -> tuple[int, int]:
    text = "x".join(map(str, size)) if isinstance(size, tuple | list) else str(size)
    if not (sides := re.fullmatch(r"\s*(\d{1,20})\s*[xX×]\s*(\d{1,20})\s*", text)):
        raise Refusal(f"Cannot read the size {text!r}. Write width and height in pixels, as in 1600x1200.")
    return int(sides[1]), int(sides[2])


def _limits(limits: str | Limits, dates: bool) -> Limits:
    try:
        low, high = limits.split(":") if isinstance(limits, str) else limits
    except (TypeError, ValueError):
        raise Refusal(f"Cannot read the limits {limits!r}. Write both ends, as in -3:3.") from None
    return read_coordinate(str(low), dates), read_coordinate(str(high), dates)


def _layers(scene: Scene, changes: list[str]) -> frozenset[str]:
    known = [layer.name for layer in LAYERS]
    layers = DEFAULT_LAYERS if scene.view.layers is None else scene.view.layers
    for change in changes:
        if (name := change.removeprefix("no-")) not in known:
            raise Refusal(f"Unknown layer {name!r}. The layers are {', '.join(known)}.")
        layers = layers | {name} if name == change else layers - {name}
    return layers
