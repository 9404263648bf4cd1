import json

import numpy as np
import pandas as pd
import pytest

import causant

# From (cause, lag, effect) to the coefficient. The causes at lag 0 come earlier in the alphabet.
LAGGED = {("a", 1, "a"): 0.6, ("b", 1, "b"): 0.5, ("a", 2, "b"): 0.5, ("b", 1, "c"): -0.5}
MIXED = {**LAGGED, ("d", 1, "d"): 0.5, ("c", 0, "d"): 0.7}
OPTIONS = {
    "pcmci": {"test": "fisher_z", "alpha": 0.001},
    "pcmci_plus": {"test": "fisher_z", "alpha": 0.001},
    "var_lingam": {},
    "timino": {"test": "fisher_z", "alpha": 0.001, "mechanism": "linear"},
}
every_search = pytest.mark.parametrize("method", OPTIONS)


def simulate(model, n=1500, seed=0, link=lambda values: values):
    noise = np.random.default_rng(seed).uniform(-1.5, 1.5, size=(4, n))
    series = dict(zip("abcd", noise, strict=True))
    terms = sorted(model.items(), key=lambda item: item[0][2])
    for t in range(2, n):
        for (cause, lag, effect), weight in terms:
            value = series[cause][t - lag]
            series[effect][t] += weight * (value if cause == effect else link(value))
    return pd.DataFrame(series)


def search(table, method, **options):
    return causant.discover(table, method, **{"lags": 2, **OPTIONS[method], **options})


def links(graph, mark="-->"):
    rows = graph["links"].rows()
    return {(row["from"], row["lag"], row["to"]) for row in rows if row["mark"] == mark}


@pytest.fixture(scope="module")
def lagged():
    return simulate(LAGGED)


@pytest.fixture(scope="module")
def mixed():
    return simulate(MIXED)


@every_search
def test_finds_the_lagged_links(lagged, method):
    graph = search(lagged, method)
    assert links(graph) == set(LAGGED)
    assert ("a[t-2]", "-->", "b[t]") in graph.edges()
    assert len(graph["nodes"]) == 12


@pytest.mark.parametrize("method", ["pcmci_plus", "var_lingam", "timino"])
def test_directs_a_link_within_one_step(mixed, method):
    assert links(search(mixed, method)) == set(MIXED)
    renamed = mixed.rename(columns={"c": "d", "d": "c"})
    assert ("d", 0, "c") in links(search(renamed, method))


@pytest.mark.parametrize("colliders", ["majority", "conservative", "single"])
def test_pcmci_plus_directs_only_what_the_tests_imply(colliders):
    chain = simulate({("a", 0, "b"): 0.7, ("b", 0, "c"): 0.7})
    found = search(chain, "pcmci_plus", colliders=colliders)
    assert (links(found), links(found, "---")) == (set(), {("a", 0, "b"), ("b", 0, "c")})
    model = {("a", 0, "c"): 0.7, ("b", 0, "c"): 0.7, ("c", 0, "d"): 0.7}
    assert links(search(simulate(model), "pcmci_plus", colliders=colliders)) == set(model)


def test_a_link_of_pcmci_is_tested_given_the_parents_of_both_ends(lagged):
    graph = search(lagged, "pcmci", parent_alpha=0.001, correction="holm")
    row = next(row for row in graph["links"].rows() if (row["from"], row["to"]) == ("a", "b"))
    given = np.c_[lagged.b.shift(1), lagged.a.shift(3)][4:]
    plain = causant.test(lagged.a.shift(2)[4:], lagged.b[4:], given, method="fisher_z")
    assert (row["statistic"], row["n"]) == pytest.approx((plain.statistic, 1496))
    assert row["p_value"] < row["q_value"] <= 32 * row["p_value"]


def test_var_lingam_chooses_the_lags_and_gives_least_squares(mixed):
    graph = causant.discover(mixed * [1, 1, 1, 100], "var_lingam")
    assert graph["lags"] == 2
    found = [row["coefficient"] for row in graph["links"].rows() if row["to"] == "d"]
    design = np.c_[mixed.c, mixed.d.shift(1), np.ones(len(mixed))][2:]
    assert found == pytest.approx(np.linalg.lstsq(design, 100 * mixed.d[2:])[0][:2] / [1, 100])


