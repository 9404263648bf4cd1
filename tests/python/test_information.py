"""The rank, table and information measures against their peers' numbers."""

import json

import numpy as np
import pandas as pd
import pytest
from scipy import stats

import causant


def sample(rows):
    z, a, b = np.random.RandomState(0).normal(size=(3, rows))
    return np.sin(2 * z) + a, z**2 + a + b, z


# From scikit-learn 1.9.1: mutual_info_regression with 3 and 10 neighbours, and mutual_info_classif.
@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        (300, [0.12700808102522032, 0.12222269194845392, 0.08438760299191927]),
        (3000, [0.12100785922930601, 0.12184705024560838, 0.0968568553609237]),
    ],
)
def test_mi_agrees_with_scikit_learn(rows, expected):
    x, y, _ = sample(rows)
    found = [
        causant.measure(x, y, method="mi"),
        causant.measure(x, y, method="mi", neighbours=10),
        causant.measure(x, np.digitize(y, [0, 2]).astype(str), method="mi"),
    ]
    assert found == pytest.approx(expected, rel=1e-10)


# From tigramite 5.2.10.1: CMIknn with transform="standardize".
@pytest.mark.parametrize(("k", "expected"), [(3, 0.380284131249192), (30, 0.20145104502977818)])
def test_cmi_agrees_with_tigramite(k, expected):
    x, y, z = sample(300)
    options = {"variant": "published", "copula": False, "neighbours": k, "permutations": 9}
    result = causant.test(x, y, given=z, method="cmi", **options)
    assert result.statistic == pytest.approx(expected, rel=1e-10)


# From minepy 1.2.6, with its defaults.
@pytest.mark.parametrize(
    ("x", "y", "expected"),
    [
        ("mpg", "weight", 0.7264265624534016),
        ("acceleration", "modelyear", 0.347194848802599),
        ("cylinders", "horsepower", 0.6994435106633715),
    ],
)
def test_mic_agrees_with_minepy(auto_mpg, x, y, expected):
    cars = pd.read_csv(auto_mpg)
    assert causant.measure(cars[x], cars[y], method="mic") == pytest.approx(expected, rel=1e-10)


@pytest.mark.parametrize("power", [-0.5, 0, 2 / 3, 1, 2])
def test_power_divergence_agrees_with_scipy(power):
    x, y, _ = sample(2000)
    expected = stats.chi2_contingency(pd.crosstab(pd.qcut(x, 4), pd.qcut(y, 4)), lambda_=power)
    result = causant.test(x, y, method="power_divergence", power=power, bins=4)
    assert result.statistic == pytest.approx(expected.statistic, rel=1e-10)
    assert result.p_value == pytest.approx(expected.pvalue, rel=1e-8, abs=0)


def test_cramers_v_agrees_with_scipy(auto_mpg, run):
    cars = pd.read_csv(auto_mpg)
    expected = stats.contingency.association(pd.crosstab(cars.cylinders, cars.origin).to_numpy())
    words = ["--x", "cylinders", "--y", "origin", "--method", "cramers_v", "--json"]
    assert json.loads(run("measure", auto_mpg, *words).stdout)["value"] == pytest.approx(expected)


def test_hoeffding_agrees_with_the_published_formula():
    n = 500
    x, y, _ = sample(n)
    r, s = stats.rankdata(x), stats.rankdata(y)
    below = ((x < x[:, None]) & (y < y[:, None])).sum(1)
    total = (
        ((r - 1) * (r - 2) * (s - 1) * (s - 2)).sum()
        - 2 * (n - 2) * ((r - 2) * (s - 2) * below).sum()
        + (n - 2) * (n - 3) * (below * (below - 1)).sum()
    )
    expected = 30 * total / np.prod(n - np.arange(5.0))
    assert causant.measure(x, y, method="hoeffding") == pytest.approx(expected, rel=1e-10)


def test_mi_with_given_estimates_the_conditional_information():
    z, a, b = np.random.default_rng(0).normal(size=(3, 20_000))
    found = causant.measure(z + a, z + a + b, given=z, method="mi")
    assert found == pytest.approx(np.log(2) / 2, abs=0.03)


def test_cmi_stops_after_enough_permutations_reach_the_statistic():
    x, y, z = np.random.default_rng(0).normal(size=(3, 80))
    result = causant.test(x, y, given=z, method="cmi", permutations=9999, stop_after=5)
    assert result.permutations < 9999
    assert result.p_value == 5 / result.permutations
