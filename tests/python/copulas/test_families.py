"""Properties that every pair copula must have, over the whole range of its parameters."""

import itertools

import mpmath
import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import stats

import causant
from causant import Copula

# The ends of each range, and values between them.
RANGES = {
    "independence": [],
    "gaussian": [[-0.9999, -0.6, 0, 0.3, 0.96, 0.9999]],
    "student": [[-0.999, -0.3, 0.7, 0.999], [0.5, 2, 4.5, 50, 1e6]],
    "amh": [[-1, -0.3, 0, 0.7, 0.999999, 1]],
    "clayton": [[-0.99, -0.4, 0, 1e-10, 2, 28, 1000]],
    "kimeldorf_sampson": [[0, 3]],
    "frank": [[-500, -35, -4, 0, 1e-12, 5, 200, 500]],
    "gumbel": [[1, 1.001, 2, 50, 1000]],
    "joe": [[1, 1.001, 2.5, 30, 1000]],
    "bb1": [[0, 1e-6, 0.8, 100], [1, 1.7, 100]],
    "bb6": [[1, 1.8, 100], [1, 1.5, 100]],
    "bb7": [[1, 1.8, 100], [0, 0.01, 1.4, 100]],
    "bb8": [[1, 3, 100], [0, 1e-4, 0.7, 0.9999, 1]],
    "galambos": [[0, 0.05, 1.3, 50, 1000]],
    "husler_reiss": [[0, 0.1, 1.8, 50, 1000]],
    "tawn": [[0, 0.3, 1], [0.01, 0.8, 1], [1, 3, 1000]],
    "fgm": [[-1, 0, 0.6, 1]],
    "plackett": [[1e-6, 0.2, 1, 7, 1e8]],
    "raftery": [[0, 1e-6, 0.5, 0.999]],
    "clayton+gumbel@90": [[3], [2], [0, 0.3, 1]],
}
SINGULAR = {
    "upper_frechet": [],
    "lower_frechet": [],
    "marshall_olkin": [[0.3, 1], [0.05, 0.8, 1]],
    "gaussian": [[-1, 1]],
    "clayton": [[-1]],
    "raftery": [[1]],
    "upper_frechet+frank": [[3], [0.4]],
}
TYPICAL = {
    "gaussian": [0.6],
    "student": [-0.5, 4.5],
    "amh": [0.7],
    "clayton": [2],
    "frank": [-6],
    "gumbel": [2.2],
    "joe": [2.5],
    "bb1": [0.8, 1.7],
    "bb6": [1.8, 1.5],
    "bb7": [1.8, 1.4],
    "bb8": [3, 0.8],
    "galambos": [1.3],
    "husler_reiss": [1.8],
    "tawn": [0.4, 0.8, 3],
    "marshall_olkin": [0.3, 0.8],
    "fgm": [0.6],
    "plackett": [7],
    "raftery": [0.5],
    "clayton+gumbel@90": [3, 2, 0.3],
}
EDGES = np.array(list(itertools.product([0, 1e-300, 0.5, 1 - 2.0**-53, 1], repeat=2)))


def members(ranges, family, rotations=(0, 90, 180, 270)):
    for parameters in itertools.product(*ranges[family]):
        for rotation in rotations:
            yield Copula(family, parameters, rotation), f"{family}{parameters} at {rotation}"


def each_member(family):
    for ranges in (RANGES, SINGULAR):
        if family in ranges:
            yield from members(ranges, family)


def test_every_family_is_covered():
    rows = causant.methods().methods.rows()
    assert {row["name"] for row in rows if row["family"] == "pair_copula"} <= {*RANGES, *SINGULAR}


@pytest.mark.parametrize("family", {**RANGES, **SINGULAR})
def test_sides_and_corners(family):
    u, v = EDGES.T
    on_side = (np.minimum(u, v) == 0) | (np.maximum(u, v) == 1)
    for copula, name in each_member(family):
        cdf = copula.cdf(EDGES)
        assert np.array_equal(cdf[on_side], np.minimum(u, v)[on_side]), name
        for operation in ("cdf", "h1", "h2", "inverse_h1", "inverse_h2"):
            values = copula.apply(EDGES, operation)
            assert np.all((values >= 0) & (values <= 1)), (name, operation)
    for copula, name in members(RANGES, family) if family in RANGES else ():
        assert np.all(copula.log_density(EDGES) < np.inf), name


def assert_derivative(function, derivative, points, axis, name):
    """The difference must lie between the derivative's values around the point."""
    step = np.eye(2)[axis] * 1e-7
    difference = (function(points + step) - function(points - step)) / 2e-7
    near = np.array([derivative(points + step * share) for share in (-1, 0, 1)])
    slack = 2e-5 * (1 + near.max(axis=0))
    assert np.all(
        (difference > near.min(axis=0) - slack) & (difference < near.max(axis=0) + slack)
    ), name


