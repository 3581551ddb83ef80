import numpy as np
import pytest

from svmstudio.common.errors import Refusal

POINTS = [[1.5, -2.25], [0.5, 4.0], [-3.75, 1200.5], [2.5, 0.125], [6.5, -7.0]]
ROWS = ["1.5,-2.25,fox", "0.5,4,wolf", "-3.75,1200.5,fox", "2.5,0.125,wolf", "6.5,-7,fox"]
BODY = "".join(f"{row}\n" for row in ROWS)
CLEAN = "größe,mass,animal\n" + BODY


def each_line(change, text=CLEAN):
    return "".join(change(index, line) + "\n" for index, line in enumerate(text.splitlines()))


FORMS = {
    "clean": CLEAN,
    "semicolons and decimal commas": CLEAN.replace(",", ";").replace(".", ","),
    "thousands": CLEAN.replace(",", ";").replace(".", ",").replace("1200", "1.200"),
    "thin thousands": CLEAN.replace("1200", "1\u202f200"),
    "quoted decimal commas": each_line(
        lambda i, line: '"' + line.replace(",", '","').replace(".", ",") + '"'
    ),
    "tabs and decimal commas": CLEAN.replace(",", "\t").replace(".", ","),
    "spaces and decimal commas": CLEAN.replace(",", " ").replace(".", ","),
    "aligned": each_line(lambda i, line: "".join(f"{cell:>9}" for cell in line.split(","))),
    "aligned with tabs": each_line(lambda i, line: line.replace(",", "\t" * (1 + i % 2))),
    "one doubled tab": CLEAN.replace(",", "\t").replace("0.5\t4", "0.5\t\t4"),
    "Orange in two rows": CLEAN.replace("animal\n", "animal\nC,C,cD\n").replace(",", "\t"),
    "Orange without roles": CLEAN.replace("animal\n", "animal\nc,,d\n").replace(",", "\t"),
    "Orange without types": CLEAN.replace("animal\n", "animal\n,,\n,,class\n").replace(",", "\t"),
    "padded with NUL": CLEAN.replace("4,wolf", "4,wolf\0"),
    "padded": CLEAN.replace(",", " ,  "),
    "markdown": each_line(lambda i, line: f"| {line.replace(',', ' | ')} |" + "\n|--|--|--|" * (not i)),
    "true minus": CLEAN.replace("-", "−"),
    "old Mac line ends": CLEAN.replace("\n", "\r"),
    "doubled line ends": CLEAN.replace("\n", "\r\r\n"),
    "titles": "Field survey, spring, by the lake\nAnimals,5\n\n" + CLEAN,
    "numbers above the header": "Years,2020,2021\n" + CLEAN,
    "sep line": "sep=;\n" + CLEAN.replace(",", ";"),
    "comments": "# one, two, three\n" + CLEAN.replace("2.5,", "# 9,9,fox\n2.5,"),
    "header as a comment": "# made by savetxt\n# " + CLEAN.replace(",", " "),
    "empty rows": CLEAN.replace("\n", "\n,,\n\n"),
    "trailing separators": CLEAN.replace("\n", ",\n"),
    "repeated header": CLEAN.replace("2.5,", "größe,mass,animal\n2.5,"),
    "total row": CLEAN + "Total,1195.375,\n",
    "group row": "measured,measured,\n" + CLEAN,
    "label first": each_line(lambda i, line: ",".join(np.roll(line.split(","), 1))),
    "R's write.csv": each_line(lambda i, line: f'"{i or ""}",{line}'),
    "R's write.table": each_line(lambda i, line: f'"{3 * i}" ' * bool(i) + line.replace(",", " ")),
    "named rows": each_line(lambda i, line: f"{['name', *'abcde'][i]},{line}"),
    "an ID": each_line(lambda i, line: f"{line},{7919 * i % 1000 or 'AnimalID'}"),
    "a time": each_line(lambda i, line: f"{f'1.2.2020 10.3{i}' if i else 'seen'},{line}"),
    "row numbers last": each_line(lambda i, line: f"{line},{i * i or ''}"),
    "label case": CLEAN.replace("-7,fox", "-7, FOX "),
    "Orange": CLEAN.replace("animal\n", "animal\nc,continuous,fox wolf\n,,class\n").replace(",", "\t"),
    "Orange in one row": "C#größe,C#mass,cD#animal\n" + BODY,
    "ARFF": "% note\n@RELATION r\n@ATTRIBUTE 'größe' REAL\n@attribute mass numeric\n"
    "@attribute animal {wolf, fox}\n@DATA\n% 1,2,fox\n" + BODY.replace("wolf", "'wolf'"),
    "KEEL": "@relation r\n\n@attribute größe real[-4,7]\n@attribute mass real [0, 1]\n"
    "@attribute animal{fox,wolf}\n@inputs größe, mass\n@outputs animal\n@data\n\n" + BODY.replace(",", ", "),
    **{name: CLEAN.encode(name) for name in ("utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252")},
}


@pytest.mark.parametrize("form", FORMS)
def test_a_file_as_people_save_it_reads_like_the_clean_one(load, form):
    scene = load(FORMS[form]).scene
    assert scene.points.tolist() == POINTS
    assert scene.classes.tolist() == [0, 1, 0, 1, 0]
    assert (scene.axis_names, scene.class_names) == (("größe", "mass"), ("fox", "wolf"))


@pytest.mark.parametrize("top", ["", "Some foxes\n", "5 2\n", "# x\n", "0,1,label\n", "Animals,5\n"])
def test_without_a_header_no_row_is_lost_or_gained(load, top):
    assert load(top + BODY).scene.points.tolist() == POINTS


