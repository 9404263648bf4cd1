"""What every method does with mixed columns, bad input, files and the command."""

import io
import json
import pickle
import re
import struct
import warnings
import zlib

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import causant
from causant import Density, Error, Predictor

CASES = {
    "exact": ("ridge", {}),
    "fourier": ("ridge", {"features": 41}),
    "nystrom": ("ridge", {"features": 30, "feature_map": "nystrom"}),
    "ranks": ("ridge", {"copula": True}),
    "process": ("gaussian_process", {"scale": 1}),
    "logistic": ("logistic", {}),
    "forest": ("forest", {"trees": 10}),
    "boosting": ("boosting", {"trees": 20}),
    "network": ("network", {"steps": 200, "width": 16, "rate": 0.02}),
}
each_case = pytest.mark.parametrize("case", CASES)


@pytest.fixture(scope="module")
def table():
    random = np.random.default_rng(0)
    size, age = random.integers(0, 1000, (2, 120)) / 64
    colour = random.choice(["red", "green", "blue"], 120)
    price = size / 5 + 3 * (colour == "red") + 0.1 * random.normal(size=120)
    return pd.DataFrame({"size": size, "colour": colour, "age": age, "price": price})


def fit(table, case, **more):
    method, options = CASES[case]
    if method == "logistic":
        table = table.assign(price=table.price > 2.4)
    return Predictor.fit(table, "price", method, **options, **more)


def numbers(model, table, **options):
    if model.task == "classes":
        return model.probabilities(table, **options)[:, 1]
    return model.predict(table, **options)


@each_case
def test_learns_from_labels_and_numbers_and_survives_saving(table, case, tmp_path):
    model = fit(table, case)
    assert np.corrcoef(numbers(model, table), table.price)[0, 1] > 0.85
    model.save(tmp_path / "model")
    for loaded in causant.load(tmp_path / "model"), pickle.loads(pickle.dumps(model)):
        assert_array_equal(numbers(loaded, table), numbers(model, table))
        assert loaded.describe().to_json() == model.describe().to_json()
    assert fit(table, case, threads=3).to_bytes() == model.to_bytes()


@each_case
def test_order_offset_and_scale_change_nothing(table, case):
    expected = numbers(fit(table, case), table)
    shuffled = table.sample(frac=1, random_state=0)[["age", "price", "colour", "size"]]
    assert_allclose(numbers(fit(shuffled, case), table), expected, atol=1e-5)
    moved = table.assign(size=table["size"] * 2.0**660, age=table.age + 1e12)
    assert_allclose(numbers(fit(moved, case), moved), expected, atol=1e-2)
    if case != "logistic":
        huge = fit(table.assign(price=table.price * 2.0**660), case)
        assert_allclose(huge.predict(table) / 2.0**660, expected, atol=1e-5)


@each_case
def test_missing_cells(table, case):
    holed = table.assign(age=table.age.mask(table.index == 7))
    with pytest.raises(Error, match="row 7, column 'age'"):
        fit(holed, case)
    model = fit(holed, case, missing="drop")
    assert model.n == 119
    with pytest.raises(Error, match="row 7, column 'age'"):
        model.predict(holed)
    values = numbers(model, holed, missing="drop")
    assert np.isnan(values[7])
    assert_array_equal(np.delete(values, 7), numbers(fit(holed.dropna(), case), holed.dropna()))


@each_case
def test_constant_and_twin_columns(table, case):
    with pytest.warns(causant.DataWarning, match="'flat' is constant"):
        model = fit(table.assign(flat=0.1, twin=table["size"]), case)
    values = numbers(model, table.assign(flat=0.1, twin=table["size"]))
    assert np.corrcoef(values, table.price)[0, 1] > 0.85
    with pytest.warns(causant.DataWarning):
        model = fit(table[["price"]].assign(flat=0.1), case)
    assert_allclose(
        numbers(model, {"flat": [0.1]}),
        np.mean(table.price > 2.4 if case == "logistic" else table.price),
        atol=0.15,
    )
    if case != "logistic":
        assert_allclose(fit(table.assign(price=2.5), case).predict(table), 2.5, atol=1e-9)


