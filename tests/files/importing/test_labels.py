import io

import numpy as np
import pytest
import scipy.io

from svmstudio.common.errors import Refusal

POINTS = "1.5 2.25\n2 1.75\n4.5 5.25\n5.5 4.75\n"


def labelled(labels):
    return "a,b,kind\n" + "".join(
        f"{i / 8},{i % 3}.5,{label}\n" for i, label in enumerate(labels.split() * 3)
    )


@pytest.fixture
def second(tmp_path):
    def second(content, name="labels"):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return tmp_path / name

    return second


@pytest.mark.parametrize("labels", ["RR Rr WT rr", "AABB AaBb aabb", "3.1 3.10", "A a", "3.2 3.10"])
def test_labels_that_differ_stay_apart_under_their_own_names(load, labels):
    assert sorted(load(labelled(labels)).scene.class_names) == sorted(labels.split())


@pytest.mark.parametrize(
    ("labels", "told"), [("Yes yes Yes No NO No", "Yes, yes as Yes"), ("1 1.0 1 0", "1, 1.0 as 1")]
)
def test_spellings_of_one_label_are_merged_and_told(load, labels, told):
    imported = load(labelled(labels))
    assert len(imported.scene.class_names) == 2
    assert told in imported.remarks[0]
    assert len(load(labelled(labels), similar="keep").scene.class_names) == len(set(labels.split()))


@pytest.mark.parametrize(
    "labels",
    [
        "3.1 3.10 3.2",
        "Co CO Ni",
        "M m F",
        "07 7 8",
        "mBio MBio x",
        "9007199254740993000 9007199254740993001 1",
    ],
)
def test_labels_that_may_be_the_same_are_asked_about(load, labels):
    with pytest.raises(Refusal, match=r"may be the same label.*--similar merge.*--similar keep"):
        load(labelled(labels))
    assert sorted(load(labelled(labels), similar="keep").scene.class_names) == sorted(labels.split())
    assert sorted(load(labelled(labels), similar="merge").scene.class_sizes) == [3, 6]


def test_a_class_is_chosen_by_its_exact_name(load):
    scene = load(labelled("RR Rr rr"), positive="rr", negative="Rr").scene
    assert (scene.class_names, scene.points[:2, 0].tolist()) == (("Rr", "rr"), [1 / 8, 2 / 8])
    with pytest.raises(Refusal, match="no class 'rR'"):
        load(labelled("RR Rr rr"), positive="rR")


@pytest.mark.parametrize("labels", ["AS EU NA", "Ca Mg Na", "alternative null"])
def test_a_label_that_reads_like_a_missing_value_is_asked_about(load, labels):
    with pytest.raises(Refusal, match=r"a class or a missing value.*--na class"):
        load(labelled(labels))
    assert load(labelled(labels), na="class").scene.class_names == tuple(labels.split())
    assert "Dropped 3 rows" in load(labelled(labels), na="missing").remarks[0]


def test_arff_takes_its_classes_from_the_declaration(load):
    head = "@relation r\n@attribute a real\n@attribute b real\n@attribute c {yes,Yes,NA,'?'}\n@data\n"
    scene = load(head + "1,2,yes\n2,1,Yes\n3,1,NA\n1,3,'?'\n0,0,?\n").scene
    assert (scene.class_names, len(scene)) == (("?", "NA", "Yes", "yes"), 4)
    with pytest.raises(Refusal, match="line 7, c is 'no'"):
        load(head + "1,2,yes\n2,1,no\n")


def npy(array):
    np.save(file := io.BytesIO(), array)
    return file.getvalue()


@pytest.mark.parametrize(
    "labels",
    [
        "-1\n-1\n1\n1\n",
        "  0.0000e+00\r\n  0.0000e+00\r\n  1.0000e+00\r\n  1.0000e+00",
        "y\n0\n0\n1\n1\n",
        "kind\nred fox\nred fox\nwolf\nwolf\n",
        "fox\nfox\nwolf\nwolf\n",
        "0 0 1 1\n",
        "fox,fox,wolf,wolf",
        '"","x"\n"1","a"\n"2","a"\n"3","b"\n"4","b"\n',
        "1 0\n2 0\n3 1\n4 1\n",
        npy([0, 0, 1, 1]),
    ],
    ids=range(10),
)
def test_labels_come_from_a_second_file(load, second, labels):
    scene = load(POINTS, labels=second(labels)).scene
    assert (scene.points[2].tolist(), scene.classes.tolist()) == ([4.5, 5.25], [0, 0, 1, 1])


def test_labels_follow_their_ids_and_must_cover_every_row(load, second):
    points = "id,a,b\n7,1.5,2\n8,2.5,1\n9,0.5,3\n"
    assert load(points, labels=second("id,kind\n9,u\n7,v\n8,u\n")).scene.classes.tolist() == [1, 0, 0]
    with pytest.raises(Refusal, match="no row whose id is '8'"):
        load(points, labels=second("id,kind\n9,u\n7,v\n6,u\n"))
    with pytest.raises(Refusal, match="has 5 values, but data has 4 rows"):
        load(POINTS, labels=second("0\n0\n1\n1\n0\n"))
    with pytest.raises(Refusal, match="--labels"):
        load(POINTS)


def test_a_regression_takes_its_targets_from_a_second_file(load, second):
    options = {"machine": "svr", "labels": second("0.5\n1.5\n0.25\n")}
    tested = {"test": second("4\n5\n", "x"), "test_labels": second("2.5\n3.5\n", "y")}
    scene = load("1\n2\n3\n", **options, **tested).scene
    assert scene.points.tolist() == [[1, 0.5], [2, 1.5], [3, 0.25]]
    assert scene.test.points.tolist() == [[4, 2.5], [5, 3.5]]
    assert load("1 7.5\n2 8.5\n3 9\n", x=2, **options).scene.points[0].tolist() == [7.5, 0.5]


def test_test_data_takes_its_own_file_of_labels(load, second):
    options = {"labels": second("a\na\nb\nb\n"), "test": second("1.5 1\n5.5 5\n", "test")}
    assert load(POINTS, **options, test_labels=second("b\na\n", "y")).scene.test.classes.tolist() == [1, 0]
    with pytest.raises(Refusal, match="--test-labels"):
        load(POINTS, **options)


def test_a_feature_that_sparse_test_data_never_mentions_is_zero(load, second):
    for test, points in ("1 1:6\n-1 1:0.2\n", [[6, 0], [0.2, 0]]), ("1 2:6\n-1 2:1\n", [[0, 6], [0, 1]]):
        assert load("1 1:3 2:3\n-1 2:0.5\n", test=second(test)).scene.test.points.tolist() == points


def test_a_matlab_file_offers_its_validation_data_for_testing(load, tmp_path):
    X, file = np.array([[1, 2], [2, 1.5], [1.5, 1]]), io.BytesIO()
    scipy.io.savemat(file, {"Xval": X + 1, "yval": [[0], [0], [1]], "X": X})
    imported = load(file.getvalue(), machine="one-class")
    assert imported.scene.points.tolist() == X.tolist()
    assert "test data in Xval; --test" in imported.remarks[0]
    test = load(file.getvalue(), machine="one-class", test=tmp_path / "data").scene.test
    assert test.points.tolist() == (X + 1).tolist()


def test_test_data_with_only_some_genotypes_keeps_each_in_its_class(load, second):
    test = load(labelled("RR Rr WT rr"), test=second(labelled("rr WT"))).scene.test
    assert test.classes[:2].tolist() == [3, 2]