def test_names_may_hold_spaces_in_an_aligned_file(load):
    scene = load(
        "bill length   body mass   kind\n" + BODY.replace(",", "   ").replace("fox", "red fox")
    ).scene
    assert (scene.axis_names, scene.class_names) == (("bill length", "body mass"), ("red fox", "wolf"))


def test_units_reach_the_axes(load):
    assert load("a,b,c\nmm,(kg),\n" + BODY).scene.axis_names == ("a (mm)", "b (kg)")
    scene = load("a,b,c\n1.5 cm,$3,u\n2 cm,-$4.5,v\n").scene
    assert (scene.axis_names, scene.points.tolist()) == (("a (cm)", "b ($)"), [[1.5, 3], [2, -4.5]])


@pytest.mark.parametrize("hole", ["", "NA", "nan", "?", "#N/A", "-", "~"])
@pytest.mark.parametrize("header", ["", "a,b,c\n"])
def test_a_missing_value_drops_its_row_and_is_told(load, hole, header):
    imported = load(header + BODY.replace("1.5,", f"{hole},").replace("\n", "\n# note\n", 1), kernel="linear")
    assert imported.scene.points.tolist() == POINTS[1:]
    assert imported.remarks == (f"Dropped 1 row with a missing value (line {1 + bool(header)}).",)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (CLEAN.replace("0.5,4", "0.5,4o"), "line 3 .* mass is '4o'"),
        (BODY.replace("1.5", "l.5"), "line 1 .* 'l.5'"),
        (CLEAN.replace("0.5,4", "0.5,inf"), "line 3 .* 'inf'"),
        (CLEAN.replace("0.5,4", "0.5,1_0"), "line 3 .* '1_0'"),
        (CLEAN.replace("0.5,4", "0,5,4"), "Line 3 .* 3 values .* but 4"),
        (CLEAN.replace("0.5,4", "4").replace(",", " "), "Line 3 .* but 2"),
        (CLEAN.replace("4,wolf", '4,"wolf'), "Line 3 .* quotation"),
        (CLEAN.replace("0.5,4,wolf", "0.5;4;wolf"), "Line 3"),
        (CLEAN.replace(",", ";").replace("0.125", "0,125"), "line 5 .* '0,125'"),
        ("a;b;c\n1,5;2;u\n2,5;3;v\n3.5;1;u\n", "line 4 .* '3.5'"),
        ("a;b;c\n1,5;2;u\n2,5;3;v\n3.142;1;u\n", "line 4 .* '3.142', but .* decimal mark"),
        (CLEAN.replace("1.5,-2.25", "small,light"), "line 2 .* 'small'"),
        (CLEAN.replace("0.5,4", "#ff8800,4"), "line 3 .* '#ff8800'"),
        (CLEAN.replace("0.5,4", "0.5,\x1b[31m4\x1b[0m"), "line 3 .* mass is"),
        (CLEAN.replace("1.5,-2.25", "(1.5),2.25-"), r"line 2 .* größe is '\(1.5\)'"),
        ("a,b,c\n", "no rows"),
        (" \n", "empty"),
        (bytes(range(256)), "not text"),
    ],
    ids=range(18),
)
def test_a_fault_is_named_by_its_line(load, content, cause):
    with pytest.raises(Refusal, match=cause):
        load(content)


@pytest.mark.parametrize(
    ("content", "point", "comma"),
    [('a,b,c\n30,"19,000",0\n41,"7,500",1\n', 19000, 19), ("a;b;c\n30;19.000;0\n41;7.500;1\n", 19, 19000)],
)
def test_a_mark_that_reads_two_ways_is_asked_about(load, content, point, comma):
    with pytest.raises(Refusal, match=r"line 2, b is '19.000'.*--decimal"):
        load(content)
    assert load(content, decimal="point").scene.points[0, 1] == point
    assert load(content, decimal="comma").scene.points[0, 1] == comma


def test_other_columns_settle_the_mark(load):
    assert load("a\tb\tc\n0,5\t1,234\t0\n2,5\t5,678\t1\n").scene.points[0, 1] == 1.234
    assert load("a;b;c\n0,5;1.234;0\n2,5;5.678;1\n").scene.points[0, 1] == 1234


def test_text_far_down_a_long_file_keeps_its_line(load):
    rows = [f"{i / 7},{i / 3},{i % 2}" for i in range(15_000)]
    rows[8000], rows[14_000] = "NA,1,0", "1,oops,0"
    with pytest.raises(Refusal, match=r"line 14001 .* 'oops'"):
        load("\n".join(rows))


def test_spaces_and_decimal_commas_are_not_commas_and_spaced_thousands(load):
    assert load("65,5 170,2 f\n80,1 182,5 m\n").scene.points.tolist() == [[65.5, 170.2], [80.1, 182.5]]
    assert load("65.5,5 170,f\n80.1,1 182,m\n").scene.points.tolist() == [[65.5, 5170], [80.1, 1182]]


def test_a_footnote_or_a_row_cut_short_is_dropped_and_told(load):
    imported = load(CLEAN + "7.5,8.5\nSource: a survey, 12 March\n", kernel="linear")
    assert imported.scene.points.tolist() == POINTS
    assert imported.remarks == ("Dropped 2 rows with a missing value (the first on line 7).",)


def test_oranges_type_letters_may_also_be_class_names(load):
    assert load("a\tb\tk\nc\tc\td\n\t\tc\n1.5\t2\tc\n3\t4\td\n").scene.classes.tolist() == [0, 1]
