"""What the densities without a copula share."""

import io
import json
import pickle
import struct
import zlib

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import stats
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import check_estimator

import causant
from causant import Density
from causant.sklearn import _densities

pytestmark = pytest.mark.filterwarnings("ignore::causant.DataWarning")

FITS = {
    "normal": {"method": "multivariate_normal"},
    "mixture": {"method": "gaussian_mixture", "max_components": 3},
    "exact": {"method": "kde"},
    "binned": {"method": "kde", "engine": "binned"},
    "gaussianization": {"method": "gaussianization"},
    "network": {"method": "bayesian_network", "max_components": 3},
}


def banana(rows, seed=0):
    y, noise = np.random.default_rng(seed).normal(size=(2, rows))
    return pd.DataFrame({"y": 3 + 2 * y, "x": y**2 / 2 + noise / 2})


@pytest.fixture(scope="module", params=FITS)
def options(request):
    return FITS[request.param]


@pytest.fixture(scope="module")
def model(options):
    return Density.fit(banana(500), **options)


@pytest.fixture(scope="module")
def masses(model):
    """The grid's rows, and the probability around each."""
    y, x = np.meshgrid(np.arange(-12, 18, 0.1) + 0.05, np.arange(-8, 20, 0.05) + 0.025)
    grid = pd.DataFrame({"y": y.ravel(), "x": x.ravel()})
    return grid, np.exp(model.log_density(grid)) * 0.1 * 0.05


def test_it_integrates_to_one(model, masses):
    # The slopes of a Gaussianization have kinks, which the midpoint rule feels.
    error = 2e-3 if model.method == "gaussianization" else 1e-5
    assert masses[1].sum() == pytest.approx(1, abs=error)


def test_samples_follow_the_density(model, masses):
    grid, mass = masses
    cuts = [-99, 1, 3, 5, 99], [-99, 0, 0.5, 1.5, 99]
    expected = np.histogram2d(grid.y, grid.x, cuts, weights=mass)[0].ravel()
    counts = np.histogram2d(*model.sample(20000).T, cuts)[0].ravel()
    assert stats.chisquare(counts, expected / expected.sum() * 20000).pvalue > 1e-4


def test_intervals_cut_the_density(model, masses):
    grid, mass = masses
    drawn = model.sample(4000, given={"x": (2, None)})
    assert drawn[:, 1].min() >= 2
    expected = np.average(grid.y**2, weights=mass * (grid.x > 2))
    assert abs(np.mean(drawn[:, 0] ** 2) - expected) < 4 * stats.sem(drawn[:, 0] ** 2)
    with pytest.raises(causant.Error, match="missed the intervals"):
        model.sample(1, given={"x": (1e6, None)}, draws=100)


def test_conditionals_are_slices_of_the_density(model):
    if model.method == "gaussianization":
        with pytest.raises(causant.Error, match="'gaussianization' has no operation 'predict'"):
            model.predict({"x": [2.0]}, "y")
        with pytest.raises(causant.Error, match="'gaussianization' has no conditionals"):
            model.sample(1, given={"x": 2})
        return
    y = np.linspace(-15, 21, 36001)
    mass = np.exp(model.log_density({"y": y, "x": np.full(len(y), 2.0)}))
    mass /= mass.sum()
    below = mass.cumsum() - mass / 2
    found = model.predict({"x": [2.0]}, "y", levels=[0.1, 0.8])
    error = 0.01 if model.method == "bayesian_network" else 2e-4
    assert_allclose(found["mean"], mass @ y, atol=error)
    assert_allclose(found["deviation"], np.sqrt(mass @ (y - mass @ y) ** 2), atol=error)
    assert_allclose(np.interp([*found["q0.1"], *found["q0.8"]], y, below), [0.1, 0.8], atol=error)
    drawn = model.sample(2000, given={"x": 2})
    assert set(drawn[:, 1]) == {2}
    assert_array_equal(model.sample(1, given={"x": 2, "y": 0.1}), [[0.1, 2]])
    assert model.predict({"y": [0.0]}, "y")["mean"] == pytest.approx(banana(500).y.mean(), abs=0.05)
    assert stats.kstest(drawn[:, 0], lambda at: np.interp(at, y, below)).pvalue > 1e-4