def test_var_lingam_warns_of_gaussian_noise():
    graph = causant.discover(np.random.default_rng(0).normal(size=(300, 4)), "var_lingam", lags=1)
    assert "passes for Gaussian" in graph.warnings[0]


@pytest.mark.parametrize("method", ["pcmci", "pcmci_plus", "timino"])
def test_kernel_tests_find_a_square(method):
    model = {("a", 1, "a"): 0.4, ("a", 1, "b"): 1.0}
    table = simulate(model, 500, link=np.square)[["a", "b"]]
    assert links(causant.discover(table, method, lags=1, alpha=0.001)) == set(model)


def test_timino_does_not_decide_under_feedback():
    table = simulate({("a", 1, "b"): 0.6, ("b", 1, "a"): 0.6, ("b", 1, "c"): 0.6})
    graph = search(table, "timino")
    assert graph["undecided"] == ["a", "b"]
    assert links(graph) == {("b", 1, "c")}
    assert "no model with independent noise" in graph.warnings[0]


@every_search
def test_order_of_rows_columns_and_threads_does_not_matter(mixed, method):
    table = mixed.assign(t=np.arange(1500) % 500, id=np.arange(1500) // 500)
    shuffled = table.sample(frac=1, random_state=0).iloc[:, ::-1]
    one = search(table, method, time="t", group="id", threads=1)
    assert one.to_json() == search(shuffled, method, time="t", group="id", threads=2).to_json()


@every_search
def test_many_short_groups_lose_only_their_first_rows(lagged, method):
    blocks = np.random.default_rng(0).permutation(np.arange(1500).reshape(150, 10)).ravel()
    graph = search(lagged.iloc[blocks].assign(block=np.arange(1500) // 10), method, group="block")
    assert graph["n"] == 150 * (8 if method == "var_lingam" else 6)
    assert links(graph) == set(LAGGED)


@every_search
def test_series_are_lagged_before_rows_are_dropped(lagged, method):
    table = lagged.copy()
    table.loc[700, "b"] = np.nan
    with pytest.raises(causant.Error, match="row 700, column 'b'"):
        search(table, method)
    graph = search(table, method, missing="drop")
    assert graph["dropped_rows"] == (3 if method == "var_lingam" else 5)
    assert links(graph) == set(LAGGED)


@every_search
def test_constant_and_exactly_delayed_series(lagged, method):
    graph = search(lagged.assign(k=0.1, e=np.roll(lagged.d, 1)), method)
    assert links(graph) == {*LAGGED, ("d", 1, "e")}
    assert any("'k' is constant" in text for text in graph.warnings)
    assert all(value == value for row in graph["links"].rows() for value in row.values())


@every_search
def test_a_forgotten_time_column_gets_a_warning(lagged, method):
    graph = search(lagged[:200].assign(year=np.arange(1801, 2001)), method)
    assert any("'year' moves in equal steps" in text for text in graph.warnings)


@every_search
def test_refusals_name_their_cause(lagged, method):
    with pytest.raises(causant.Error, match=r"too short: .* at least \d+ rows here, but .* 12"):
        search(lagged[:12], method)
    with pytest.raises(causant.Error, match="time: there is no column 'year'"):
        search(lagged, method, time="year")
    with pytest.raises(causant.Error, match="needs"):
        search(lagged, method, lags=100, memory_limit="1MB")
    labelled = lagged.assign(d=np.where(lagged.a.shift(1) + lagged.d > 0, "up", "down"))
    if method.startswith("pcmci"):
        assert ("a", 1, "d") in links(search(labelled, method))
    else:
        with pytest.raises(causant.Error, match="column 'd' is categorical"):
            search(labelled, method)


@every_search
def test_knowledge_holds_at_every_lag(mixed, method):
    table = mixed.assign(block=0)

    def pairs(**knowledge):
        graph = search(table, method, group="block", **knowledge)
        return {(cause, effect) for cause, _, effect in links(graph)}

    assert {("a", "b"), ("a", "a")} <= pairs()
    assert ("a", "b") not in pairs(forbidden=[("a", "b")])
    assert not {("a", "b"), ("a", "c")} & pairs(tiers=[["b", "c"], ["a"]])
    assert ("a", "d") in pairs(required=[("a", "d")]) - pairs()
    with pytest.raises(causant.Error, match="block --> a names the time or the group"):
        pairs(required=[("block", "a")])


def test_a_required_arrow_allows_feedback_and_directs_the_present():
    loop = {("a", 1, "b"): 0.5, ("b", 1, "a"): 0.5}
    graph = search(simulate({**loop, ("c", 0, "d"): 0.7}), "pcmci_plus", required=[("a", "b")])
    assert (links(graph), links(graph, "---")) == (set(loop), {("c", 0, "d")})
    graph = search(simulate({("c", 0, "d"): 0.7}), "pcmci_plus", required=[("d", "c")])
    assert links(graph) == {("d", 0, "c")}


@every_search
def test_the_command_and_the_printed_graph(lagged, method, run, tmp_path):
    lagged.assign(t=np.arange(1500))[::-1].to_csv(tmp_path / "a.csv", index=False)
    flags = [f"--{key}={value}" for key, value in OPTIONS[method].items()]
    words = "discover", tmp_path / "a.csv", "--method", method, "--time", "t", "--lags", 2, *flags
    rows = json.loads(run(*words, "--json").stdout)["links"]
    assert {(row["from"], row["lag"], row["to"]) for row in rows} == set(LAGGED)
    assert "a[t-2]" in run(*words).stdout
    assert "a[t-2]" in repr(search(lagged, method))


@pytest.mark.parametrize("call", ["discover", "bootstrap", "analyze"])
@pytest.mark.parametrize("choice", [{"columns": "a,b"}, {"exclude": "c,d,t,g"}])
def test_time_and_group_are_kept_whichever_columns_are_chosen(lagged, call, choice, run, tmp_path):
    table = lagged[:300].assign(t=range(300), g=np.repeat(["p", "q"], 150))[::-1]
    table.to_csv(path := tmp_path / "series.csv", index=False)
    options = {"search" if call == "analyze" else "method": "pcmci", "test": "fisher_z"}
    options |= {"time": "t", "group": "g"}

    def edges(result):
        return [(edge["from"], edge["to"]) for edge in json.loads(result)["edges"]]

    function = getattr(causant, call)
    expected = edges(function(table[["a", "b", "t", "g"]], **options).to_json())
    assert ("a[t-2]", "b[t]") in expected
    for source in (table, path):
        assert edges(function(source, **options, **choice).to_json()) == expected
    flags = [f"--{key}={value}" for key, value in (options | choice).items()]
    assert edges(run(call, path, "--json", *flags).stdout) == expected


def test_independences_are_not_read_from_a_graph_over_lags(lagged):
    found = search(lagged, "pcmci")
    for graph in (found, causant.Graph.from_text(found.to_text("tetrad"))):
        assert graph.convert("undirected").kind == "undirected"
        with pytest.raises(causant.Error, match="over lags"):
            graph.separated("a[t-1]", "b[t-1]")
        with pytest.raises(causant.Error, match="over lags"):
            graph.convert("cpdag")
        with pytest.raises(causant.Error, match="over lags"):
            causant.check(graph, lagged)
    unrolled = causant.Graph([("a[t-2]", "a[t-1]"), ("a[t-1]", "a[t]")])
    assert unrolled.separated("a[t-2]", "a[t]", "a[t-1]")


@pytest.mark.parametrize("method", ["var_lingam", "timino"])
def test_the_bootstrap_chooses_the_lags_once(lagged, method):
    options = {**OPTIONS[method], "resamples": 3}
    chosen = causant.bootstrap(lagged[:600], method, max_lag=4, **options)
    fixed = causant.bootstrap(lagged[:600], method, lags=2, **options)
    assert (chosen.lags, chosen.block) == (2, fixed.block)
    assert list(chosen.edges.rows()) == list(fixed.edges.rows())


@every_search
def test_blocks_shorter_than_the_lags_lose_no_link(lagged, method):
    result = causant.bootstrap(
        lagged[:400], method, lags=2, block=1, resamples=3, **OPTIONS[method]
    )
    assert result.failures == 0
    assert ("a[t-2]", "b[t]") in zip(result.edges["from"], result.edges["to"], strict=True)
