"""The searches by conditional tests. tests/causal/discovery checks FCI on true independences."""

import itertools
import json

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from scipy import stats

import causant

pytestmark = pytest.mark.filterwarnings("ignore::causant.DataWarning")

DIRECTING = ["pc", "sgs", "fci", "rfci", "kcl"]
SEARCHES = {name: {} for name in [*DIRECTING, "undirected"]} | {"blanket": {"target": "B"}}
each_search = pytest.mark.parametrize("method", SEARCHES)
each_directing_search = pytest.mark.parametrize("method", DIRECTING)


def sample(arrows, rows=400, seed=0, weight=None, nodes=""):
    """A linear model, from text such as "AB BC". The noises are exactly uncorrelated, so partial
    correlations vanish just where the graph says."""
    random = np.random.default_rng(seed)
    dag = nx.DiGraph([tuple(arrow) for arrow in arrows.split()])
    dag.add_nodes_from(nodes)
    noise = random.normal(size=(rows, len(dag)))
    noise = np.linalg.qr(noise - noise.mean(axis=0))[0] * rows**0.5
    table = pd.DataFrame(noise, columns=sorted(dag))
    for node in nx.topological_sort(dag):
        for parent in dag.predecessors(node):
            table[node] += (weight or random.uniform(0.5, 1)) * table[parent]
    return table


def search(table, method, **options):
    options = {"test": "fisher_z", **SEARCHES[method], **options}
    return causant.discover(table, method, **options)


def exact(table, method, **options):
    return search(table, method, alpha=1 - 1e-7, **options)


def text(graph):
    return "; ".join(" ".join(edge) for edge in graph.edges())


def pairs(graph):
    return {frozenset((a, b)) for a, _, b in graph.edges()}


def arrows_of(graph):
    return {(a, b) for a, mark, b in graph.edges() if mark == "-->"}


def random_arrows(random, nodes, density):
    ordered = itertools.combinations(random.permutation(list(nodes)), 2)
    return " ".join(a + b for a, b in ordered if random.uniform() < density)


@pytest.mark.parametrize("method", ["fci", "rfci"])
def test_pags_of_known_models(method):
    graph = exact(sample("DA DC DB AB CB"), method)
    assert text(graph) == "A o-> B; A o-o D; C o-> B; C o-o D; D o-> B"
    assert graph["kind"] == "pag"
    assert list(graph["rule_counts"]) == [0, 0, 1, 0, 0, 0, 0, 0, 0, 0]
    confounded = sample("AB HB HC DC CE").drop(columns="H")
    assert text(exact(confounded, method)) == "A o-> B; B <-> C; C --> E; D o-> C"


def test_only_fci_looks_beyond_the_neighbours():
    table = sample("ZU ZV UY VX GU GX HV HY").drop(columns=["G", "H"])
    removed = {(row["x"], row["y"]): row["given"] for row in exact(table, "fci")["removed"].rows()}
    assert removed["X", "Y"] == "U, V, Z"
    assert frozenset("XY") in pairs(exact(table, "pc")) & pairs(exact(table, "rfci"))
    assert frozenset("XY") not in pairs(exact(table, "sgs"))
    bounded = exact(table, "fci", max_depth=2)
    assert frozenset("XY") in pairs(bounded)
    assert "max_depth" in bounded["bounds"][0]


def test_a_ring_shows_selection_unless_that_is_ruled_out():
    table = sample("AP BP BQ CQ CR DR DS AS")
    kept, selected = table[list("ABCD")], table[list("PQRS")]
    table = kept - selected.to_numpy() @ np.linalg.lstsq(selected, kept, rcond=None)[0]
    assert text(exact(table, "fci")) == "A --- B; A --- D; B --- C; C --- D"
    assert text(exact(table, "fci", selection_bias=False)) == "A o-o B; A o-o D; B o-o C; C o-o D"


