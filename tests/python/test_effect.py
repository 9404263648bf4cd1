import json

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf

import causant
from causant import Graph

STONES = [("size", "treatment"), ("size", "recovered"), ("treatment", "recovered")]
TRIANGLE = [("z", "x"), ("z", "y"), ("x", "y")]


@pytest.fixture(scope="module")
def stones():
    """Table 6.1 of the thesis."""
    counts = [("A", "small", 81, 87), ("A", "large", 192, 263)]
    counts += [("B", "small", 234, 270), ("B", "large", 55, 80)]
    rows = [(t, s, int(k < good)) for t, s, good, total in counts for k in range(total)]
    return pd.DataFrame(rows, columns=["treatment", "size", "recovered"])


@pytest.fixture(scope="module")
def confounded():
    z, w, a, b = np.random.default_rng(0).normal(size=(4, 2000))
    x = z**2 + a
    t = np.where(np.cos(2 * z) + b > 0, "yes", "no")
    noise = np.random.default_rng(1).normal(size=2000)
    y = 2 * x + 3 * z**2 + np.sin(2 * z) + w + noise
    u = (t == "yes") * (1 + z**2) + 3 * np.cos(2 * z) + noise
    return pd.DataFrame(
        {"z": z, "w": w, "x": x, "t": t, "y": y, "u": u, "v": np.sin(x) + z**2 + noise}
    )


def test_kidney_stones(stones):
    found = causant.effect(stones, "treatment", "recovered", STONES)
    assert found.baseline_mean == pytest.approx(0.832546, abs=5e-7)
    assert found.treated_mean == pytest.approx(0.778875, abs=5e-7)
    assert (found.method, found.given, found.baseline, found.treated) == (
        "stratified",
        ["size"],
        "A",
        "B",
    )
    unadjusted = causant.effect(stones, "treatment", "recovered", given=[])
    assert unadjusted.effect == pytest.approx((289 - 273) / 350)
    turned = causant.effect(stones, "treatment", "recovered", STONES, treated="A", outcome=0)
    assert (turned.effect, turned.standard_error) == pytest.approx(
        (found.effect, found.standard_error)
    )


def test_stratified_error_is_that_of_the_influence_function(stones):
    t, y = stones.treatment == "B", stones.recovered
    means = stones.groupby(["size", "treatment"]).recovered.mean().unstack().loc[stones["size"]]
    a, b = means.to_numpy().T
    chance = t.groupby(stones["size"]).transform("mean")
    influence = b - a + t * (y - b) / chance - ~t * (y - a) / (1 - chance)
    found = causant.effect(stones, "treatment", "recovered", STONES)
    assert found.standard_error == pytest.approx(influence.std() / np.sqrt(700), rel=0.01)


@pytest.mark.parametrize(("x", "term"), [("x", "x"), ("t", "t[T.yes]")])
def test_linear_effect_equals_statsmodels(confounded, x, term):
    rows = confounded[:150].assign(g=list("abc") * 50)
    fit = smf.ols(f"y ~ {x} + z + w + g", rows).fit(cov_type="HC3", use_t=True)
    found = causant.effect(rows, x, "y", given=["z", "w", "g"], method="linear", confidence=0.9)
    wanted = fit.params[term], fit.bse[term], fit.pvalues[term], *fit.conf_int(0.1).loc[term]
    ours = found.effect, found.standard_error, found.p_value, found.lower, found.upper
    assert ours == pytest.approx(wanted, rel=1e-8)


@pytest.mark.parametrize(
    ("x", "y", "values", "truth"),
    [
        ("x", "y", {}, 2),
        ("t", "u", {}, 2),
        ("x", "v", {"baseline": 0, "treated": 1.5}, np.sin(1.5)),
    ],
)
def test_nonlinear_effect_removes_confounding_that_a_line_cannot(confounded, x, y, values, truth):
    found = causant.effect(confounded, x, y, given=["z", "w"], **values)
    assert found.method == "nonlinear"
    assert abs(found.effect - truth) < 3 * found.standard_error < 0.35
    line = causant.effect(confounded, x, y, given=["z", "w"], method="linear", **values)
    assert abs(line.effect - truth) > 3 * line.standard_error


