import json

import numpy as np
import pandas as pd
import pytest
from scipy import signal, stats

import causant

TRUTH = [("rain", "wet"), ("hose", "wet")]


def frequencies(result):
    return {(row["from"], row["mark"], row["to"]): row["frequency"] for row in result.edges.rows()}


def test_strong_edges_are_in_every_resample(collider):
    result = causant.bootstrap(collider, test="fisher_z", resamples=40)
    assert (result.resamples, result.failures, result.unit) == (40, 0, "row")
    assert frequencies(result)["rain", "-->", "wet"] > 0.5
    assert all(row["adjacency"] == 1 for row in result.edges.rows() if row["to"] == "wet")


def test_frequency_of_a_weak_edge_is_that_of_the_plain_bootstrap():
    random = np.random.default_rng(0)
    x, noise = random.normal(size=(2, 200))
    # The sample correlation is then near the critical one, whatever was drawn.
    y = (0.14 - np.polyfit(x, noise, 1)[0]) * x + noise
    draws = random.integers(200, size=(4000, 200))
    r = np.array([np.corrcoef(x[k], y[k])[0, 1] for k in draws])
    expected = np.mean(np.abs(np.arctanh(r)) * np.sqrt(197) > stats.norm.isf(0.025))
    result = causant.bootstrap({"x": x, "y": y}, test="fisher_z", resamples=2000)
    assert 0.1 < expected < 0.9
    assert frequencies(result)["x", "---", "y"] == pytest.approx(expected, abs=0.05)


def test_kernel_tests_get_no_repeated_rows():
    random = np.random.default_rng(0)
    results = [causant.bootstrap(random.normal(size=(200, 2)), resamples=10) for _ in range(30)]
    assert not results[0].replace
    assert np.mean([result.edges["frequency"].sum() for result in results]) < 0.15


def test_threads_orders_and_shares_change_nothing(collider):
    table, options = collider[:60], {"test": "fisher_z", "seed": 3}
    whole = causant.bootstrap(table, resamples=30, threads=1, **options)
    shuffled = table.sample(frac=1, random_state=0)[["wet", "hose", "rain"]]
    assert (
        causant.bootstrap(shuffled, resamples=30, threads=4, **options).to_json() == whole.to_json()
    )
    parts = [
        causant.bootstrap(table, resamples=n, first_resample=k, **options)
        for k, n in [(10, 20), (0, 10)]
    ]
    assert json.loads(causant.merge_bootstraps(parts).to_json()) == json.loads(whole.to_json())
    with pytest.raises(causant.Error, match="share resamples"):
        causant.merge_bootstraps([whole, parts[0]])


def test_resamples_with_a_constant_column_are_counted():
    table = {"rare": [0] * 49 + [1], "x": np.arange(50.0)}
    result = causant.bootstrap(table, resamples=100, replace=True)
    assert result.resamples == 100
    assert result.constant["column"] == ["rare"]
    # Binomial(100, 0.364), within four standard deviations.
    assert 17 <= result.constant["count"][0] <= 56
    assert "'rare' was constant" in result.warnings[0]


def test_groups_are_drawn_whole():
    # Two groups of four carry the dependence, so 1/16 of the resamples have none of it.
    wave = np.tile([1.0, -1.0], 50)
    other = np.tile([1.0, 1.0, -1.0, -1.0], 25)
    table = {
        "g": np.repeat(range(4), 100),
        "x": np.tile(wave, 4),
        "y": np.r_[wave + other, wave + other, other, other],
    }
    result = causant.bootstrap(table, test="fisher_z", group="g", resamples=1600)
    assert result.unit == "group"
    assert frequencies(result)["x", "---", "y"] == pytest.approx(15 / 16, abs=0.025)


def autoregressive(random, *shape):
    return signal.lfilter([1], [1, -0.8], random.normal(size=shape))


def test_blocks_follow_time_and_the_autocorrelation():
    x, y = autoregressive(np.random.default_rng(0), 2, 1000)
    table = pd.DataFrame({"t": range(1000), "x": x, "y": x + y})
    options = {"test": "fisher_z", "time": "t", "resamples": 10}
    result = causant.bootstrap(table, **options)
    assert result.unit == "block"
    assert 30 < result.block <= 100
    assert (
        causant.bootstrap(table.sample(frac=1, random_state=0), **options).to_json()
        == result.to_json()
    )