def test_moral_graphs_and_blankets_of_random_models():
    random = np.random.default_rng(0)
    for seed in range(20):
        arrows = random_arrows(random, "ABCDEFGH", 0.3)
        table = sample(arrows, seed=seed, nodes="ABCDEFGH")
        moral = nx.moral_graph(nx.DiGraph([tuple(arrow) for arrow in arrows.split()]))
        moral.add_node("B")
        for conditioning in ("all", "blankets"):
            graph = exact(table, "undirected", conditioning=conditioning)
            assert pairs(graph) == set(map(frozenset, moral.edges))
            assert graph["kind"] == "undirected"
        blanket = exact(table, "blanket")
        assert list(blanket["blanket"]) == sorted(moral["B"])
        assert pairs(blanket) == {frozenset(("B", node)) for node in moral["B"]}
        assert set(blanket["removed"]["given"]) <= {", ".join(sorted(moral["B"]))}
        assert exact(table, "sgs").edges() == exact(table, "pc").edges()


@pytest.mark.parametrize("width", [5, 20])
def test_undirected_tests_the_partial_correlations(width):
    random = np.random.default_rng(1)
    data = random.normal(size=(200, width)) @ (
        np.eye(width) + 0.1 * random.normal(size=(width,) * 2)
    )
    graph = search(pd.DataFrame(data).add_prefix("c"), "undirected")
    found = [(r["from"], r["to"], r["p_value"], True) for r in graph["edges"].rows()]
    found += [(r["x"], r["y"], r["p_value"], False) for r in graph["removed"].rows()]
    assert len(found) == width * (width - 1) // 2
    for first, second, p_value, is_edge in found:
        pair = [int(first[1:]), int(second[1:])]
        others = np.c_[np.ones(200), np.delete(data, pair, axis=1)]
        left = data[:, pair] - others @ np.linalg.lstsq(others, data[:, pair], rcond=None)[0]
        z = np.arctanh(np.corrcoef(left.T)[0, 1]) * np.sqrt(200 - (width - 2) - 3)
        assert p_value == pytest.approx(2 * stats.norm.sf(abs(z)), rel=1e-8)
        assert is_edge == (p_value <= 0.05)


def test_undirected_warns_when_too_few_rows_leave_dependent_columns_apart():
    random = np.random.default_rng(0)
    close = random.normal(size=(16, 1)) + 0.2 * random.normal(size=(16, 12))
    assert "lacks some real edges" in search(close, "undirected").warnings[0]
    assert search(sample("AB CD"), "undirected").warnings == []


def test_kcl_ratios_follow_their_formula():
    table = sample("AC BC", rows=150)
    vote = next(search(table, "kcl")["votes"].rows())
    assert (vote["x"], vote["middle"], vote["y"], vote["n"]) == ("A", "C", "B", 150)

    def gram(name):
        gaps = np.abs(table[name].to_numpy() - table[name].to_numpy()[:, None])
        return np.exp(-0.5 * (gaps / np.median(gaps[np.triu_indices(150, 1)])) ** 2)

    x, y, z = map(gram, "ABC")
    centring = np.eye(150) - 1 / 150
    left = 0.15 * np.linalg.inv(centring @ z @ centring + 0.15 * np.eye(150)) @ centring
    hscic = np.trace(left @ (x * z) @ left.T @ centring @ (y * z))
    hsic = np.trace(centring @ x @ centring @ y)
    assert vote["ratio"] == pytest.approx(150**2 / np.sum(z**2) * hscic / hsic, rel=1e-6)


def test_kcl_directs_by_votes():
    graph = search(sample("AC BC CD", weight=1), "kcl")
    assert text(graph) == "A --> C; B --> C; C --> D"
    cast = [
        (v["x"] + v["middle"] + v["y"], v["rigorous"], v["relative"]) for v in graph["votes"].rows()
    ]
    assert cast == [("ACB", 1, 1), ("ACD", 0, 0), ("BCD", 0, 0)]
    assert text(search(sample("AB BC", weight=1), "kcl")) == "A --- B; B --- C"
    confounded = sample("AB HB HC DC", weight=1).drop(columns="H")
    assert text(search(confounded, "kcl")) == "A --> B; B <-> C; D --> C"
    assert "100 rows" in search(confounded, "kcl", max_rows=100)["bounds"][0]


