"""The exported web page, in a real browser, against scikit-learn and a fresh fit."""

import base64
import gzip
import json
import os
import re
import tempfile
from dataclasses import replace

import numpy as np
import pytest
from sklearn.svm import SVC

import svmstudio
from svmstudio.cli.main import main
from svmstudio.common.resources import RESOURCES
from svmstudio.figure.export import web_page
from svmstudio.scene import Bounds, Pin, Scene, View
from svmstudio.scene import TestSet as Held
from svmstudio.scene.annotations import Annotations, Note
from tests.browser import CHROMIUM, Browser

pytestmark = pytest.mark.usefixtures("qapp")


@pytest.fixture(scope="module")
def browser():
    if not CHROMIUM:
        assert not os.environ.get("REQUIRE_CHROMIUM"), "Chromium is required here, but is not installed."
        pytest.skip("Chromium is not installed.")
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        browser = Browser(folder)
        yield browser
        browser.close()


def render(scene, folder, *options):
    svmstudio.save(scene, folder / "in.svmscene")
    return main(["render", str(folder / "in.svmscene"), "-o", str(folder / "page.html"), *options])


def page_of(scene, folder, *options):
    assert not render(scene, folder, *options)
    return folder / "page.html"


def example(name):
    return svmstudio.load(next((RESOURCES / "examples").glob(f"*-{name}.svmscene")))


def blobs(count, seed=0):
    classes = np.arange(count) % 2
    return Scene(np.random.default_rng(seed).normal(size=(count, 2)) + 1.5 * classes[:, None], classes)


def unpacked(page):
    packed = re.search(r'type="application/gzip">([^<]*)<', page.read_text("utf-8"))[1]
    return json.loads(gzip.decompress(base64.b64decode(packed)))


def show(browser, page, *size):
    browser.open(page, *size)
    browser.wait_for("!document.querySelector('#slider').disabled")


def listed(browser, name):
    pairs = f"[...document.querySelectorAll('#{name} div')].map(d => [...d.children].map(c => c.textContent))"
    return dict(browser.value(pairs))


def read(text):
    return float(text.split()[0].replace("−", "-"))


def on_screen(browser, points):
    """Where `points` must be, judged from the painted circles of the odd points, and not the page's data."""
    centres = np.array(
        browser.value(
            """[...document.querySelectorAll('#picture g[fill="#0072b2"][fill-opacity="1"] > path')]
            .map(path => path.getBoundingClientRect()).map(r => [r.x + r.width / 2, r.y + r.height / 2])"""
        )
    )
    circles = centres[centres[:, 1] > centres[:, 1].min()]  # The topmost is in the legend.
    assert len(circles) == len(points) // 2
    x, y = (np.polyfit(points[1::2, axis], circles[:, axis], 1) for axis in (0, 1))
    return np.column_stack([np.polyval(x, points[:, 0]), np.polyval(y, points[:, 1])]).tolist()


def assert_point_is_right(browser, scene, index, cost):
    y = 2 * scene.classes - 1
    judge = SVC(C=cost, gamma=1, tol=1e-9).fit(scene.points, y)
    alpha = dict(zip(judge.support_, np.abs(judge.dual_coef_[0]), strict=True)).get(index, 0)
    yf = y[index] * judge.decision_function(scene.points[[index]])[0]
    fresh = svmstudio.fit(scene.points, y, C=cost)
    shown = [read(listed(browser, "point-values")[name]) for name in ("α", "ξ", "yf")]
    assert browser.text("#point-name").startswith(f"Point {index + 1},")
    assert shown == pytest.approx([alpha, max(0, 1 - yf), yf], rel=1e-3, abs=1e-3)
    assert shown[:2] == pytest.approx([fresh.alpha[index], fresh.slack[index]], rel=5e-4)


@pytest.fixture(scope="module")
def small(tmp_path_factory, qapp):
    scene = blobs(16)
    return scene, page_of(scene, tmp_path_factory.mktemp("page"), "--sweep", "C=0.1:10", "--frames", "3")


def test_the_slider_and_the_pointer_show_what_a_fresh_fit_gives(browser, small):
    scene, page = small
    show(browser, page)
    assert browser.text("#value") == "C = 1"
    left, right, middle = browser.value(
        "(r => [r.left, r.right, r.y + r.height / 2])(slider.getBoundingClientRect())"
    )
    pictures = set()
    for x, cost in ((left + 3, 0.1), (right - 3, 10)):
        browser.click(x, middle)
        fresh, numbers = svmstudio.fit(scene.points, scene.classes, C=cost), listed(browser, "numbers")
        assert browser.text("#value") == f"C = {cost}"
        assert read(numbers["Margin"]) == pytest.approx(fresh.margin, rel=5e-4)
        assert read(numbers["Support vectors"]) == fresh.n_support
        assert read(numbers["LOO error"]) == svmstudio.leave_one_out(fresh).count
        pictures.add(browser.value("picture.innerHTML"))
        for index, place in enumerate(on_screen(browser, scene.points)):
            browser.hover(*place)
            assert_point_is_right(browser, scene, index, cost)
    assert len(pictures) == 2
    assert [each["request"]["url"][:5] for each in browser.heard("Network.requestWillBeSent")] == ["file:"]
    assert not browser.heard("Log.entryAdded") and not browser.heard("Runtime.exceptionThrown")


def test_the_keyboard_reaches_the_points_and_the_slider(browser, small):
    scene, page = small
    show(browser, page)
    browser.press("Tab", "ArrowRight", "ArrowRight", "Tab", "Tab", "End")
    assert_point_is_right(browser, scene, np.argsort(scene.points[:, 0])[1], 10)


