"""lingam, cam, resit and rcc; and the hard inputs of every search that fits a model."""

import itertools
import json

import networkx as nx
import numpy as np
import pandas as pd
import pytest

import causant

NONLINEAR = ["cam", "resit", "rcc"]
DIRECTED = ["lingam", *NONLINEAR]
EVERY = pytest.mark.parametrize("method", ["ges", "boss", *DIRECTED])
DIAMOND = [("d", "b"), ("d", "c"), ("b", "a"), ("c", "a")]


def arrows(result):
    return {(a, b) for a, mark, b in result.edges() if mark == "-->"}


def diamond(rows=400, seed=0):
    noise = np.random.default_rng(seed).uniform(-1, 1, (5, rows))
    d = 2 * noise[0]
    b = d**2 + 0.7 * noise[1]
    c = 2 * np.sin(1.5 * d) + noise[2]
    a = 2 * np.tanh(b - 1) + np.abs(c) + 0.6 * noise[3]
    return pd.DataFrame({"d": d, "b": b, "e": noise[4], "a": a, "c": c})


def skewed_linear(seed, size=6, rows=700):
    random = np.random.default_rng(seed)
    weights = np.triu(random.uniform(0.5, 1, (size, size)) * (random.random((size, size)) < 0.5), 1)
    data = random.exponential(size=(rows, size)) @ np.linalg.inv(np.eye(size) - weights)
    order = random.permutation(size)
    return data[:, order], weights[np.ix_(order, order)]


def plain_lingam_order(data):
    def standard(x):
        return (x - x.mean()) / x.std()

    def residual(y, x):
        return y - x * np.mean(standard(x) * y) / x.std()

    def entropy(x):
        u = standard(x)
        even, odd = np.mean(np.log(np.cosh(u))) - 0.37457, np.mean(u * np.exp(-u * u / 2))
        return -79.047 * even**2 - 7.4129 * odd**2

    def ratio(x, y):
        return entropy(y) + entropy(residual(x, y)) - entropy(x) - entropy(residual(y, x))

    left, order = dict(enumerate(data.T)), []
    while left:
        sums = {i: sum(min(ratio(left[i], left[j]), 0) ** 2 for j in left if j != i) for i in left}
        order.append(min(sums, key=sums.get))
        cause = left.pop(order[-1])
        left = {j: residual(values, cause) for j, values in left.items()}
    return order


def test_lingam_orders_as_its_definition_does_even_where_the_model_is_wrong():
    for seed in range(4):
        data = np.tanh(skewed_linear(seed, rows=333)[0] / 3)
        names = [f"x{k}" for k in range(6)]
        result = causant.discover(pd.DataFrame(data, columns=names), "lingam")
        assert list(result["order"]) == [names[k] for k in plain_lingam_order(data)]


def test_lingam_finds_the_graph_and_its_least_squares_coefficients():
    data, weights = skewed_linear(0, rows=3000)
    data *= [1, 10, 0.1, 5, 100, 1]
    names = list("fbdace")
    result = causant.discover(pd.DataFrame(data, columns=names), "lingam")
    found = result["coefficients"]
    assert np.array_equal(found != 0, weights != 0)
    centred = data - data.mean(axis=0)
    for effect, is_cause in enumerate(weights.T != 0):
        fit = np.linalg.lstsq(centred[:, is_cause], centred[:, effect], rcond=None)[0]
        assert found[is_cause, effect] == pytest.approx(fit, rel=1e-9)
    in_matrix = [found[names.index(a), names.index(b)] for a, _, b in result.edges()]
    assert list(result["edges"]["coefficient"]) == in_matrix
    assert (result["kind"], result.warnings) == ("dag", [])
    assert len(causant.discover(data, "lingam", penalty=0).edges()) == 15


def test_lingam_turns_a_forbidden_arrow_and_ignores_one_that_a_path_explains():
    noise = np.random.default_rng(0).uniform(-1, 1, (600, 3))
    chain = pd.DataFrame(noise.cumsum(axis=1), columns=list("abc"))

    def found(*forbidden):
        return arrows(causant.discover(chain, "lingam", forbidden=forbidden))

    assert found(("a", "c")) == {("a", "b"), ("b", "c")}
    assert found(("a", "b")) == {("b", "a"), ("b", "c")}
    assert found(("a", "b"), ("b", "c")) == {("b", "a"), ("c", "b")}
    assert found(("a", "b"), ("b", "a")) == {("b", "c")}
    assert ("b", "c") in arrows(causant.discover(chain, "lingam", required=[("b", "a")]))