@pytest.mark.parametrize("method", ["linear", "nonlinear"])
def test_order_threads_units_and_missing_rows_do_not_matter(confounded, method):
    def effect(rows, **options):
        found = causant.effect(rows, "x", "y", given=["z", "w"], method=method, **options)
        return np.array([found.effect, found.lower, found.upper])

    rows = confounded[:700]
    wanted = effect(rows)
    assert (effect(rows[::-1][rows.columns[::-1]], threads=3) == wanted).all()
    moved = rows.assign(z=rows.z + 1e9, x=rows.x * 1e200, y=rows.y * 1e190)
    assert effect(moved) * 1e10 == pytest.approx(wanted, rel=1e-4)
    gappy = pd.concat([rows, rows[:3].assign(z=np.nan)])
    assert (effect(gappy, missing="drop") == wanted).all()
    with pytest.raises(causant.Error, match="row 700, column 'z'"):
        effect(gappy)


def test_redundant_and_constant_adjusters_change_nothing(confounded):
    rows = confounded.assign(sum=confounded.z + confounded.w, flat=0.1)
    plain, more = (
        causant.effect(rows, "x", "y", given=given, method="linear")
        for given in (["z", "w"], ["z", "w", "sum", "flat"])
    )
    assert (more.effect, more.upper) == pytest.approx((plain.effect, plain.upper))


@pytest.mark.parametrize("method", ["linear", "nonlinear"])
def test_exact_fit_is_reported_and_rounding_is_no_effect(confounded, method):
    for slope in 0, 2:
        rows = confounded[:600].assign(y=lambda r, slope=slope: slope * r.x + r.z + r.w)
        found = causant.effect(rows, "x", "y", given=["z", "w"], method=method)
        assert slope - 1e-6 < found.lower < slope < found.upper < slope + 1e-6
        assert "'y' is determined by x, w, z" in found.warnings[0]


def test_tiny_share_of_the_outcome_is_still_an_effect(confounded):
    plain, swamped = (
        causant.effect(rows, "x", "y", given=["z", "w"], method="linear")
        for rows in (confounded, confounded.assign(y=confounded.y + 1e9 * confounded.z))
    )
    assert (swamped.lower, swamped.upper) == pytest.approx((plain.lower, plain.upper), rel=1e-4)
    assert not swamped.warnings


def test_graph_over_lags_is_refused(collider, run, tmp_path):
    graph = causant.discover(collider, method="var_lingam", lags=1)
    rows = pd.concat([collider.add_suffix("[t]"), collider.shift().add_suffix("[t-1]")], axis=1)[1:]
    for call in [
        lambda: causant.effect(collider, "rain", "wet", graph),
        lambda: causant.effect(rows, "rain[t]", "wet[t]", graph),
        lambda: causant.adjustment(graph, "rain[t]", "wet[t]"),
        lambda: causant.Sem.fit(rows, graph),
        lambda: causant.Sem.random(graph=graph),
    ]:
        with pytest.raises(causant.Error, match="over lags"):
            call()
    graph.save(tmp_path / "graph.txt")
    question = "--x", "rain[t]", "--y", "wet[t]"
    assert "over lags" in run("adjustment", tmp_path / "graph.txt", *question, status=2).stderr


def test_graph_alone_can_answer(confounded):
    found = causant.effect(confounded, "y", "x", TRIANGLE)
    assert (found.effect, found.lower, found.upper, found.method) == (0, 0, 0, "graph")
    assert "no causal path" in found.warnings[0]


def test_learned_graph_is_taken(collider):
    found = causant.effect(collider, "rain", "wet", causant.discover(collider, test="fisher_z"))
    assert found.given == ["hose"]
    assert found.lower < 1 < found.upper


