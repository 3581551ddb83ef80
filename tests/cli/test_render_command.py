import os
import subprocess
import sys

import pytest
from PySide6.QtGui import QImage

from svmstudio.cli.main import main
from svmstudio.files.embedding import extract_scene

NO_DISPLAY = {
    k: v for k, v in os.environ.items() if k not in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
}


@pytest.fixture
def data(tmp_path):
    path = tmp_path / "data.csv"
    path.write_text("width,height,kind\n0,0.5,cat\n1,0,cat\n2,2.5,dog\n3,1.5,dog\n")
    return path


def test_render_needs_no_display(data, tmp_path):
    command = [
        sys.executable,
        "-m",
        "svmstudio",
        "render",
        data,
        "-o",
        tmp_path / "out.PNG",
        "--size",
        "500x400",
        "--scene",
    ]
    result = subprocess.run(command, env=NO_DISPLAY, capture_output=True, text=True)
    assert (result.returncode, result.stderr) == (0, "")
    assert QImage(str(tmp_path / "out.PNG")).size().toTuple() == (500, 400)
    assert len(extract_scene((tmp_path / "out.PNG").read_bytes())) == 4


def test_options_reach_the_figure(qapp, data, tmp_path):
    options = [
        "--kernel",
        "linear",
        "--title",
        "Pets",
        "--caption",
        "--layers",
        "w,loo,no-boundary",
        "--no-scene",
    ]
    assert not main(["render", str(data), "-o", str(tmp_path / "out.svg"), *options])
    svg = (tmp_path / "out.svg").read_text(encoding="utf-8")
    assert all(text in svg for text in (">Pets<", ">height<", ">dog<", "‖ = ", "LOO errors"))
    assert ">boundary<" not in svg and "<scene" not in svg


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["-o", "out.jpg"], ".png, .svg or .pdf"),
        (["--size", "big"], "1600x1200"),
        (["--size", "16385x100"], "16,384"),
        (["--dpi", "0"], "DPI"),
        (["--preset", "poster"], "slide, column, print"),
        (["--layers", "rainbow"], "'rainbow'"),
    ],
)
def test_a_bad_option_is_refused_by_name(qapp, data, tmp_path, monkeypatch, capsys, options, cause):
    monkeypatch.chdir(tmp_path)
    assert main(["render", str(data), "-o", "out.png", *options])
    assert cause in capsys.readouterr().err
    assert list(tmp_path.iterdir()) == [data]


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux draws on the offscreen platform.")
def test_a_notebook_figure_leaves_the_process_free_to_open_a_window():
    script = (
        "from svmstudio.figure.export.headless import QApplication, Scene, png_bytes\n"
        "scene = Scene([(0, 0), (1, 1)], [0, 1])\n"
        "first, second = (png_bytes(scene, scene.solve()) for _ in range(2))\n"
        "print(first[1:4], first == second, QApplication.instance())"
    )
    result = subprocess.run([sys.executable, "-c", script], env=NO_DISPLAY, capture_output=True, text=True)
    assert (result.stdout, result.stderr, result.returncode) == ("b'PNG' True None\n", "", 0)