def test_kcl_finds_a_shielded_collider():
    table = sample("AC BC", rows=600, weight=1.5)
    table["B"] += 0.2 * table["A"]
    assert text(search(table, "pc")) == "A --- B; A --- C; B --- C"
    assert text(search(table, "kcl")) == "A --- B; A --> C; B --> C"


@each_directing_search
def test_a_forbidden_pair_is_no_evidence_of_a_collider(method):
    table = sample("BA BC CD")
    graph = search(table, method, forbidden=["A->C", "C->A"])
    assert graph.edges() == search(table, method).edges()
    assert {mark for _, mark, _ in graph.edges()} <= {"---", "o-o"}
    row = next(graph["removed"].rows())
    assert (row["x"], row["y"], row["n"]) == ("A", "C", 0)
    assert np.isnan(row["p_value"])
    true_collider = search(sample("AB CB"), method, forbidden=["A->C", "C->A"])
    assert [(a, mark[2], b) for a, mark, b in true_collider.edges()] == [
        ("A", ">", "B"),
        ("C", ">", "B"),
    ]


@each_directing_search
def test_knowledge_directs_edges(method):
    mark = "o->" if "fci" in method else "-->"
    assert text(search(sample("XY"), method, tiers="X<Y")) == f"X {mark} Y"
    assert text(search(sample("XY YZ"), method, forbidden=["Y->X"])) == f"X {mark} Y; Y --> Z"
    with pytest.raises(causant.Error, match="cycle"):
        search(sample("AB BC"), method, required=["A->B", "B->C", "C->A"])


@each_directing_search
def test_knowledge_overrules_the_tests_and_says_so(method):
    graph = search(sample("AB CB", nodes="D"), method, required=["B->A", "D->A"])
    assert {("B", "A"), ("D", "A")} <= arrows_of(graph)
    assert any("required edges: D --> A" in warning for warning in graph.warnings)
    conflict = next(graph["conflicts"].rows())
    assert (conflict["from"], conflict["to"]) == ("A", "B")
    assert "knowledge" in conflict["reason"]


@each_directing_search
def test_small_samples_keep_the_knowledge_and_make_no_cycle(method):
    random = np.random.default_rng(2)
    conflicts = 0
    for seed in range(40):
        table = sample(random_arrows(random, "ABCDEFGH", 0.4), 200, seed, nodes="ABCDEFGH")[:50]
        a, b, c, d, e, f, *_ = random.permutation(list(table))
        required = [f"{a}->{b}", f"{b}->{c}"]
        graph = search(table, method, required=required, forbidden=[f"{d}->{a}"], tiers=f"{e}<{f}")
        assert {(a, b), (b, c)} <= arrows_of(graph)
        assert not {(d, a), (f, e)} & arrows_of(graph)
        assert nx.is_directed_acyclic_graph(nx.DiGraph(list(arrows_of(graph))))
        conflicts += len(graph["conflicts"]["from"])
    assert conflicts > 0


@pytest.mark.parametrize("method", ["fci", "rfci"])
def test_no_arrowhead_points_back_at_an_ancestor(method, auto_mpg):
    graph = search(auto_mpg, method, missing="drop")
    directed = nx.DiGraph(list(arrows_of(graph)))
    directed.add_nodes_from(graph["nodes"])
    for a, mark, b in graph.edges():
        assert not (mark[2] == ">" and nx.has_path(directed, b, a))
        assert not (mark[0] == "<" and nx.has_path(directed, a, b))
    assert any("ancestor" in reason for reason in graph["conflicts"]["reason"])


