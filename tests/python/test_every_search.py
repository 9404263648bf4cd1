"""What holds of every search, including those that are added later."""

import itertools

import numpy as np
import pandas as pd
import pytest

import causant

SEARCHES = [row["name"] for row in causant.methods().methods.rows() if row["family"] == "search"]
NAMES = ["a", "b", "c", "d", "e"]
PAIRS = list(itertools.permutations(NAMES, 2))


def random_table(random, rows=150):
    """Weak links, within a row and from the row before, so that ties and conflicts are common."""
    values = random.uniform(-1, 1, (rows, len(NAMES)))
    for cause, effect in itertools.combinations(range(len(NAMES)), 2):
        if random.random() < 0.6:
            source = np.roll(values[:, cause], random.random() < 0.25)
            values[:, effect] += random.uniform(0.2, 1) * source
    return pd.DataFrame(values, columns=random.permutation(NAMES))


def random_knowledge(random, kinds):
    """It agrees with one order of the columns, which is seldom the true one."""
    order = random.permutation(NAMES).tolist()
    forward = list(itertools.combinations(order, 2))
    required = [forward[k] for k in random.permutation(len(forward))[:2]]
    others = [pair for pair in PAIRS if pair not in required]
    knowledge = {
        "required": required,
        "forbidden": [others[k] for k in random.permutation(len(others))[:6]],
        "tiers": [order[:2], order[2:3], order[4:]],
    }
    return {kind: knowledge[kind] for kind in kinds}


def search(table, method, **knowledge):
    keys = {option["key"] for option in causant.methods().options_of(method, "search")}
    options = {"test": "fisher_z", "target": "c", "lags": 1}
    if method == "kcl":
        del options["test"]
    options = {key: value for key, value in options.items() if key in keys}
    return causant.discover(table, method, **options, **knowledge)


def breaches(found, required=(), forbidden=(), tiers=()):
    links = found["links" if "links" in found.keys() else "edges"].rows()  # noqa: SIM118
    links = [(row["from"], row["mark"], row["to"], row.get("lag", 0)) for row in links]
    barred = set(forbidden)
    for early, late in itertools.combinations(tiers, 2):
        barred |= set(itertools.product(late, early))
    kept = {(a, b) for a, mark, b, _ in links if mark == "-->"}
    if found.kind == "undirected":
        kept = {pair for a, _, b, _ in links for pair in [(a, b), (b, a)]}
    # Where the only direction allowed would close a cycle, the edge stays open and is reported.
    conflicts = found["conflicts"].rows() if "conflicts" in found.keys() else []  # noqa: SIM118
    reported = [{row[end].removesuffix("[t]") for end in ("from", "to")} for row in conflicts]
    for pair in required:
        if pair not in kept:
            yield f"{pair} is required"
    for a, mark, b, lag in links:
        is_open = mark in ("---", "o-o") and {a, b} not in reported
        may_cause = [(a, b)] * (mark == "-->") + [(a, b), (b, a)] * is_open
        if barred.intersection(may_cause) or (lag == 0 and mark == "-->" and (b, a) in required):
            yield f"{a} {mark} {b} is ruled out"


@pytest.mark.parametrize("method", SEARCHES)
@pytest.mark.parametrize("kinds", ["tiers", "required", "forbidden", "tiers required forbidden"])
def test_knowledge_is_obeyed_or_refused_by_name(method, kinds):
    random = np.random.default_rng(len(kinds))
    for _ in range(4):
        table, knowledge = random_table(random), random_knowledge(random, kinds.split())
        try:
            found = search(table, method, **knowledge)
        except causant.Error as error:
            refusal = str(error)
            assert method in refusal
            assert any(word in refusal for word in ["knowledge", *kinds.split()])
        else:
            assert list(breaches(found, **knowledge)) == [], knowledge


@pytest.mark.parametrize("method", SEARCHES)
def test_any_order_of_the_columns_gives_one_graph_that_each_format_keeps(method):
    random = np.random.default_rng(0)
    table = random_table(random)
    found = search(table, method)
    for _ in range(3):
        assert search(table[random.permutation(NAMES)], method).graph == found.graph
    for format in ("json", "graphml", "matrix", "edges", "tetrad"):
        assert causant.Graph.from_text(found.to_text(format)) == found.graph