def test_saved_models_answer_alike(model, tmp_path):
    model.save(tmp_path / "model")
    rows = banana(50, 1)
    for copy in causant.load(tmp_path / "model"), pickle.loads(pickle.dumps(model)):
        assert_array_equal(copy.log_density(rows), model.log_density(rows))
        assert_array_equal(copy.sample(20, seed=3), model.sample(20, seed=3))
        assert copy.describe().to_json() == model.describe().to_json()
        assert repr(copy) == repr(model)


def test_a_damaged_body_is_refused_or_harmless(options):
    """Bytes change under a sound checksum."""
    table = banana(150)
    if options["method"] == "bayesian_network":
        table = table.assign(z=table.y > 3, w=table.x > 1)
    head, body = Density.fit(table, **options).to_bytes().split(b"hchecksum")
    body = body[body.index(b"dbody\x59") + 8 :]
    random, refused = np.random.default_rng(0), 0
    for place in random.choice(len(body), 150):
        spoiled = bytearray(body)
        spoiled[place] = random.choice([0, 1, 0x7F, 0xFF])
        tail = struct.pack(">BI6sH", 0x1A, zlib.crc32(spoiled), b"dbody\x59", len(body))
        try:
            model = causant.load(head + b"hchecksum" + tail + spoiled)
        except causant.Error as error:
            assert error.status == "bad_data"
            refused += 1
        else:
            assert model.sample(3).shape == (3, table.shape[1])
    assert 10 < refused < 150


def test_threads_batches_and_column_order_change_no_bit(options):
    table = banana(6000)
    one = Density.fit(table, threads=1, **options)
    other = Density.fit(table[["x", "y"]], threads=3, **options)
    logs = one.log_density(table[:700])
    assert_array_equal(other.log_density(table[:700], threads=3), logs)
    assert_array_equal(one.log_density(table[333:340]), logs[333:340])
    drawn = one.sample(700, given={"x": (0, 1)})
    assert_array_equal(other.sample(700, given={"x": (0, 1)}, threads=3)[:, ::-1], drawn)
    assert_array_equal(one.sample(5, given={"x": (0, 1)}, first_row=695), drawn[695:])


def test_row_order_offset_and_scale_do_not_matter(options):
    table = (banana(300) * 1024).round() / 1024
    logs = Density.fit(table, **options).log_density(table)
    assert_allclose(Density.fit(table[::-1], **options).log_density(table), logs, atol=1e-9)
    for moved, shift in (table * 2.0**660, 2 * 660 * np.log(2)), (table + 1e12, 0):
        found = Density.fit(moved, **options).log_density(moved) + shift
        if shift or options["method"] != "gaussianization":
            assert_allclose(found, logs, atol=1e-6)
        else:  # Rounding can turn its principal axes, which have nearly equal variances.
            assert found.mean() == pytest.approx(logs.mean(), abs=0.1)


def test_degenerate_tables_and_far_rows_give_no_nan(options):
    x = np.random.default_rng(0).normal(size=60)
    for other in np.full(60, 0.1), 2 * x, 1.0 * (x > 1.5), x.round():
        for rows in np.c_[x, other], np.c_[other, other], np.c_[x, other][:2]:
            fitted = Density.fit(rows, **options)
            assert np.isfinite(fitted.log_density(rows)).all()
            assert np.isfinite(fitted.sample(50)).all()
            assert (fitted.log_density([[1e300, -1e300], [1e9, 0]]) < -100).all()
    assert "is constant" in Density.fit(np.c_[x, 0 * x], **options).warnings[0]


def test_missing_cells(options, model):
    table = banana(500)
    holed = pd.concat([table, pd.DataFrame({"y": [1.0], "x": [np.inf]})])
    for call in lambda: Density.fit(holed, **options), lambda: model.log_density(holed):
        with pytest.raises(causant.Error, match="row 500, column 'x' is infinite"):
            call()
    logs = Density.fit(holed, missing="drop", **options).log_density(holed, missing="drop")
    assert_array_equal(logs, [*model.log_density(table), np.nan])


