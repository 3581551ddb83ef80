"""The README and the manual agree with the product."""

import json
import re
from pathlib import Path

import pytest

from svmstudio.app.explorers.catalogue import EXPLORERS
from svmstudio.cli.main import main
from svmstudio.figure.canvas.layers import LAYERS
from svmstudio.files.examples import examples
from svmstudio.files.scene_file import decode_scene
from svmstudio.lessons.controls import CONTROLS
from svmstudio.lessons.lesson_file import decode_lesson
from svmstudio.lessons.live_text import COMMANDS
from svmstudio.lessons.quantities import LESSON_QUANTITIES

ROOT = Path(__file__).parents[1]
MANUAL = ROOT / "docs" / "manual"
PAGES = [ROOT / "README.md", *sorted(MANUAL.glob("*.md"))]
THREE_POINTS = str(next(each.path for each in examples() if each.title == "Three points, by hand"))


def text(page):
    return (MANUAL / page).read_text("utf-8")


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```$", text(page), re.M | re.S)


def links(page):
    """Each link's file, and the heading that it names, if any."""
    for target in re.findall(r"\]\((?!https?:)([^)\s]+)\)", text(page)):
        path, _, anchor = target.partition("#")
        yield (page.parent / path).resolve() if path else page, anchor


def anchors(page):
    headings = re.findall(r"^#+ (.*)", text(page), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def unlisted(names, page):
    return [name for name in names if f"`{name}`" not in text(page)]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_links_and_pictures_resolve(page):
    for path, anchor in links(page):
        assert path.exists()
        assert not anchor or anchor in anchors(path)


def test_the_contents_list_every_page_and_every_picture_is_used():
    contents = MANUAL / "README.md"
    assert set(MANUAL.glob("*.md")) - {path for path, _ in links(contents)} <= {contents}
    assert set((MANUAL / "images").iterdir()) <= {path for page in PAGES for path, _ in links(page)}


@pytest.mark.parametrize("code", [code for page in PAGES for code in blocks(page, "python")])
def test_python_examples_run(code, monkeypatch, capsys):
    monkeypatch.setattr("svmstudio.app.launch.run", lambda scene: scene)  # The window is closed at once.
    exec(code, {})
    assert capsys.readouterr().out


def test_the_examples_of_the_formats_open():
    [scene], [lesson] = blocks("scene-format.md", "json"), blocks("lesson-format.md", "json")
    assert len(decode_scene(scene.encode(), "example")) == 3
    assert len(decode_lesson(lesson.encode(), "example").steps) == 2


def test_the_lesson_format_lists_every_name():
    assert unlisted([*LESSON_QUANTITIES, *CONTROLS, *EXPLORERS], "lesson-format.md") == []
    assert [name for name in COMMANDS if name.isalpha() and f"\\{name}" not in text("lesson-format.md")] == []


def test_every_layer_is_listed():
    assert unlisted([layer.name for layer in LAYERS], "export.md") == []


@pytest.mark.parametrize("command", ["fit", "kernel"])
def test_every_json_key_is_listed(command, capsys):
    assert main([command, THREE_POINTS, "--json"]) == 0
    assert unlisted(json.loads(capsys.readouterr().out), "command-line.md") == []


def test_fit_prints_what_the_manual_shows(capsys):
    assert main(["fit", THREE_POINTS]) == 0
    printed = capsys.readouterr().out
    # The residual is rounding error, which differs between computers.
    for part in re.split(r"KKT residual.*", printed):
        assert part in text("command-line.md")
