import io
import json
import pickle
import re

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from scipy import stats

import causant
from causant import Graph, Sem

MIXED = """
# A comment, and nodes in any order.
y = 2 * sin(x) + x * z - (kind == "b, c") + uniform(-1, 1)
x = 0.5 * z + normal(1, 0.5); z = normal()
kind = categorical(a: 1, "b, c": exp(z),
                   d: exp(z^2 / 2))
flag = categorical(no: 1 + 3 * (kind != "a"), yes: 1)
"""


def frame(table):
    columns = {name: np.asarray(table[name]) for name in table.names}
    for name, values in columns.items():
        if labels := table.labels(name):
            columns[name] = np.array(labels)[values.astype(int)]
    return pd.DataFrame(columns)


@pytest.fixture(scope="module")
def truth():
    return Sem(MIXED)


@pytest.fixture(scope="module")
def rows(truth):
    return frame(truth.sample(3000))


@pytest.fixture(scope="module")
def curved(truth, rows):
    return Sem.fit(rows, truth.graph, "nonlinear_sem")


@pytest.mark.parametrize(
    ("formula", "value"),
    [
        ("1 + 2 * 3 - 4 / 8", 6.5),
        ("-2^2 + 2**3^2 + 2^-1", 508.5),
        ("10 - 3 - 2 - -1", 6),
        ("max(1, min(5, 3)) * (2 <= 2) + (1 > 2) + .5e1", 8),
        ("sqrt(abs(-16)) + log(exp(2)) + floor(2.7) + sigmoid(0) + cos(0) + tanh(0)", 9.5),
    ],
)
def test_arithmetic(formula, value):
    assert np.asarray(Sem({"x": formula}).sample(1))[0] == pytest.approx(value)


@pytest.mark.parametrize(
    ("formula", "law"),
    [
        ("normal(1, 2)", stats.norm(1, 2)),
        ("Normal() + normal()", stats.norm(0, 2**0.5)),
        ("uniform(2, 5)", stats.uniform(2, 3)),
        ("laplace(1, 2)", stats.laplace(1, 2)),
        ("exponential(3)", stats.expon(0, 3)),
        ("student(2.5)", stats.t(2.5)),
        ("uniform() * 0.25 + bernoulli(0.2) * 0", stats.uniform(0, 0.25)),
    ],
)
def test_noise_follows_its_law(formula, law):
    assert stats.kstest(np.asarray(Sem({"x": formula}).sample(20000)), law.cdf).pvalue > 1e-3


def test_linear_model_has_its_covariance_and_coefficients():
    direct = np.array([[0, 0, -1], [2, 0, 0.5], [0, 0, 0]])
    sem = Sem.linear(direct, deviations=[1, 2, 0.5], intercepts=[0, 1, 2], noise="exponential")
    total = np.linalg.inv(np.eye(3) - direct)
    drawn = np.asarray(sem.sample(200000))
    assert np.cov(drawn.T) == pytest.approx(total.T @ np.diag([1, 4, 0.25]) @ total, rel=0.03)
    assert drawn.mean(0) == pytest.approx([0, 1, 2] @ total, abs=0.04)
    listed = {(row["from"], row["to"]): row["coefficient"] for row in sem.coefficients.rows()}
    assert listed == {("x2", "x1"): 2, ("x1", "x3"): -1, ("x2", "x3"): 0.5}


def test_kidney_stones_by_intervention():
    sem = Sem("""
        size = categorical(small: 357, large: 343)
        treatment = categorical(A: 87 + 176 * (size == "large"), B: 270 - 190 * ("large" == size))
        small = size == "small"; a = treatment == "A"
        recovered = bernoulli(small * (a * 81/87 + (1 - a) * 234/270) +
                              (1 - small) * (a * 192/263 + (1 - a) * 55/80))
    """)
    drawn = frame(sem.sample(200000))[["size", "treatment", "recovered"]]
    assert drawn.groupby("treatment").recovered.mean().tolist() == pytest.approx(
        [0.78, 0.826], abs=0.005
    )
    dag = [("size", "treatment"), ("size", "recovered"), ("treatment", "recovered")]
    fitted = Sem.fit(drawn, dag, categorical="recovered")
    for model in (sem, fitted):
        rates = [np.mean(model.sample(200000, {"treatment": t}, seed=1)["recovered"]) for t in "AB"]
        assert rates == pytest.approx([0.832546, 0.778875], abs=0.007)