def test_refusals(options, model):
    table, method = banana(50), options["method"]
    for call, message in [
        (lambda: model.log_density(table.rename(columns={"x": "z"})), "no column 'x'"),
        (
            lambda: model.log_density(np.ones((5, 3))),
            "has 3 columns, but the model was fitted on 2",
        ),
        (
            lambda: model.log_density(table.assign(x="a")),
            "'a', but the model was fitted on numbers",
        ),
        (lambda: model.cdf(table), f"'{method}' has no operation 'cdf'"),
        (lambda: model.scenario(), f"'scenario' needs a copula, and the method '{method}'"),
        (model.to_vinecopulib, "needs a copula"),
        (lambda: model.sample(1, quasi=True), "no option 'quasi'"),
        (lambda: model.sample(1, given={"xx": 1}), "the nearest is 'x'"),
        (lambda: Density.fit(table[:1], **options), "the least is 2"),
        (lambda: Density.fit(table, margins="kernel", **options), "no option 'margins'"),
        (lambda: Density.fit(table, memory_limit=100, **options), "memory_limit is 100"),
    ]:
        with pytest.raises(causant.Error, match=message):
            call()


def test_labels_match_in_another_spelling():
    table = banana(200).assign(high=lambda rows: np.where(rows.y > 3, "yes", "no"))
    network = Density.fit(table, "bayesian_network", components=1)
    shouted = table.assign(high=table.high.str.upper())
    assert list(network.log_density(shouted)) == list(network.log_density(table))
    with pytest.raises(causant.Error, match="has not seen; the nearest is 'yes'"):
        network.log_density(table.assign(high="yet"))


def test_each_kind_refuses_what_belongs_to_another():
    table = banana(50)
    copula = Density.fit(table, "gaussian", margins="empirical")
    for call, message in [
        (lambda: copula.gaussianize(table), "'gaussian' has no operation 'gaussianize'"),
        (lambda: copula.condition({"x": 1}), "'gaussian_mixture', not 'gaussian'"),
        (lambda: Density.fit(table, "kde").component_probabilities(table), "has no operation"),
        (lambda: Density.fit(table, "gausian_mixture"), "nearest is 'gaussian_mixture'"),
        (lambda: Density.fit(table.assign(z="a"), "kde"), "'z' holds labels"),
    ]:
        with pytest.raises(causant.Error, match=message):
            call()


def test_the_command_matches_python(run, options, model, tmp_path):
    table, saved = tmp_path / "table.csv", tmp_path / "model"
    banana(500).to_csv(table, index=False)
    flags = [f"--{key.replace('_', '-')}={value}" for key, value in options.items()]
    assert run("fit", table, *flags, "--output", saved).stdout.endswith(f"\n\n{model!r}\n")
    assert json.loads(run("describe", saved, "--json").stdout)["n"] == 500

    def frame(*words):
        return pd.read_csv(io.StringIO(run(*words).stdout), dtype=str).map(float)

    assert_array_equal(frame("apply", saved, table).log_density, model.log_density(banana(500)))
    assert_array_equal(frame("sample", saved, "--rows", 9, "--seed", 2), model.sample(9, seed=2))


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.SkipTestWarning")
@pytest.mark.parametrize("name", _densities.__all__)
def test_estimators_pass_scikit_learns_checks(name):
    check_estimator(getattr(_densities, name)())


def test_estimators_in_a_search_and_with_names():
    table = banana(400)
    pipeline = make_pipeline(StandardScaler(), _densities.KernelDensity())
    search = GridSearchCV(pipeline, {"kerneldensity__bandwidth": [0.01, 0.2, 3]}, cv=3).fit(table)
    assert search.best_params_ == {"kerneldensity__bandwidth": 0.2}
    network = _densities.BayesianNetwork(causant.Graph([("y", "x")]), random_state=0).fit(table)
    assert network.edges_["from"] == ["y"]
    assert_array_equal(network.sample(4), network.sample(4))
    mixture = _densities.GaussianMixture(2).fit(table)
    assert mixture.bic(table) == pytest.approx(mixture.density_.bic)
    normals = _densities.Gaussianization().fit(table)
    assert_allclose(normals.inverse_transform(normals.transform(table)), table, atol=1e-9)
