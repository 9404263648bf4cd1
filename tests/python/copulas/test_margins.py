"""Margins, against SciPy and plain sums."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import stats

import causant
from causant import DataWarning, Margin

LAWS = {
    "normal": lambda mean, deviation: stats.norm(mean, deviation),
    "student": lambda location, scale, nu: stats.t(nu, location, scale),
    "logistic": lambda location, scale: stats.logistic(location, scale),
    "gumbel": lambda location, scale: stats.gumbel_r(location, scale),
    "lognormal": lambda log_mean, deviation: stats.lognorm(deviation, scale=np.exp(log_mean)),
    "exponential": lambda mean: stats.expon(scale=mean),
    "gamma": lambda mean, shape: stats.gamma(shape, scale=mean / shape),
    "weibull": lambda scale, shape: stats.weibull_min(shape, scale=scale),
    "pareto": lambda minimum, shape: stats.pareto(shape, scale=minimum),
    "lomax": lambda scale, shape: stats.lomax(shape, scale=scale),
    "beta": lambda alpha, beta: stats.beta(alpha, beta),
    "poisson": lambda mean: stats.poisson(mean),
    "negative_binomial": lambda mean, size: stats.nbinom(size, size / (mean + size)),
}
COUNTS = ("poisson", "negative_binomial")


def draw(law, n=20_000):
    true = (3, 1.5, 4)[: LAWS[law].__code__.co_argcount]
    return LAWS[law](*true).rvs(n, random_state=1).astype(float), true


@pytest.mark.filterwarnings("ignore::causant.DataWarning")
@pytest.mark.parametrize("law", LAWS)
def test_parametric_margin(law):
    x, true = draw(law)
    margin = Margin.fit(x, margins=law)
    *parameters, aic = (margin.margins["0"][key] for key in margin.margins["0"])
    assert_allclose(parameters, true, rtol=0.1)
    peer = LAWS[law](*parameters)
    log_density = peer.logpmf(x) if law in COUNTS else peer.logpdf(x)
    assert_allclose(margin.log_density(x), log_density, 1e-9, 1e-12)
    assert_allclose(margin.cdf(x), peer.cdf(x), 1e-9)
    assert aic == pytest.approx(2 * len(true) - 2 * log_density.sum())
    levels = np.array([1e-6, 0.01, 0.4, 0.5, 0.995])
    assert_allclose(margin.quantiles(levels), peer.ppf(levels), 1e-7)


@pytest.mark.parametrize(
    "law", ["student", "lognormal", "pareto", "lomax", "beta", "negative_binomial"]
)
def test_aic_finds_the_law(law):
    discrete = [0] if law in COUNTS else None
    assert Margin.fit(draw(law, 4000)[0], margins="parametric", discrete=discrete).columns[
        "margin"
    ] == [law]


def claims(n=3000):
    random = np.random.default_rng(2)
    loss, limit = random.lognormal(9, 1.5, n).round(-1) + 10, random.choice([2e4, 1e5, 1e9], n)
    return {"loss": np.minimum(loss, limit), "over": loss > limit}


def test_censored_margins():
    table = claims()
    data = stats.CensoredData.right_censored(table["loss"], table["over"])
    kaplan_meier = stats.ecdf(data).cdf
    margin = Margin.fit(table, censored={"loss": "over"})
    assert_allclose(margin.cdf(kaplan_meier.quantiles), kaplan_meier.probabilities, 1e-10)
    assert margin.quantiles(0.995) == kaplan_meier.quantiles[kaplan_meier.probabilities >= 0.995][0]
    shape, _, scale = stats.lognorm.fit(data, 1.5, floc=0, scale=8000)
    fitted = Margin.fit(table, censored={"loss": "over"}, margins="lognormal").margins["loss"]
    assert_allclose([fitted.log_mean, fitted.log_deviation], [np.log(scale), shape], 1e-4)


def test_a_quantile_beyond_the_data_warns():
    margin = Margin.fit(np.arange(99.0))
    assert_allclose(margin.quantiles([0.01, 0.5, 0.99]), [0, 49, 98])
    with pytest.warns(DataWarning, match="repeats its extremes"):
        assert margin.quantiles(0.999) == 98


@pytest.mark.parametrize("low", [None, 0])
def test_kernel_margin_is_the_sum_of_kernels(low):
    x, at = np.random.default_rng(3).exponential(size=500), np.linspace(0, 4, 50)
    margin = Margin.fit(x, margins="kernel", bandwidths={0: 0.3}, bounds={0: (low, None)})
    centres = x if low is None else np.r_[x, -x]
    plain = stats.norm.pdf(at[:, None], centres, 0.3).sum(axis=1) / 500
    assert_allclose(np.exp(margin.log_density(at)), plain, 1e-3)
    levels = np.array([1e-14, 1e-6, 0.3, 0.9999])
    assert_allclose(margin.cdf(margin.quantiles(levels)), levels, 1e-8)
    assert low is None or margin.log_density(-0.01) == -np.inf


def test_plug_in_bandwidth_is_near_the_best_for_normal_data():
    x = np.random.default_rng(4).normal(7, 100, 20_000)
    bandwidth = Margin.fit(x, margins="kernel").margins["0"].bandwidth
    assert bandwidth == pytest.approx(100 * (4 / 3 / 20_000) ** 0.2, rel=0.1)


def test_discrete_kernel_margin_fills_the_gaps():
    x = np.random.default_rng(5).poisson(30, 200)
    margin, counts = Margin.fit(x, margins="kernel", discrete=[0]), np.arange(x.min(), x.max() + 1)
    masses = np.exp(margin.log_density(counts))
    assert masses.sum() == pytest.approx(1)
    assert masses.min() > 0
    true = stats.poisson.pmf(counts, 30)
    assert np.abs(masses - true).sum() < np.abs(np.bincount(x)[counts] / 200 - true).sum()
    assert set(margin.sample(1000)) <= set(counts)


def test_pareto_tails():
    x = stats.t(3).rvs(5000, random_state=6)
    margin = Margin.fit(x, margins="tails")
    fitted = margin.margins["0"]
    shape, _, scale = stats.genpareto.fit(
        x[x > fitted.upper_threshold] - fitted.upper_threshold, floc=0
    )
    assert_allclose([fitted.upper_shape, fitted.upper_scale], [shape, scale], 1e-3)
    beyond = fitted.upper_threshold + stats.genpareto.ppf(0.9999, shape, 0, scale)
    assert margin.quantiles(1 - 1e-5) == pytest.approx(beyond, rel=0.01)
    levels = np.array([1e-7, 0.05, 0.95, 1 - 1e-7])
    assert_allclose(margin.cdf(margin.quantiles(levels)), levels, 1e-7)
    assert margin.quantiles(0.50001) == np.sort(x)[2500]


@pytest.mark.parametrize("method", ["empirical", "kernel", "tails", "parametric"])
@pytest.mark.parametrize(("offset", "scale"), [(1e9, 1), (0, 1e200)])
def test_margins_follow_an_offset_and_a_scale(method, offset, scale):
    x, levels = stats.t(4).rvs(1000, random_state=7), [0.01, 0.5, 0.9]
    moved = Margin.fit(x * scale + offset, margins=method).quantiles(levels)
    assert_allclose(
        (moved - offset) / scale, Margin.fit(x, margins=method).quantiles(levels), atol=1e-3
    )


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"margins": "lognormal"}, "cannot take the value -1"),
        ({"margins": "kernal"}, "nearest is 'kernel'"),
        ({"bounds": {"x": (0, None)}}, "outside its bounds"),
        ({"bounds": {"x": (3, 1)}}, "low below high"),
        ({"censored": {"x": "y"}}, "marked by 0 or 1, not '2'"),
        ({"weights": "x"}, "a weight must be"),
        ({"margins": "kernel", "discrete": ["x"]}, "whole numbers"),
    ],
)
def test_refusals(options, message):
    with pytest.raises(causant.Error, match=message):
        Margin.fit({"x": [-1, 0.5, 2, 3], "y": [0, 1, 2, 1]}, **options)
