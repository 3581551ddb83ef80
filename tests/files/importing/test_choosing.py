import numpy as np
import pytest

from svmstudio.common.errors import Refusal

WIDE = "kind,site,a,b,c\n" + "".join(
    f"{'uvw'[i % 3]},{'NA' if i == 4 else 'pq'[i % 2]},{i}.5,{'NA' if i == 6 else i * i},{-i}.25\n"
    for i in range(12)
)
CHOSEN = {"x": "a", "y": "C", "label": "kind"}


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({}, r"(?s)kind, site.*--label.*a, b, c.*--x and --y"),
        (CHOSEN | {"label": "b", "y": "c"}, r"11 classes in b, and a scene holds at most 8.*--classes A,B,C"),
        (CHOSEN | {"classes": "u"}, "from 2 to 8 classes"),
        (CHOSEN | {"classes": "u,v", "positive": "u"}, "not both"),
        (CHOSEN | {"positive": "z"}, "no class 'z'"),
        (CHOSEN | {"positive": "u", "negative": "U"}, "must differ"),
        (CHOSEN | {"x": "depth"}, "no column 'depth'. Its columns are kind, site"),
        (CHOSEN | {"x": "6"}, "no column '6'"),
        (CHOSEN | {"x": "c", "positive": "u"}, "three different columns"),
        (CHOSEN | {"x": "site", "positive": "u"}, "line 2 .* site is 'p'"),
    ],
)
def test_what_cannot_be_known_is_asked_with_its_options(load, options, cause):
    with pytest.raises(Refusal, match=cause):
        load(WIDE, **options)


def test_several_classes_open_together_and_a_sample_keeps_each(load):
    scene = load(WIDE, **CHOSEN).scene
    assert (scene.class_names, scene.classes.tolist()) == (("u", "v", "w"), [0, 1, 2] * 4)
    assert load(WIDE, **CHOSEN, sample=4).scene.class_sizes in ((2, 1, 1), (1, 2, 1), (1, 1, 2))
    assert load(WIDE, **CHOSEN, classes="W, u").scene.class_names == ("u", "w")


@pytest.mark.parametrize("strays", [[6], [6, 90]])
def test_a_stray_label_becomes_a_class_only_on_request(load, strays):
    content = "".join(f"{i}.5,{i}.1,{'ys' if i in strays else ('no', 'yes')[i % 2]}\n" for i in range(200))
    with pytest.raises(Refusal, match=r"ys \(.*on line 7\) may be a stray label.*--classes all"):
        load(content)
    assert load(content, classes="all").scene.class_sizes[2] == len(strays)
    assert len(load(content, machine="one-class").scene) == 200


@pytest.mark.parametrize("header", ["", "year,level\n", "x,target\n", "x,y\n"])
def test_two_columns_open_for_a_machine_without_labels_even_where_one_counts_up(load, header):
    content = header + "".join(f"{i + 1},{i * i % 7}.5\n" for i in range(20))
    assert load(content, machine="one-class").scene.points[3].tolist() == [4, 2.5]
    with pytest.raises(Refusal, match="label"):
        load(content)


def test_a_coordinate_of_few_values_is_not_taken_for_a_label_that_nobody_needs(load):
    with pytest.raises(Refusal, match=r"dose, rise, mass\. Choose with --x and --y"):
        load("dose,rise,mass\n" + "".join(f"{i % 3},{i}.5,{i}.25\n" for i in range(20)), machine="one-class")


@pytest.mark.parametrize(("header", "end"), [("id,a", ""), ("n,a,b", ",")])
def test_row_numbers_do_not_stand_in_for_a_missing_coordinate(load, header, end):
    with pytest.raises(Refusal, match="Row numbers or IDs fill"):
        load(header + "".join(f"\n{i + 1},{i * i}.5{end}" for i in range(20)), machine="one-class")