def test_it_fits_a_phone_and_answers_a_tap(browser, small):
    scene, page = small
    show(browser, page, 360, 640)
    assert browser.value("document.documentElement.scrollWidth") == 360
    assert browser.value("point.getBoundingClientRect().bottom") < 640
    assert browser.value("picture.querySelector('text').getBoundingClientRect().height") > 10
    browser.tap(*on_screen(browser, scene.points)[4])
    browser.wait_for("!ring.hidden")
    assert_point_is_right(browser, scene, 4, 1)


def test_play_runs_to_the_end(browser, small):
    show(browser, small[1])
    browser.click(*browser.value("(r => [r.x + 9, r.y + 9])(play.getBoundingClientRect())"))
    browser.wait_for("play.textContent === 'Play'")
    assert browser.text("#value") == "C = 10"


def test_a_frame_with_no_solution_says_why(browser, tmp_path):
    scene = blobs(30)
    show(browser, page_of(scene, tmp_path, "--kernel", "linear", "-C", "inf", "--frames", "2"))
    assert browser.text("#value") == "C = ∞" and listed(browser, "numbers") == {}
    with pytest.raises(svmstudio.NoSolution) as refusal:
        svmstudio.fit(scene.points, scene.classes, kernel="linear", C=np.inf)
    assert browser.text("#remark") == f"No solution. {refusal.value}"
    browser.press("Tab", "ArrowRight", "Tab", "Tab", "Home")
    assert browser.text("#remark") == "" and "α" in listed(browser, "point-values")


def test_users_text_stays_text(browser, tmp_path):
    name, title = "</script><b>&amp;", "</title><i>a</i> $data"
    scene = replace(blobs(8), class_names=(name, name + "2"), axis_names=("<u>", "]]>"))
    show(browser, page_of(scene, tmp_path, "--title", title, "--frames", "2"))
    browser.press("Tab", "ArrowRight")
    assert browser.value("document.title") == title
    assert name in browser.text("#point-name") and name in browser.text("#picture")
    assert browser.value("document.querySelectorAll('b, i, u, parsererror').length") == 0


@pytest.mark.parametrize(
    ("name", "label", "column"),
    [("nu", "ν", "yf"), ("one-class", "ν", "f"), ("regression", "C", "α−α*"), ("iris", "C", "wins")],
)
def test_each_machine_opens_at_its_own_value_with_its_own_columns(name, label, column, tmp_path):
    scene = example(name)
    data = unpacked(page_of(scene, tmp_path, "--frames", "3"))
    opening = data["frames"][data["opening"]]
    assert opening["label"] == f"{label} = {scene.model.C if label == 'C' else scene.model.nu:g}"
    assert column in [title for title, _ in data["columns"]]
    assert {len(row) for row in opening["values"].values()} == {len(data["columns"])}


def test_it_holds_only_what_it_shows(tmp_path):
    points = np.array([[-3, 0], [3, 0], [-2, 0.5], [2, 0.5], [0.7654321, 3.3], [91.2345, 0]])
    plain = Scene(points, np.arange(6) % 2, view=View(Bounds(-4, 4, -1, 1), frozenset({"boundary"})))
    secret = replace(plain, notes="Secret", test=Held(np.array([[0.25, 0.25]]), np.array([1]), "secret.csv"))
    secret = replace(secret, annotations=Annotations(notes=(Note((50, 50), "Out of view"),)))
    expected = page_of(plain, tmp_path, "--frames", "2").read_bytes()
    page = page_of(secret, tmp_path, "--frames", "2")
    assert page.read_bytes() == expected
    data = unpacked(page)
    frame = data["frames"][0]
    # The fifth point is outside the wide figure, but a phone's taller one would show it.
    for by_point in (data["points"], frame["values"], *data["places"]):
        assert sorted(by_point) == ["0", "1", "2", "3"]
    assert not re.search(r"91\.23|7654", json.dumps(data))


def test_formulas_and_pinned_boundaries_come_along(browser, tmp_path):
    scene = replace(blobs(8), axis_names=("$x_1$", "$5 and $6"))
    show(
        browser,
        page_of(
            replace(scene, pins=(Pin("Before", scene.points[:6], scene.classes[:6], scene.model),)),
            tmp_path,
            "--frames",
            "2",
        ),
    )
    browser.press("Tab", "ArrowRight")
    assert browser.value("(img => img.decode().then(() => img.alt))(point.querySelector('img'))") == "$x_1$"
    assert "$5 and $6" in browser.text("#point-place") and "Before" in browser.text("#picture")


def test_200_points_and_30_frames_take_under_2_megabytes(tmp_path):
    page = page_of(blobs(200), tmp_path)
    assert len(unpacked(page)["frames"]) == 30 and page.stat().st_size < 2_000_000


@pytest.mark.parametrize(
    ("count", "frames", "message"),
    [
        (5001, 2, "at most 5,000 points"),
        (1000, 151, "at most 150 frames"),
        (20, 300, "too large for a phone"),
    ],
)
def test_a_page_that_is_too_large_is_refused(count, frames, message, tmp_path, capsys, monkeypatch):
    monkeypatch.setattr(web_page, "MOST_CHARACTERS", 20_000)
    assert render(blobs(count), tmp_path, "--frames", str(frames))
    assert message in capsys.readouterr().err and not (tmp_path / "page.html").exists()