@pytest.mark.parametrize("conditioning", ["all", "blankets"])
def test_undirected_obeys_knowledge_of_edges(conditioning):
    knowledge = {"required": ["A->D"], "forbidden": ["A->B", "B->A"]}
    graph = search(sample("AB BC CD"), "undirected", conditioning=conditioning, **knowledge)
    assert text(graph) == "A --- D; B --- C; C --- D"


@pytest.mark.parametrize(
    ("method", "options", "message"),
    [
        ("undirected", {"tiers": "A<B"}, "undirected .* no tiers"),
        ("undirected", {"forbidden": ["A->B"]}, "A --> B forbidden one way only"),
        ("blanket", {"target": "A", "required": ["A->B"]}, "blanket takes no background knowledge"),
        ("blanket", {}, "needs the option 'target'"),
        ("blanket", {"target": "b"}, "'target'.*'b'.*'B'"),
        ("sgs", {}, "sgs .* at most 15 columns, but the data has 16"),
        ("fci", {"test": "hscic", "alpha": 1e-4}, "cannot fall below 1/1000"),
    ],
)
def test_refusals_name_their_cause(method, options, message):
    with pytest.raises(causant.Error, match=message):
        causant.discover(sample("AB", nodes="CDEFGHIJKLMNOP"), method, **options)


@each_search
def test_all_120_column_orders_give_one_graph(method):
    table = sample("AB CB BD CD DE", rows=300, weight=0.35)[:60]
    orders = itertools.permutations(table)
    (graph,) = {text(search(table[list(order)], method, alpha=0.2)) for order in orders}
    assert graph.count(";") >= 1


@each_search
def test_mixed_columns_with_gaps_at_any_thread_count(method):
    table = sample("AB CB BD", rows=300, weight=1)
    table["C"] = np.where(table["C"] > 0, "high", "low")
    table["E"] = 0.1
    table.loc[:19, "D"] = np.nan
    with pytest.raises(causant.Error, match="column 'D'"):
        search(table, method, test="auto")
    one, many = (search(table, method, test="auto", missing="drop", threads=t) for t in (1, 5))
    assert one["dropped_rows"] == 20
    assert {frozenset(pair) for pair in ("AB", "CB", "BD")} <= pairs(one)
    assert not any("E" in pair for pair in pairs(one))
    assert one.edges() == many.edges()
    assert list(one["edges"]["log_p_value"]) == list(many["edges"]["log_p_value"])


@each_search
def test_a_pair_with_no_common_rows_keeps_its_edge(method):
    table = sample("AB")
    table.loc[:199, "A"] = table.loc[200:, "B"] = np.nan
    graph = search(table, method, missing="drop")
    assert pairs(graph) == {frozenset("AB")}
    assert np.isnan(graph["edges"]["p_value"][0])
    assert any("no test at all stands behind 1 " in warning for warning in graph.warnings)


def test_pilot_tests_settle_plain_dependences_but_remove_no_edge():
    table = sample("AB BC CD", rows=16000)
    piloted, plain = (search(table, "pc", test="rcot", pilot=flag) for flag in (True, False))
    assert text(piloted) == text(plain) == "A --- B; B --- C; C --- D"
    assert list(piloted["removed"]["p_value"]) == list(plain["removed"]["p_value"])
    assert (set(piloted["edges"]["n"]), set(plain["edges"]["n"])) == ({2000}, {16000})
    assert any("stopped at 2000 rows" in bound for bound in piloted["bounds"])
    assert not any("pilot" in bound for bound in plain["bounds"])


@each_search
def test_the_command_agrees(method, run, tmp_path):
    table = sample("AB CB BD")
    table.to_csv(tmp_path / "table.csv", index=False)
    flags = [word for key, value in SEARCHES[method].items() for word in (f"--{key}", value)]
    words = ["discover", tmp_path / "table.csv", "--method", method, "--test", "fisher_z", *flags]
    edges = json.loads(run(*words, "--json").stdout)["edges"]
    expected = search(table, method).edges()
    assert [(edge["from"], edge["mark"], edge["to"]) for edge in edges] == expected
    assert expected[0][1] in run(*words).stdout