def test_intervention_cuts_edges_and_keeps_other_noise(truth):
    cut = truth.intervene({"x": 3, "kind": "b, c"})
    assert cut.graph == Graph([("x", "y"), ("z", "y"), ("kind", "y"), ("kind", "flag")])
    before, after = frame(truth.sample(500, seed=4)), frame(cut.sample(500, seed=4))
    assert (after.x == 3).all() and (after.kind == "b, c").all() and (after.z == before.z).all()
    noises = [r.y - 2 * np.sin(r.x) - r.x * r.z + (r.kind == "b, c") for r in (before, after)]
    assert noises[0].to_numpy() == pytest.approx(noises[1].to_numpy())
    assert frame(truth.sample(500, 'x = 3, kind = "b, c"', seed=4)).equals(after)


def test_counterfactual_is_the_same_unit_under_the_intervention(truth):
    seen, wanted = (frame(truth.sample(5000, do, seed=2)) for do in (None, "x = z - 1"))
    found = frame(truth.counterfactual(seen[seen.columns[::-1]], "x = z - 1", seed=9))
    pd.testing.assert_frame_equal(found, wanted)
    with pytest.raises(causant.Error, match="counterfactual of 'kind' cannot be identified"):
        truth.counterfactual(seen, {"z": 0})
    only = truth.counterfactual(seen.iloc[0], {"z": 0}, targets="x")
    assert np.asarray(only) == pytest.approx([seen.x[0] - 0.5 * seen.z[0]])
    seen.loc[1, "y"] = np.nan
    gappy = np.asarray(truth.counterfactual(seen[:3], {"x": 0}, missing="drop")["y"])
    assert np.isnan(gappy).tolist() == [False, True, False]


@pytest.mark.parametrize(
    ("formula", "is_additive"),
    [
        ("normal(exp(x), 2)", 1),
        ("(x^2 + exp(normal())) / 2 - uniform()", 1),
        ("x * normal()", 0),
        ("normal(0, abs(x))", 0),
        ("tanh(x + normal())", 0),
        ("1 / (x + normal())", 0),
        ("bernoulli(sigmoid(x))", 0),
    ],
)
def test_additive_noise_is_recognised(formula, is_additive):
    assert Sem({"x": "normal()", "y": formula}).mechanisms["additive"][1] == is_additive


def test_linear_fit_equals_statsmodels(truth, rows):
    fitted = Sem.fit(rows, truth.graph, noise="gaussian")
    ols = smf.ols("y ~ x + z + kind", rows).fit()
    ours = {
        row["from"]: row["coefficient"] for row in fitted.coefficients.rows() if row["to"] == "y"
    }
    theirs = {re.sub(r"\[T\.(.*)\]", r"=\1", term): value for term, value in ols.params.items()}
    intercept = theirs.pop("Intercept")
    assert ours == pytest.approx(theirs, rel=1e-9)
    assert fitted.mechanisms["r_squared"][0] == pytest.approx(ols.rsquared)
    y = np.asarray(fitted.sample(100000, {"x": 0, "z": 0, "kind": "a"})["y"])
    assert (y.mean(), y.std()) == pytest.approx((intercept, ols.scale**0.5), abs=0.015)
    logit = smf.mnlogit("code ~ z", rows.assign(code=pd.factorize(rows.kind, sort=True)[0])).fit(
        disp=0
    )
    shares = np.bincount(np.asarray(fitted.sample(100000, {"z": 1})["kind"], int)) / 100000
    assert shares == pytest.approx(logit.predict(pd.DataFrame({"z": [1]})).to_numpy()[0], abs=0.006)


def test_nonlinear_fit_recovers_mechanisms(truth, rows, curved):
    for do in ({"z": -1.5}, {"z": 0, "x": 1.5}):
        ours, wanted = (frame(model.sample(40000, do)) for model in (curved, truth))
        assert (ours.y.mean(), ours.y.std()) == pytest.approx(
            (wanted.y.mean(), wanted.y.std()), abs=0.1
        )
        for name in ("kind", "flag"):
            assert (
                ours[name].value_counts() - wanted[name].value_counts()
            ).abs().max() < 0.04 * 40000
    do = "x = 0.5 * z + 1.3"
    ours, wanted = (frame(model.counterfactual(rows, do)).y for model in (curved, truth))
    assert np.sqrt(np.mean((ours - wanted) ** 2)) < 0.06 < 0.5 < np.std(rows.y - wanted)


def test_fit_ignores_order_and_threads(truth, rows, curved):
    other = Sem.fit(rows[::-1][rows.columns[::-1]], truth.graph, "nonlinear_sem", threads=3)
    assert other.to_bytes() == curved.to_bytes()


