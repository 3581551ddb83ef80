"""`svmstudio render`: draw a scene as an image or an animation, without a window."""

import argparse
import re
import sys
from dataclasses import fields
from pathlib import Path

from svmstudio.scene import Scene


def add_arguments(parser: argparse.ArgumentParser) -> None:
    # Otherwise argparse takes the value in "--xlim -3:3" for an unknown option.
    parser._negative_number_matcher = re.compile(r"-(\.?\d|inf)")
    add, switch = parser.add_argument_group("image").add_argument, argparse.BooleanOptionalAction
    add(
        "-o",
        "--output",
        type=Path,
        required=True,
        metavar="OUT",
        help="a .png, .svg, .pdf, .gif or .html file",
    )
    add("--preset", metavar="NAME", help="slide, column (of a paper) or print (greyscale)")
    add("--size", metavar="WxH", help="in pixels, up to 16384 a side (default: 1600x1200)")
    add("--dpi", type=int, help="pixels to the inch, which sets the printed size (default: 200)")
    add("--title", metavar="TEXT", help="a title above the plot; $...$ is typeset")
    for axis, way in (("x", "horizontal"), ("y", "vertical")):
        add(f"--{axis}label", metavar="TEXT", help=f"the name of the {way} axis")
        add(f"--{axis}lim", metavar="A:B", help=f"the exact range of the {way} axis, as in -3:3")
    add("--caption", action=switch, help="a line below the plot with the kernel, C and the results")
    add("--errors", metavar="A,B", help="a caption that quotes these errors: loo, test, bayes")
    add(
        "--compare",
        action="append",
        metavar="NAME=A,B,C",
        help="a panel for each value of C, nu, epsilon, kernel, loss or a kernel's parameter; "
        "given twice, rows and columns",
    )
    add("--no-solution", dest="solution", action="store_false", help="the points alone, as a question")
    add("--layers", metavar="A,B", help="layers to add, such as w,slack,loo; no-NAME takes one away")
    add("--no-legend", dest="legend", action="store_false", help="leave out the legend")
    add("--theme", metavar="NAME", help="light, dark or high-contrast (default: light)")
    add("--transparent", action="store_true", help="leave out the background")
    add("--scene", action=switch, default=False, help="put the whole scene in a PNG or SVG (default: no)")
    add = parser.add_argument_group(
        "animation (OUT is a .gif, or a .png for numbered frames; default size: 800x600)"
    ).add_argument
    add("--sweep", metavar="NAME=A:B", help="run C or another parameter from A to B, as in C=0.01:100")
    add("--frames", type=int, metavar="N", help="2 to 300 (default: 30)")
    add("--fps", type=int, metavar="N", help="a GIF's frames a second, 1 to 50 (default: 8)")


def run(scene: Scene, arguments: argparse.Namespace) -> None:
    from svmstudio.cli.progress_bar import progress_bar
    from svmstudio.figure.export.render import RenderOptions, render

    asked = RenderOptions(**{each.name: getattr(arguments, each.name) for each in fields(RenderOptions)})
    with progress_bar() as progress:
        remark = render(scene, arguments.output, asked, progress=progress)
    if remark:
        print(f"svmstudio: {remark}", file=sys.stderr)