@pytest.mark.parametrize("family", RANGES)
def test_h_and_density_are_derivatives(family):
    anywhere = np.random.default_rng(1).random((32, 2))
    for copula, name in members(RANGES, family):
        # Below -1/2, Clayton's density is unbounded along the curve where its samples lie.
        is_bounded = family != "clayton" or copula.parameters[0] > -0.5
        drawn = copula.sample(32 * int(is_bounded), seed=1)
        points = np.clip(np.vstack([anywhere, drawn]), 1e-3, 1 - 2e-3)

        def density(u, copula=copula):
            return np.exp(copula.log_density(u))

        assert_derivative(copula.cdf, copula.h1, points, 0, name)
        assert_derivative(copula.cdf, copula.h2, points, 1, name)
        assert_derivative(copula.h1, density, points, 1, name)
        assert_derivative(copula.h2, density, points, 0, name)


@pytest.mark.parametrize("family", {**RANGES, **SINGULAR})
def test_inverses_invert(family):
    given, p = np.random.default_rng(2).beta(0.4, 0.4, (2, 128)).clip(1e-6, 1 - 1e-6)
    for copula, name in each_member(family):
        v = copula.inverse_h1(np.c_[given, p])
        u = copula.inverse_h2(np.c_[p, given])
        for sign in (-1, 1):
            reached = [
                copula.h1(np.c_[given, np.clip(v + sign * 1e-11, 0, 1)]),
                copula.h2(np.c_[np.clip(u + sign * 1e-11, 0, 1), given]),
            ]
            assert np.all(sign * (reached - p) > -1e-9), name


@pytest.mark.parametrize("family", {**RANGES, **SINGULAR})
def test_samples_have_uniform_margins_and_the_stated_correlations(family):
    n = 4096
    for ranges in (RANGES, SINGULAR):
        for copula, name in members(ranges, family, (0, 90)) if family in ranges else ():
            u, v = copula.sample(n, seed=3, quasi=True).T
            # Each bound is a standard error of independent draws, which quasi-random ones beat.
            assert np.abs(np.sort([u, v]) - (np.arange(n) + 0.5) / n).max() < 0.01, name
            assert stats.kendalltau(u, v).statistic == pytest.approx(copula.tau, abs=0.01), name
            assert 12 * np.mean(u * v) - 3 == pytest.approx(copula.spearman, abs=0.01), name


@pytest.mark.parametrize("family", TYPICAL)
@pytest.mark.parametrize("rotation", [0, 90, 180, 270])
def test_tail_dependence_is_the_limit(family, rotation):
    copula, t = Copula(family, TYPICAL[family], rotation), 1e-10
    lower, upper = copula.cdf([[t, t], [1 - t, 1 - t]])
    # The Gaussian's ratio falls as slowly as t^(1/4).
    assert lower / t == pytest.approx(copula.lower_tail, abs=2e-3)
    assert (upper - 1 + 2 * t) / t == pytest.approx(copula.upper_tail, abs=2e-3)


@pytest.mark.parametrize("family", TYPICAL)
def test_parameters_are_recovered(family):
    true = TYPICAL[family]
    u = Copula(family, true).sample(6000, seed=4)
    for estimator in ("likelihood",) if "+" in family else ("likelihood", "tau"):
        fitted = Copula.fit(u, families=[family], rotations=False, estimator=estimator)
        assert np.all(np.abs(fitted.parameters - true) < 4 * fitted.standard_errors), fitted
        assert np.all(fitted.standard_errors < 0.2 * np.abs(true)), fitted


@pytest.mark.parametrize("family", [name for name in TYPICAL if "+" not in name])
def test_tau_has_an_inverse(family):
    copula = Copula(family, TYPICAL[family], 90)
    strength = {"bb1": 1, "bb6": 1, "bb7": 1, "tawn": 2}.get(family, 0)
    others = np.delete(copula.parameters, strength)
    assert_allclose(Copula(family, others, 90, tau=copula.tau).parameters, TYPICAL[family], 1e-8)


def archimedean(generator, inverse):
    return lambda u, v, *p: inverse(generator(u, *p) + generator(v, *p), *p)


def extreme_value(tail):
    return lambda u, v, *p: mpmath.exp(-tail(-mpmath.log(u), -mpmath.log(v), *p))


def plackett(u, v, t):
    s = 1 + (t - 1) * (u + v)
    return (s - mpmath.sqrt(s**2 - 4 * t * (t - 1) * u * v)) / (2 * (t - 1))


def raftery(u, v, t):
    rest = 1 - max(u, v) ** (-(1 + t) / (1 - t))
    return min(u, v) + (1 - t) / (1 + t) * (u * v) ** (1 / (1 - t)) * rest


def husler_reiss(x, y, t):
    return sum(a * mpmath.ncdf(1 / t + t / 2 * mpmath.log(a / b)) for a, b in ((x, y), (y, x)))