def test_lingam_warns_of_gaussian_noise(collider):
    assert "passes for Gaussian" in causant.discover(collider, "lingam").warnings[0]


@pytest.mark.parametrize("method", ["cam", "resit"])
def test_additive_noise_directs_a_diamond(method):
    result = causant.discover(diamond(), method)
    assert arrows(result) == set(DIAMOND)
    assert max(result["edges"]["p_value"]) < 1e-6
    order = list(result["order"])
    assert all(order.index(a) < order.index(b) for a, b in DIAMOND)


@pytest.mark.parametrize("method", ["cam", "resit"])
def test_an_edge_has_the_p_value_of_the_chosen_test(method):
    table = diamond()
    edges = causant.discover(table, method, test="rcot")["edges"].rows()
    found = next(row for row in edges if (row["from"], row["to"]) == ("b", "a"))
    alone = causant.test(table["a"], table["b"], given=table["c"], method="rcot")
    assert found["log_p_value"] == pytest.approx(alone["log_p_value"], rel=1e-6)


def test_cam_finds_few_edges_among_independent_columns():
    data = np.random.default_rng(0).normal(size=(500, 40))
    # 1,560 arrows at a level of 0.001.
    assert len(causant.discover(data, "cam").edges()) <= 6


def test_rcc_explains_away_the_ends_of_a_chain_unless_votes_are_averaged():
    table = diamond(800).drop(columns="c").assign(f=np.random.default_rng(1).normal(size=800))
    table["a"] = np.sin(table["b"]) + 0.3 * np.random.default_rng(2).normal(size=800)
    result = causant.discover(table, "rcc")
    assert arrows(result) == {("d", "b"), ("b", "a")}
    assert all(result["edges"]["probability"] > result["edges"]["reverse_probability"])
    assert arrows(causant.discover(table, "rcc", votes="mean")) > arrows(result)
    assert arrows(causant.discover(table[["b", "d"]], "rcc")) == {("d", "b")}
    assert "300 rows" in causant.discover(table, "rcc", max_rows=300)["bounds"][0]


def test_rcc_warns_of_fewer_rows_than_it_was_trained_on():
    assert "with 99, expect" in causant.discover(diamond(99), "rcc").warnings[0]
    assert causant.discover(diamond(100), "rcc").warnings == []


@pytest.mark.parametrize("method", ["ges", "boss"])
def test_a_score_warns_of_an_identifier(method):
    table = (diamond(60) > 0).astype(str)
    assert causant.discover(table, method).warnings == []
    keyed = table.assign(key=[f"k{row}" for row in range(60)])
    result = causant.discover(keyed, method, include="key")
    assert "'key' has 60 labels in 60 rows" in result.warnings[0]


def test_cam_says_that_it_pools_rare_labels():
    table = diamond(1200)[["e"]].assign(kind=[f"k{row % 600}" for row in range(1200)])
    result = causant.discover(table, "cam", forbidden=[("e", "kind")])
    assert "'kind' has 600 labels; all but the 511" in result.warnings[0]


def test_rcc_takes_a_model_of_its_own_kind_alone(tmp_path):
    small = {"pairs": 1500, "most_rows": 200, "steps": 200, "networks": 1, "recipes": "rcc"}
    causant.Classifier.train(None, None, "rcc_graph", **small).save(tmp_path / "own")
    table = diamond(200)[["b", "d", "e"]]
    own, usual = (causant.discover(table, "rcc", **o) for o in ({"model": tmp_path / "own"}, {}))
    assert [{a, b} for a, _, b in own.edges()] == [{"b", "d"}]
    assert own["edges"]["probability"][0] != usual["edges"]["probability"][0]
    causant.Classifier.pretrained("ncc").save(tmp_path / "other")
    with pytest.raises(causant.Error, match="method rcc_graph"):
        causant.discover(table, "rcc", model=tmp_path / "other")


@pytest.mark.parametrize("method", DIRECTED)
def test_a_categorical_column_is_refused_by_name(method):
    with pytest.raises(causant.Error, match="column 'kind' is categorical"):
        causant.discover(diamond(60).assign(kind=list("uvw") * 20), method)


