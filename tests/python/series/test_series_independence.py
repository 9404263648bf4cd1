import json

import numpy as np
import pandas as pd
import pytest
from scipy import signal
from statsmodels.tsa.stattools import ccf

import causant

# Every choice of ten.
SIGNS = 1 - 2 * (np.arange(1024)[:, None] >> np.arange(10) & 1)


def autoregressions(n, seed=0, count=2):
    noise = np.random.default_rng(seed).normal(size=(count, n + 50))
    return signal.lfilter([1], [1, -0.8], noise)[:, 50:]


def centred_gram(values):
    gram = np.exp(-(np.subtract.outer(values, values) ** 2) / 2)
    return gram - gram.mean(0) - gram.mean(1)[:, None] + gram.mean()


@pytest.mark.parametrize("null", ["shift", "wild"])
@pytest.mark.parametrize("n", [101, 160])
def test_linear_values_are_the_cross_correlations(null, n):
    x, y = autoregressions(n)
    table = causant.series_test(1e200 * x, y, "linear", lags=6, null=null).by_lag
    assert table["value"][6:] == pytest.approx(ccf(y, x, adjusted=False)[:7], abs=1e-12)
    assert table["value"][6::-1] == pytest.approx(ccf(x, y, adjusted=False)[:7], abs=1e-12)
    assert list(table["n"]) == [n - abs(lag) for lag in range(-6, 7)]


def test_kernel_shifts_equal_their_definition():
    n, lags = 97, 3
    x, y = autoregressions(n)
    of_x, of_y = centred_gram(x), centred_gram(y)
    circle = np.array([np.sum(np.roll(of_x, (s, s), (0, 1)) * of_y) / n for s in range(n)])
    near = np.arange(-lags, lags + 1)
    for lag in near:
        rows = np.arange(max(lag, 0), n + min(lag, 0))
        products = of_x[np.ix_(rows - lag, rows - lag)] * of_y[np.ix_(rows, rows)]
        circle[lag] = products.sum() / len(rows)
    largest = np.max([np.roll(circle, lag) for lag in near], axis=0)

    found = causant.series_test(x, y, lags=lags, null="shift", bandwidth=1)
    assert found.by_lag["statistic"] == pytest.approx(circle[near], rel=1e-8)
    assert list(found.by_lag["p_value"]) == [np.mean(circle >= circle[lag]) for lag in near]
    assert list(found.by_lag["q_value"]) == [np.mean(largest >= circle[lag]) for lag in near]
    assert found.p_value == min(found.by_lag["q_value"])
    assert found.by_lag["value"][lags] == pytest.approx(
        causant.measure(x, y, method="hsic", bandwidth=1), rel=1e-8
    )
    assert "p-value is at least 0.0722" in found.warnings[0]


def test_the_wild_bootstrap_of_whole_groups_flips_their_signs():
    x, y = autoregressions(100).reshape(2, 10, 10)
    x, y = x - x.mean(1, keepdims=True), y - y.mean(1, keepdims=True)
    sums = np.sum(x[:, :-1] * y[:, 1:], axis=1)
    exact = np.mean(np.abs(SIGNS @ sums) >= abs(sums.sum()) - 1e-9)
    group = np.repeat(np.arange(10), 10)
    found = causant.series_test(
        x.ravel() + group, y.ravel() + group, "linear", group=group, lags=1, resamples=40_000
    )
    assert found.by_lag["value"][2] == pytest.approx(sums.sum() / x.std() / y.std() / 100)
    assert found.by_lag["p_value"][2] == pytest.approx(exact, abs=0.01)


@pytest.mark.parametrize("block", [20, 200])
def test_the_wild_bootstrap_makes_up_for_the_cuts_between_blocks(block):
    n = 10 * block
    x, y = signal.lfilter([1], [1, -(1 - 3 / block)], np.random.default_rng(0).normal(size=(2, n)))
    x, y = x - x.mean(), y - y.mean()
    apart = np.arange(-2 * block, 2 * block + 1)
    products = np.prod([np.correlate(v, v, "full")[n - 1 + apart] for v in (x, y)], axis=0)
    covariances = products / (n - abs(apart)) ** 2
    within = 10 * np.maximum(block - abs(apart), 0)
    inflation = covariances @ (n - abs(apart)) / (covariances @ within)
    assert inflation > 1.02
    draws = (SIGNS @ (x * y).reshape(10, block).sum(axis=1)) ** 2 * inflation
    found = causant.series_test(x, y, "linear", lags=0, block=block, resamples=200_000)
    assert found.p_value == pytest.approx(np.mean(draws >= (x @ y) ** 2), abs=0.005)


