"""The kernel measures and the conditional forms, against dense linear algebra and dcor."""

import numpy as np
import pytest
from scipy.spatial.distance import cdist, pdist

import causant

N = 120
RANDOM = np.random.default_rng(0)
Z = RANDOM.normal(size=(N, 2))
X = Z[:, :1] + RANDOM.normal(size=(N, 1))
Y = X**2 + Z + RANDOM.standard_cauchy(size=(N, 2))
H = np.eye(N) - 1 / N


def gram(rows, scale=1):
    return np.exp(-0.5 * (cdist(rows, rows) / (scale * np.median(pdist(rows)))) ** 2)


def regularised(matrix, epsilon=1e-3):
    centred = H @ matrix @ H
    return np.linalg.solve(centred + N * epsilon * np.eye(N), centred)


def test_norms_of_the_operator():
    both = regularised(gram(X)) @ regularised(gram(Y))
    rho = np.linalg.svd(both, compute_uv=False)
    expected = {
        "coco": np.sqrt(np.linalg.eigvals(H @ gram(X) @ H @ gram(Y)).real.max()) / N,
        "kcc": rho[0],
        "kgv": -0.5 * np.log1p(-(rho**2)).sum(),
        "hsnic": np.trace(both),
    }
    for method, value in expected.items():
        assert causant.measure(X, Y, method=method) == pytest.approx(value, rel=1e-8), method


def test_a_cut_factor_is_reported():
    result = causant.test(X, Y, method="hsnic", rank=20)
    assert result.trace_left_y > 0
    assert "cut to rank 20" in result.warnings[0]


def test_aggregated_hsic_is_the_largest_standardised_one():
    def standardised(scale):
        a, b = H @ gram(X, scale) @ H, gram(Y, scale)
        orders = [RANDOM.permutation(N) for _ in range(3000)]
        permuted = [np.vdot(a, b[rows][:, rows]) for rows in orders]
        return (np.vdot(a, b) - np.mean(permuted)) / np.std(permuted)

    value = causant.measure(X, Y, method="hsic_agg", scales=[1, 0.1])
    assert value == pytest.approx(max(standardised(1), standardised(0.1)), rel=0.1)


@pytest.mark.parametrize("options", [{"method": "hsic_agg"}, {"method": "rdc", "tune": True}])
def test_choosing_a_bandwidth_finds_a_fine_wave(options):
    x = np.random.default_rng(1).random(500)
    y = np.sin(16 * np.pi * x) + 0.5 * np.random.default_rng(2).normal(size=500)
    result = causant.test(x, y, permutations=199, **options)
    assert result.p_value == 1 / 200
    assert result.bandwidth_x < 0.1


def test_conditional_criteria():
    p = np.eye(N) - regularised(gram(Z))
    xz, yz = gram(X) * gram(Z), gram(Y) * gram(Z)
    hscic = np.trace(p @ H @ xz @ H @ p @ H @ yz @ H) / N**2
    hsncic = np.trace(p @ regularised(xz) @ p @ regularised(yz))
    assert causant.measure(X, Y, Z, method="hsic") == pytest.approx(hscic, rel=1e-8)
    assert causant.measure(X, Y, Z, method="hsnic") == pytest.approx(hsncic, rel=1e-8)


@pytest.mark.parametrize("method", ["hsic", "hsnic", "dcor", "rdc", "pearson"])
def test_a_constant_given_changes_nothing(method):
    options = {"bias_corrected": True} if method == "dcor" else {}
    with pytest.warns(causant.DataWarning, match="constant"):
        value = causant.measure(X, Y[:, 0], np.full(N, 0.1), method=method)
    assert value == pytest.approx(causant.measure(X, Y[:, 0], method=method, **options), rel=1e-8)


def u_centred(rows):
    d = cdist(rows, rows)
    d = d - (d.sum(0) + d.sum(1)[:, None]) / (N - 2) + d.sum() / ((N - 1) * (N - 2))
    np.fill_diagonal(d, 0)
    return d


def test_partial_dcor():
    c = u_centred(Z)
    a, b = (d - np.vdot(d, c) / np.vdot(c, c) * c for d in (u_centred(X), u_centred(Y)))
    expected = np.vdot(a, b) / np.linalg.norm(a) / np.linalg.norm(b)
    assert causant.measure(X, Y, Z, method="dcor") == pytest.approx(expected, rel=1e-8)


def test_partial_rdc_of_gaussians_is_their_partial_correlation():
    z, e, f = np.random.default_rng(3).normal(size=(3, 20_000))
    x, y = 0.5 * z + e, 0.5 * z + 0.6 * e + 0.8 * f
    assert causant.measure(x, y, z, method="rdc") == pytest.approx(0.6, abs=0.02)
    assert causant.measure(x, y, z, method="pearson") == pytest.approx(0.6, abs=0.02)


