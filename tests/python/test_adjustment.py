"""Adjustment sets against their definition, by brute force."""

import itertools
import json

import networkx as nx
import numpy as np
import pytest

import causant
from causant import Graph


def random_dag(random, size, density):
    order = random.permutation(list("abcdefgh"[:size])).tolist()
    edges = [pair for pair in itertools.combinations(order, 2) if random.random() < density]
    return sorted(order), edges


def subsets(nodes):
    return [list(s) for k in range(len(nodes) + 1) for s in itertools.combinations(nodes, k)]


class Linear:
    """A DAG with generic coefficients: a set is valid when regression recovers the effect."""

    def __init__(self, nodes, edges, random):
        self.at = {node: k for k, node in enumerate(nodes)}
        direct = np.zeros((len(nodes), len(nodes)))
        for a, b in edges:
            direct[self.at[a], self.at[b]] = random.uniform(0.5, 1.5)
        self.total = np.linalg.inv(np.eye(len(nodes)) - direct)
        self.covariance = self.total.T @ np.diag(random.uniform(0.5, 2, len(nodes))) @ self.total

    def regress(self, x, y, given):
        """The coefficient of x, and its asymptotic variance."""
        columns, target = [self.at[node] for node in (x, *given)], self.at[y]
        inverse = np.linalg.inv(self.covariance[np.ix_(columns, columns)])
        slopes = inverse @ self.covariance[columns, target]
        noise = self.covariance[target, target] - slopes @ self.covariance[columns, target]
        return slopes[0], noise * inverse[0, 0]

    def is_valid(self, x, y, given):
        return abs(self.regress(x, y, given)[0] - self.total[self.at[x], self.at[y]]) < 1e-9


def colliders(edges):
    adjacent = {frozenset(edge) for edge in edges}
    pairs = itertools.permutations(edges, 2)
    return {(a, m, b) for (a, m), (b, n) in pairs if m == n and {a, b} not in adjacent}


def members(edges):
    """The DAGs that are Markov equivalent to this one."""
    wanted = colliders(edges)
    for flips in itertools.product([1, -1], repeat=len(edges)):
        other = [edge[::flip] for edge, flip in zip(edges, flips, strict=True)]
        if colliders(other) == wanted and nx.is_directed_acyclic_graph(nx.DiGraph(other)):
            yield other


def shared_graph(nodes, dags):
    marked = [(a, "-->" if all((a, b) in dag for dag in dags) else "---", b) for a, b in dags[0]]
    return Graph(marked, nodes)


def check_sets(graph, x, y, valid, candidates, **options):
    """Returns the result of asking for sets, if there is any."""
    for given in candidates:
        answer = causant.adjustment(graph, x, y, given, **options)
        assert answer.valid == (given in valid), (graph, x, y, given, answer.reason)
    if not valid:
        with pytest.raises(causant.Error, match="cannot be identified"):
            causant.adjustment(graph, x, y, **options)
        return None
    found = causant.adjustment(graph, x, y, **options)
    assert found.optimal in valid
    assert [given for given in subsets(found.minimal) if given in valid] == [found.minimal]
    assert not set(found.forbidden) & {node for given in valid for node in given}
    return found


@pytest.mark.parametrize("kind", ["dag", "hidden", "cpdag", "pdag"])
def test_valid_sets_are_those_that_recover_the_effect_in_every_member(kind):
    random = np.random.default_rng(0)
    outcomes = []
    for _ in range(40):
        nodes, edges = random_dag(random, 6, 0.45)
        dags = list(members(edges)) if kind.endswith("pdag") and len(edges) < 9 else [edges]
        if kind == "pdag" and edges:
            known = edges[random.integers(len(edges))]
            dags = [dag for dag in dags if known in dag]
        graph, models = shared_graph(nodes, dags), [Linear(nodes, dag, random) for dag in dags]
        for x, y, *others in [random.permutation(nodes).tolist() for _ in range(3)]:
            hidden = others[:2] if kind == "hidden" else []
            candidates = subsets(sorted(set(others) - set(hidden)))
            valid = [z for z in candidates if all(model.is_valid(x, y, z) for model in models)]
            found = check_sets(graph, x, y, valid, candidates, hidden=hidden)
            outcomes.append(found is not None)
            if found is None or hidden:
                continue
            parents = sorted(a for a, mark, b in graph.edges() if (mark, b) == ("-->", x))
            assert (found.parents if "parents" in found else None) == (
                parents if parents in valid else None
            )
            if found.forbidden:
                variances = [models[0].regress(x, y, given)[1] for given in valid]
                assert variances[valid.index(found.optimal)] == pytest.approx(min(variances))
    assert 0.2 < np.mean(outcomes) < 0.9