def test_new_rows_match_by_name_position_and_label(table):
    model = fit(table, "exact")
    expected = model.predict(table)
    assert_array_equal(model.predict(table[["age", "colour", "size"]]), expected)
    assert_array_equal(model.predict(table[["size", "colour", "age"]].to_numpy()), expected)
    red = table.colour == "red"
    assert_allclose(model.predict(table[red]), expected[red], rtol=1e-9)
    assert model.predict(table[:0]).shape == (0,)
    for rows, message in [
        (table.rename(columns={"size": "Size"}), "no column 'size'.*nearest is 'Size'"),
        (np.zeros((3, 4)), "has 4 columns, but the model was fitted on 3"),
        (table.assign(colour="rad"), "row 0, column 'colour' is 'rad'.*nearest is 'red'"),
        (table.assign(age="old"), "'old', but the model was fitted on numbers"),
        (table.assign(age=1e300), "too large"),
    ]:
        with pytest.raises(Error, match=message):
            model.predict(rows)


def test_one_flat_row(table):
    model = fit(table, "exact")
    row = table[["size", "colour", "age"]][:1]
    assert_array_equal(model.predict(list(row.iloc[0])), model.predict(row))
    single = Predictor.fit(table.age, table.price)
    assert single.predict([1.0, 2.0]).shape == (2,)


def test_an_array_matches_the_columns_that_the_fit_chose_by_number(table):
    x = table[["size", "price", "age"]].to_numpy()
    model = Predictor.fit(x, table.price, exclude=[1])
    assert_array_equal(model.predict(x), model.predict(x[:, [0, 2]]))
    with pytest.raises(Error, match="has 4 columns, but the model was fitted on 2"):
        Predictor.fit(x, "0").predict(np.c_[x, x[:, 0]])


def test_a_model_keeps_its_codes_for_missing_cells(table):
    coded = table.assign(age=table.age.mask(table.index == 7, -99))
    model = causant.load(fit(coded, "exact", na={"age": -99}, missing="drop").to_bytes())
    for rows in coded, coded[["size", "colour", "age"]].to_numpy():
        with pytest.raises(Error, match="row 7.*is missing"):
            model.predict(rows)
        assert list(np.flatnonzero(np.isnan(model.predict(rows, missing="drop")))) == [7]
    assert np.isfinite(model.predict(table.assign(size=-99))).all()


def test_codes_hold_for_a_separate_target(table):
    x, y = table[["size", "age"]], table.price.mask(table.index == 0, -99)
    assert_array_equal(
        Predictor.fit(x, y, na=-99, missing="drop").predict(x),
        Predictor.fit(x[1:], y[1:]).predict(x),
    )
    assert Predictor.distil(x, y, na=-99).hard_rows == 119


@pytest.mark.parametrize("method", ["ridge", "kde", "joint"])
def test_a_model_keeps_the_codes_of_its_file(run, table, tmp_path, method):
    path, saved = tmp_path / "t.csv", tmp_path / "m"
    table.assign(age=table.age.mask(table.index == 7, -99)).to_csv(path, index=False)
    options = {"na": "age=-99,colour=red", "columns": "age,price", "missing": "drop"}
    options |= {"target": "price"} if method == "ridge" else {}
    words = [f"--{key}={value}" for key, value in options.items()]
    run("fit", path, "--method", method, "--output", saved, *words)
    assert "line 9" in run("apply", saved, path, status=1).stderr
    options |= {"na": {"age": -99, "colour": "red"}, "columns": ["age", "price"]}
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", causant.DataWarning)
        model = (Predictor if method == "ridge" else Density).fit(path, method=method, **options)
    with pytest.raises(Error, match="line 9.*is missing"):
        model.apply(path)


def test_a_column_that_tuning_cannot_reach_is_named(table):
    x = table[["size", "age"]] * [1, 1e7]
    with pytest.warns(causant.DataWarning, match="'size' is so small"):
        Predictor.fit(x, table.price, kernel="linear", standardise=False)
    assert not Predictor.fit(x, table.price, kernel="linear").warnings


@pytest.mark.parametrize("method", ["ridge", "logistic", "forest", "boosting", "network"])
def test_one_class_is_refused(table, method):
    only = pd.Categorical(["cat"] * len(table), categories=["cat", "dog"])
    with pytest.raises(Error, match="only one class, 'cat'"):
        Predictor.fit(table, only, method)


