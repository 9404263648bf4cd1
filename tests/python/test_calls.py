import json
import pickle

import numpy as np
import pandas as pd
import pytest

import causant

COLLIDER = [("hose", "-->", "wet"), ("rain", "-->", "wet")]


def test_containers_do_not_change_a_result(collider, collider_file):
    table = causant.read_csv(collider_file)
    p_values = {
        causant.test(get("rain"), get("hose"), given=get("wet")).p_value
        for get in (collider.get, table.__getitem__, lambda name: collider[name].tolist())
    }
    assert len(p_values) == 1
    assert p_values.pop() < 1e-6


def test_options_reach_the_method(collider):
    result = causant.test(collider.rain, collider.wet, method="hsic", permutations=199, seed=7)
    assert result.p_value == pytest.approx(1 / 200)
    assert (result.method, result.n, result.settings.seed) == ("hsic", 400, 7)
    with pytest.raises(causant.Error, match="'permutations'") as failure:
        causant.test(collider.rain, collider.wet, permutation=9)
    assert failure.value.status == "invalid_argument"


def test_inner_options_go_in_a_dict_or_dotted(collider):
    for options in ({"test_options": {"no_such": 1}}, {"test.no_such": 1}):
        with pytest.raises(causant.Error, match="fisher_z.* has no option 'no_such'"):
            causant.discover(collider, test="fisher_z", **options)


def test_missing_cell_is_named_or_dropped(collider):
    collider.loc[5, "rain"] = np.nan
    with pytest.raises(causant.Error, match="row 5, column 'rain'") as failure:
        causant.test(collider.rain, collider.wet)
    assert pickle.loads(pickle.dumps(failure.value)).status == "bad_data"
    assert causant.test(collider.rain, collider.wet, missing="drop").n == 399


def test_warnings_are_never_lost(collider):
    constant = np.full(400, 0.1)
    with pytest.warns(causant.DataWarning, match="constant"):
        assert causant.measure(constant, collider.wet) == 0
    result = causant.test(constant, collider.wet)
    assert "constant" in result.warnings[0]
    assert str(result).startswith("warning: ")


def test_underflowed_p_value_prints_from_its_logarithm():
    x, noise = np.random.default_rng(0).normal(size=(2, 5000))
    result = causant.test(x, x + 0.1 * noise, method="pearson")
    assert result.p_value == 0
    assert f"e{int(np.floor(result.log_p_value / np.log(10)))}\n" in str(result)


def test_screen_gives_matrices_and_a_table(collider):
    result = causant.screen(collider, method="spearman")
    assert result.names == list(collider.columns)
    above = np.triu_indices(3, 1)
    assert result.value[above] == pytest.approx(collider.corr("spearman").to_numpy()[above])
    pairs = pd.DataFrame(result.pairs)
    assert {pairs.x[2], pairs.y[2]} == {"rain", "hose"}
    assert pairs.q_value[2] == result.q_value[0, 1]


def test_edges_carry_the_callers_names(collider, collider_file):
    for table in (collider, collider_file, collider.to_dict("list")):
        assert sorted(causant.discover(table, test="fisher_z").edges()) == COLLIDER
    numbered = causant.discover(collider.to_numpy(), test="fisher_z")
    assert numbered.edges() == [(0, "-->", 2), (1, "-->", 2)]


def test_analysis_survives_pickling(collider):
    analysis = causant.analyze(collider)
    copy = pickle.loads(pickle.dumps(analysis))
    assert sorted(copy.edges()) == COLLIDER
    assert (str(copy), copy.to_dot()) == (str(analysis), analysis.to_dot())
    assert json.loads(copy.to_json())["n"] == 400
    with pytest.raises(AttributeError, match="no 'edge', only .*edges"):
        _ = copy.edge


def test_help_comes_from_the_tables():
    for method in causant.methods().methods.rows():
        if method["family"] in ("measure", "conditional_test"):
            assert f"\n{method['name']} (" in causant.test.__doc__
    assert "  alpha: " in causant.discover.__doc__