class Criterion:
    """The generalised adjustment criterion for a MAG or a PAG, path by path."""

    def __init__(self, graph):
        self.marks = {}
        for a, mark, b in graph.edges():
            self.marks[a, b], self.marks[b, a] = mark[2], mark[0].replace("<", ">")
        self.skeleton = nx.Graph(list(self.marks))
        self.possible = nx.DiGraph((a, b) for a, b in self.marks if self.marks[b, a] != ">")
        self.sure = nx.DiGraph(edge for edge in self.marks if self.is_directed(*edge))
        for each in (self.skeleton, self.possible, self.sure):
            each.add_nodes_from(graph.nodes)

    def is_directed(self, a, b):
        return self.marks.get((a, b)) == ">" and self.marks[b, a] == "-"

    def is_collider(self, a, m, b):
        return self.marks[a, m] == self.marks[b, m] == ">"

    def is_visible(self, x, child):
        strangers = set(self.skeleton) - {child, *self.skeleton[child]}
        return self.is_directed(x, child) and any(
            self.marks[path[-2], x] == ">"
            and all(self.is_collider(*t) and self.is_directed(t[1], child) for t in triples(path))
            for start in strangers
            for path in nx.all_simple_paths(self.skeleton, start, x)
        )

    def passes(self, a, m, b, given):
        if self.is_collider(a, m, b):
            return bool({m, *nx.descendants(self.sure, m)} & set(given))
        ends = self.marks[a, m] + self.marks[b, m]
        return m not in given and ("-" in ends or (ends == "oo" and (a, b) not in self.marks))

    def is_valid(self, x, y, given):
        causal = list(nx.all_simple_paths(self.possible, x, y))
        on_paths = {node for path in causal for node in path[1:]}
        forbidden = on_paths.union(*(nx.descendants(self.possible, node) for node in on_paths))
        others = [path for path in nx.all_simple_paths(self.skeleton, x, y) if path not in causal]
        return (
            all(self.is_visible(x, path[1]) for path in causal)
            and not forbidden & set(given)
            and not any(all(self.passes(*t, given) for t in triples(path)) for path in others)
        )


def triples(path):
    return zip(path, path[1:], path[2:], strict=False)


@pytest.mark.parametrize("kind", ["mag", "pag"])
def test_ancestral_graphs_meet_the_criterion_and_the_hidden_truth(kind):
    random = np.random.default_rng(1)
    identified_effects = 0
    for _ in range(60):
        nodes, edges = random_dag(random, 6, 0.35)
        edges += [(u, node) for u in "uv" for node in random.choice(nodes, 2, False).tolist()]
        truth = Linear([*nodes, "u", "v"], edges, random)
        graph = Graph(edges, nodes).convert(kind, hidden=["u", "v"])
        criterion = Criterion(graph)
        for x, y in [*list(criterion.sure.edges)[:2], random.choice(nodes, 2, False).tolist()]:
            candidates = subsets(sorted(set(nodes) - {x, y}))
            valid = [given for given in candidates if criterion.is_valid(x, y, given)]
            assert all(truth.is_valid(x, y, given) for given in valid)
            found = check_sets(graph, x, y, valid, candidates)
            identified_effects += bool(found is not None and found.forbidden)
    assert identified_effects > 10


def test_ida_gives_the_effect_of_every_member():
    random = np.random.default_rng(2)
    ranges = 0
    for _ in range(40):
        nodes, edges = random_dag(random, 5, 0.5)
        dags, truth = list(members(edges)), Linear(nodes, edges, random)
        # Rows with exactly the model's covariance.
        noise = random.normal(size=(30, 5))
        rows = np.linalg.qr(noise - noise.mean(0))[0] @ np.linalg.cholesky(truth.covariance).T
        x, y = random.choice(nodes, 2, False).tolist()
        parent_sets = [[a for a, b in dag if b == x] for dag in dags]
        wanted = {0 if y in z else round(truth.regress(x, y, z)[0], 6) for z in parent_sets}
        for rule in ("optimal", "minimal", "parents"):
            table = dict(zip(nodes, rows.T, strict=True))
            found = causant.effect(table, x, y, shared_graph(nodes, dags), adjustment=rule)
            assert set(found.effects["effect"].round(6)) == wanted
            assert [found.least, found.greatest] == pytest.approx(
                [min(wanted), max(wanted)], abs=1e-6
            )
            assert found.identified == (len(wanted) == 1) == (not np.isnan(found.effect))
        ranges += len(wanted) > 1
    assert ranges > 10


@pytest.mark.parametrize(
    ("edges", "kind", "options", "message"),
    [
        ([("x", "y"), ("y", "z"), ("z", "x")], None, {}, "the cycle x --> y --> z --> x"),
        ([("x", "why")], None, {}, "no node 'y'"),
        ([("x", "y")], None, {"given": ["z"]}, "given: the graph has no node 'z'"),
        ([("x", "---", "y")], None, {}, "x --- y may start a causal path, and its direction"),
        ([("x", "y")], "mag", {}, "x --> y may start a causal path, and the graph allows a hidden"),
        ([("x", "o->", "y")], None, {}, "x o-> y may start a causal path"),
        ([("x", "--o", "y")], None, {}, "does not allow for selection"),
        ([("x", "---", "y")], "undirected", {}, "undirected graph"),
        ([("x", "m"), ("m", "y"), ("x", "<->", "y")], None, {}, "not a MAG"),
        ([("x", "y"), ("u", "x"), ("u", "y")], None, {"hidden": "u"}, "path x <-- u --> y"),
    ],
)
def test_refusals_name_the_cause(edges, kind, options, message):
    with pytest.raises(causant.Error, match=message):
        causant.adjustment(Graph(edges, kind=kind), "x", "y", **options)


def test_command(run, tmp_path):
    edges = [("a", "x"), ("a", "m"), ("b", "m"), ("b", "y"), ("x", "y")]
    Graph(edges).save(tmp_path / "m.graphml")
    words = "adjustment", tmp_path / "m.graphml", "--x", "x", "--y", "y"
    found = json.loads(run(*words, "--json").stdout)
    assert (found["optimal"], found["minimal"], found["parents"]) == (["b"], [], ["a"])
    assert "open the path x <-- a --> m <-- b --> y" in run(*words, "--given", "m").stdout
    assert run(*words, "--given", "").stdout.startswith("valid")