DEFINITIONS = {
    "amh": lambda u, v, t: u * v / (1 - t * (1 - u) * (1 - v)),
    "clayton": archimedean(lambda u, t: u**-t - 1, lambda s, t: (1 + s) ** (-1 / t)),
    "frank": archimedean(
        lambda u, t: -mpmath.log(mpmath.expm1(-t * u) / mpmath.expm1(-t)),
        lambda s, t: -mpmath.log(1 + mpmath.exp(-s) * mpmath.expm1(-t)) / t,
    ),
    "gumbel": extreme_value(lambda x, y, t: (x**t + y**t) ** (1 / t)),
    "joe": archimedean(
        lambda u, t: -mpmath.log(1 - (1 - u) ** t), lambda s, t: 1 - (1 - mpmath.exp(-s)) ** (1 / t)
    ),
    "bb1": archimedean(
        lambda u, t, d: (u**-t - 1) ** d, lambda s, t, d: (1 + s ** (1 / d)) ** (-1 / t)
    ),
    "bb6": archimedean(
        lambda u, t, d: (-mpmath.log(1 - (1 - u) ** t)) ** d,
        lambda s, t, d: 1 - (1 - mpmath.exp(-(s ** (1 / d)))) ** (1 / t),
    ),
    "bb7": archimedean(
        lambda u, t, d: (1 - (1 - u) ** t) ** -d - 1,
        lambda s, t, d: 1 - (1 - (1 + s) ** (-1 / d)) ** (1 / t),
    ),
    "bb8": archimedean(
        lambda u, t, d: -mpmath.log((1 - (1 - d * u) ** t) / (1 - (1 - d) ** t)),
        lambda s, t, d: (1 - (1 - (1 - (1 - d) ** t) * mpmath.exp(-s)) ** (1 / t)) / d,
    ),
    "galambos": extreme_value(lambda x, y, t: x + y - (x**-t + y**-t) ** (-1 / t)),
    "husler_reiss": extreme_value(husler_reiss),
    "tawn": extreme_value(
        lambda x, y, a, b, g: (1 - a) * x + (1 - b) * y + ((a * x) ** g + (b * y) ** g) ** (1 / g)
    ),
    "fgm": lambda u, v, t: u * v * (1 + t * (1 - u) * (1 - v)),
    "plackett": plackett,
    "raftery": raftery,
}


@pytest.mark.parametrize("family", DEFINITIONS)
@pytest.mark.parametrize("strength", [1, 12])
def test_definitions_in_high_precision(family, strength):
    parameters = [p * strength if abs(p) > 1 else p for p in TYPICAL[family]]
    points = np.array([[0.3, 0.6], [1e-9, 3e-9], [0.999, 0.998], [0.02, 0.9], [0.7, 0.65]])
    copula = Copula(family, parameters)

    def cdf(u, v):
        return DEFINITIONS[family](u, v, *map(mpmath.mpf, parameters))

    with mpmath.workdps(450):
        for operation, order in (
            ("cdf", (0, 0)),
            ("h1", (1, 0)),
            ("h2", (0, 1)),
            ("log_density", (1, 1)),
        ):
            exact = [mpmath.diff(cdf, tuple(map(mpmath.mpf, point)), order) for point in points]
            exact = [float(mpmath.log(x) if order == (1, 1) else x) for x in exact]
            near_zero = 1e-11 if order == (1, 1) else 0
            assert_allclose(copula.apply(points, operation), exact, 1e-10, near_zero)


@pytest.mark.parametrize("nu", [0.5, 1, 2.3, 30, 1e5])
def test_student_against_scipy(nu):
    u = np.random.default_rng(5).beta(0.2, 0.2, (200, 2)).clip(1e-12, 1 - 1e-12)
    x, y = np.vectorize(lambda p: student_quantile(p, nu))(u).T
    h1 = stats.t.cdf((y - 0.7 * x) / np.sqrt(0.51 * (nu + x * x) / (nu + 1)), nu + 1)
    assert_allclose(Copula("student", [0.7, nu]).h1(u), h1, 1e-9)


def student_quantile(p, nu):
    """SciPy's, refined by Newton's method on its more exact distribution function."""
    tail = min(p, 1 - p)
    x = stats.t.ppf(tail, nu)
    for _ in range(2):
        x -= (stats.t.cdf(x, nu) - tail) / stats.t.pdf(x, nu)
    return x if p < 0.5 else -x


def test_published_hard_values():
    assert np.exp(Copula("frank", [-4]).log_density([0, 0])) == pytest.approx(
        0.0746294414551, 1e-11
    )
    assert Copula("frank", [200]).cdf([0.3, 0.3]) == pytest.approx(0.296534264097, 1e-11)
    assert Copula("frank", [1e-12]).cdf([0.3, 0.6]) == pytest.approx(0.18, 1e-11)
    far_apart = Copula("gaussian", [0.99]).log_density([0.001, 0.999])
    assert far_apart == pytest.approx(-943.445517129, 1e-11)
    assert Copula("student", [0.9, 4.5]).cdf([0.05, 0.1]) == pytest.approx(0.044135973138, 1e-10)
    assert Copula("student", [0.9, 4]).cdf([0.05, 0.1]) == pytest.approx(0.044253230160, 1e-10)


@pytest.mark.parametrize("family", SINGULAR)
def test_a_family_without_a_density_says_so(family):
    for copula, _ in members(SINGULAR, family):
        with pytest.raises(causant.Error, match="has no density"):
            copula.log_density([0.3, 0.4])
