from svmstudio.cli.main import main
from svmstudio.common.resources import RESOURCES


def test_a_shorter_sweep_removes_only_the_rest_of_the_earlier_one(tmp_path, qapp):
    scene = min((RESOURCES / "examples").iterdir())
    others = ["c-014.png", "c-4.png", "cc-004.png"]
    for name in others:
        (tmp_path / name).touch()
    for frames in ("12", "3"):
        options = ["--sweep", "C", "--frames", frames, "--size", "240x160"]
        main(["render", str(scene), "-o", str(tmp_path / "c.png"), *options])
    assert {path.name for path in tmp_path.iterdir()} == {"c-001.png", "c-002.png", "c-003.png", *others}
