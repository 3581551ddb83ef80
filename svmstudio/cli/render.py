"""`svmstudio render`: draw a scene as an image or an animation, without a window."""

import argparse
import re
import sys
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from svmstudio.common.errors import Refusal
from svmstudio.scene import Scene

if TYPE_CHECKING:
    from svmstudio.figure.export.options import ExportOptions


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("image").add_argument
    add("-o", "--output", type=Path, required=True, metavar="OUT", help="a .png, .svg, .pdf or .gif file")
    add("--preset", metavar="NAME", help="slide, column (of a paper) or print (greyscale)")
    add("--size", metavar="WxH", help="in pixels, up to 16384 a side (default: 1600x1200)")
    add("--dpi", type=int, help="pixels to the inch, which sets the printed size (default: 200)")
    add("--title", default="", metavar="TEXT", help="a title above the plot")
    add("--caption", action="store_true", help="a line below the plot with the kernel, C and the results")
    add("--layers", metavar="A,B", help="layers to add, such as w,slack,loo; no-NAME takes one away")
    add("--no-legend", action="store_true", help="leave out the legend")
    add("--theme", metavar="NAME", help="light, dark or high-contrast (default: light)")
    add("--transparent", action="store_true", help="leave out the background")
    add("--no-scene", action="store_true", help="leave out the points that make a PNG or SVG editable")
    add = parser.add_argument_group(
        "animation (OUT is a .gif, or a .png for numbered frames; default size: 800x600)"
    ).add_argument
    add("--sweep", metavar="NAME=A:B", help="run C or another parameter from A to B, as in C=0.01:100")
    add("--frames", type=int, metavar="N", help="2 to 300 (default: 30)")
    add("--fps", type=int, metavar="N", help="a GIF's frames a second, 1 to 50 (default: 8)")


def run(scene: Scene, arguments: argparse.Namespace) -> None:
    """Solve `scene` and write its figure. Every option is checked before the solve."""
    from svmstudio.figure.export.headless import image_bytes
    from svmstudio.figure.export.options import ExportOptions, format_of
    from svmstudio.files.atomic import write_atomically

    if arguments.layers is not None:
        scene = replace(scene, view=replace(scene.view, layers=_layers(scene, arguments.layers)))
    if arguments.sweep is not None:
        _animate(scene, arguments)
        return
    if arguments.output.suffix.lower() == ".gif" or (arguments.frames, arguments.fps) != (None, None):
        raise Refusal("A GIF, --frames and --fps need a sweep, such as --sweep C=0.01:100.")
    extension, options = format_of(arguments.output), _options(arguments, ExportOptions())
    image = image_bytes(scene, scene.solve(), extension, options, embed=not arguments.no_scene)
    write_atomically(arguments.output, image)


def _animate(scene: Scene, arguments: argparse.Namespace) -> None:
    from svmstudio.analysis.parameters import Sweep
    from svmstudio.cli.progress_bar import progress_bar
    from svmstudio.figure.export.animation import USUAL_OPTIONS, Animation
    from svmstudio.figure.export.headless import hidden_canvas

    pace = {"frames": arguments.frames, "rate": arguments.fps}
    sweep = Sweep.read(arguments.sweep, scene.model)
    sweep = replace(sweep, **{name: value for name, value in pace.items() if value is not None})
    animation = Animation(scene, sweep, _options(arguments, USUAL_OPTIONS), arguments.output)
    with hidden_canvas() as canvas, progress_bar() as progress:
        figure = None
        while still := animation.advance(figure, progress):
            figure = animation.lay_out(still, canvas)
    if remark := animation.remark():
        print(f"svmstudio: {remark}", file=sys.stderr)


def _options(arguments: argparse.Namespace, usual: "ExportOptions") -> "ExportOptions":
    from svmstudio.figure.export.options import PRESETS
    from svmstudio.figure.paint.theme import THEMES

    if arguments.theme is not None and arguments.theme.lower() not in THEMES:
        raise Refusal(f"Unknown theme {arguments.theme!r}. The themes are {', '.join(THEMES)}.")
    if arguments.preset is not None and arguments.preset.lower() not in PRESETS:
        raise Refusal(f"Unknown preset {arguments.preset!r}. The presets are {', '.join(PRESETS)}.")
    options = PRESETS[arguments.preset.lower()].options if arguments.preset else usual
    width, height = (options.width, options.height) if arguments.size is None else _size(arguments.size)
    return replace(
        options,
        width=width,
        height=height,
        dpi=options.dpi if arguments.dpi is None else arguments.dpi,
        title=arguments.title,
        caption=arguments.caption,
        legend=not arguments.no_legend,
        transparent=arguments.transparent,
        theme=arguments.theme and arguments.theme.lower(),
    )


def _size(text: str) -> tuple[int, int]:
    if not (sides := re.fullmatch(r"\s*(\d{1,20})\s*[xX×]\s*(\d{1,20})\s*", text)):
        raise Refusal(f"Cannot read the size {text!r}. Write width and height in pixels, as in 1600x1200.")
    return int(sides[1]), int(sides[2])


def _layers(scene: Scene, changes: str) -> frozenset[str]:
    from svmstudio.figure.canvas.layers import DEFAULT_LAYERS, LAYERS

    known = [layer.name for layer in LAYERS]
    layers = DEFAULT_LAYERS if scene.view.layers is None else scene.view.layers
    for change in changes.lower().replace(",", " ").split():
        if (name := change.removeprefix("no-")) not in known:
            raise Refusal(f"Unknown layer {name!r}. The layers are {', '.join(known)}.")
        layers = layers | {name} if name == change else layers - {name}
    return layers
