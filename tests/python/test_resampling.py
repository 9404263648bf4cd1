"""Permutation schemes, family-wise control, intervals and the choice of columns."""

import numpy as np
import pytest
from scipy import signal, stats

import causant


def rejections(runs, p_value):
    random = np.random.default_rng(0)
    return sum(p_value(random, seed) <= 0.05 for seed in range(runs))


def test_groups_explain_away_a_shared_group_effect():
    groups = np.repeat(list("abcde"), 12)

    def p_value(random, seed, **options):
        x, y = np.repeat(np.arange(5), 12) + random.normal(size=(2, 60))
        return causant.test(x, y, method="dcor", seed=seed, **options).p_value

    assert rejections(20, p_value) == 20
    # Three standard errors about 5%.
    assert 7 <= rejections(400, lambda *run: p_value(*run, groups=groups)) <= 33


@pytest.mark.parametrize("method", ["pearson", "spearman", "dcor", "hsic"])
def test_a_trend_between_groups_does_not_hide_the_opposite_one_within(method):
    groups = np.repeat([0, 1, 2], 100)
    shared, noise = np.random.default_rng(8).normal(size=(2, 300))
    x, y = groups + shared, groups - shared + 0.3 * noise
    within = [(each - np.bincount(groups, each)[groups] / 100) for each in (x, y)]
    options = {"method": method, "permutations": 99}
    found = causant.test(x, y, groups=groups, **options)
    assert found.p_value == 0.01
    assert found.statistic == pytest.approx(causant.test(*within, **options).statistic)
    table = {"x": x, "y": y, "site": groups, "height": groups / 10}
    screened = causant.screen(table, groups="site", **options)
    assert list(screened.p_value[0, 1:]) == [0.01, 1]


def test_a_precomputed_kernel_is_not_centred():
    x, y = np.random.default_rng(9).normal(size=(2, 40))
    options = {"kernel_x": "precomputed", "kernel_y": "delta", "permutations": 9}
    gram, labels = np.exp(-(np.subtract.outer(x, x) ** 2)), y > 0
    grouped = causant.test(gram, labels, groups=np.arange(40) % 2, **options)
    assert grouped.statistic == causant.test(gram, labels, **options).statistic


def test_the_order_of_rows_is_judged_within_groups():
    groups = np.repeat(np.arange(6), 50)
    noise = np.random.default_rng(10).normal(size=(2, 300))

    def is_reported(columns, **options):
        table = {"x": columns[0], "y": columns[1], "site": [f"s{g}" for g in groups]}
        found = causant.analyze(table, test="fisher_z", direction="none", **options)
        return "row_order" in list(found["findings"]["kind"])

    offsets = np.array([0, 5, -3, 2, 7, -6])[groups]
    assert not is_reported(offsets + noise, group="site")
    assert is_reported(offsets + signal.lfilter([1], [1, -0.9], noise), group="site")


def test_blocks_hold_the_level_on_autocorrelated_series():
    def p_value(random, seed, **options):
        x, y = signal.lfilter([1], [1, -0.8], random.normal(size=(2, 1000)))
        return causant.test(x, y, method="pearson", seed=seed, **options).p_value

    assert rejections(400, p_value) > 100
    assert rejections(400, lambda *run: p_value(*run, block=70)) <= 33


def test_groups_follow_their_rows_in_a_screen_and_past_missing_cells():
    x, y = np.random.default_rng(1).normal(size=(2, 40))
    groups = np.tile(["a", "b"], 20)
    x[3] = np.nan
    kept = ~np.isnan(x)
    expected = causant.test(x[kept], y[kept], groups=groups[kept]).p_value
    assert causant.test(x, y, groups=groups, missing="drop").p_value == expected
    found = causant.screen({"g": groups, "x": x, "y": y}, groups="g", missing="drop")
    assert list(found.names) == ["x", "y"]
    assert found.p_value[0, 1] == expected


