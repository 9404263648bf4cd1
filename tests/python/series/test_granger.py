import json

import numpy as np
import pandas as pd
import pytest
from scipy import signal, stats
from statsmodels.tsa.stattools import grangercausalitytests

import causant


def driven(n, seed=0, lag=1, weight=0.4):
    """x is an autoregression, and drives y."""
    x, noise = np.random.default_rng(seed).normal(size=(2, n))
    x = signal.lfilter([1], [1, -0.5], x)
    return x, signal.lfilter([1], [1, -0.5], noise + weight * np.r_[np.zeros(lag), x[:-lag]])


def plain_f(frame, lags, given=()):
    """By two regressions on lags that pandas makes within each group."""

    def past(names):
        return [frame.groupby("group")[name].shift(k + 1) for name in names for k in range(lags)]

    rows = pd.concat([frame.y, *past(["y", *given]), *past(["x"])], axis=1).dropna().to_numpy()
    design = np.c_[np.ones(len(rows)), rows[:, 1:]]
    small, full = (
        np.linalg.lstsq(terms, rows[:, 0])[1][0] for terms in (design[:, :-lags], design)
    )
    degrees = len(rows) - design.shape[1]
    statistic = (small - full) / lags / (full / degrees)
    return pytest.approx((statistic, stats.f.sf(statistic, lags, degrees), len(rows)), rel=1e-9)


def summary(result):
    return result.statistic, result.p_value, result.n


@pytest.fixture
def panel():
    x, y = driven(240, weight=0.2)
    z = np.random.default_rng(1).normal(size=240)
    index = {"group": np.repeat(list("abcdef"), 40), "time": np.tile(np.arange(40), 6)}
    return pd.DataFrame({"x": x, "y": y, "z": z, **index})


@pytest.mark.parametrize("lags", [1, 3, 7])
@pytest.mark.parametrize("sums", [0, 1, 2])
def test_equals_statsmodels_on_stationary_and_integrated_series(lags, sums):
    x, y = driven(1200, weight=0.1)
    for _ in range(sums):
        x, y = x.cumsum(), y.cumsum()
    peer = grangercausalitytests(np.c_[y, x], [lags])[lags][0]["ssr_ftest"]
    ours = causant.granger(x, y, lags=lags, method="linear")
    found = ours.statistic, ours.p_value, ours.residual_degrees_of_freedom, ours.degrees_of_freedom
    assert found == pytest.approx(peer, rel=1e-8)


def test_offset_and_scale_change_nothing():
    x, y = np.round(np.array(driven(200)) * 64)
    expected = pytest.approx(summary(causant.granger(x, y, lags=2)), rel=1e-9)
    assert summary(causant.granger(x + 1e12, y * 1e200, lags=2)) == expected


def test_lags_stay_in_their_group_and_follow_the_time(panel):
    mixed = panel.sample(frac=1, random_state=0)
    found = causant.granger(mixed.x, mixed.y, mixed.z, lags=2, time=mixed.time, group=mixed.group)
    assert summary(found) == plain_f(panel, 2, ["z"])
    interleaved = panel.sort_values(["time", "group"])
    found = causant.granger(interleaved.x, interleaved.y, lags=2, group=interleaved.group)
    assert summary(found) == plain_f(panel, 2)


def test_a_missing_cell_is_refused_or_dropped_after_lagging(panel):
    panel = panel.assign(group=0)
    panel.loc[50, "x"] = np.nan
    with pytest.raises(causant.Error, match="cause: row 50, column 'x' is missing"):
        causant.granger(panel.x, panel.y, lags=3)
    found = causant.granger(panel.x, panel.y, lags=3, missing="drop")
    assert summary(found) == plain_f(panel, 3)
    assert found.dropped_rows == 3
    assert causant.granger(panel.x, panel.y, None, "kernel", lags=3, missing="drop").n == 234


def test_a_gap_in_the_time_breaks_the_series_unless_ignored(panel):
    panel = panel.assign(time=np.r_[0:100, 101:241], group=np.repeat([0, 1], [100, 140]))
    found = causant.granger(panel.x, panel.y, lags=2, time=panel.time)
    assert summary(found) == plain_f(panel, 2)
    assert "1 of its 239 steps is longer" in found.warnings[0]
    found = causant.granger(panel.x, panel.y, lags=2, time=panel.time, gaps="ignore")
    assert summary(found) == plain_f(panel.assign(group=0), 2)


@pytest.mark.parametrize("key", ["time", "group"])
def test_a_row_of_unknown_place_is_refused_or_leaves_a_gap(panel, key):
    index = np.arange(240.0) if key == "time" else np.zeros(240)
    index[100] = np.nan
    with pytest.raises(causant.Error, match=f"{key}: row 100"):
        causant.granger(panel.x, panel.y, **{key: index})
    found = causant.granger(panel.x, panel.y, lags=2, missing="drop", **{key: index})
    assert summary(found) == plain_f(panel.assign(group=panel.index > 100).drop(100), 2)


@pytest.mark.parametrize("step", ["h", "D", "MS", "YS"])
def test_dates_are_times(panel, step):
    dates = pd.Series(pd.date_range("1800-01-01", periods=240, freq=step))[::-1]
    for time in dates, dates.astype(str), causant.Table({"t": dates.astype(str)}):
        found = causant.granger(panel.x[::-1], panel.y[::-1], lags=2, time=time)
        assert summary(found) == plain_f(panel.assign(group=0), 2)
        assert not found.warnings


