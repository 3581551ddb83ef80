import io
from datetime import date, datetime, timedelta

import numpy as np
import openpyxl
import pytest
import scipy.io

from svmstudio.common.dates import date_text, read_date
from svmstudio.common.errors import Refusal
from svmstudio.figure.paint.ticks import dates_between

DAYS = [date(1999, 12, 31), date(2021, 3, 4), date(2021, 11, 25), date(2024, 2, 29)]
COUNTS = [(day - date(1970, 1, 1)).days for day in DAYS]


def series(cells, separator=",", header="when,level\n"):
    return header.replace(",", separator) + "".join(
        f"{cell}{separator}{i}.5\n" for i, cell in enumerate(cells)
    )


@pytest.mark.parametrize(
    "form",
    [
        "%Y-%m-%d",
        "%Y/%m/%d",
        "%d.%m.%Y",
        "%m/%d/%y",
        "%d-%b-%y",
        '"%B %d, %Y"',
        "%d %b %Y",
        "%Y-%m-%dT00:00:00Z",
    ],
)
@pytest.mark.parametrize(("separator", "header"), [(",", "when,level\n"), ("\t", ""), (";", "when,level\n")])
def test_dates_are_a_coordinate_in_days(load, form, separator, header):
    scene = load(series([day.strftime(form) for day in DAYS], separator, header), machine="svr").scene
    assert scene.points.tolist() == [[count, i + 0.5] for i, count in enumerate(COUNTS)]
    assert scene.date_axes == (True, False)
    assert scene.axis_names[0] == ("when" if header else "x₁")


@pytest.mark.parametrize("cells", ["1970-01 1970-04", "Jan-70 Apr-70", "01/1970 04/1970", "1970Q1 1970Q2"])
def test_a_month_stands_for_its_first_day(load, cells):
    assert load(series(cells.split()), machine="svr").scene.points[:, 0].tolist() == [0, 90]


def test_the_order_of_day_and_month_is_asked_and_then_held_to(load):
    content = series(["01/02/1970", "01/03/1970"])
    with pytest.raises(Refusal, match=r"line 2, when is '01/02/1970'.*--dates day-first"):
        load(content, machine="svr")
    assert load(content, machine="svr", dates="day-first").scene.points[:, 0].tolist() == [31, 59]
    assert load(content, machine="svr", dates="month-first").scene.points[:, 0].tolist() == [1, 2]
    for odd in ("02/13/1970", "31/02/1970", "soon"):
        with pytest.raises(Refusal, match=f"line 4 .* '{odd}', which is not a date"):
            load(series(["13/02/1970", "01/03/1970", odd]), machine="svr")


@pytest.mark.parametrize("labels", ["ab", "01", "123"])
def test_dates_serve_a_classifier_and_a_workbook(load, labels):
    book = openpyxl.Workbook()
    book.active.append(["level", "when", "kind"])
    for i in range(12):
        book.active.append([i / 4, datetime(1970, 1, 1 + i, 6), labels[i % len(labels)]])
    book.save(file := io.BytesIO())
    scene = load(file.getvalue()).scene
    assert (scene.points[2].tolist(), len(scene.class_names)) == ([2.25, 0.5], len(labels))


def test_dates_keep_their_name_beside_an_index(load):
    content = ",when,level\n" + "".join(f"{i},1970-01-0{i + 1},{i}.5\n" for i in range(9))
    assert load(content, machine="svr").scene.axis_names == ("when", "level")


def test_matlab_arrays_are_paired_by_their_names(load, tmp_path):
    def matlab(**arrays):
        scipy.io.savemat(file := io.BytesIO(), arrays)
        return file.getvalue()

    content = matlab(X=[1, 2], y=[3, 4], Xval=[0, 0], yval=[0, 0], Xtest=[5, 6], ytest=[7, 8])
    scene = load(content, machine="svr", test=tmp_path / "data").scene
    assert (scene.points.tolist(), scene.test.points.tolist()) == ([[1, 3], [2, 4]], [[5, 7], [6, 8]])
    scene = load(matlab(classA=np.eye(2), classB=np.ones((3, 2)))).scene
    assert (scene.class_names, scene.class_sizes) == (("classA", "classB"), (2, 3))


def test_arff_dates_follow_their_declared_format(load):
    content = (
        '@relation r\n@attribute d date "dd/MM/yyyy"\n@attribute v real\n@data\n01/02/1970,1\n01/03/1970,2\n'
    )
    assert load(content, machine="svr").scene.points[:, 0].tolist() == [31, 59]