@pytest.mark.parametrize("method", ["cam", "resit"])
def test_a_categorical_column_in_the_first_tier_is_a_cause(method):
    table = diamond(450).assign(kind=list("uvw") * 150)
    table["b"] += table["kind"].map({"u": 0, "v": 1, "w": -1})
    knowledge = causant.Knowledge(tiers=[["kind"], list("abcde")])
    found = arrows(causant.discover(table, method, knowledge=knowledge))
    assert {("kind", "b"), ("d", "b"), ("d", "c")} <= found


@EVERY
def test_no_order_of_columns_or_count_of_threads_changes_a_bit(method):
    table = diamond(120)
    first = list(causant.discover(table, method, threads=1)["edges"].rows())
    for threads, names in enumerate(["abcde", "edcba", "caebd"], 2):
        again = causant.discover(table[list(names)], method, threads=threads)["edges"].rows()
        assert list(again) == first


@EVERY
def test_units_and_the_order_of_rows_do_not_matter(method):
    table = (diamond(200) * 1024).round()
    moved = table.assign(a=table["a"] + 1e12, b=table["b"] * 1e200, c=table["c"] * 1e-100)
    assert causant.discover(moved[::-1], method).edges() == causant.discover(table, method).edges()


@EVERY
def test_incomplete_rows_are_refused_or_dropped_and_counted(method):
    table = diamond(150)
    table.loc[[3, 4, 5], "b"] = table.loc[[5, 9], "c"] = np.nan
    with pytest.raises(causant.Error, match="'b'"):
        causant.discover(table, method)
    result = causant.discover(table, method, missing="drop")
    assert (result["n"], result["dropped_rows"]) == (146, 4)
    assert any("dropped 4 of 150; column 'b'" in warning for warning in result.warnings)
    assert result.edges() == causant.discover(table.dropna(), method).edges()
    table.loc[2:, "e"] = np.nan
    with pytest.raises(causant.Error, match="complete rows, but has 2; column 'e'"):
        causant.discover(table, method, missing="drop")


@EVERY
def test_a_constant_column_stands_alone(method):
    table = diamond(150)
    result = causant.discover(table.assign(bc=0.1), method)
    assert result.edges() == causant.discover(table, method).edges()
    assert "'bc' is constant" in result.warnings[0]
    assert causant.discover(np.ones((30, 3)), method).edges() == []


@EVERY
def test_collinear_columns_give_finite_evidence(method):
    table = diamond(200).assign(sum=lambda t: t["d"] + t["e"], twin=lambda t: t["a"])
    result = causant.discover(table, method)
    assert {"a", "twin"} in [{a, b} for a, _, b in result.edges()]
    assert not pd.DataFrame(result["edges"].rows()).isna().any(axis=None)
    assert any("deterministic" in warning for warning in result.warnings)


@EVERY
def test_random_knowledge_is_obeyed_whatever_the_data_say(method):
    for seed in range(4 if method in NONLINEAR else 30):
        random = np.random.default_rng(seed)
        table = pd.DataFrame(skewed_linear(seed, size=8, rows=50)[0], columns=list("abcdefgh"))
        order = random.permutation(table.columns).tolist()
        forward = [tuple(pair) for pair in random.permutation([*itertools.combinations(order, 2)])]
        required = set(forward[:2])
        forbidden = {*forward[2:6], *(pair[::-1] for pair in forward[4:9])}
        tiers = [order[:2], order[4:7]] if seed % 2 else []
        knowledge = causant.Knowledge(required, forbidden, tiers)
        result = causant.discover(table, method, knowledge=knowledge)
        possible = arrows(result) | {
            way for a, mark, b in result.edges() if mark == "---" for way in [(a, b), (b, a)]
        }
        assert required <= arrows(result)
        assert not possible & forbidden
        assert not tiers or not possible & set(itertools.product(tiers[1], tiers[0]))
        assert nx.is_directed_acyclic_graph(nx.DiGraph(list(arrows(result))))


@EVERY
def test_a_memory_limit_is_kept(method):
    with pytest.raises(causant.Error, match="memory"):
        causant.discover(diamond(), method, memory_limit=500)


@EVERY
def test_the_command_and_python_show_the_same_graph(method, run, tmp_path):
    diamond(150).to_csv(file := tmp_path / "diamond.csv", index=False)
    result = causant.discover(file, method)
    edges = json.loads(run("discover", file, "--method", method, "--json").stdout)["edges"]
    assert [(row["from"], row["mark"], row["to"]) for row in edges] == result.edges()
    for text in run("discover", file, "--method", method).stdout, repr(result):
        assert result.edges()[0][1] in text
