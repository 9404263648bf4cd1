"""Fitting, choosing and testing pair copulas."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import optimize, stats

import causant
from causant import Copula, DataWarning, Density


def best(objective, low, high):
    options = {"xatol": 1e-9}
    return optimize.minimize_scalar(lambda x: -objective(x), bounds=(low, high), options=options).x


@pytest.mark.parametrize(
    ("family", "rotation"), [("clayton", 90), ("gumbel", 180), ("frank", 0), ("joe", 270)]
)
def test_selection_finds_the_family(family, rotation):
    true = Copula(family, rotation=rotation, tau=-0.6 if rotation % 180 else 0.6)
    fitted = Copula.fit(true.sample(20_000, seed=1), criterion="bic")
    assert (fitted.family, fitted.rotation) == (family, rotation)
    assert fitted.bic == pytest.approx(np.log(20_000) - 2 * fitted.log_likelihood)


def test_gumbel_on_negative_dependence():
    u = Copula("gaussian", [-0.6]).sample(1000, seed=1)
    assert Copula.fit(u, families=["gumbel"]).rotation in (90, 270)
    with pytest.warns(DataWarning, match="bound"):
        assert Copula.fit(u, families=["gumbel"], rotations=False).parameters[0] == 1


@pytest.mark.parametrize("estimator", ["likelihood", "tau"])
def test_weights_are_repeats(estimator):
    u = Copula("clayton", [2]).sample(300, seed=2)
    repeats = np.random.default_rng(2).integers(0, 4, 300)
    options = {"families": ["clayton"], "estimator": estimator}
    weighted = Copula.fit(u, weights=repeats, **options)
    assert_allclose(
        weighted.parameters, Copula.fit(u.repeat(repeats, 0), **options).parameters, 1e-5
    )


def test_tau_inversion_matches_the_sample():
    u = Copula("joe", [3]).sample(500, seed=3).round(2)
    fitted = Copula.fit(u, families=["joe"], estimator="tau")
    assert fitted.tau == pytest.approx(stats.kendalltau(*u.T).statistic, abs=1e-9)


@pytest.mark.parametrize(
    "options", [{}, {"margins": "empirical"}, {"estimator": "tau"}], ids=["known", "ranks", "tau"]
)
def test_standard_errors_match_the_spread(options):
    true = Copula("clayton", [3])
    fits = [
        Copula.fit(true.sample(500, seed=seed), families=["clayton"], rotations=False, **options)
        for seed in range(200)
    ]
    spread = np.std([fit.parameters[0] for fit in fits])
    # The spread of 200 estimates is itself uncertain by 5%.
    assert np.mean([fit.standard_errors[0] for fit in fits]) == pytest.approx(spread, rel=0.15)


def test_discrete_margins_maximise_the_probability_of_the_cells():
    x = stats.poisson.ppf(Copula("gumbel", [2]).sample(800, seed=4), 1.5)
    high = stats.rankdata(x, "max", axis=0) / 800
    low = (stats.rankdata(x, "min", axis=0) - 1) / 800

    def log_probabilities(theta):
        cdf = Copula("gumbel", [theta]).cdf
        mixed = cdf(np.c_[low[:, 0], high[:, 1]]) + cdf(np.c_[high[:, 0], low[:, 1]])
        return np.log(cdf(high) + cdf(low) - mixed)

    fitted = Copula.fit(x, families=["gumbel"], margins="empirical", discrete=[0, 1])
    assert fitted.parameters[0] == pytest.approx(
        best(lambda t: log_probabilities(t).sum(), 1, 5), 1e-4
    )
    assert_allclose(fitted.log_density(x), log_probabilities(fitted.parameters[0]), 1e-9)


def test_censoring_enters_the_likelihood():
    u = Copula("gumbel", [2.5]).sample(1000, seed=5)
    limits = np.random.default_rng(5).uniform(0.3, 1.3, 1000)
    censored = u[:, 0] > limits
    seen = np.c_[np.minimum(u[:, 0], limits), u[:, 1]]

    def likelihood(theta):
        copula = Copula("gumbel", [theta])
        return (
            np.log1p(-copula.h2(seen[censored])).sum() + copula.log_density(seen[~censored]).sum()
        )

    table = {"a": seen[:, 0], "b": seen[:, 1], "over": censored}
    fitted = Copula.fit(table, families=["gumbel"], censored={"a": "over"})
    assert fitted.names == ["a", "b"]
    assert fitted.parameters[0] == pytest.approx(best(likelihood, 1, 5), 1e-4)


@pytest.mark.parametrize("decimals", [12, 1])
def test_bootstrap_holds_its_level_and_finds_a_wrong_family(decimals):
    clayton = Copula("clayton", [2])
    samples = [clayton.sample(150, seed=seed).round(decimals) for seed in range(100)]
    p = [clayton.test(u, resamples=39, seed=k).p_value for k, u in enumerate(samples)]
    # Four standard errors each way.
    assert 0.38 < np.mean(p) < 0.63
    assert np.mean(np.less_equal(p, 0.05)) < 0.14
    assert Copula("gumbel", [2]).test(samples[0], resamples=99).p_value == 0.01


def ring(n, seed):
    random = np.random.default_rng(seed)
    angle = random.uniform(0, 2 * np.pi, n)
    return causant.pseudo_observations(
        np.c_[np.cos(angle), np.sin(angle)] + 0.2 * random.normal(size=(n, 2))
    )


def test_nonparametric_copula_is_a_copula():
    copula = Copula.fit(ring(1500, 6), families=["nonparametric", "gaussian"])
    assert copula.family == "nonparametric"
    assert copula.log_density(ring(1500, 7)).mean() > 0.15
    u, v = np.random.default_rng(6).uniform(1e-3, 1 - 1e-3, (2, 200))
    almost = np.full(200, 1 - 1e-13)
    assert_allclose([copula.h1(np.c_[u, almost]), copula.h2(np.c_[almost, u])], 1, 1e-10)
    rise = (copula.cdf(np.c_[u + 1e-7, v]) - copula.cdf(np.c_[u - 1e-7, v])) / 2e-7
    assert_allclose(copula.h1(np.c_[u, v]), rise, atol=1e-6)
    rise = (copula.h2(np.c_[u + 1e-7, v]) - copula.h2(np.c_[u - 1e-7, v])) / 2e-7
    assert_allclose(np.exp(copula.log_density(np.c_[u, v])), rise, atol=1e-5)
    assert_allclose(copula.inverse_h1(np.c_[u, copula.h1(np.c_[u, v])]), v, atol=1e-8)
    assert_allclose(copula.inverse_h2(np.c_[copula.h2(np.c_[u, v]), v]), u, atol=1e-8)


def test_nonparametric_copula_is_near_its_truth():
    true = Copula("clayton", [2], 90)
    fitted, held_out = (
        Copula.fit(true.sample(4000, seed=8), families=["nonparametric"]),
        true.sample(20_000),
    )
    assert np.mean(true.log_density(held_out) - fitted.log_density(held_out)) < 0.04
    drawn = fitted.sample(4096, quasi=True)
    assert fitted.tau == pytest.approx(stats.kendalltau(*drawn.T).statistic, abs=0.005)
    assert fitted.spearman == pytest.approx(stats.spearmanr(drawn).statistic, abs=0.005)


def waving(n, seed):
    """Two uniforms whose correlation follows a third column, and their true tau."""
    random = np.random.default_rng(seed)
    z, (x, noise) = random.uniform(-6, 6, n), random.normal(size=(2, n))
    rho = 0.75 * np.sin(z)
    scores = np.c_[x, rho * x + np.sqrt(1 - rho**2) * noise]
    return np.c_[stats.norm.cdf(scores), z], 2 / np.pi * np.arcsin(rho)


@pytest.mark.parametrize("method", ["gp", "local"])
def test_conditional_copulas_follow_tau(method):
    copula = Copula.fit(waving(1500, 9)[0], method)
    data, true = waving(500, 10)
    tau, deviation = copula.local_tau(data)
    assert np.sqrt(np.mean((tau - true) ** 2)) < 0.08
    if method == "gp":
        assert 0.4 < np.std((tau - true) / deviation) < 2
    drawn = copula.sample(4096, given={2: 1.5}, quasi=True)
    stated = copula.local_tau({"2": [1.5]})[0][0]
    assert stats.kendalltau(*drawn[:, :2].T).statistic == pytest.approx(stated, abs=0.01)
    square = np.c_[stats.qmc.Sobol(2, seed=0).random(2**14), np.full(2**14, 1.5)]
    assert np.exp(copula.log_density(square)).mean() == pytest.approx(1, abs=0.01)


def test_gaussian_process_finds_the_condition_that_matters():
    data, true = waving(1000, 11)
    noise = np.random.default_rng(11).normal(size=1000)
    copula = Copula.fit(np.c_[data, noise], "gp")
    relevant, irrelevant = copula.edges["parameters"][-1][2:4]
    assert irrelevant > 5 * relevant
    assert np.sqrt(np.mean((copula.local_tau(np.c_[data, noise])[0] - true) ** 2)) < 0.1


def test_gaussian_process_is_stable_on_tied_rows():
    for seed in range(20):
        random = np.random.default_rng(seed)
        stations = random.normal(size=(25, 3)).round(1)
        x = stations[random.zipf(1.5, 400) % 25] + [0.02, 0, 0.02] * random.normal(size=(400, 3))
        u = causant.pseudo_observations(x)
        constant = Copula.fit(u[:, :2], families=["gaussian"])
        assert Copula.fit(u, "gp").log_likelihood > constant.log_likelihood - 1, seed


def test_empirical_copula_counts_rows():
    x = np.random.default_rng(12).normal(size=(100, 3)).round(1)
    counted = np.all(x[None] <= x[:, None], axis=2).mean(axis=1)
    assert_allclose(Density.fit(x, "empirical").cdf(x), counted)
    assert_allclose(causant.pseudo_observations(x), stats.rankdata(x, axis=0) / 101)