@pytest.mark.parametrize("name", ["truth", "curved"])
def test_saving_threads_and_batches_keep_every_bit(request, name, tmp_path):
    model = request.getfixturevalue(name).intervene("x = laplace(z, 1)")
    model.save(tmp_path / "model")
    wanted = np.asarray(model.sample(9000, seed=3))
    for copy in (causant.load(tmp_path / "model"), pickle.loads(pickle.dumps(model))):
        assert (np.asarray(copy.sample(9000, seed=3, threads=3)) == wanted).all()
    assert (np.asarray(model.sample(4200, seed=3, first_row=4001)) == wanted[4001:8201]).all()
    assert model.sample(0).shape == (0, 5)


@pytest.mark.parametrize("options", [{"standardise": True}, {"method": "random_nonlinear"}])
def test_random_models(options):
    sem = Sem.random(12, edge_count=20, seed=5, **options)
    drawn = np.asarray(sem.sample(20000))
    assert (sem.graph.kind, len(sem.graph.edges())) == ("dag", 20)
    assert drawn.std(0) == pytest.approx(np.ones(12), abs=0.06)
    assert (np.asarray(Sem(repr(sem)).sample(20000)) == drawn).all()
    assert repr(Sem.random(graph=sem.graph, seed=5, **options)) == repr(sem)
    assert Sem.random(12, edge_count=20, seed=6, **options).graph != sem.graph
    assert len(sem.coefficients["from"]) == (0 if "method" in options else 20)


def test_any_name_and_a_file_as_saved_by_windows():
    name = 'a `b`, "c" = #1'
    assert Sem.linear([[0, 1], [0, 0]], names=[name, "é"]).graph.edges() == [(name, "-->", "é")]
    sem = Sem("\ufeffbody mass = 2\r\n\r\ny = `body mass` + 1 # it's here\r\n")
    assert np.asarray(sem.sample(1)).tolist() == [[2, 3]]


@pytest.mark.parametrize(
    ("equations", "message"),
    [
        ("", "from 1 to"),
        ("x", "not of the form name = formula"),
        ("x = 1; x = 2", "'x' has two equations"),
        ("x = wy; why = 1", "equation of 'x'.*'wy'; the nearest is 'why'"),
        ("x = y; y = z; z = x", "the cycle x --> z --> y --> x"),
        ("x = y; y = x", "the cycle"),
        ("x = x + 1", "the cycle x --> x"),
        ("x = 1; y += x", "ends in a sign goes in backticks"),
        ("x = 5; y = 1 < x + 1 < 2", "comparisons cannot be chained"),
        ("x = 2 3", "an operator is expected at '3'"),
        ("x = 2 *", "ends where a value is expected"),
        ("x = (2", "brackets do not match"),
        ("x = (1, 2)", "comma stands outside"),
        ("x = 1e999", "bad number"),
        ("x = gauss()", "no function 'gauss'"),
        ("x = normal(1)", "normal takes 2 arguments, not 1"),
        ("x = " + "(" * 9999 + "1" + ")" * 9999, "nested too deeply"),
        ("x = 'a", "quote is not closed"),
        ("x = 'a' + 1", "may only be compared"),
        ("k = categorical(a: 1, b: 1); x = k + 1", "'k' has labels; compare it"),
        ("k = categorical(a: 1, b: 1); x = k == 'c'", "no label 'c'; it has a, b"),
        ("k = categorical(a: 1, a: 1)", "two weights"),
        ("k = categorical(a: 1, b: -1)", "'k' gives no finite value"),
        ("x = -1; y = log(x) > 0", "'y' gives no finite value where x = -1"),
    ],
    ids=lambda text: text[:20],
)
def test_bad_equations_are_refused(equations, message):
    with pytest.raises(causant.Error, match=message):
        Sem(equations).sample(1)


def test_assignment_may_be_written_with_a_colon():
    model = Sem("x := 2; `CD4+` := (1 < x) * (x < 3); y:=(x < 1) < `CD4+`")
    assert frame(model.sample(1)).to_dict("records") == [{"x": 2, "CD4+": 1, "y": 1}]


def test_counterfactual_needs_only_the_nodes_that_it_reads():
    model = Sem("u = normal(); x = u + normal(); m = 2 * x + normal(); y = m + u + normal()")
    for row in {"x": 1, "m": 5}, {"x": 1, "m": 5, "y": np.nan}:
        assert frame(model.counterfactual(row, "x = 3", targets="m")).m[0] == pytest.approx(9)
    with pytest.raises(causant.Error, match="no column 'u'"):
        model.counterfactual({"x": 1, "m": 5, "y": 0}, "x = 3", targets="y")


