"""What every transform shares: saving, matching columns, refusals, the command, scikit-learn."""

import io
import json
import pickle
import re

import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.utils.estimator_checks import check_estimator

import causant
import causant.sklearn as estimators
from causant import Error, Transform
from causant._library import call, library

CASES = [
    ("pca", {}),
    ("pca", {"standardise": True}),
    ("pca", {"kernel": "gaussian"}),
    ("pca", {"kernel": "gaussian+0.1*polynomial", "standardise": True}),
    ("pca", {"features": 50}),
    ("pca", {"features": 30, "feature_map": "nystrom"}),
    ("autoencoder", {"features": 50}),
    ("autoencoder", {"kernel": "linear"}),
    ("fast_ica", {}),
    ("kernel_ica", {}),
    ("cca", {}),
    ("cca", {"kernel": "gaussian"}),
    ("cca", {"features": 50}),
    ("privileged", {"features": 50}),
    ("kdr", {}),
    ("gkdr", {}),
    ("sir", {}),
    ("pls", {}),
]
SUPERVISED = ["cca", "privileged", "kdr", "gkdr", "sir", "pls"]
UNSUPERVISED = ["pca", "autoencoder", "fast_ica", "kernel_ica"]
every_case = pytest.mark.parametrize(("method", "options"), CASES, ids=str)


def sample(rows=120):
    random = np.random.default_rng(0)
    x = random.exponential(size=(rows, 3)) @ random.normal(size=(3, 3))
    return pd.DataFrame(x, columns=["c", "a", "b"]), x[:, 0] + np.sin(x[:, 1])


def fit(method, x, y, **options):
    return Transform.fit(x, y if method in SUPERVISED else None, method, **options)


@every_case
def test_saving_loses_nothing(method, options, tmp_path):
    x, y = sample()
    fitted = fit(method, x, y, **options)
    fitted.save(tmp_path / "model")
    for loaded in (causant.load(tmp_path / "model"), pickle.loads(pickle.dumps(fitted))):
        np.testing.assert_array_equal(loaded.apply(x), fitted.apply(x))
        assert loaded.describe().to_json() == fitted.describe().to_json()
        if method == "cca":
            np.testing.assert_array_equal(loaded.apply_y(y), fitted.apply_y(y))
        if method == "autoencoder":
            np.testing.assert_array_equal(loaded.reconstruct(x), fitted.reconstruct(x))


@every_case
def test_threads_and_the_order_of_columns_change_nothing(method, options):
    x, y = sample(300)
    fitted = fit(method, x, y, threads=1, **options)
    assert fit(method, x, y, threads=3, **options).to_bytes() == fitted.to_bytes()
    moved = fit(method, x[["a", "b", "c"]], y, **options)
    np.testing.assert_allclose(moved.apply(x), fitted.apply(x), atol=1e-9)
    np.testing.assert_array_equal(fitted.apply(x.to_numpy()), fitted.apply(x[["b", "c", "a"]]))
    if method in ("autoencoder", "pls", "fast_ica"):
        assert fitted.output_names("inverse") == ["c", "a", "b"]
        np.testing.assert_allclose(moved.reconstruct(x)[:, [2, 0, 1]], fitted.reconstruct(x))


@every_case
def test_an_offset_changes_nothing(method, options):
    x, y = sample()
    x = np.round(x * 64) / 64
    far = fit(method, x + 2.0**30, y, **options).apply(x + 2.0**30)
    np.testing.assert_allclose(far, fit(method, x, y, **options).apply(x), atol=1e-4)


@pytest.mark.parametrize("method", UNSUPERVISED + SUPERVISED)
def test_bad_tables_are_refused(method):
    x, y = sample(40)
    with pytest.raises(Error, match="'components' is 40, but 40 rows hold at most 39"):
        fit(method, x, y, components=40)
    with pytest.raises(Error, match="x is constant"):
        fit(method, 0 * x, y)
    with pytest.raises(Error, match="has 1 row"):
        fit(method, x[:1], y[:1])
    with pytest.raises(Error, match="needs y" if method in SUPERVISED else "takes no y"):
        Transform.fit(x, None if method in SUPERVISED else y, method)
    fitted = fit(method, x, y)
    with pytest.raises(Error, match="no column 'b'"):
        fitted.apply(x.rename(columns={"b": "d"}))
    with pytest.raises(Error, match="has 2 columns, but the model was fitted on 3"):
        fitted.apply(np.ones((5, 2)))
    assert fitted.apply(x[:0]).shape == (0, fitted.components)


