import numpy as np
import pytest
from PIL import Image, ImageSequence

from svmstudio.cli.main import main
from svmstudio.figure.paint.theme import DARK


@pytest.fixture
def render(qapp, tmp_path):
    data = tmp_path / "points.csv"
    data.write_text("x,y,class\n0,0,a\n1,1,a\n0.3,0.2,a\n0,1,b\n1,0,b\n0.8,0.1,b\n")
    (tmp_path / "out").mkdir()

    def render(name, *options):
        return main(["render", str(data), "-o", str(tmp_path / "out" / name), "--size", "240x180", *options])

    return render


def pixels(image):
    return np.asarray(image.convert("RGB"), int)


def test_a_gif_has_thirty_frames_unless_told_and_loops(render, tmp_path):
    assert render("c.gif", "--sweep", "C=0.01:100") == 0
    with Image.open(tmp_path / "out" / "c.gif") as gif:
        assert (gif.n_frames, gif.size, gif.info["loop"], gif.info["duration"]) == (30, (240, 180), 0, 120)
        assert pixels(gif)[0, 0].tolist() == [255, 255, 255]


def test_the_gif_shows_what_the_numbered_pngs_show(render, tmp_path):
    options = ("--sweep", "gamma=0.5:20", "--frames", "3", "--theme", "dark", "--caption")
    assert render("g.gif", *options) == render("g.png", *options) == 0
    paths = sorted((tmp_path / "out").glob("*.png"))
    assert [path.name for path in paths] == ["g-001.png", "g-002.png", "g-003.png"]
    stills = [pixels(Image.open(path)) for path in paths]
    assert np.abs(stills[0] - stills[2]).mean() > 1
    assert "#{:02x}{:02x}{:02x}".format(*stills[0][0, 0]) == DARK.paper
    with Image.open(tmp_path / "out" / "g.gif") as gif:
        for frame, still in zip(ImageSequence.Iterator(gif), stills, strict=True):
            assert np.abs(pixels(frame) - still).mean() < 0.5


@pytest.mark.parametrize("options", ["nu --sweep nu=0.2:0.8", "one-class --sweep nu", "svr --sweep epsilon"])
def test_the_other_machines_sweep_their_own_parameters(render, tmp_path, options):
    assert render("m.png", "--frames", "2", "--machine", *options.split()) == 0
    first, last = (pixels(Image.open(path))[40:] for path in sorted((tmp_path / "out").iterdir()))
    assert np.abs(first - last).mean() > 1


def test_frames_with_no_solution_are_drawn_and_counted(render, tmp_path, capsys):
    options = ("--kernel", "poly(coef0=1)", "-C", "inf", "--sweep", "degree=1:3")
    assert render("d.png", *options) == 0
    assert len(list((tmp_path / "out").iterdir())) == 3
    assert "No solution in 1 of the 3 frames. At degree = 1" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("name", "options", "cause"),
    [
        ("a.gif", "", "need a sweep"),
        ("a.png", "--frames 5", "need a sweep"),
        ("a.pdf", "--sweep C", ".gif, .png or .html"),
        ("a.gif", "--sweep C --frames 301", "2 to 300 frames"),
        ("a.gif", "--sweep C --fps 0", "1 to 50"),
        ("a.gif", "--sweep C --size 5000x100", "4,096 pixels"),
        ("a.gif", "--sweep C --size 4000x4000 --frames 50", "at most 43 frames"),
        ("a.gif", "--sweep C --transparent", "numbered PNGs"),
        ("a.gif", "--sweep C --theme sepia", "light, dark, high-contrast"),
        ("none/a.gif", "--sweep C", "folder does not exist"),
        ("a.gif", "--kernel poly(degree=1) -C inf --sweep gamma=1:2 --frames 2", "No solution in 2 of the 2"),
    ],
)
def test_a_refusal_names_its_cause_and_writes_nothing(render, tmp_path, capsys, name, options, cause):
    assert render(name, *options.split()) == 1
    assert cause in capsys.readouterr().err and not list((tmp_path / "out").iterdir())


def test_a_shorter_sweep_leaves_no_frame_of_the_longer_one(render, tmp_path):
    (tmp_path / "out" / "c-009.png").write_text("not a frame of either")
    assert render("c.png", "--sweep", "C", "--frames", "5") == 0
    assert render("c.png", "--sweep", "C", "--frames", "3") == 0
    names = sorted(path.name for path in (tmp_path / "out").iterdir())
    assert names == ["c-001.png", "c-002.png", "c-003.png", "c-009.png"]
