"""pandas and Polars frames, in and out."""

import datetime
import pickle

import numpy as np
import pandas as pd
import polars as pl
import pytest
from numpy.testing import assert_array_equal

import causant

NAN = np.nan
DAYS = [datetime.datetime(1970, 1, 2), None, datetime.datetime(1970, 1, 4)]


@pytest.mark.parametrize(
    "column",
    [
        *(pl.Series([1, None, 3], dtype=kind) for kind in (pl.Int8, pl.UInt64, pl.Float32)),
        pl.Series([1, None, 3], dtype=pl.Decimal(4, 1)),
        pl.Series(DAYS).dt.date(),
        pl.Series(DAYS).dt.replace_time_zone("UTC").dt.convert_time_zone("Asia/Tokyo"),
        pl.Series(DAYS) - datetime.datetime(1970, 1, 1),
        pd.Series([1, None, 3], dtype="int64[pyarrow]"),
        pd.Series(DAYS).astype("timestamp[ms][pyarrow]"),
        pd.Series(pd.to_timedelta([1, None, 3], unit="D")),
    ],
    ids=lambda column: str(column.dtype),
)
def test_numbers_of_any_type(column):
    table = causant.Table({"a": column})
    assert table.kinds == ["continuous"]
    assert_array_equal(table, [1, NAN, 3])


@pytest.mark.parametrize(
    ("column", "kind", "labels"),
    [
        (pl.Series(["süß", None, "bitter"]), "categorical", ["bitter", "süß"]),
        (pl.Series(["b", None, "a"], dtype=pl.Categorical), "categorical", ["a", "b"]),
        (pl.Series([True, None, False]), "categorical", ["false", "true"]),
        (pl.Series(["hi", None, "lo"], dtype=pl.Enum(["lo", "hi"])), "ordinal", ["lo", "hi"]),
    ],
)
def test_labels_of_polars(column, kind, labels):
    table = causant.Table(column.to_frame("a"))
    assert (table.kinds, table.labels("a")) == ([kind], labels)
    assert_array_equal(table, [1, NAN, 0])


@pytest.mark.parametrize(
    ("frame", "message"),
    [
        (pl.DataFrame({"a": [1]}).lazy(), "collect"),
        (pl.DataFrame({"a": [[1, 2], [3]]}), "row 0, column 'a' is a list"),
        (pl.DataFrame({"a": [None, 2**53 + 1]}), "row 1, column 'a'"),
        (pd.DataFrame({"a": [None, 2**53 + 1]}, dtype="Int64"), "row 1, column 'a'"),
    ],
)
def test_unusable_frames_are_refused(frame, message):
    with pytest.raises(causant.Error, match=message):
        causant.Table(frame)


def test_a_table_survives_either_frame_and_a_pickle():
    sizes = pd.Categorical(["lo", None, "hi"], ["lo", "hi"], ordered=True)
    frame = pd.DataFrame({"x": [0.5, NAN, 2], "size": sizes, "town": pd.Categorical(list("bab"))})
    table = causant.Table(frame)
    assert table.to_polars().rows() == [(0.5, "lo", "b"), (None, None, "a"), (2, "hi", "b")]
    for copy in (table, causant.Table(table.to_polars()), pickle.loads(pickle.dumps(table))):
        pd.testing.assert_frame_equal(copy.to_pandas(), frame)


def test_results_as_frames(collider):
    screen = causant.screen(collider, method="pearson")
    pd.testing.assert_frame_equal(screen.to_pandas("value"), collider.corr())
    assert screen.to_polars("value").columns == ["name", "rain", "hose", "wet"]
    assert screen.to_polars().to_dicts() == screen.to_pandas().to_dict("records")
    assert screen.to_pandas().x.tolist() == screen.pairs["x"]
    against = causant.screen(collider, method="pearson", target="wet").to_pandas("value").value
    assert against["rain"] == pytest.approx(collider.rain.corr(collider.wet))
    test = causant.test(collider.rain, collider.wet)
    assert test.to_pandas()[["n", "p_value"]].values.tolist() == [[400, test.p_value]]
    with pytest.raises(causant.Error, match="no 'edges', only .*p_value"):
        test.to_pandas("edges")


def test_a_cell_may_hold_a_list():
    description = causant.Copula("student", [0.5, 4]).describe()
    assert list(description.to_pandas().parameters[0]) == [0.5, 4]
    assert description.to_polars()["parameters"].to_list() == [[0.5, 4]]


