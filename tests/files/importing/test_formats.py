import gzip
import io
import pickle
import struct
import zipfile

import numpy as np
import openpyxl
import pytest
import scipy.io
import scipy.sparse
from PIL import Image

from svmstudio.common.errors import Refusal
from svmstudio.files.embedding import embed_scene
from svmstudio.files.examples import opening_scene
from svmstudio.files.importing.open_file import open_file
from svmstudio.files.scene_file import encode_scene

X, Y = np.array([[1.234, 0], [0, -2.5], [0, 0], [4.5, 8]]), np.array([1, -1, -1, 1])


def written(write, *arguments, **options):
    file = io.BytesIO()
    write(file, *arguments, **options)
    return file.getvalue()


def workbook(**sheets):
    book = openpyxl.Workbook()
    for name, cells in sheets.items():
        sheet = book.create_sheet(name)
        for place, value in cells.items():
            sheet[place] = value
    return written(book.save)


def cells(columns="ABC", top=1):
    rows = [["a", "b", "c"], *np.column_stack([X, Y]).tolist()]
    return {
        f"{c}{top + i}": value for i, row in enumerate(rows) for c, value in zip(columns, row, strict=True)
    }


FORMS = {
    "LIBSVM": "+1 1:1.234\n-1 2:-2.5 \n-1\n\n1 2:8 1:4.5\n",
    "svmlight from zero": "# made by dump\n1 qid:3 0:1.234 # first\n-1 qid:3 1:-2.5\n-1\n1 0:4.5 1:8",
    "sparse ARFF": "@relation r\n@attribute a real\n@attribute b real\n@attribute c {-1,1}\n@data\n"
    "{0 1.234, 2 1}\n{1 -2.5}\n{}\n{0 4.5,1 8,2 1}\n",
    "npz": written(np.savez_compressed, X=X, y=Y),
    "npz of text labels": written(np.savez, x=X.T, Y=np.where(Y > 0, "b", "a")),
    "npy": written(np.save, np.column_stack([X, Y])),
    "mat": written(scipy.io.savemat, {"X": X, "y": Y[:, None] > 0, "Xval": X}, do_compression=True),
    "mat, sparse, with cells": written(
        scipy.io.savemat, {"X": scipy.sparse.csc_array(X), "y": np.where(Y > 0, "bb", "a").astype(object)}
    ),
    "npz with other names": written(np.savez, points=X, kinds=Y),
    "npy, a column for each point": written(np.savez, X_train=X.T, y_train=Y),
    "mat of version 4": written(scipy.io.savemat, {"X": X, "y": Y}, format="4"),
    "mat with a structure": written(scipy.io.savemat, {"set": {"X": X, "y": Y, "about": "text"}}),
    "mat with an object": written(scipy.io.savemat, {"X": X, "y": Y})
    + struct.pack("<6I2H4s", 14, 24, 6, 8, 17, 0, 1, 1, b"s"),
    "mat of vectors": written(scipy.io.savemat, {"x1": X[:, 0], "x2": X[:, 1], "y": Y}),
    "Octave's text": "# Created by Octave 8.4.0\n# name: X\n# type: matrix\n# rows: 4\n# columns: 2\n"
    " 1.234 0\n 0 -2.5\n 0 0\n 4.5 8\n\n\n# name: n\n# type: scalar\n4\n\n\n"
    "# name: y\n# type: bool matrix\n# ndims: 2\n 4 1\n 1\n 0\n 0\n 1\n",
    "ARFF with weights, comments and tabs": "@relation r\n@attribute 'a b' real % one\n@attribute b real\n"
    "@attribute c {'yes\\'s, no', NA} % two\n@data\n1.234,0,'yes\\'s, no',{2} % 50%\n0\t-2.5\tNA\n"
    '0, 0, "NA"\n1,1,?\n{0 4.5, 1 8}\n',
    "xlsx": workbook(data=cells()),
    "xlsx away from the corner": workbook(cover={"A1": "Read on"}, data={"C2": "Title"} | cells("CDE", 4)),
}


@pytest.mark.parametrize("form", FORMS)
def test_each_format_is_known_by_its_content(load, form):
    scene = load(FORMS[form]).scene
    assert np.array_equal(scene.points, X)
    assert np.array_equal(scene.labels, Y)


