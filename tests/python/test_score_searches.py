"""ges and boss, against the definitions of their scores and of an equivalence class."""

import itertools

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from scipy.special import gammaln

import causant

BOTH = pytest.mark.parametrize("method", ["ges", "boss"])


def colliders(dag):
    return {
        (frozenset((a, b)), middle)
        for (a, middle), (b, other) in itertools.combinations(dag, 2)
        if middle == other and (a, b) not in dag and (b, a) not in dag
    }


def is_acyclic(dag):
    return nx.is_directed_acyclic_graph(nx.DiGraph(list(dag)))


def members(result):
    """Every DAG that directs the open edges with no cycle and no new collider."""
    edges = result.edges()
    ways = [[(a, b)] if mark == "-->" else [(a, b), (b, a)] for a, mark, b in edges]
    dags = [set(dag) for dag in itertools.product(*ways) if is_acyclic(dag)]
    fewest = min(len(colliders(dag)) for dag in dags)
    return [dag for dag in dags if len(colliders(dag)) == fewest]


def linear_family(table, child, parents, penalty=1):
    def features(name):
        values = table[name].to_numpy()
        return (
            values[:, None] if values.dtype == float else values[:, None] == np.unique(values)[1:]
        )

    n, targets = len(table), features(child)
    targets = targets / targets.std(axis=0)
    design = np.column_stack([np.ones(n), *map(features, parents)])
    left = targets - design @ np.linalg.lstsq(design, targets, rcond=None)[0]
    coefficients = (design.shape[1] - 1) * targets.shape[1]
    return -n / 2 * np.linalg.slogdet(left.T @ left / n)[1] - penalty * coefficients * np.log(n) / 2


def counts_of(table, child, parents):
    """A row for every combination of the parents."""
    codes = [pd.factorize(table[name])[0] for name in [*parents, child]]
    counts = np.zeros([code.max() + 1 for code in codes])
    np.add.at(counts, tuple(codes), 1)
    return counts.reshape(-1, counts.shape[-1])


def discrete_family(table, child, parents):
    counts = counts_of(table, child, parents)
    shares = counts / np.maximum(counts.sum(axis=1, keepdims=True), 1)
    free = counts.size - len(counts)
    return (counts * np.log(np.where(counts, shares, 1))).sum() - free * np.log(len(table)) / 2


def bdeu_family(table, child, parents, prior_rows=5):
    counts = counts_of(table, child, parents)
    row, cell = prior_rows / len(counts), prior_rows / counts.size
    rows = gammaln(row) - gammaln(row + counts.sum(axis=1))
    return (
        rows.sum()
        + (gammaln(cell + counts) - gammaln(cell)).sum()
        - len(parents) * np.log(table.shape[1])
    )


def scorer(table, family):
    known = {}

    def score(dag):
        keys = [(child, *sorted(a for a, b in dag if b == child)) for child in table]
        known.update({key: family(table, key[0], key[1:]) for key in keys if key not in known})
        return sum(known[key] for key in keys)

    return score


def linear_model(seed, size=5, rows=150, density=0.6):
    random = np.random.default_rng(seed)
    weights = random.uniform(0.4, 1, (size, size)) * random.choice([-1, 1], (size, size))
    weights = np.triu(weights * (random.random((size, size)) < density), 1)
    # With exactly uncorrelated noise, the table has just the model's independences.
    noise = np.linalg.qr(np.column_stack([np.ones(rows), random.normal(size=(rows, size))]))[0]
    names = random.permutation(list("abcdefghijkl"[:size])).tolist()
    table = pd.DataFrame(noise[:, 1:] @ np.linalg.inv(np.eye(size) - weights), columns=names)
    return table, {(names[a], names[b]) for a, b in np.argwhere(weights)}


def labelled(table, names):
    return table.assign(
        **{name: pd.qcut(table[name], 3, labels=list("uvw")).astype(str) for name in names}
    )


FORMS = {
    "gaussian": ("", linear_family, {"penalty": 1}),
    "mixed": ("ab", linear_family, {"penalty": 1}),
    "discrete": ("abcde", discrete_family, {"penalty": 1}),
    "bdeu": ("abcde", bdeu_family, {"prior_rows": 5}),
}


@BOTH
@pytest.mark.parametrize("form", FORMS)
def test_the_score_and_the_gains_are_as_defined(method, form):
    names, family, options = FORMS[form]
    table = labelled(linear_model(0, rows=600)[0], names)
    result = causant.discover(table, method, **options)
    assert (result["settings"]["score"], result["kind"]) == (form, "cpdag")
    score, dags = scorer(table, family), members(result)
    assert len(dags[0]) >= 3
    assert [score(dag) for dag in dags] == pytest.approx([result["score"]] * len(dags), abs=1e-5)
    gains = [
        [score(dag) - score(dag - {(a, b), (b, a)}) for a, _, b in result.edges()] for dag in dags
    ]
    assert any(np.allclose(each, result["edges"]["gain"], atol=1e-5) for each in gains)