def test_graph_with_no_member_falls_back_on_parent_sets(confounded):
    square = Graph([(a, "---", b) for a, b in ("xy", "yw", "wz", "zx")])
    found = causant.effect(confounded, "x", "y", square, method="linear")
    assert found.effects["given"] == ["", "", "z"]
    assert "no DAG has" in found.warnings[0]
    with pytest.raises(causant.Error, match="the data lack 'z', a possible parent of 'x'"):
        causant.effect(confounded.drop(columns="z"), "x", "y", square)


@pytest.mark.parametrize(
    ("x", "y", "options", "message"),
    [
        ("xx", "y", {"graph": TRIANGLE}, "no column 'xx'; the nearest is 'x'"),
        ("x", "u", {"graph": TRIANGLE}, "the graph has no node 'u'"),
        ("x", "x", {"given": []}, "both 'x'"),
        ("x", "y", {}, "needs the option 'graph', or 'given'"),
        ("x", "y", {"graph": [("x", "y"), ("y", "z"), ("z", "x")]}, "the cycle"),
        ("x", "y", {"graph": [("x", "y"), ("h", "x"), ("h", "y")]}, "identified.*x <-- h --> y"),
        ("x", "y", {"graph": [("x", "o-o", "y")]}, "cannot be identified"),
        ("x", "y", {"graph": TRIANGLE, "given": []}, "leaves open the path x <-- z --> y"),
        ("x", "y", {"given": "z", "adjustment": "minimal"}, "both choose"),
        ("x", "y", {"given": "twice", "method": "linear"}, "determined, or nearly, by twice"),
        ("x", "y", {"given": "twice"}, "determined, or nearly, by twice"),
        ("step", "y", {"given": "z"}, "determined, or nearly, by z"),
        ("step", "y", {"given": "z", "method": "stratified"}, "no row has step = "),
        ("flat", "y", {"given": []}, "it is constant"),
        ("x", "y", {"given": [], "method": "stratified"}, "'x' is continuous"),
        ("x", "y", {"given": [], "baseline": 0, "treated": 99}, "outside the rows' range"),
        ("x", "y", {"given": [], "treated": 1}, "must both name"),
        ("three", "y", {"given": []}, "must both name a value of 'three': a, b, c"),
        ("x", "three", {"given": []}, "'outcome' must name the label"),
        ("x", "y", {"given": [], "outcome": 3}, "'y' is never 3"),
        ("tiny", "huge", {"given": []}, "beyond the range of numbers; rescale 'tiny' or 'huge'"),
        ("huge", "tiny", {"given": []}, "beyond the range of numbers"),
        ("t", "y", {"given": [], "treated": "yess"}, "no label 'yess'; the nearest is 'yes'"),
        ("x", "y", {"given": "z", "memory_limit": 1000}, "needs .* bytes"),
    ],
)
def test_refusals_name_the_cause(confounded, x, y, options, message):
    rows = confounded[:600]
    rows = rows.assign(twice=2 * rows.x, step=rows.z > 0, flat=1, three=list("abc") * 200)
    rows = rows.assign(tiny=1e-200 * rows.x, huge=1e200 * rows.y)
    with pytest.raises(causant.Error, match=message):
        causant.effect(rows, x, y, **options)


def test_command(run, stones, tmp_path):
    stones.to_csv(tmp_path / "stones.csv", index=False, lineterminator="\r\n")
    Graph(STONES).save(tmp_path / "dag.graphml")
    Graph(STONES).convert("cpdag").save(tmp_path / "open.graphml")
    words = "effect", tmp_path / "stones.csv", "--x", "treatment", "--y", "recovered"
    assert "0.778875 against 0.832546" in run(*words, "--graph", tmp_path / "dag.graphml").stdout
    assert (
        "between -0.0536712 and 0.0457143"
        in run(*words, "--graph", tmp_path / "open.graphml").stdout
    )
    found = json.loads(run(*words, "--given", "size", "--json").stdout)
    assert found["effect"] == causant.effect(stones, "treatment", "recovered", STONES).effect
    assert "nearest is 'size'" in run(*words, "--given", "sise", status=2).stderr