def test_a_sheet_and_its_columns_are_chosen_as_the_user_sees_them(load):
    content = workbook(one=cells(), two=cells("CDE", 3) | {"D4": 99})
    assert "--sheet" in load(content).remarks[0]
    assert load(content, sheet="Two", x=4, y=3).scene.points[0].tolist() == [99, 1.234]


def zipped(name, content):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr(name, content)
    return file.getvalue()


def mat_with_an_unknown_data_type():
    """SciPy's reader can crash on this one."""
    content = bytearray(written(scipy.io.savemat, {"X": X, "y": Y}))
    content[177] = 0xF0
    return bytes(content)


def workbook_that_repeats_a_long_text():
    rows = "".join(f'<row><c r="A{row}" t="s"><v>0</v></c></row>' for row in range(1, 20_000))
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", f"<sst><si><t>{'a' * 32_000}</t></si></sst>")
        archive.writestr("xl/worksheets/sheet1.xml", f"<worksheet><sheetData>{rows}</sheetData></worksheet>")
    return file.getvalue()


FAULTS = {
    "Line 2 has '2:x'": lambda: "1 1:1 2:2\n-1 1:1 2:x\n",
    "Line 2 has the index '4000000000'": lambda: "1 1:1\n-1 4000000000:1\n",
    "Line 1 gives feature 1 twice": lambda: "1 1:1 1:2\n",
    "limit is 50,000,000 cells": lambda: "1 9999:1\n" * 6000,
    "Line 5 has 3 values for 2": lambda: "@attribute a real\n@attribute b real\n@data\n1,2\n1,2,3\n",
    "no @data": lambda: "@attribute a real\n",
    "pickled": lambda: written(np.savez, X=X, y=Y.astype(object)),
    "is a pickle": lambda: pickle.dumps(X),
    r"none of its arrays \(a\)": lambda: written(np.savez, a=np.zeros((2, 2, 2))),
    "R data file.*write.csv": lambda: gzip.compress(b"RDX3\nX\n" + bytes(40)),
    "compressed. Unpack": lambda: gzip.compress(b"1,2,3"),
    "300 MB of text": workbook_that_repeats_a_long_text,
    "one label to a point": lambda: written(np.savez, X=X, y=Y[:3]),
    "row 2 .* 'inf'": lambda: written(np.savez, X=np.where(X < 0, np.inf, X), y=Y),
    "100 MB when unpacked": lambda: zipped("X.npy", bytes(100_000_001)),
    "not a workbook. Unpack": lambda: zipped("a.csv", "1,2,3"),
    "is damaged": lambda: FORMS["xlsx"][:900],
    "not a MATLAB file": mat_with_an_unknown_data_type,
    "spans 1,000,000 rows by 702": lambda: workbook(data=cells() | {"ZZ1000000": 1}),
    "row 6 .* '#DIV/0!'": lambda: workbook(data=cells("CDE", 4) | {"C6": "#DIV/0!"}),
    "holds no scene": lambda: written(Image.new("RGB", (4, 4)).save, "png"),
}


@pytest.mark.parametrize("cause", FAULTS)
def test_a_bad_file_is_refused_with_its_cause(load, cause):
    with pytest.raises(Refusal, match=cause):
        load(FAULTS[cause]())


def test_a_file_past_the_limit_is_refused(tmp_path):
    with (tmp_path / "big.csv").open("wb") as file:
        file.truncate(100_000_001)
    with pytest.raises(Refusal, match=r"big\.csv.*100 MB"):
        open_file(tmp_path / "big.csv")


def test_images_carry_their_scene_and_stay_images(load):
    scene = opening_scene()
    png = embed_scene(written(Image.new("RGB", (4, 3)).save, "png"), scene)
    svg = embed_scene(b'<?xml version="1.0"?>\n<svg xmlns="http://www.w3.org/2000/svg"></svg>\n', scene)
    for image in (png, svg):
        assert encode_scene(load(image).scene) == encode_scene(scene)
    assert Image.open(io.BytesIO(png)).text["svmstudio-scene"] == encode_scene(scene).decode()


@pytest.mark.parametrize("form", FORMS)
def test_random_damage_is_read_or_refused_but_never_crashes(load, form):
    content = FORMS[form].encode() if isinstance(FORMS[form], str) else FORMS[form]
    random, refused = np.random.default_rng(0), 0
    for _ in range(25):
        damaged = np.frombuffer(content, np.uint8).copy()
        damaged[random.integers(len(content), size=3)] = random.integers(128, size=3)
        try:
            load(damaged.tobytes())
        except Refusal:
            refused += 1
    assert refused