def test_refusals_name_their_cause(panel):
    x, y = panel.x, panel.y
    assert causant.granger(x[:11], y[:11], lags=3).residual_degrees_of_freedom == 1
    for message, arguments, options in [
        ("at least 11 rows here, but there are 10", (x[:10], y[:10]), {"lags": 3}),
        ("too short", (x[:0], y[:0]), {}),
        ("too short", (x[:5], y[:5]), {"lags": 5, "method": "kernel"}),
        ("cause has 100 rows, but effect has 50", (x[:100], y[:50]), {}),
        ("cut them into 120 runs", (x, y), {"lags": 2, "group": np.arange(240) // 2}),
        ("have the same 'time'", (x, y), {"time": panel.time}),
        ("is 'a'; times must be", (x, y), {"time": panel.group}),
        ("time must hold values", (x, y), {"time": "year"}),
        ("'max_lag' has no use", (x, y), {"lags": 2, "max_lag": 4}),
        ("gaps=ignore has no use", (x, y), {"gaps": "ignore"}),
        ("lags", (x, y), {"lags": 0}),
        ("no option 'test'", (x, y), {"test": "kci"}),
    ]:
        with pytest.raises(causant.Error, match=message):
            causant.granger(*arguments, **options)


@pytest.mark.parametrize("lag", [1, 4])
def test_the_chosen_lag_gives_the_result_of_fixing_it(lag):
    x, y = driven(600, lag=lag)
    chosen = causant.granger(x, y, max_lag=8)
    assert chosen.lags == lag
    assert summary(chosen) == summary(causant.granger(x, y, lags=lag))


def test_white_noise_is_tested_at_lag_one_with_a_warning():
    x, y = np.random.default_rng(0).normal(size=(2, 500))
    chosen = causant.granger(x, y)
    assert summary(chosen) == summary(causant.granger(x, y, lags=1))
    assert "no lag up to 8 helps" in chosen.warnings[0]


def test_a_redundant_series_changes_nothing(panel):
    given = np.c_[panel.z, panel.z**2]
    expected = pytest.approx(summary(causant.granger(panel.x, panel.y, given, lags=2)), rel=1e-9)
    given = np.c_[given, given.sum(axis=1), np.full(240, 0.1)]
    assert summary(causant.granger(panel.x, panel.y, given, lags=2)) == expected
    assert 0 < causant.granger(panel.x, panel.y, given, "kernel", lags=1).p_value <= 1


@pytest.mark.parametrize("lags", [1, 3, None])
def test_an_exact_fit_is_deterministic(panel, lags):
    x, y = panel.z[1:], panel.z[:-1]
    forward = causant.granger(x, y, lags=lags)
    assert forward.deterministic
    assert np.isfinite([forward.statistic, forward.log_p_value]).all()
    assert forward.p_value < 1e-100
    assert causant.granger(x, y, lags=lags, method="kernel").p_value < 1e-10
    trend = causant.granger(x, np.arange(239), lags=lags)
    assert (trend.deterministic, trend.p_value) == (1, 1)


@pytest.mark.parametrize("method", ["linear", "kernel"])
def test_a_constant_series_carries_no_information(panel, method):
    for pair in (np.full(240, 0.1), panel.y), (panel.x, np.full(240, 0.1)):
        found = causant.granger(*pair, method=method, lags=2)
        assert (found.statistic, found.p_value) == (0, 1)
        assert "is constant" in found.warnings[0]


def test_several_effects_give_the_f_of_wilks(panel):
    effect = panel[["y", "z"]].to_numpy()
    cause = np.where(panel.x > 0.5, "high", np.where(panel.x < -0.5, "low", "middle"))
    expected = causant.test(cause[:-1], effect[1:], effect[:-1], method="fisher_z")
    found = causant.granger(cause, effect, lags=1)
    assert summary(found) == pytest.approx(summary(expected), rel=1e-9)


@pytest.mark.parametrize("test", ["kci", "hsncic"])
def test_the_kernel_form_is_the_conditional_test_of_the_lags(test):
    x, noise = np.random.default_rng(0).normal(size=(2, 70))
    y = np.r_[0, x[:-1] ** 2] + 0.5 * noise
    found = causant.granger(x, y, lags=1, method="kernel", test=test, threads=2)
    assert summary(found) == summary(causant.test(x[:-1], y[1:], y[:-1], method=test, threads=1))
    assert found.p_value <= 0.01


def test_the_command_reads_time_and_group(panel, run, tmp_path):
    panel["time"] = pd.Timestamp("2024-01-01") + pd.to_timedelta(panel.time, "D")
    file = tmp_path / "panel.csv"
    panel.sample(frac=1, random_state=0).to_csv(file, index=False, date_format="%d/%m/%Y")
    words = "granger", file, "--x=x", "--y=y", "--given=z", "--lags=2", "--time=time"
    found = json.loads(run(*words, "--group", "group", "--json").stdout)
    assert (found["statistic"], found["p_value"], found["n"]) == plain_f(panel, 2, ["z"])
    assert "p_value" in run(*words, "--group", "group", "--method", "kernel").stdout
    assert "have the same 'time'" in run(*words, status=1).stderr
