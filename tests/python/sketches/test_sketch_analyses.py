"""What a sketch says, against definitions and against the same calls on the rows."""

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from scipy.spatial.distance import pdist

import causant
from causant import Sketch


@pytest.fixture(scope="module")
def sketch(mixed):
    return Sketch.of(mixed)


def assert_has_keys_of(found, counterpart):
    assert set(counterpart.keys()) <= set(found.keys())
    assert found.source == "sketch"
    assert found.approximation.endswith(".")


def gram(x):
    return np.exp(-(np.subtract.outer(x, x) ** 2) / (2 * np.median(pdist(x[:, None])) ** 2))


def test_correlations_are_scipys(sketch, mixed):
    expected = stats.pearsonr(mixed.wave, mixed.bowl)
    found = sketch.test("wave", "bowl", method="pearson")
    assert (found.statistic, found.p_value) == pytest.approx(tuple(expected), rel=1e-9)
    ranked = stats.spearmanr(mixed.z, mixed.wave).statistic
    assert sketch.measure("z", "wave", method="spearman") == pytest.approx(ranked, abs=1e-3)


def test_hsic_is_the_trace_of_centred_gram_matrices(mixed):
    x, y = mixed.z.to_numpy()[:600], mixed.wave.to_numpy()[:600]
    centring = np.eye(600) - 1 / 600
    expected = np.sum((centring @ gram(x) @ centring) * gram(y)) / 600**2
    assert Sketch.of({"x": x, "y": y}).test("x", "y").statistic == pytest.approx(expected, rel=1e-4)


@pytest.mark.parametrize(
    ("method", "x", "y", "tolerance"),
    [
        ("pearson", "side", "size", 1e-9),
        ("hsic", "z", "wave", 1e-3),
        ("hsic", "side", "colour", 1e-2),
        ("hsic", "size", "z", 1e-2),
        ("rdc", "side", "colour", 1e-2),
        ("rdc", "z", "side", 2e-2),
    ],
)
def test_pair_is_as_from_the_rows(sketch, mixed, method, x, y, tolerance):
    found = sketch.test(x, y, method=method)
    expected = causant.test(mixed[x], mixed[y], method=method, null="analytic")
    assert_has_keys_of(found, expected)
    for key in ("statistic", "log_p_value"):
        assert found[key] == pytest.approx(expected[key], rel=tolerance)


@pytest.mark.parametrize(
    ("x", "y", "given"),
    [
        (["wave"], ["bowl"], ["z", "side"]),
        (["colour", "wave"], ["side", "bowl", "wild"], ["z", "size"]),
        (["size"], ["wave"], None),
    ],
)
def test_fisher_z_is_as_from_the_rows(sketch, mixed, x, y, given):
    found = sketch.test(x, y, given, "fisher_z")
    expected = causant.test(mixed[x], mixed[y], given and mixed[given], "fisher_z")
    assert_has_keys_of(found, expected)
    for key in set(expected) - {"method", "settings"}:
        assert found[key] == pytest.approx(expected[key], rel=1e-8)


def test_redundant_constant_and_fixed_columns(linear):
    sketch = Sketch.of(linear.assign(total=linear.a + linear.b, flat=0.1))
    plain = sketch.test("c", "e", ["a", "b"], "fisher_z").statistic
    padded = sketch.test("c", "e", ["a", "b", "total", "flat"], "fisher_z")
    assert padded.statistic == pytest.approx(plain)
    for method in ("fisher_z", "rcot"):
        fixed = sketch.test("total", "e", ["a", "b"], method)
        assert (fixed.deterministic, fixed.p_value) == (1, 1)
    for method in ("pearson", "hsic", "rdc", "fisher_z", "rcot"):
        flat = sketch.test("flat", "a", method=method)
        assert (flat.statistic, flat.p_value) == (0, 1)
        assert "'flat' of x is constant" in flat.warnings[0]
    assert sketch.test("a", "c", "flat").p_value == sketch.test("a", "c", method="rcot").p_value
    for method in ("pc", "ges"):
        assert not any("flat" in edge for edge in sketch.discover(method).edges())


