"""The library's numbers against those of SciPy and dcor."""

import numpy as np
import pandas as pd
import pytest
from scipy import stats

import causant

# From dcor 0.7 on Auto MPG: distance_correlation and u_distance_correlation_sqr, method="naive".
DCOR = [
    ("mpg", "weight", 0.8468775895233576, 0.7161141198761344),
    ("acceleration", "modelyear", 0.27669304469801365, 0.06961584599602157),
    ("cylinders", "origin", 0.5797462269200184, 0.3348151357555405),
    ("mpg acceleration", "weight horsepower displacement", 0.8481859613131651, 0.7181263977931469),
]


@pytest.fixture(scope="module")
def cars(auto_mpg):
    return pd.read_csv(auto_mpg)


@pytest.mark.parametrize("decimals", [0, 12])
@pytest.mark.parametrize("rows", [30, 20_000])
@pytest.mark.parametrize(
    ("method", "peer"),
    [("pearson", stats.pearsonr), ("spearman", stats.spearmanr), ("kendall", stats.kendalltau)],
)
def test_values_agree_with_scipy(method, peer, rows, decimals):
    x, noise = np.random.default_rng(0).normal(size=(2, rows))
    x, y = np.round([x, noise - x**3], decimals)
    assert causant.measure(x, y, method=method) == pytest.approx(peer(x, y).statistic, rel=1e-8)


@pytest.mark.parametrize(("x", "y", "plain", "corrected"), DCOR)
def test_values_agree_with_dcor(cars, x, y, plain, corrected):
    pair = cars[x.split()], cars[y.split()]
    assert causant.measure(*pair, method="dcor") == pytest.approx(plain, rel=1e-8)
    found = causant.measure(*pair, method="dcor", bias_corrected=True)
    assert found == pytest.approx(corrected, rel=1e-8)


@pytest.mark.parametrize("correction", ["bh", "by"])
def test_q_values_agree_with_scipy(correction):
    table = np.random.default_rng(0).normal(size=(200, 8)).cumsum(axis=1) ** 2
    pairs = causant.screen(table, method="spearman", correction=correction).pairs
    expected = stats.false_discovery_control(pairs["p_value"], method=correction)
    assert pairs["q_value"] == pytest.approx(expected, rel=1e-8, abs=0)


def test_chi_square_agrees_with_scipy(cars):
    x, y = cars.modelyear.astype(str), cars.origin.astype(str)
    for method, divergence in [("chi_square", "pearson"), ("g_test", "log-likelihood")]:
        expected = stats.chi2_contingency(pd.crosstab(x, y), lambda_=divergence)
        result = causant.test(x, y, method=method)
        assert result.statistic == pytest.approx(expected.statistic, rel=1e-8)
        assert result.p_value == pytest.approx(expected.pvalue, rel=1e-8)