def test_a_typed_date_reads_back_and_an_ambiguous_one_is_refused():
    for text in ("2021-03-04", "1950-12-31 18:30", "2021-03-04 01:02:03"):
        assert date_text(read_date(text)) == text
    with pytest.raises(Refusal, match="year-month-day"):
        read_date("03/04/2021")


def test_date_ticks_name_the_moment_at_which_they_stand():
    random = np.random.default_rng(0)
    for _ in range(300):
        low, width = random.uniform(-20_000, 40_000), 10 ** random.uniform(-3.5, 5)
        ticks = dates_between(low, low + width, width / 8)
        assert 2 <= len(ticks.values) <= 10
        for value, label in zip(ticks.values, ticks.labels, strict=True):
            moment = datetime(1970, 1, 1) + timedelta(seconds=round(value * 86_400))
            forms = ("%Y", "%b %Y", f"{moment.day} %b", "%H:%M", "%H:%M:%S")
            assert low - 1e-9 <= value <= low + width + 1e-9
            assert label in map(moment.strftime, forms)


def test_a_named_column_that_counts_up_is_a_coordinate_if_it_is_needed(load):
    doses = "dose,response,label\n" + "".join(f"{i + 1},{i * i % 7}.5,{i // 5}\n" for i in range(10))
    for machine in ("c", "one-class", "svr"):
        assert load(doses, machine=machine).scene.axis_names == ("dose", "response")
    pay = "grade,step,pay\n" + "".join(f"{'abcdefghij'[i]},{i + 1},{2**i}000\n" for i in range(10))
    assert load(pay, machine="svr").scene.axis_names == ("step", "pay")


@pytest.mark.parametrize(
    "content",
    [
        "0 0.2 0.4 0.6 0.8 1\n5 9 7 -5 -9 2\n0 0 0 1 1 1\n",
        "x,0,0.2,0.4,0.6,0.8,1\ny,5,9,7,-5,-9,2\nkind,a,a,a,b,b,b\n",
        "a,a,a,b,b,b\n0,0.2,0.4,0.6,0.8,1\n5,9,7,-5,-9,2\n",
    ],
)
def test_a_few_long_rows_have_a_column_for_each_point(load, content):
    imported = load(content)
    assert (imported.scene.points[1].tolist(), imported.scene.classes.tolist()) == (
        [0.2, 9],
        [0, 0, 0, 1, 1, 1],
    )
    assert "each column" in imported.remarks[0]


def test_the_user_has_the_last_word_on_transposing(load):
    content = "1.5 2.5 3.5 4.5 5.5\n6.5 7.5 8.5 9.5 0.5\n"
    assert len(load(content, machine="svr").scene) == 5
    assert len(load(content, machine="svr", transpose=False, x=1, y=2).scene) == 2
    assert len(load("1.5 2.5 3.5\n4.5 5.5 6.5\n", machine="svr", transpose=True).scene) == 3


def test_an_empty_cell_between_tabs_is_still_a_missing_value(load):
    imported = load("a\tb\tclass\tnote\n1.5\t2\tu\t\n2.5\t\t1\tlate\n0.5\t3\tv\t\n2\t\t1\tu\t\n")
    assert imported.scene.points.tolist() == [[1.5, 2], [0.5, 3], [2, 1]]


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("cp1251", "рост,вес,группа,вторая,первая"),
        ("cp1252", "Größe,Temp °C,Art,groß,klein"),
        ("cp1252", "length µm,width,class,a,b"),
        ("gbk", "密度,含糖率,好瓜,否,是"),
        ("shift_jis", "身長,体重,性別,女性,男性"),
        ("cp1250", "výška,šířka,třída,muž,žena"),
    ],
)
def test_names_in_other_scripts_come_out_right(load, encoding, names):
    x, y, label, *classes = names.split(",")
    text = f"{x},{y},{label}\n" + "".join(f"{i / 8},{i % 7}.25,{classes[i % 2]}\n" for i in range(40))
    scene = load(text.encode(encoding)).scene
    assert (scene.axis_names, scene.class_names) == ((x, y), tuple(classes))


def test_plus_is_the_positive_class(load):
    scene = load(b"x,y,class\n0.5,1,+\n1.5,3,+\n2.5,2,-\n3.5,5,-\n").scene
    assert (scene.class_names, scene.labels.tolist()) == (("-", "+"), [1, 1, -1, -1])
