import numpy as np
import pytest

import causant


def columns(count, rows=2000):
    return np.random.default_rng(0).normal(size=(count, rows))


def never_together(a, b):
    first_half = np.arange(len(a)) < len(a) // 2
    return {"a": np.where(first_half, a, np.nan), "b": np.where(first_half, np.nan, b)}


def edges_of(table):
    return sorted(causant.discover(table, test="fisher_z", alpha=0.001, missing="drop").edges())


def test_a_constant_has_no_edge_even_to_a_column_with_too_few_values():
    w, x, e = columns(3)
    e[2:] = np.nan
    table = {"e": e, "k": np.zeros_like(e), "w": w, "x": x}
    assert edges_of(table) == [("e", "---", "w"), ("e", "---", "x")]


def test_an_untested_edge_makes_no_collider():
    u, v, a, b = columns(4)
    table = {"u": u, "v": v, **never_together(u + a, v + b)}
    assert edges_of(table) == [("a", "---", "b"), ("a", "---", "u"), ("b", "---", "v")]


def test_meeks_rules_leave_an_untested_edge_undirected():
    u, v, a, b = columns(4)
    table = {"u": u, "v": v, **never_together(u + v + a, b)}
    assert edges_of(table) == [("a", "---", "b"), ("u", "-->", "a"), ("v", "-->", "a")]


def test_meeks_rules_do_not_take_an_untested_edge_for_absent():
    a, u, m, b = columns(4)
    m = a + u + m
    table = {"m": m, "u": u, **never_together(a, m + b)}
    # u --> m directs m --> b, since u and b were found apart.
    assert ("m", "-->", "b") in edges_of(table)
    # Without such a test, a --> m and u --> m direct nothing.
    table["u"] = never_together(u, b)["a"]
    assert {("a", "-->", "m"), ("u", "-->", "m"), ("b", "---", "m")} <= set(edges_of(table))


@pytest.mark.parametrize("test", ["cmi", "hscic", "hsncic", "partial_dcor"])
def test_a_level_that_the_permutations_cannot_reach_is_refused(test):
    x, noise = columns(2, rows=60)
    table = {"x": x, "y": x + 0.1 * noise}
    with pytest.raises(causant.Error, match=r"below 1/1000.*test\.permutations"):
        causant.discover(table, test=test, alpha=0.0005)
    enough = causant.discover(table, test=test, alpha=0.0005, **{"test.permutations": 1999})
    assert enough.edges() == [("x", "---", "y")]