def test_rcot_explains_away_what_fisher_z_cannot(mixed):
    noise = np.random.default_rng(3).normal(size=(2, 3000))
    table = mixed.assign(twin=mixed.z**2 + noise[0], child=mixed.wave**2 + 0.3 * noise[1])
    sketch = Sketch.of(table)
    assert sketch.test("bowl", "twin", "z", "fisher_z").p_value < 1e-100
    explained = sketch.test("bowl", "twin", "z")
    assert explained.p_value > 0.001
    assert_has_keys_of(explained, causant.test(table.bowl, table.twin, table.z, "rcot"))
    assert sketch.test("wave", "child", "z").p_value < 1e-10
    assert sketch.test("child", "wave", "z").p_value == pytest.approx(
        sketch.test("wave", "child", "z").p_value
    )


def test_kept_rows_hold_the_level_where_given_sets_the_noise():
    def rejections(kept_rows):
        draws = np.random.default_rng(4).normal(size=(120, 3, 600))
        options = {"kept_rows": kept_rows, "row_features": 0}
        sketches = (Sketch.of(np.c_[z * a, z * b, z], **options) for z, a, b in draws)
        return sum(each.test(0, 1, 2).p_value <= 0.05 for each in sketches)

    assert rejections(2000) <= stats.binom.ppf(0.999, 120, 0.05) < rejections(0)


@pytest.mark.parametrize("method", ["hsic", "rdc", "pearson"])
def test_screen_is_its_pairs(sketch, mixed, method):
    found = sketch.screen(method, exclude="wild")
    expected = causant.screen(mixed, method, exclude="wild", null="analytic")
    assert_has_keys_of(found, expected)
    assert found.pairs.keys() == expected.pairs.keys()
    assert set(expected.columns) <= set(found.columns)
    np.testing.assert_allclose(found.value, expected.value, atol=0.05 if method == "rdc" else 1e-3)
    assert found.p_value[1, 2] == pytest.approx(sketch.test("wave", "bowl", method=method).p_value)
    np.testing.assert_allclose(
        found.pairs["q_value"], stats.false_discovery_control(found.pairs["p_value"])
    )
    against = sketch.screen(method, exclude="wild", target="bowl")
    np.testing.assert_allclose(against.p_value, found.p_value[2], rtol=1e-8)


def test_mmd_nears_its_definition_and_sees_a_change_of_dependence():
    a, b, c, d = np.random.default_rng(5).normal(size=(4, 800))
    x, y = np.c_[a, 0.8 * a + 0.6 * b], np.c_[c, d]
    plan = Sketch.plan(x, row_features=1000, row_bandwidth=1, standardise=False)
    of_x = plan.empty().add(x)
    found = of_x.two_sample(plan.empty().add(y))
    expected = causant.two_sample(x, y, bandwidth=1)
    assert_has_keys_of(found, causant.two_sample(x, y, features=20))
    assert found.statistic == pytest.approx(expected.statistic, rel=0.2)
    assert found.p_value < 1e-6
    assert of_x.two_sample(of_x).p_value == 1


@pytest.mark.parametrize(
    ("method", "options"), [("pc", {"test": "fisher_z", "alpha": 0.001}), ("ges", {})]
)
def test_linear_searches_are_as_from_the_rows(linear, method, options):
    found = Sketch.of(linear).discover(method, **options)
    expected = causant.discover(linear, method, **options)
    assert_has_keys_of(found, expected)
    assert found.edges() == expected.edges() == [(a, "-->", b) for a, b in ("ac", "bc", "cd", "de")]
    key = "gain" if method == "ges" else "log_p_value"
    np.testing.assert_allclose(found["edges"][key], expected["edges"][key], rtol=1e-7)


@pytest.mark.parametrize("method", ["pc", "ges"])
def test_searches_obey_knowledge(linear, method):
    sketch = Sketch.of(linear)
    edges = sketch.discover(method, columns=list("cde"), required=[("e", "d")]).edges()
    assert ("e", "-->", "d") in edges
    assert ("d", "-->", "c") in edges
    edges = sketch.discover(method, forbidden=[("a", "c"), ("c", "a")]).edges()
    assert not any({a, b} == {"a", "c"} for a, _, b in edges)


def test_pc_finds_nonlinear_edges_and_names_columns_by_number():
    a, b, c, d = np.random.default_rng(6).normal(size=(4, 30_000))
    middle = a**2 + np.sin(2 * b) + 0.5 * c
    found = Sketch.of(np.c_[a, b, middle, np.tanh(middle) + 0.5 * d]).discover(alpha=0.001)
    assert found.edges() == [(0, "-->", 2), (1, "-->", 2), (2, "-->", 3)]