@pytest.mark.parametrize("form", FORMS)
def test_no_change_of_one_edge_in_any_member_improves_on_ges(form):
    names, family, options = FORMS[form]
    for seed in range(8):
        table = labelled(linear_model(seed)[0], names)
        result = causant.discover(table, "ges", **options)
        score = scorer(table, family)
        for dag, edge in itertools.product(members(result), itertools.permutations(table, 2)):
            changed = (dag ^ {edge}) - {edge[::-1]}
            assert not is_acyclic(changed) or score(changed) < result["score"] + 1e-4


@BOTH
def test_the_true_independences_give_the_true_class(method):
    for seed in range(25):
        table, dag = linear_model(seed, size=7, rows=4000, density=0.35)
        assert dag in members(causant.discover(table, method, penalty=0.001))


def test_turning_and_more_starts_never_lower_the_score_and_sometimes_raise_it():
    tables = [linear_model(seed, size=12, density=0.5)[0] for seed in range(10)]
    for method, less, more in [("ges", {"turning": False}, {}), ("boss", {}, {"starts": 5})]:
        gains = [
            causant.discover(table, method, **more)["score"]
            - causant.discover(table, method, **less)["score"]
            for table in tables
        ]
        assert min(gains) > -1e-6
        assert max(gains) > 1


@BOTH
def test_max_parents_holds_and_is_reported(method):
    table, _ = linear_model(1, size=6, rows=1000, density=0.9)
    result = causant.discover(table, method, max_parents=2)
    assert max(dict(nx.DiGraph(list(members(result)[0])).in_degree).values()) == 2
    assert "max_parents" in result["bounds"][0]


@BOTH
def test_more_columns_than_rows(method):
    result = causant.discover(np.random.default_rng(0).normal(size=(10, 30)), method)
    assert np.isfinite(result["edges"]["gain"]).all()
    assert "no more parents" in result["bounds"][0]


def test_boss_forgets_under_a_memory_limit_and_finds_the_same():
    table, _ = linear_model(2, size=12, density=0.5)
    tight = causant.discover(table, "boss", memory_limit="20KB")
    assert tight.edges() == causant.discover(table, "boss").edges()


def test_auto_counts_few_valued_numbers_only_with_rows_enough():
    ratings = np.random.default_rng(0).integers(7, size=(2000, 3))
    assert causant.discover(ratings, "ges")["settings"]["score"] == "bdeu"
    assert causant.discover(ratings[:300], "ges")["settings"]["score"] == "gaussian"


@BOTH
def test_a_hidden_cause_of_all_columns_does_not_stall_the_search(method):
    noise = np.random.default_rng(0).normal(size=(2000, 23))
    result = causant.discover(noise[:, 1:] + noise[:, :1], method, penalty=0.001)
    assert len(result.edges()) > 220
    assert "densely joined" in result.warnings[0]


def test_seventy_copies_of_a_category():
    column = np.tile(["a", "b"], 20)
    table = pd.DataFrame({f"z{k}": column for k in range(70)})
    assert len(causant.discover(table, "ges").edges()) == 69


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"score": "gaussian"}, "column 'a' is categorical"),
        ({"score": "bdeu"}, "column 'b' has more than 10"),
        ({"prior_rows": 3}, "'prior_rows' does not apply to the score mixed"),
        ({"score": "bdeu", "penalty": 2}, "'penalty' does not apply"),
        ({"test": "kci"}, "'test'"),
        ({"max_parents": 0, "required": [("a", "b")]}, "column 'b' has more required parents"),
    ],
)
def test_refusals(options, message):
    with pytest.raises(causant.Error, match=message):
        causant.discover(labelled(linear_model(0)[0], "a"), "ges", **options)


@BOTH
def test_knowledge_directs_the_class_and_what_follows_from_it(method):
    a, b, c = np.random.default_rng(0).normal(size=(3, 500)).cumsum(axis=0)
    table = {"a": a, "b": b, "c": c}
    assert causant.discover(table, method).edges() == [("a", "---", "b"), ("b", "---", "c")]
    result = causant.discover(table, method, knowledge=causant.Knowledge(tiers=[["c"], ["b"]]))
    assert (result.edges(), result["kind"]) == ([("b", "-->", "a"), ("c", "-->", "b")], "pdag")