def test_other_refusals_and_warnings(truth, rows):
    for call, message in [
        (lambda: truth.intervene({"w": 1}), "no node 'w'"),
        (lambda: truth.intervene({"kind": "e"}), "no label 'e'"),
        (lambda: truth.intervene("z = y"), "the cycle"),
        (lambda: truth.sample(10**8, memory_limit="1MB"), "needs 4000000000 bytes"),
        (lambda: Sem.fit(rows, [("x", "---", "y")]), "needs a DAG, but the graph has the edge"),
        (lambda: Sem.fit(rows, [("x", "w")]), "no column 'w'"),
        (lambda: Sem.fit(rows[:3], [("x", "y"), ("z", "y")]), "needs more than 3 rows"),
        (lambda: Sem.linear([[0, 1], [0, 0]], deviations=[1, 2, 3]), "3 values, for 2 nodes"),
        (lambda: Sem.random(3, edge_count=4), "at most 3"),
        (lambda: causant.load(truth.to_bytes()[:-5]), "damaged|cut short|truncated"),
    ]:
        with pytest.raises(causant.Error, match=message):
            call()
    with pytest.warns(causant.DataWarning, match="'y' has two values"):
        Sem.fit(rows.assign(y=np.sign(rows.y)), [("x", "y")])
    with pytest.warns(causant.DataWarning, match="no row has 1 of the 6 combinations"):
        some = rows[(rows.kind != "a") | (rows.flag == "no")]
        Sem.fit(some.assign(y=some.y > 0), [("kind", "y"), ("flag", "y")])


@pytest.mark.parametrize("method", ["linear_sem", "nonlinear_sem"])
def test_constant_and_exact_columns(rows, method):
    some = rows[:300].assign(flat=0.1, copy=lambda r: 3 * r.x + 1e9, one="same")
    edges = [("flat", "y"), ("x", "copy"), ("x", "one"), ("z", "flat"), ("one", "y")]
    with pytest.warns(causant.DataWarning, match=r"parents of 'y' \(one, flat\), one is constant"):
        drawn = frame(Sem.fit(some, edges, method).sample(100, {"x": 1}))
    with pytest.warns(causant.DataWarning, match=r"\(x, twice\), one is .* a linear function"):
        Sem.fit(some.assign(twice=2 * some.x), [("x", "y"), ("twice", "y")], method)
    assert (drawn.flat == 0.1).all() and (drawn.one == "same").all()
    assert drawn["copy"].to_numpy() == pytest.approx(1e9 + 3, abs=1e-3)


def test_commands(run, truth, tmp_path):
    (tmp_path / "model.txt").write_text(MIXED)
    here = {"cwd": tmp_path}
    run("sem", "model.txt", "--output", "m", "--graph-output", "g.graphml", **here)
    run("sample", "m", "--rows", 40000, "--seed", 1, "--output", "rows.csv", **here)
    drawn = pd.read_csv(tmp_path / "rows.csv")
    pd.testing.assert_frame_equal(drawn, frame(truth.sample(40000, seed=1)), rtol=1e-12)
    text = run("sample", "m", "--do", "x=uniform(4,5),kind=d", "--do", "z=0", **here).stdout
    cut = pd.read_csv(io.StringIO(text))
    assert cut.x.between(4, 5).all() and (cut.kind == "d").all() and (cut.z == 0).all()
    fit = "fit", "rows.csv", "--method", "linear_sem", "--graph", "g.graphml", "--output", "f"
    assert re.search(r"^x = (1|0\.99)[.\d]* \+ 0\.(49|5)\d* \* z", run(*fit, **here).stdout, re.M)
    text = run("apply", "m", "rows.csv", "--do", "x=0", "--targets", "y", **here).stdout
    wanted = drawn.y - 2 * np.sin(drawn.x) - drawn.x * drawn.z
    assert pd.read_csv(io.StringIO(text)).y.to_numpy() == pytest.approx(wanted.to_numpy())
    assert json.loads(run("describe", "f", "--json", **here).stdout)["n"] == 40000
    assert "\nx = 7\n" in run("sem", "f", "--do", "x=7", **here).stdout
    random = run("sem", "--method", "random_nonlinear", "--node-count", 4, "--seed", 2).stdout
    assert random.strip() == repr(Sem.random(4, "random_nonlinear", seed=2))
    assert "x2 = 2 * x1 + " in run("sem", "--coefficients", "0,2,0,0").stdout
    assert "--do sets a node" in run("sample", "m", "--given", "x=1", status=2, **here).stderr


def test_an_intervention_on_the_command_line_keeps_its_quotes(run, tmp_path):
    causant.Sem.fit({"g": ["a, b", "c"] * 20, "y": np.arange(40.0)}, graph=[("g", "y")]).save(
        tmp_path / "m"
    )
    rows = run("sample", tmp_path / "m", "--rows", 5, "--do", 'g="a, b"').stdout.splitlines()
    assert [row.startswith('"a, b",') for row in rows[1:]] == [True] * 5