def test_two_classes_of_three(load):
    imported = load(WIDE, x=3, y=5, positive="u", negative="w", standardize=False)
    assert imported.scene.class_names == ("w", "u")
    assert imported.scene.points[imported.scene.classes == 1, 0].tolist() == [0.5, 3.5, 6.5, 9.5]
    assert imported.remarks == ("Left out 4 rows of other classes.",)


def test_one_against_the_rest_drops_only_holes_in_chosen_columns(load):
    scene = load(WIDE, x="a", y="b", positive="v").scene
    assert (len(scene), scene.classes.sum(), scene.class_names) == (11, 4, ("not v", "v"))
    assert load(WIDE, x="a", y="c", negative="v").scene.classes.sum() == 8


@pytest.mark.parametrize(
    ("low", "high"), [("2", "10"), ("-1", "+1"), ("0.0", "1e0"), ("no", "yes"), ("A", "a"), ("none", "some")]
)
def test_the_greater_class_is_positive_in_any_row_order(load, low, high):
    assert load(f"0.5,1.5,{high}\n2.5,3.5,{low}\n").scene.classes.tolist() == [1, 0]
    assert load(f"0.5,1.5,{low}\n2.5,3.5,{high}\n").scene.classes.tolist() == [0, 1]


def test_a_stray_label_is_shown_as_written_with_its_line(load):
    with pytest.raises(Refusal, match=r"05 \(1, on line 7\)"):
        load("".join(f"{i}.5,{i}.1,{'05' if i == 6 else i % 2}\n" for i in range(20)))


@pytest.mark.parametrize("numbers", [range(12), range(101, 113), [3, 1, 2, 7, 4, 6, 5, 12, 9, 8, 11, 10]])
def test_row_numbers_are_a_coordinate_only_where_there_is_no_other(load, numbers):
    assert load("".join(f"{n},0.{n},1.5,{n % 2}\n" for n in numbers)).scene.points[0, 1] == 1.5
    imported = load("".join(f"{n},0.{n},{n % 2}\n" for n in numbers))
    assert imported.scene.points[:, 0].tolist() == list(numbers)
    assert "column 1, which counts like row numbers" in imported.remarks[0]
    with pytest.raises(Refusal, match="Row numbers or IDs fill id"):
        load("id,a,class\n" + "".join(f"{n},0.{n},{n % 2}\n" for n in numbers))
    with pytest.raises(Refusal, match="no label column"):
        load("none,a,b\n" + "".join(f"{n},0.{n},{n * n}\n" for n in numbers))


def test_whole_coordinates_are_not_mistaken(load):
    assert load("0,0,0\n0,1,1\n1,0,1\n1,1,0\n").scene.classes.tolist() == [0, 1, 1, 0]
    assert load("0,1,a\n1,2,a\n2,5,b\n").scene.points[:, 0].tolist() == [0, 1, 2]
    assert load("y,x1,x2\n1,0,1\n0,1,1\n0,0,0\n").scene.classes.tolist() == [1, 0, 0]
    assert load("y,x,c\n1,5,0\n2,7,1\n").scene.points.tolist() == [[5, 1], [7, 2]]
    assert len(load("x,y,c\n" + "".join(f"{i},{i},{i % 2}\n" for i in range(30))).scene) == 30


def test_a_large_file_offers_a_seeded_stratified_sample(load):
    content = "".join(f"{i / 8},{i % 7}.5,{int(i % 10 == 0)}\n" for i in range(20_010))
    with pytest.raises(Refusal, match=r"20,010 rows.*--sample"):
        load(content)
    one, again, other = (load(content, sample=500, seed=seed).scene for seed in (1, 1, 2))
    assert (len(one), one.classes.sum()) == (500, 50)
    assert np.array_equal(one.points, again.points)
    assert not np.array_equal(one.points, other.points)
    assert np.array_equal(one.classes, one.points[:, 0] * 8 % 10 == 0)


def test_a_label_may_be_named_like_an_id(load):
    assert load("cluster_id,a,b\n4,1.5,2\n7,2.5,3\n4,0.5,9\n").scene.class_names == ("4", "7")