def test_a_graph_without_edges_keeps_the_types_of_its_table(collider):
    edges = causant.discover(collider[["rain", "hose"]], test="fisher_z").to_polars()
    assert (len(edges), edges.schema["from"], edges.schema["p_value"]) == (0, pl.String, pl.Float64)


@pytest.fixture
def visits(collider, tmp_path):
    """With an identifier and a date: as a file, and in each other form."""
    frame = collider.assign(id=range(1, 401), when=pd.date_range("2020-01-01", periods=400))
    frame.to_csv(file := tmp_path / "visits.csv", index=False)
    copies = [pickle.loads(pickle.dumps(causant.Table(each))) for each in (frame, file)]
    return file, frame, pl.read_csv(file, try_parse_dates=True), frame.to_dict("list"), *copies


@pytest.mark.parametrize(
    "call",
    [
        lambda table, **more: causant.analyze(table, test="fisher_z", direction="none", **more),
        lambda table, **more: causant.discover(table, test="fisher_z", **more),
        lambda table, **more: causant.screen(table, "pearson", **more),
        lambda table, **more: causant.Sketch.of(table, **more).screen("pearson"),
    ],
    ids=["analyze", "discover", "screen", "sketch"],
)
@pytest.mark.parametrize("kept", [[], ["when"]], ids=["plain", "include"])
def test_frames_lose_identifiers_and_dates_as_files_do(visits, call, kept):
    of_file, *others = (call(table, include=kept or None) for table in visits)
    key = "nodes" if "nodes" in of_file else "names"
    assert of_file[key] == ["rain", "hose", "wet", *kept]
    for found in others:
        assert found[key] == of_file[key]
        assert {*found.warnings} >= {each for each in of_file.warnings if "left out" in each}
        pd.testing.assert_frame_equal(found.to_pandas(), of_file.to_pandas())


def test_dask_leaves_out_the_same_columns(visits):
    for options in ({}, {"target": "when"}):
        local = causant.direction_table(visits[1], "igci", **options)
        spread = causant.dask.direction_table(visits[1], "igci", **options)
        assert (spread.names, sorted(spread.warnings)) == (local.names, sorted(local.warnings))
        assert_array_equal(spread.score, local.score)


def test_an_identifier_is_left_out_when_the_time_is_given_as_values(visits):
    frame = visits[1]
    found = causant.discover(frame.iloc[:, :4], "pcmci", time=frame.when, lags=1, test="fisher_z")
    assert {node.partition("[")[0] for node in found.nodes} == {"rain", "hose", "wet"}


def test_numbers_can_be_declared_dates(collider):
    assert causant.screen(causant.Table(collider, dates="hose")).names == ["rain", "wet"]
    with pytest.raises(causant.Error, match="dates: there is no column 'day'"):
        causant.Table(collider, dates="day")


@pytest.mark.parametrize(
    ("column", "wanted"),
    [
        (pd.to_timedelta([864, 432], unit="ns"), [1e-11, 5e-12]),
        ([np.timedelta64(1, "D"), None, np.timedelta64(6, "h")], [1, np.nan, 0.25]),
        ([np.datetime64("1970-01-03"), None], [2, np.nan]),
        (np.ma.array(np.array(["1970-01-03"] * 2, "datetime64[ns]"), mask=[0, 1]), [2, np.nan]),
        (pd.Series([0, 1, 0], dtype=pd.SparseDtype(int, 0)), [0, 1, 0]),
        ([2**60, None], [2.0**60, np.nan]),
    ],
)
def test_rarer_columns_keep_their_values(column, wanted):
    np.testing.assert_allclose(np.asarray(causant.Table({"x": column})), wanted)


@pytest.mark.parametrize("column", [[2**60 + 1, None], np.array([2**63 + 1], np.uint64), [10**400]])
def test_integers_that_would_round_are_refused(column):
    with pytest.raises(causant.Error, match="would round"):
        causant.Table({"x": column})


@pytest.mark.parametrize("container", [list, pd.Series, pl.Series])
def test_numbers_held_as_text_are_pointed_out(container):
    with pytest.warns(causant.DataWarning, match="'x' holds numbers as text"):
        causant.Table({"x": container([str(k / 4) for k in range(20)])})