@pytest.mark.parametrize(
    ("arguments", "options", "message"),
    [
        ((), {}, "'target' must name"),
        (("prize",), {}, "nearest is 'price'"),
        ((np.zeros(50),), {}, "120 rows, but there are 50"),
        (("price", "logistic"), {}, "must hold classes"),
        (("colour", "gaussian_process"), {}, "numbers, not classes"),
        (("colour",), {"task": "regression"}, "'colour' holds labels"),
        (("price",), {"kernel": "linear", "features": 9}, "no use with the kernel linear"),
        (("price",), {"kernel": "polynomial", "features": 9}, "nystrom takes any"),
        (("price",), {"kernel": "words"}, "cannot use the kernel words"),
        (("price",), {"kernel": "linear", "penalty": 0}, "singular at a penalty of 0"),
        (("price",), {"precision": "single"}, "needs 'features'"),
        (("price",), {"bandwidth": [1, 2, 3]}, "3 numbers, for 2 numeric"),
        (("price",), {"memory_limit": "100KB"}, "needs 576000 bytes.*features"),
        (("price", "forest"), {"candidates": 6}, "only 5 numbers"),
        (("price", "forest"), {"penalty": 1}, "forest has no option 'penalty'"),
    ],
)
def test_refusals_name_their_cause(table, arguments, options, message):
    with pytest.raises(Error, match=message):
        Predictor.fit(table, *arguments, **options)


def test_operations_that_a_model_lacks(table):
    with pytest.raises(Error, match="no probabilities"):
        fit(table, "exact").probabilities(table)
    with pytest.raises(Error, match="only the method gaussian_process"):
        fit(table, "forest").variance(table)


def test_a_callback_kernel_predicts_but_is_not_saved(table):
    rows, options = table[["size", "age", "price"]], {"penalty": 1, "standardise": False}
    model = Predictor.fit(rows, "price", kernel=lambda a, b: a @ b.T, **options)
    assert_allclose(
        model.predict(rows), Predictor.fit(rows, "price", kernel="linear", **options).predict(rows)
    )
    with pytest.raises(Error, match="cannot be saved"):
        model.to_bytes()


def sealed(body):
    """A model file around this body."""
    head = b"\xa6\x66format\x6dcausant-model\x64kind\x69predictor\x67version\x01"
    sizes = b"\x66length\x1a%b\x68checksum\x1a%b\x64body\x5a%b"
    length = struct.pack(">I", len(body))
    return head + sizes % (length, struct.pack(">I", zlib.crc32(body)), length) + body


@each_case
def test_a_damaged_body_is_refused_or_harmless(table, case):
    saved = fit(table[:12], case).to_bytes()
    body = saved[saved.index(b"\x66method") - 1 :]
    assert causant.load(sealed(body)).to_bytes() == saved
    refused = 0
    # What follows a key is a count, an index or the head of an array.
    for key in re.finditer(rb"[\x63-\x6c][a-z]{3,12}", body[: min(3000, body.index(b"entries"))]):
        damaged = bytearray(body)
        damaged[key.start() + key[0][0] - 0x5F] ^= 1
        try:
            assert np.isfinite(numbers(causant.load(sealed(bytes(damaged))), table[:12])).all()
        except Error:
            refused += 1
    assert refused > 10


def test_command_fits_describes_and_applies(run, auto_mpg, tmp_path):
    model = tmp_path / "mpg.causant"
    words = [
        "--method",
        "ridge",
        "--target",
        "mpg",
        "--columns",
        "weight,origin",
        "--json",
        "--output",
    ]
    fitted = run("fit", auto_mpg, *words, model).stdout
    assert json.loads(fitted)["inputs"] == ["weight", "origin"]
    assert run("describe", model, "--json").stdout == fitted
    assert re.search(r"tuning +loo", run("describe", model).stdout)
    printed = pd.read_csv(io.StringIO(run("apply", model, auto_mpg).stdout))
    ours = Predictor.fit(auto_mpg, "mpg", columns=["weight", "origin"])
    assert_allclose(printed.mpg, ours.predict(auto_mpg), rtol=1e-12)
    assert "does not take a predictor" in run("sample", model, status=2).stderr
    assert (
        "no column 'weight'"
        in run("apply", model, auto_mpg, "--exclude", "weight", status=1).stderr
    )


def test_command_writes_labels_as_text(run, table, tmp_path):
    table.assign(colour=table.colour.replace("red", "=1+1")).to_csv(tmp_path / "t.csv", index=False)
    run(
        "fit", *["t.csv", "--method", "forest", "--target", "colour", "--output", "m"], cwd=tmp_path
    )
    assert set(run("apply", "m", "t.csv", cwd=tmp_path).stdout.split()) == {
        "colour",
        "'=1+1",
        "blue",
        "green",
    }
    probabilities = run("apply", "m", "t.csv", "--method", "probabilities", cwd=tmp_path).stdout
    assert probabilities.startswith("'=1+1,blue,green\n")
