"""Sampling, scenarios and predictions under conditions, against the normal distribution."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import integrate, stats
from test_vines import CORRELATION, elliptical_vine

import causant
from causant import Copula, DataWarning, Density, Vine

norm = stats.norm


def conditional(given):
    """The mean and covariance of the other normal scores, given some uniforms."""
    known, free = list(given), [j for j in range(4) if j not in given]
    slopes = CORRELATION[np.ix_(free, known)] @ np.linalg.inv(CORRELATION[np.ix_(known, known)])
    covariance = CORRELATION[np.ix_(free, free)] - slopes @ CORRELATION[np.ix_(known, free)]
    return free, slopes @ norm.ppf(list(given.values())), covariance


@pytest.mark.parametrize(
    ("given", "is_exact"),
    [
        ({2: 0.9}, True),
        ({1: 0.01, 2: 0.7}, True),
        ({0: 0.99, 3: 0.02}, False),
        ({0: 1e-6, 1: 0.5, 3: 0.999}, False),
    ],
)
def test_samples_given_values(given, is_exact):
    free, mean, covariance = conditional(given)
    for model, exact in ((elliptical_vine(), is_exact), (Density.gaussian(CORRELATION), True)):
        u, result = model.draw(20_000, given, seed=1)
        assert result.exact == exact
        assert result.effective_sample_size >= 20_000
        assert np.all(u[:, list(given)] == list(given.values()))
        assert_allclose(norm.ppf(u[:, free]).mean(axis=0), mean, 0, 0.03)
        assert_allclose(np.cov(norm.ppf(u[:, free]).T), covariance, 0, 0.03)


@pytest.mark.parametrize("structure", ["regular", "c", "d"])
def test_a_structure_can_be_fitted_for_its_conditions(structure):
    u = elliptical_vine().sample(500, seed=2)
    with pytest.warns(DataWarning, match="effective sample size"):
        Vine.fit(u, trees=1).sample(10, {0: 0.5, 3: 0.5})
    vine = Vine.fit(u, conditioning=[0, 3], structure=structure)
    assert vine.draw(10, {0: 0.5, 3: 0.5})[1].exact


def both_above(a, b, rho):
    def integrand(x):
        return norm.pdf(x) * norm.sf((b - rho * x) / np.sqrt(1 - rho**2))

    return integrate.quad(integrand, a, a + 10, epsabs=0)[0]


def test_the_probability_of_a_rare_event_and_its_error():
    given = {0: (0.9997, None), 3: (0.9997, None)}
    exact = both_above(*norm.ppf([0.9997, 0.9997]), 0.2)
    assert exact < 1e-6
    results = [elliptical_vine().scenario(given, seed=seed, draws=5000) for seed in range(30)]
    errors = np.array([(each.probability - exact) / each.probability_error for each in results])
    assert max(each.probability_error for each in results) < 0.03 * exact
    assert abs(errors.mean()) < 0.75
    assert 0.55 < errors.std() < 1.5


def test_a_probability_given_values():
    _, mean, covariance = conditional({0: 0.9, 2: 0.3})
    exact = norm.sf(norm.ppf(0.99), mean[1], np.sqrt(covariance[1, 1]))
    result = elliptical_vine().scenario({0: 0.9, 2: 0.3}, given_quantiles={3: (0.99, 1)})
    assert abs(result.probability - exact) < 4 * result.probability_error < 0.05 * exact


@pytest.fixture(scope="module")
def normal():
    """A vine with normal margins, and the mean and covariance that it has."""
    x = norm.ppf(elliptical_vine().sample(2000, seed=3)) * [1, 2, 3, 4] + 10
    vine = Vine.fit(x, margins="normal", families=["gaussian"], structure="d", order=range(4))
    mean, deviation = np.transpose(
        [[vine.margins[j].mean, vine.margins[j].deviation] for j in "0123"]
    )
    # Its inverse Rosenblatt transform is linear in the normal scores.
    factor = vine.inverse_rosenblatt(norm.cdf(np.eye(4))) - mean
    assert_allclose(np.sqrt(np.diag(factor.T @ factor)), deviation)
    return vine, mean, factor.T @ factor


def given_ends(mean, covariance, values):
    slopes = covariance[:, [0, 3]] @ np.linalg.inv(covariance[np.ix_([0, 3], [0, 3])])
    return mean + slopes @ (values - mean[[0, 3]]), covariance - slopes @ covariance[[0, 3]]


def test_quantile_and_shortfall_with_their_errors(normal):
    vine, mean, covariance = normal
    mean, covariance = given_ends(mean, covariance, [13, 2])
    weights = np.array([1, -2, 0.5, 1])
    total = norm(weights @ mean, np.sqrt(weights @ covariance @ weights))
    shortfall = total.mean() + total.std() * norm.pdf(norm.ppf(0.99)) / 0.01
    results = [
        vine.scenario({0: 13, 3: 2}, portfolio=weights, seed=seed, draws=10_000)
        for seed in range(30)
    ]
    for key, exact in (
        ("mean", total.mean()),
        ("quantile", total.ppf(0.99)),
        ("expected_shortfall", shortfall),
    ):
        errors = np.array([(each[key] - exact) / each[key + "_error"] for each in results])
        assert abs(errors.mean()) < 0.75, key
        assert 0.55 < errors.std() < 1.5, key


def test_intervals_in_original_units(normal):
    vine, mean, covariance = normal
    margin = norm(mean[1], np.sqrt(covariance[1, 1]))
    x, result = vine.draw(4096, {1: (19, 25)}, quasi=True)
    assert result.exact
    assert x[:, 1].mean() == pytest.approx(margin.expect(lb=19, ub=25, conditional=True), abs=1e-3)
    assert vine.scenario({1: (19, 25)}).probability == pytest.approx(margin.sf(19) - margin.sf(25))


@pytest.mark.parametrize(("known", "tolerance"), [("12", 1e-7), ("013", 1e-3), ("03", 0.15)])
def test_conditional_means_and_quantiles(normal, known, tolerance):
    vine, mean, covariance = normal
    columns, target = list(map(int, known)), 0 if known == "12" else 2
    x = vine.sample(5, seed=4)[:, columns]
    slopes = np.linalg.solve(covariance[np.ix_(columns, columns)], covariance[columns, target])
    centre = mean[target] + (x - mean[columns]) @ slopes
    deviation = np.sqrt(covariance[target, target] - slopes @ covariance[columns, target])
    found = vine.predict(dict(zip(known, x.T, strict=True)), target, levels=[0.9], draws=20_000)
    assert_allclose(found["mean"], centre, 0, tolerance)
    assert_allclose(found["q0.9"], centre + deviation * norm.ppf(0.9), 0, tolerance)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"given": {"9": 1}}, "no column '9'"),
        ({"given": {0: (1e9, None)}}, "no probability"),
        ({"given_quantiles": {0: (0.5, 1.5)}}, r"outside \[0, 1\]"),
        ({"given": {0: 1}, "given_quantiles": {0: 0.5}}, "given twice"),
        ({"portfolio": [1, 2]}, "2 weights for 4 columns"),
    ],
)
def test_refusals(normal, options, message):
    with pytest.raises(causant.Error, match=message):
        normal[0].scenario(**options)


def test_a_scenario_beyond_an_empirical_margin_warns():
    vine = Vine.fit(elliptical_vine().sample(200, seed=5), margins="empirical")
    assert "repeats its extremes" in vine.scenario(given_quantiles={0: (0.9999, 1)}).warnings[0]


def domain(last, shift, seed):
    edges = {(0, 1): Copula("clayton", [3]), (1, 2): Copula("frank", [7]), (2, 3): last}
    return norm.ppf(Vine(edges).sample(800, seed=seed)) + [shift, 0, 0, 0]


def test_adaptation_refits_only_what_changed():
    source = domain(Copula("gumbel", [3]), 0, 6)
    target = domain(Copula("gumbel", [3], 90), 1, 7)
    vine = Vine.fit(source, "nprv", margins="kernel", trees=1)
    truth = target[:, 3].copy()
    target[100:, 3] = np.nan
    adapted = causant.load(vine.adapt(source, target, alpha=0.005).to_bytes())
    assert (adapted.changed_margins, adapted.changed_edges) == (["0"], ["2, 3"])
    same = adapted.edges["tau"] == vine.edges["tau"]
    assert list(same) == [second != "3" for second in vine.edges["second"]]
    assert np.mean((adapted.predict(target, 3)["mean"] - truth) ** 2) < 0.35
    unlabelled = vine.adapt(source, dict(zip("012", target.T, strict=False)), alpha=0.005)
    assert (unlabelled.changed_margins, unlabelled.changed_edges) == (["0"], [])


def test_the_discrepancy_test_holds_its_level():
    samples = np.random.default_rng(8).normal(size=(200, 2, 40, 1))
    p = [
        Vine.fit(a, margins="empirical").adapt(a, b, seed=k).comparisons["p_value"][0]
        for k, (a, b) in enumerate(samples)
    ]
    assert stats.kstest(p, "uniform").pvalue > 1e-3
