"""Builds a folder that runs without Python, for this platform, and checks it. The result is in dist/.

It needs the checkout installed with its extra: pip install -e ".[bundle]".
"""

import os
import shutil
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import openpyxl
import scipy.io

ROOT = Path(__file__).parents[1]
WORK = ROOT / "build" / f"bundle-{sys.platform}"
RESULT = ROOT / "dist" / f"svmstudio-{sys.platform}"
ENDING = ".exe" if sys.platform == "win32" else ""
PROGRAMS = RESULT / "svmstudio.app" / "Contents" / "MacOS" if sys.platform == "darwin" else RESULT
ROWS = [(3, 3, 1), (4, 3, 1), (4.5, 5, 1), (1, 1, -1), (0, 1.5, -1), (1, 0, -1)]
SIGNATURES = {"png": b"\x89PNG", "svg": b"<svg", "pdf": b"%PDF"}
MOST_MEGABYTES = 250


def build() -> None:
    for folder in (WORK, RESULT):
        shutil.rmtree(folder, ignore_errors=True)
    made = WORK / "made"
    options = ["--log-level=WARN", f"--workpath={WORK}", f"--distpath={made}"]
    recipe = ROOT / ".ci" / "bundling" / "svmstudio.spec"
    subprocess.run([sys.executable, "-m", "PyInstaller", *options, recipe], check=True)
    (RESULT if sys.platform == "darwin" else RESULT.parent).mkdir(parents=True, exist_ok=True)
    if sys.platform == "darwin":
        shutil.move(made / "svmstudio.app", RESULT)
    else:
        shutil.move(made / "svmstudio", RESULT)
    shutil.move(made / "licences", RESULT)


def write_data_files(folder: Path) -> None:
    header = "größe", "weight", "class"  # In Windows's encoding, which has to be detected.
    lines = (",".join(map(str, row)) for row in (header, *ROWS))
    (folder / "points.csv").write_text("\n".join(lines), "cp1252")
    book = openpyxl.Workbook()
    for row in (header, *ROWS):
        book.active.append(row)
    book.save(folder / "points.xlsx")
    arrays = {"X": np.array(ROWS)[:, :2], "y": np.array(ROWS)[:, 2:]}
    for version in "45":
        scipy.io.savemat(folder / f"points-{version}.mat", arrays, format=version)


def check(folder: Path) -> None:
    """Run the bundle in `folder`, with a profile of its own and with no way to find this Python."""
    environment = {name: value for name, value in os.environ.items() if not name.startswith("PYTHON")}
    environment |= {"SVMSTUDIO_HOME": str(folder / "profile"), "PATH": os.defpath}

    def run(program: str, *arguments: object) -> str:
        command = [PROGRAMS / f"{program}{ENDING}", *map(str, arguments)]
        done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, timeout=600)
        output, errors = done.stdout.decode(), done.stderr.decode(errors="replace")
        if done.returncode or "Traceback" in errors:
            sys.exit(f"{output}{errors}{program} failed, with status {done.returncode}.")
        return output

    write_data_files(folder)
    print(run("svmstudio", "--version"), end="")
    assert "‖w‖" in run("svmstudio", "fit", "points.csv")
    for kind, signature in SIGNATURES.items():
        run("svmstudio", "render", "points.xlsx", "-o", f"figure.{kind}")
        assert signature in (folder / f"figure.{kind}").read_bytes()[:500]
    print(f"Exported {', '.join(SIGNATURES)}.")
    checker = Path(shutil.copy(WORK / "svmstudio" / f"checker{ENDING}", PROGRAMS))
    try:
        print(run("checker", folder, time.time()), end="")
    finally:
        checker.unlink()


def main() -> None:
    build()
    with TemporaryDirectory() as folder:
        check(Path(folder))
    megabytes = sum(path.lstat().st_size for path in RESULT.rglob("*")) / 1e6
    print(f"{RESULT} works, and takes {megabytes:.0f} MB. The aim is under {MOST_MEGABYTES}.")


if __name__ == "__main__":
    main()