def test_stopping_early():
    x, y = np.random.default_rng(2).normal(size=(2, 50))
    result = causant.test(x, y, permutations=99_999, stop_after=10)
    assert result.p_value == 10 / result.permutations
    assert causant.test(x, y, permutations=result.permutations).p_value == 11 / (
        result.permutations + 1
    )
    assert causant.test(x, x, permutations=99, stop_after=10).p_value == 1 / 100


@pytest.mark.parametrize("options", [{}, {"target": "0"}])
def test_the_maximum_controls_the_family(options):
    def least_q(random, seed):
        table = random.normal(size=(40, 6))
        found = causant.screen(
            table, "spearman", correction="max", permutations=99, seed=seed, **options
        )
        return np.nanmin(found.q_value)

    assert 7 <= rejections(400, least_q) <= 33


def test_the_maximum_charges_nothing_for_twin_columns():
    x, noise = np.random.default_rng(3).normal(size=(2, 80))
    found = causant.screen(np.c_[x + 4 * noise, x, x, x, x], target="0", correction="max")
    assert np.array_equal(found.q_value[1:], found.p_value[1:])


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"groups": [1, 2]}, "each of the 9 rows"),
        ({"groups": [1] * 8 + [np.nan]}, "row 8 has no label"),
        ({"block": 5}, "fewer than 2 blocks"),
        ({"block": 2, "null": "analytic"}, "no use"),
    ],
)
def test_refused_schemes(options, message):
    with pytest.raises(causant.Error, match=message):
        causant.test(range(9), range(9), **options)


def test_an_interval_agrees_with_fishers():
    x, noise = np.random.default_rng(4).normal(size=(2, 2000))
    expected = stats.pearsonr(x, x + noise).confidence_interval()
    for kind in ("centred", "percentile", "basic"):
        result = causant.interval(x, x + noise, method="pearson", interval=kind)
        assert (result.lower, result.upper) == pytest.approx(expected, abs=0.005)


def test_an_interval_depends_on_neither_threads_nor_row_order():
    x, y, z = np.random.default_rng(5).normal(size=(3, 60))
    one = causant.interval(x, y, z, method="dcor", resamples=50, threads=1)
    many = causant.interval(x[::-1], y[::-1], z[::-1], method="dcor", resamples=50, threads=5)
    assert (one.lower, one.upper) == pytest.approx((many.lower, many.upper), abs=1e-12)
    assert one.lower < one.value < one.upper


def test_constant_resamples_are_counted():
    result = causant.interval([0] * 49 + [1], range(50), resamples=100)
    # Each misses the one with probability 0.364: three standard errors about that.
    assert 22 <= result.constant_resamples <= 51
    assert f"constant in {result.constant_resamples} resamples" in result.warnings[0]


def columns(target):
    table = dict(zip("abcde", np.random.default_rng(6).normal(size=(5, 500)), strict=True))
    return {**table, "y": target(table), "flat": np.zeros(500)}


@pytest.mark.parametrize("search", ["forward", "backward"])
@pytest.mark.parametrize("method", ["rdc", "hsic", "dcor", "kendall"])
def test_selection_finds_the_inputs(method, search):
    table = columns(lambda t: t["b"] + t["d"])
    table["d"] = table["d"] * 1e6
    result = causant.select(table, "y", method, search=search)
    assert sorted(result.selected) == ["b", "d"]
    assert "'flat' is constant" in result.warnings[0]


def test_backward_selection_finds_a_pure_interaction():
    table = columns(lambda t: np.sign(t["a"] * t["e"]))
    result = causant.select(table, "y", "hsic", search="backward", count=2, standardise=False)
    assert list(result.selected) == ["a", "e"]
    assert result.value == pytest.approx(
        causant.test(np.c_[table["a"], table["e"]], table["y"]).effect
    )
    with pytest.raises(causant.Error, match="only 5 columns"):
        causant.select(table, "y", count=6)


def test_useless_resampling_warns():
    x, y = np.random.default_rng(7).normal(size=(2, 200))
    assert "unreliable" in causant.interval(x, y, method="mi", resamples=50).warnings[0]
    assert "nothing can be permuted" in causant.test(x, x, groups=range(200)).warnings[0]