@pytest.mark.parametrize("method", SUPERVISED)
def test_one_class_and_unequal_rows_are_refused(method):
    x, y = sample(40)
    with pytest.raises(Error, match="one class"):
        Transform.fit(x, ["red"] * 40, method)
    with pytest.raises(Error, match="x has 40 rows, but y has 30"):
        Transform.fit(x, y[:30], method)


@pytest.mark.parametrize("method", ["pca", "fast_ica", "kernel_ica", "kdr", "gkdr", "sir", "pls"])
def test_more_components_than_the_rank_are_refused(method):
    x, y = sample()
    with pytest.raises(Error, match="'components' is 4, but .* at most 3"):
        fit(method, x.assign(sum=x.a + x.b, one=1.0), y, components=4)


@pytest.mark.parametrize("method", ["pca", "fast_ica"])
def test_components_lost_to_a_columns_units_name_the_remedy(method):
    x, y = sample()
    x = x.assign(a=1e9 * x.a)
    with pytest.raises(Error, match="at most 1 can be told from rounding.*'standardise'"):
        fit(method, x, y, components=2)
    assert fit(method, x, y, components=2, standardise=True).components == 2


def test_more_components_than_distinct_rows_or_classes_are_refused():
    x, y = sample(400)
    with pytest.raises(Error, match="at most 2"):
        Transform.fit(np.tile(x[:3], (150, 1)), kernel="gaussian", components=3)
    with pytest.raises(Error, match="at most 1"):
        Transform.fit(x, y > 0, "cca", components=2)
    assert Transform.fit(x, y > 0, "sir").components == 1


@pytest.mark.parametrize(
    ("method", "options", "message"),
    [
        ("pcaa", {}, "the nearest is 'pca'"),
        ("pca", {"kernel": "linear", "features": 10}, "no use"),
        ("cca", {"kernel": "linear", "features": 10}, "no use"),
        ("cca", {"kernel": "gaussian", "regulariser": 0}, "at least 1e-12"),
        ("cca", {"features": 9, "regulariser": 1e-9, "precision": "single"}, "at least"),
        ("cca", {"kernel": "gaussian", "memory_limit": "20kB"}, "set 'features'"),
        ("gkdr", {"memory_limit": "100kB"}, "use fewer rows"),
        ("sir", {"kernel": "gaussian"}, "no option 'kernel'"),
        ("privileged", {"target": "label"}, "label"),
    ],
)
def test_bad_options_are_refused(method, options, message):
    with pytest.raises(Error, match=message):
        fit(method, *sample(), **options)


def test_operations_that_a_transform_lacks_are_refused():
    x = sample()[0]
    fitted = Transform.fit(x, kernel="gaussian")
    with pytest.raises(Error, match="cannot be mapped back"):
        fitted.reconstruct(x)
    with pytest.raises(Error, match="only cca"):
        fitted.apply_y(x)
    with pytest.raises(Error, match="no option 'components'"):
        fitted.apply(x, components=1)
    with pytest.raises(Error, match="damaged|checksum"):
        causant.load(fitted.to_bytes()[:-9] + bytes(9))


def test_missing_cells():
    x, y = sample()
    holed = x.copy()
    holed.loc[7, "a"] = np.inf
    with pytest.raises(Error, match="row 7.*'a'|'a'.*row 7"):
        Transform.fit(holed, y, "pls")
    fitted = Transform.fit(holed, y, "pls", missing="drop")
    assert fitted.n == 119
    expected = Transform.fit(x.drop(7), np.delete(y, 7), "pls").apply(x)
    expected[7] = np.nan
    np.testing.assert_allclose(fitted.apply(holed, missing="drop"), expected)


