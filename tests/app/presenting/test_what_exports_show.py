"""What an export waits for, and how it writes names that it cannot typeset."""

from dataclasses import replace

import pytest

from svmstudio.figure.export.render import RenderOptions, render
from svmstudio.scene.annotations import Annotations
from tests.app.hand import settle


def test_no_picture_is_taken_during_a_sweep(window):
    window.sweeps.play()
    window.sweeps._timer.setInterval(60_000)  # Rest on the first frame, whose solution is then ready.
    settle(window)
    window.commands["copy_image"].trigger()
    assert "still changing" in window.document.notice.text
    window.sweeps.rewind()


@pytest.mark.parametrize(("name", "options"), [("page.html", {"frames": 2}), ("figure.svg", {})])
def test_a_browsers_tab_shows_a_formula_in_plain_characters(window, tmp_path, name, options):
    render(window.document.scene, tmp_path / name, RenderOptions(title=r"Class $\omega_1$ <b>", **options))
    assert "<title>Class ω₁ &lt;b&gt;</title>" in (tmp_path / name).read_text("utf-8")


def test_a_probe_names_a_class_in_plain_characters(window, tmp_path):
    names, probe = (r"$\omega_1$", r"$\omega_2$"), Annotations(probes=((0.0, 0.0),))
    render(
        replace(window.document.scene, class_names=names, annotations=probe),
        tmp_path / "a.svg",
        RenderOptions(),
    )
    svg = (tmp_path / "a.svg").read_text("utf-8")
    assert "omega" not in svg and "ω" in svg