def test_partial_rdc_of_two_valued_columns_is_exactly_their_partial_correlation():
    z, x, y = (np.random.default_rng(4).normal(size=(3, 90)).cumsum(0) > 0) * 1.0
    precision = np.linalg.inv(np.cov([x, y, z]))
    expected = abs(precision[0, 1]) / np.sqrt(precision[0, 0] * precision[1, 1])
    assert causant.measure(x, y, z, method="rdc") == pytest.approx(expected, rel=1e-8)


@pytest.mark.parametrize("method", ["hscic", "hsncic", "partial_dcor", "partial_rdc"])
def test_conditional_tests_find_dependence_whatever_the_row_order(method):
    noise = np.random.default_rng(5).normal(size=(N, 1))
    assert causant.test(X, X + 0.3 * noise, Z[:, 0], method=method).p_value < 0.01
    rows = np.random.default_rng(6).permutation(N)
    p = causant.test(X, noise, Z, method=method, threads=1).p_value
    assert causant.test(
        X[rows], noise[rows], Z[rows], method=method, threads=3
    ).p_value == pytest.approx(p)


def test_permuting_within_a_discrete_given_holds_the_level():
    random, rejections = np.random.default_rng(7), 0
    for seed in range(200):
        z = random.integers(3, size=60)
        x, y = 2 * z + random.normal(size=(2, 60))
        rejections += causant.test(x, y, z, method="hsic", seed=seed).p_value <= 0.05
    assert rejections <= 19  # Three standard errors above 5%.


def test_a_measure_serves_a_graph_search():
    a, b, c = np.random.default_rng(8).normal(size=(3, 300))
    edges = causant.discover({"a": a, "b": b, "c": a + b + c}, test="hsic", alpha=0.01).edges()
    assert edges == [("a", "-->", "c"), ("b", "-->", "c")]


def test_dhsic():
    grams = np.array([gram(rows) for rows in (X, Y, Z)])
    expected = grams.prod(0).mean() + grams.mean((1, 2)).prod() - 2 * grams.mean(2).prod(0).mean()
    assert causant.joint(X, Y, Z, permutations=1).statistic == pytest.approx(expected, rel=1e-8)
    assert causant.joint(X, Y).statistic == pytest.approx(causant.measure(X, Y, method="hsic"))


def test_dhsic_finds_what_no_pair_shows():
    a, b = np.tile([[0, 0, 1, 1], [0, 1, 0, 1]], 25)
    table = {"a": a, "b": b, "xor": a ^ b, "flat": np.ones(100)}
    assert np.nanmin(causant.screen(table).p_value) > 0.9
    result = causant.joint(table, permutations=199)
    assert result.p_value == 1 / 200
    assert "'flat' of variable 3 is constant" in result.warnings[0]
    with pytest.raises(causant.Error, match="100 rows, but variable 1 has 50"):
        causant.joint(a, b[:50])
    with pytest.raises(causant.Error, match="at least 2 variables"):
        causant.joint({"a": a})


def test_dhsic_keeps_its_digits_or_says_so():
    table = np.random.default_rng(9).normal(size=(60, 80))
    table[:, :40] = table[:, :1]
    assert causant.joint(table, permutations=19).p_value == 1 / 20
    assert causant.joint(table, columns=[0, 1, 50], permutations=19).variables == 3
    with pytest.raises(causant.Error, match="lost to rounding"):
        causant.joint(X + 1e4, X + 1e4, kernel="linear")


@pytest.mark.parametrize(("method", "given"), [("kcc", None), ("kgv", None), ("hsic", 1e-5 * Z)])
def test_tiny_statistics_are_not_ties(method, given):
    options = {"kernel": "linear", "permutations": 99}
    assert causant.test(1e-5 * X, 1e-5 * X, given, method, **options).p_value == 1 / 100


def test_one_far_outlier_costs_corrected_dcor_no_digits():
    near, far = X.copy(), X.copy()
    near[0], far[0] = 10, 1e12
    a, b = u_centred(near), u_centred(Z)
    expected = np.vdot(a, b) / np.linalg.norm(a) / np.linalg.norm(b)
    assert causant.measure(far, Z, method="dcor", bias_corrected=True) == pytest.approx(expected)
    assert "one row outweighs" in causant.test(far, Z, method="dcor").warnings[0]


def test_partial_rdc_warns_of_rare_values():
    rare = np.r_[np.zeros(N - 2), 1, 2]
    assert "rare values" in causant.test(rare, rare[::-1], Z[:, 0], method="rdc").warnings[0]