def test_categories_and_ranks_map_back():
    x, y = sample()
    table = x.assign(sign=np.where(y > 0, "up", "down"))
    fitted = Transform.fit(table, components=4, copula=True)
    assert fitted.output_names("reconstruct") == ["c", "a", "b", "sign=down", "sign=up"]
    expected = np.column_stack([x, y <= 0, y > 0])
    np.testing.assert_allclose(fitted.reconstruct(table), expected, atol=1e-9)
    with pytest.raises(Error, match="has not seen"):
        fitted.apply(table.assign(sign="flat"))


def test_a_kernel_may_be_a_function():
    x = sample(300)[0].to_numpy()
    fitted = Transform.fit(x, kernel=lambda a, b: (a @ b.T + 1) ** 2, threads=2)
    named = Transform.fit(x, kernel="polynomial", degree=2, offset=1)
    np.testing.assert_allclose(fitted.apply(x, threads=2), named.apply(x), atol=1e-7)
    with pytest.raises(Error, match="cannot be saved"):
        fitted.to_bytes()


def test_c_calls_write_strided_buffers_of_the_right_width():
    x = sample()[0]
    fitted, table = Transform.fit(x), causant.Table(x)
    values = np.zeros((2, 120))
    arguments = fitted._handle, table._handle, None, None
    call(library.transform_apply, *arguments, values[1].ctypes.data, 2, 1, -120, None)
    np.testing.assert_array_equal(values[::-1].T, fitted.apply(x))
    with pytest.raises(Error, match="columns is 3, but the operation writes 2"):
        call(library.transform_apply, *arguments, values.ctypes.data, 3, 1, 120, None)
    with pytest.raises(Error, match="values is NULL"):
        call(library.transform_apply, *arguments, None, 2, 1, 120, None)
    count = library.transform_component_count
    assert (count(fitted._handle), count(None)) == (2, 0)


def test_command(run, auto_mpg, tmp_path):
    model, cars = tmp_path / "model", pd.read_csv(auto_mpg)
    sides = ["--x", "weight,horsepower", "--y", "mpg,acceleration"]
    done = run("fit", auto_mpg, "--method", "cca", *sides, "--features", 40, "--output", model)
    assert re.search(r"component +correlations", done.stdout)
    x, y = cars[["weight", "horsepower"]], cars[["mpg", "acceleration"]]
    fitted = Transform.fit(x, y, "cca", features=40)
    described = json.loads(run("describe", model, "--json").stdout)
    np.testing.assert_allclose(described["correlations"], fitted.correlations)
    for words, expected in (
        ([], fitted.apply(x)),
        (["--method", "components_y"], fitted.apply_y(y)),
    ):
        table = pd.read_csv(io.StringIO(run("apply", model, auto_mpg, *words).stdout))
        assert list(table) == ["component_1", "component_2"]
        np.testing.assert_allclose(table, expected, atol=1e-9)
    rest = json.loads(run("fit", auto_mpg, "--method", "pls", "--target", "mpg", "--json").stdout)
    assert rest["names"] == Transform.fit(auto_mpg, "mpg", "pls").names
    assert "mpg" not in rest["names"]
    assert "needs y" in run("fit", auto_mpg, "--method", "sir", status=2).stderr
    assert "does not take" in run("sample", model, status=2).stderr


@pytest.mark.filterwarnings("ignore::causant.DataWarning")
@pytest.mark.parametrize(
    "estimator",
    [
        *(getattr(estimators, name)() for name in estimators._transformers.__all__),
        estimators.PCA(kernel="gaussian"),
        estimators.PCA(features=20),
    ],
    ids=repr,
)
def test_estimator_checks(estimator):
    check_estimator(estimator, on_skip=None)


def test_pipelines():
    random = np.random.default_rng(0)
    x = random.normal(size=(300, 2))
    labels = (np.hypot(*x.T) > 1.2).astype(int)
    pipeline = make_pipeline(estimators.PCA(features=50), LogisticRegression(C=100))
    search = GridSearchCV(pipeline, {"pca__n_components": [2, 5]}, cv=2).fit(x, labels)
    assert search.best_params_ == {"pca__n_components": 5}
    assert search.best_score_ > 0.9
    pipeline = make_pipeline(estimators.PrivilegedFeatures(2, features=50), LogisticRegression())
    pipeline.fit(x, labels, privilegedfeatures__privileged=x**2)
    assert pipeline[0].n_components_ == 4
    assert pipeline.score(x, labels) > 0.9
