"""The options and the body of `svmstudio render`."""

import argparse
import re
from dataclasses import replace
from pathlib import Path

from svmstudio.errors import Refusal
from svmstudio.scene import Scene


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("image").add_argument
    add("-o", "--output", type=Path, required=True, metavar="OUT", help="a .png, .svg or .pdf file to write")
    add("--preset", metavar="NAME", help="slide, column (of a paper) or print (greyscale)")
    add("--size", metavar="WxH", help="in pixels, up to 16384 a side (default: 1600x1200)")
    add("--dpi", type=int, help="pixels to the inch, which sets the printed size (default: 200)")
    add("--title", default="", metavar="TEXT", help="a title above the plot")
    add("--caption", action="store_true", help="a line below the plot with the kernel, C and the results")
    add("--layers", metavar="A,B", help="layers to add, such as w,slack,loo; no-NAME takes one away")
    add("--no-legend", action="store_true", help="leave out the legend")
    add("--transparent", action="store_true", help="leave out the white background")
    add("--no-scene", action="store_true", help="leave out the points that make a PNG or SVG editable")


def run(scene: Scene, arguments: argparse.Namespace) -> None:
    """Solve `scene` and write its figure. Every option is checked before the solve."""
    from svmstudio.figure.headless import image_bytes
    from svmstudio.figure.presets import PRESETS, ExportOptions, format_of
    from svmstudio.files.atomic import write_atomically

    extension = format_of(arguments.output)
    if arguments.preset is not None and arguments.preset.lower() not in PRESETS:
        raise Refusal(f"Unknown preset {arguments.preset!r}. The presets are {', '.join(PRESETS)}.")
    options = PRESETS[arguments.preset.lower()].options if arguments.preset else ExportOptions()
    width, height = (options.width, options.height) if arguments.size is None else _size(arguments.size)
    options = replace(
        options,
        width=width,
        height=height,
        dpi=options.dpi if arguments.dpi is None else arguments.dpi,
        title=arguments.title,
        caption=arguments.caption,
        legend=not arguments.no_legend,
        transparent=arguments.transparent,
    )
    if arguments.layers is not None:
        scene = replace(scene, view=replace(scene.view, layers=_layers(scene, arguments.layers)))
    image = image_bytes(scene, scene.solve(), extension, options, embed=not arguments.no_scene)
    write_atomically(arguments.output, image)


def _size(text: str) -> tuple[int, int]:
    if not (sides := re.fullmatch(r"\s*(\d{1,20})\s*[xX×]\s*(\d{1,20})\s*", text)):
        raise Refusal(f"Cannot read the size {text!r}. Write width and height in pixels, as in 1600x1200.")
    return int(sides[1]), int(sides[2])


def _layers(scene: Scene, changes: str) -> frozenset[str]:
    from svmstudio.figure.layers import DEFAULT_LAYERS, LAYERS

    known = [layer.name for layer in LAYERS]
    layers = DEFAULT_LAYERS if scene.view.layers is None else scene.view.layers
    for change in changes.lower().replace(",", " ").split():
        if (name := change.removeprefix("no-")) not in known:
            raise Refusal(f"Unknown layer {name!r}. The layers are {', '.join(known)}.")
        layers = layers | {name} if name == change else layers - {name}
    return layers