def test_analysis_has_the_keys_and_the_checks_of_one_from_rows(linear):
    table = linear.assign(e=linear.e.where(linear.index % 10 != 0, -999))[list("cde")]
    found, expected = Sketch.of(table).analyze(), causant.analyze(table[:300])
    assert_has_keys_of(found, expected)
    assert set(expected.columns) <= set(found.columns)
    assert any("kept rows" in warning and "-999" in warning for warning in found.warnings)
    bare = Sketch.of(table, kept_rows=0).analyze(search="ges", search_options={"penalty": 2})
    assert bare.settings["search.penalty"] == 2
    assert any("too few rows" in bound for bound in bare.bounds)


def test_linear_components_and_ridge_are_scikit_learns(linear):
    from sklearn.decomposition import PCA
    from sklearn.linear_model import Ridge

    x, y = linear[list("abc")], linear[list("de")] + 1000
    options = {"row_kernel": "linear", "standardise": False, "target": list("de")}
    sketch = Sketch.plan(x.join(y)[:50], **options).add(x.join(y))
    expected = PCA(2).fit_transform(x)
    np.testing.assert_allclose(abs(sketch.transform("pca").apply(x)), abs(expected), atol=1e-8)
    bases = [np.linalg.qr(side - side.mean())[0] for side in (x, y)]
    correlations = np.linalg.svd(bases[0].T @ bases[1], compute_uv=False)
    np.testing.assert_allclose(sketch.transform("cca").describe().correlations, correlations)
    ridge = sketch.predictor(penalty=50)
    np.testing.assert_allclose(ridge.apply(x), Ridge(50).fit(x, y).predict(x), atol=1e-8)


def test_random_feature_models_are_those_of_the_rows(mixed):
    table = mixed[["z", "side", "wave"]]
    sketch = Sketch.of(table, target="wave", row_features=60)
    x, y = table[["z", "side"]], table.wave
    for method, second in (("pca", None), ("cca", y)):
        model = causant.load(sketch.transform(method).to_bytes())
        options = {"kernel": "gaussian", "features": 60, "standardise": True}
        expected = causant.Transform.fit(x, second, method, **options)
        assert_has_keys_of(model.describe(), expected.describe())
        assert abs(np.corrcoef(model.apply(x)[:, 0], expected.apply(x)[:, 0])[0, 1]) > 0.99
    ridge = causant.load(sketch.predictor().to_bytes())
    assert ridge.describe().source == "sketch"
    assert np.std(np.ravel(ridge.apply(x)) - y) == pytest.approx(0.3, abs=0.02)
    labels = Sketch.of(table, target="side").predictor().apply(table[["z", "wave"]])
    assert np.mean(np.ravel(labels) == table.side) == pytest.approx(0.75, abs=0.03)


@pytest.mark.parametrize(
    ("ask", "message"),
    [
        (lambda s: s.test("z", "wave", method="dcor"), "no measure 'dcor', only pearson"),
        (lambda s: s.test("z", "wave", "bowl", "hsic"), "no conditional test 'hsic'"),
        (lambda s: s.test("z", "wave", permutations=99), "no option 'permutations'"),
        (lambda s: s.test("z", "colour", method="pearson"), "3 categories in no order"),
        (lambda s: s.test("z", "waves"), "y: there is no column 'waves'"),
        (lambda s: s.test(np.zeros(5), "z"), "must name columns"),
        (lambda s: s.empty().screen(), "at least 4 complete rows"),
        (lambda s: s.screen(correction="max"), "correction"),
        (lambda s: s.discover("lingam"), "no search 'lingam', only pc, ges"),
        (lambda s: s.analyze(search="ges", alpha=0.1), "no option 'alpha'"),
        (lambda s: s.predictor(), "the option 'target'"),
    ],
)
def test_what_a_sketch_cannot_do_is_refused(sketch, ask, message):
    with pytest.raises(causant.Error, match=message):
        ask(sketch)


def test_a_lean_plan_names_what_it_left_out(linear):
    sketch = Sketch.of(linear, features=0, rank_features=0, row_features=0, kept_rows=0)
    assert len(sketch.to_bytes()) < 50_000
    assert sketch.discover().test == "fisher_z"
    np.testing.assert_allclose(sketch.screen("pearson").value, pd.DataFrame.corr(linear))
    for ask, option in [
        (lambda: sketch.test("a", "b"), " features=0"),
        (lambda: sketch.screen("rdc"), "rank_features=0"),
        (lambda: sketch.two_sample(sketch), "row_features=0"),
    ]:
        with pytest.raises(causant.Error, match=option):
            ask()