def test_check_lists_the_independences_that_fail(collider):
    assert causant.check(TRUTH, collider, test="fisher_z").failed["x"] == []
    result = causant.check([("rain", "wet"), ("wet", "hose")], collider, test="fisher_z")
    (row,) = result.failed.rows()
    assert (row["x"], row["y"], row["given"]) == ("hose", "rain", "wet")
    alone = causant.test(collider.hose, collider.rain, collider.wet, method="fisher_z")
    assert row["log_p_value"] == pytest.approx(alone.log_p_value)


@pytest.mark.parametrize("kind", ["dag", "cpdag", "pag"])
def test_check_holds_its_level_on_the_true_graph(kind):
    random = np.random.default_rng(1)
    weights = np.triu(random.random((7, 7)) < 0.35, 1) * random.uniform(0.5, 1, (7, 7))
    graph = causant.Graph.from_matrix(weights).convert(kind, hidden=[0] if kind == "pag" else None)
    mixing = np.linalg.inv(np.eye(7) - weights)
    results = [
        causant.check(graph, random.normal(size=(200, 7)) @ mixing, test="fisher_z")
        for _ in range(200)
    ]
    p_values = np.concatenate([result.independences["p_value"] for result in results])
    assert 0.03 < np.mean(p_values <= 0.05) < 0.07
    assert sum(len(result.failed["x"]) > 0 for result in results) <= 20


def test_check_with_hidden_nodes(collider):
    graph = [*TRUTH, ("season", "wet")]
    with pytest.raises(causant.Error, match="no column for the node 'season'.*hidden"):
        causant.check(graph, collider)
    assert causant.check(graph, collider, hidden="season").independences["y"] == ["rain"]


def test_analyze_permutes_blocks_within_groups():
    # The groups' levels make the columns dependent, but within a group they are not.
    random = np.random.default_rng(2)
    rejections = {"plain": 0, "blocks": 0}
    for _ in range(40):
        x, y = autoregressive(random, 2, 2, 300) + np.array([[0], [3]])
        table = {
            "t": np.tile(range(300), 2),
            "g": np.repeat(["a", "b"], 300),
            "x": x.ravel(),
            "y": y.ravel(),
        }
        shared = {"measure": "pearson", "search": "pc", "test": "fisher_z", "direction": "none"}
        plain = causant.analyze(table, columns=["x", "y"], **shared)
        blocks = causant.analyze(table, time="t", group="g", **shared)
        rejections["plain"] += plain.dependences["p_value"][0] <= 0.05
        rejections["blocks"] += blocks.dependences["p_value"][0] <= 0.05
    assert rejections["plain"] == 40
    assert rejections["blocks"] <= 7
    assert not any(b == "g" and mark == "-->" for _, mark, b in blocks.edges())


def test_commands(run, collider_file, tmp_path):
    assert (
        "in 20 resamples of the rows" in run("bootstrap", collider_file, "--resamples", 20).stdout
    )
    (tmp_path / "g.csv").write_text("from,to\nrain,wet\nwet,hose\n")
    assert (
        "1 of the graph's 1 independence failed"
        in run("check", collider_file, "--graph", tmp_path / "g.csv").stdout
    )
    assert "no option 'alhpa'" in run("bootstrap", collider_file, "--alhpa", 0.1, status=2).stderr


@pytest.mark.parametrize(
    ("function", "options", "message"),
    [
        (causant.bootstrap, {"gaps": "ignore"}, "no use without the option time"),
        (causant.analyze, {"gaps": "ignore"}, "no use without the option time"),
        (causant.analyze, {"alpha": 0.1, "search.alpha": 0.2}, "give either"),
        (causant.analyze, {"time": "hose", "measure.block": 5}, "in place of measure.block"),
    ],
)
def test_options_that_would_be_ignored_are_refused(collider, function, options, message):
    with pytest.raises(causant.Error, match=message):
        function(collider, **options)


def test_analyze_says_when_it_has_no_use_for_direction(collider):
    result = causant.analyze(collider, search="fci", test="fisher_z", direction="igci")
    assert any("direction had no use" in warning for warning in result.warnings)


def test_an_analysis_resamples_its_own_search(collider):
    options = {"test": "fisher_z", "alpha": 0.3, "forbidden": [("rain", "wet")], "resamples": 30}
    named = collider.assign(name=[f"day {k}" for k in range(len(collider))])
    found = frequencies(causant.analyze(named, **options).stability)
    assert found == frequencies(causant.bootstrap(collider, **options))
    assert found["wet", "-->", "rain"] == 1
    assert "stability" not in causant.analyze(collider, test="fisher_z")


def test_check_says_which_argument_comes_first(collider):
    with pytest.raises(causant.Error, match=r"check\(graph, table\)"):
        causant.check(collider, causant.Graph(TRUTH))