def test_the_level_holds_on_autoregressions_where_permutation_fails():
    pairs = [autoregressions(200, seed) for seed in range(200)]

    def rate(test, **options):
        return np.mean([test(x, y, threads=1, **options).p_value <= 0.05 for x, y in pairs])

    assert rate(causant.test, method="pearson", permutations=99) > 0.25
    for method in ("linear", "kernel"):
        # 10% is over three standard errors above the level.
        assert rate(causant.series_test, method=method, null="shift", lags=1) < 0.1
        assert rate(causant.series_test, method=method, null="wild", lags=1, resamples=199) < 0.1


@pytest.mark.parametrize("null", ["shift", "wild"])
def test_the_kernel_finds_a_delayed_square_on_any_threads(null):
    x, noise = autoregressions(1500)
    y = np.roll(x, 3) ** 2 + noise
    one, two = (causant.series_test(x, y, lags=5, null=null, threads=count) for count in (1, 2))
    assert (one.lag, causant.series_test(y, x, lags=5, null=null).lag) == (3, -3)
    assert one.p_value < 0.01
    assert one.to_json() == two.to_json()


def test_missing_cells_cost_only_their_pairs():
    x, y = autoregressions(100)
    x[[0, 40]] = np.nan
    with pytest.raises(causant.Error, match="x: row 0"):
        causant.series_test(x, y)
    found = causant.series_test(x, y, "linear", lags=1, missing="drop")
    assert list(found.by_lag["n"]) == [98, 98, 97]
    products = (x - np.nanmean(x))[:-1] * (y - y.mean())[1:] / np.nanstd(x) / y.std()
    assert found.by_lag["statistic"][2] == pytest.approx(np.nansum(products) ** 2 / 97)


@pytest.mark.parametrize("method", ["linear", "kernel"])
def test_labels_vectors_and_constants(method):
    x, y, z = autoregressions(400, count=3)
    labels = np.where(np.roll(x, 1) > 0, "up", "down")
    found = causant.series_test(np.c_[x, z], labels, method, lags=2)
    assert (found.lag, found.p_value) == (1, 0.001)
    constant = causant.series_test(np.full(400, 0.1), y, method)
    assert (constant.statistic, constant.p_value) == (0, 1)
    assert "is constant" in constant.warnings[0]


def test_trends_get_a_warning():
    x, y = autoregressions(300).cumsum(axis=1)
    assert any("differences" in text for text in causant.series_test(x, y, "linear").warnings)


def test_refusals_name_their_cause():
    x, y = autoregressions(60)
    for message, options in [
        ("at least 8 pairs of rows, but lag -55 has 5", {"lags": 55}),
        ("null=shift needs at least 81 rows", {"lags": 40, "null": "shift"}),
        ("one unbroken series", {"null": "shift", "group": np.arange(60) // 30}),
        ("no use with null=shift", {"null": "shift", "block": 5}),
        ("no option 'bandwidth'", {"method": "linear", "bandwidth": 1}),
    ]:
        with pytest.raises(causant.Error, match=message):
            causant.series_test(x, y, **options)


def test_the_command_gives_the_same(run, tmp_path):
    x, y = autoregressions(120)
    pd.DataFrame({"t": range(120), "x": x, "y": y})[::-1].to_csv(tmp_path / "a.csv", index=False)
    words = "series-test", tmp_path / "a.csv", "--x", "x", "--y", "y", "--time", "t", "--lags", 2
    expected = json.loads(causant.series_test(x, y, lags=2).to_json())
    assert json.loads(run(*words, "--json").stdout)["by_lag"] == expected["by_lag"]
    assert "q_value" in run(*words).stdout
