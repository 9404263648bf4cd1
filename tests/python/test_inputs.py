import datetime

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_array_equal

import causant

NAN = np.nan
DAYS = ["1970-01-02", None, "1970-01-04"]


def kinds(table):
    return table.describe().columns["kind"]


@pytest.mark.parametrize(
    "column",
    [
        [1, None, 3],
        (1.0, NAN, 3.0),
        np.array([3, 0, NAN, 0, 1], np.float32)[::-2],
        np.array([1, NAN, 3], ">f8"),
        np.ma.array([1, 2, 3], mask=[False, True, False]),
        pd.Series([1, None, 3], dtype="Int64"),
        pd.Series([1, None, 3], dtype="Float32"),
        pd.Series([1, pd.NA, 3], dtype=object),
        pd.Series(pd.to_datetime(DAYS)),
        pd.Series(pd.to_datetime(DAYS, utc=True)).dt.tz_convert("Asia/Tokyo"),
        [datetime.date(1970, 1, 2), None, datetime.date(1970, 1, 4)],
    ],
)
def test_numbers_and_dates_in_any_container(column):
    table = causant.Table({"a": column})
    assert kinds(table) == ["continuous"]
    assert_array_equal(table, [1, NAN, 3])


@pytest.mark.parametrize(
    ("column", "labels"),
    [
        (["süß", None, "bitter"], ["bitter", "süß"]),
        (["b", NAN, "a"], ["a", "b"]),
        (pd.Series(["b", None, "a"], dtype="string"), ["a", "b"]),
        (pd.Series(pd.Categorical(["b", None, "a"], ["b", "a"])), ["a", "b"]),
        (pd.Categorical([10.0, None, 9.0]), ["9", "10"]),
        (pd.Series([True, None, False], dtype="boolean"), ["false", "true"]),
    ],
)
def test_labels_in_any_container(column, labels):
    table = causant.Table({"a": column})
    assert (kinds(table), table.labels("a")) == (["categorical"], labels)
    assert_array_equal(table, [1, NAN, 0])


def test_ordered_categories_keep_their_order():
    sizes = pd.Categorical(["high", "low"], ["low", "high"], ordered=True)
    table = causant.Table(pd.DataFrame({"size": sizes, "flag": [True, False]}))
    assert kinds(table) == ["ordinal", "categorical"]
    assert_array_equal(table, [[1, 1], [0, 0]])


def test_matrices_in_any_layout():
    matrix = np.arange(24.0).reshape(6, 4)
    packed = np.zeros(6, [("flag", "u1"), ("value", "f8")])
    packed["value"] = matrix[:, 0]
    for view in (matrix, matrix.T, matrix[::-2, 1::2], matrix.astype("u2"), packed["value"]):
        assert_array_equal(causant.Table(view), view)
    assert causant.Table(packed).names == ["flag", "value"]
    assert kinds(causant.Table([[1, "a"], [2, "b"]])) == ["continuous", "categorical"]


def test_declarations_as_python_values():
    columns = {"dose": [0, 1, -9], "size": ["m", "s", "l"], "site": [3, 1, 3], "id": [1, 2, 3]}
    table = causant.Table(
        columns,
        na={"dose": [0, -9]},
        ordinal={"size": ["s", "m", "l"]},
        categorical=["site"],
        exclude="id",
    )
    assert kinds(table) == ["continuous", "ordinal", "categorical"]
    assert_array_equal(table, [[NAN, 1, 1], [1, 0, 0], [NAN, 2, 1]])
    assert kinds(table[["site", "dose"]]) == ["categorical", "continuous"]


def test_a_column_listed_without_its_missing_code_is_refused():
    with pytest.raises(causant.Error, match="'dose' is a column"):
        causant.Table({"dose": [0, 1], "size": [0, 2]}, na=["dose", "size=0"])
    assert_array_equal(causant.Table([[0, 1], [2, 3]], na=["0", "1=3"]), [[NAN, 1], [2, NAN]])


def test_stray_word_among_numbers_is_not_silent():
    column = {"power": [*map(str, range(20)), "?"]}
    with pytest.warns(causant.DataWarning, match=r"'power' holds numbers but also '\?'"):
        causant.Table(column)
    assert_array_equal(causant.Table(column, na="?"), [*range(20), NAN])


def test_file_reads_as_pandas_reads_it(auto_mpg, tmp_path):
    frame = pd.read_csv(auto_mpg)
    frame.to_csv(tmp_path / "saved.csv", sep=";", decimal=",", encoding="utf-8-sig")
    for path in (auto_mpg, str(tmp_path / "saved.csv")):
        table = causant.read_csv(path, header=True)
        assert table.names == list(frame.columns)
        assert_array_equal(table, frame)
    assert "index" in causant.screen(tmp_path / "saved.csv", separator=";").warnings[0]


@pytest.mark.parametrize(
    ("values", "message"),
    [
        (np.zeros((2, 2, 2)), "not 3 dimensions"),
        (None, "not one NoneType"),
        ([[1, 2], [3]], "differ in length"),
        ({"a": [1, 2], "b": [1]}, "'b' has 1 rows"),
        ({"a": np.array([1j, 2])}, "row 0, column 'a' is a complex"),
        ({"a": np.array([0, 2**53 + 1])}, "row 1, column 'a'"),
        ({"a": ["x\0y"]}, "zero byte"),
        (pd.DataFrame([[1, 2]], columns=["a", "a"]), "two columns are called 'a'"),
    ],
)
def test_unusable_values_are_refused(values, message):
    with pytest.raises(causant.Error, match=message):
        causant.Table(values)


def test_a_table_contains_the_names_that_index_it():
    named, numbered = causant.Table({"rain": [1, 2]}), causant.Table(np.eye(2))
    assert "rain" in named
    assert "Rain" not in named
    assert 1 in numbered
    assert 2 not in numbered
