"""Each density without a copula, against its definition or scikit-learn."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import special, stats
from sklearn.mixture import GaussianMixture
from sklearn.neighbors import KernelDensity

import causant
from causant import Density, Graph

pytestmark = pytest.mark.filterwarnings("ignore::causant.DataWarning")


def clusters(rows, columns=3, spread=5):
    """Three, of unequal weights, in columns of unequal units."""
    random = np.random.default_rng(0)
    labels = random.choice(3, rows, p=[0.5, 0.3, 0.2])
    shapes = np.eye(columns) + 0.3 * random.normal(size=(3, columns, columns))
    noise = np.einsum("ij,ijk->ik", random.normal(size=(rows, columns)), shapes[labels])
    return (noise + spread * np.eye(3, columns)[labels]) * np.linspace(1, 1.5, columns)


def test_the_normal_and_its_conditionals():
    x = clusters(400, 15)
    names = list("qwertyuiopasdfg")
    model = Density.fit(pd.DataFrame(x, columns=names), "multivariate_normal")
    mean, covariance = x.mean(0), np.cov(x.T, bias=True)
    peer = stats.multivariate_normal(mean, covariance)
    assert_allclose(model.mean, mean, atol=1e-12)
    assert_allclose(model.covariance, covariance, atol=1e-12)
    assert_allclose(model.log_density(x), peer.logpdf(x), atol=1e-9)
    assert_allclose([model.entropy, model.bic], [peer.entropy(), GaussianMixture().fit(x).bic(x)])

    slopes = np.linalg.solve(covariance[:2, :2], covariance[:2, 2:]).T
    rest = model.condition({"q": 1, "w": -2})
    assert rest.names == names[2:]
    assert_allclose(rest.mean, mean[2:] + slopes @ ([1, -2] - mean[:2]), atol=1e-12)
    assert_allclose(rest.covariance, covariance[2:, 2:] - slopes @ covariance[:2, 2:], atol=1e-12)
    assert_allclose(model.condition(keep=["w", "q"]).covariance, covariance[1::-1, 1::-1])
    assert_array_equal(causant.load(rest.to_bytes()).sample(3), rest.sample(3))
    raised = Density.fit(x, "multivariate_normal", regulariser=0.5).covariance
    assert_allclose(raised, covariance + np.diag(x.var(0)) / 2, atol=1e-12)
    for given, message in ({"q": (0, 1)}, "has an interval"), (dict.fromkeys(names, 0), "leave no"):
        with pytest.raises(causant.Error, match=message):
            model.condition(given)


@pytest.mark.parametrize("covariance", ["full", "diagonal", "spherical", "tied"])
def test_mixtures_agree_with_scikit_learn(covariance):
    x = clusters(1500)
    model = Density.fit(x, "gaussian_mixture", components=3, covariance=covariance, tolerance=1e-15)
    kind = covariance.removesuffix("onal")
    peer = GaussianMixture(3, covariance_type=kind, tol=1e-15, reg_covar=0, random_state=0).fit(x)
    order = np.argsort(-peer.weights_)
    assert_allclose(model.weights, peer.weights_[order], atol=1e-6)
    assert_allclose(model.means, peer.means_[order], atol=1e-6)
    assert_allclose(model.log_density(x), peer.score_samples(x), atol=1e-6)
    assert_allclose(model.component_probabilities(x), peer.predict_proba(x)[:, order], atol=1e-6)
    assert_allclose([model.aic, model.bic], [peer.aic(x), peer.bic(x)], atol=1e-6)


def test_a_conditional_mixture_is_the_joint_over_the_marginal():
    x = clusters(500)
    x[:50, 1] = 2.5
    model = Density.fit(x, "gaussian_mixture", components=3)
    marginal = model.condition(keep=1).log_density([2.5])
    conditional = model.condition({1: 2.5}).log_density(x[:50, ::2])
    assert_allclose(conditional, model.log_density(x[:50]) - marginal, atol=1e-10)


def test_bic_counts_the_clusters():
    x = clusters(3000)
    model = Density.fit(x, "gaussian_mixture")
    assert (model.components, model.warnings) == (3, [])
    assert list(model.candidates["components"]) == list(range(1, 11))
    assert model.bic == pytest.approx(min(model.candidates["bic"]))
    assert Density.fit(x * [1e6, 1, 1e-6], "gaussian_mixture").components == 3
    assert Density.fit(clusters(500, spread=1e4), "gaussian_mixture").components == 3
    assert "most components" in Density.fit(x, "gaussian_mixture", max_components=2).warnings[0]
    assert "not converged" in Density.fit(x, "gaussian_mixture", components=5, steps=1).warnings[0]


def test_a_collapsing_component_is_widened():
    x = np.r_[clusters(600), np.full((9, 3), 40.0)]
    model = Density.fit(x, "gaussian_mixture")
    assert (model.components, list(model.collapsed)) == (4, [3])
    assert "collapsed" in model.warnings[0]
    assert_allclose(model.covariances[-3:], np.cov(x.T, bias=True) / 10, 1e-6)
    with pytest.raises(causant.Error, match="fewer distinct rows"):
        Density.fit(np.tile(x[:3], (20, 1)), "gaussian_mixture", components=4)


def kernel_logs(x, queries, bandwidth):
    logs = stats.norm.logpdf(queries[:, None], x, bandwidth).sum(axis=2)
    return special.logsumexp(logs, axis=1) - np.log(len(x))


@pytest.mark.parametrize("columns", [1, 2, 7])
def test_exact_kernel_estimates(columns):
    x, queries = np.split(clusters(2600, columns), [2500])
    model = Density.fit(x, "kde", bandwidth=0.8)
    assert (model.engine, model.binned) == ("exact", False)
    peer = KernelDensity(bandwidth=0.8, breadth_first=False).fit(x)
    assert_allclose(model.log_density(queries), peer.score_samples(queries), atol=1e-6)
    widths = np.linspace(1, 0.2, columns)
    logs = Density.fit(x, "kde", bandwidth=widths).log_density(50 * queries)
    assert_allclose(logs, kernel_logs(x, 50 * queries, widths), 1e-10)
    for rule in "scott", "silverman":
        factor = stats.gaussian_kde(x.T, rule).factor
        assert_allclose(Density.fit(x, "kde", rule=rule).bandwidths, factor * x.std(0))


def test_bandwidth_options():
    x = clusters(500, 1)
    margin = Density.fit(x, "margins", margins="kernel").margins["0"]
    assert_allclose(Density.fit(x, "kde", rule="plug_in").bandwidths, margin.bandwidth, 1e-3)
    for options, message in [
        ({"rule": "plug_in"}, "for one column"),
        ({"rule": "scott", "bandwidth": 1}, "does not go with"),
        ({"bandwidth": [1, 2]}, "2 numbers for 3 columns"),
        ({"engine": "binned"}, "1 or 2 columns"),
    ]:
        with pytest.raises(causant.Error, match=message):
            Density.fit(clusters(50), "kde", **options)


@pytest.mark.parametrize("columns", [1, 2])
@pytest.mark.parametrize("shape", ["normal", "uniform", "strays", "point"])
def test_binned_estimates_are_near_the_exact_ones(columns, shape):
    random = np.random.default_rng(0)
    size = (12000, columns)
    x = random.uniform(size=size) if shape == "uniform" else random.normal(size=size)
    x *= shape != "point"
    if shape == "strays":
        x[:20] *= np.geomspace(2, 1e6, 20)[:, None]
    model = Density.fit(x, "kde", bandwidth=0.15)
    assert (model.engine, model.binned, len(model.knots)) == ("binned", True, columns)
    queries = x[:1500] + random.normal(size=(1500, columns)) * np.geomspace(0.05, 9, 1500)[:, None]
    exact = Density.fit(x, "kde", bandwidth=0.15, engine="exact").log_density(queries)
    binned = model.log_density(queries)
    assert np.abs(np.exp(binned) - np.exp(exact)).max() < 1e-4 * np.exp(exact.max())
    assert_allclose(binned, exact, atol=0.1)


def test_a_grid_that_is_too_large():
    x = clusters(12000, 2)
    model = Density.fit(x, "kde", bandwidth=1e-4)
    assert model.engine == "exact"
    assert "too many" in model.warnings[0]
    with pytest.raises(causant.Error, match="engine=exact"):
        Density.fit(x, "kde", bandwidth=1e-4, engine="binned")


def test_gaussianization_is_an_invertible_map_to_normals():
    z = np.random.default_rng(0).normal(size=(12000, 3))
    x = np.c_[z[:, 0], z[:, 0] ** 2 / 2 + z[:, 1] / 2, np.exp(z[:, 0] / 2 + z[:, 2] / 2)]
    truth = stats.norm.logpdf(z).sum(1) + np.log(4 / x[:, 2])
    model, new = Density.fit(x[:10000], "gaussianization"), x[10000:]
    normal = Density.fit(x[:10000], "multivariate_normal")
    loss = np.mean(truth[10000:] - model.log_density(new))
    assert 0 < loss < np.mean(truth[10000:] - normal.log_density(new)) / 4

    normals = model.gaussianize(new)
    assert_allclose(np.cov(normals.T), np.eye(3), atol=0.12)
    assert stats.kstest((normals**2).sum(1), stats.chi2(3).cdf).statistic < 0.05
    assert_allclose(model.inverse_gaussianize(normals), new, atol=1e-9)
    assert_allclose(model.gaussianize(model.inverse_gaussianize(5 * z[:99])), 5 * z[:99], atol=1e-7)
    moves = [model.gaussianize(new + h) - model.gaussianize(new - h) for h in 1e-7 * np.eye(3)]
    jacobians = np.abs(np.linalg.det(np.stack(moves, axis=1) / 2e-7))
    changed = stats.norm.logpdf(normals).sum(1) + np.log(jacobians)
    assert_allclose(model.log_density(new), changed, atol=1e-4)
    assert "allows more" in Density.fit(x, "gaussianization", layers=1).warnings[0]


@pytest.fixture(scope="module")
def mixed():
    """kind --> size --> sold, and size --> price."""
    random = np.random.default_rng(0)
    kind = random.choice(3, 3000, p=[0.5, 0.3, 0.2])
    size = 1.5 * kind + random.normal(size=3000)
    sold = random.uniform(size=3000) < special.expit(size - 1)
    price = size**2 / 4 + 0.5 * random.normal(size=3000)
    return pd.DataFrame(
        {"size": size, "sold": 7 * sold, "price": price, "kind": np.array(list("abc"))[kind]}
    )


def test_a_complete_linear_network_is_the_normal():
    x = clusters(300)
    graph = Graph([(2, 0), (2, 1), (0, 1)])
    model = Density.fit(x, "bayesian_network", graph=graph, components=1)
    peer = stats.multivariate_normal(x.mean(0), np.cov(x.T, bias=True))
    assert_allclose(model.log_density(x), peer.logpdf(x), atol=1e-9)
    assert model.log_likelihood == pytest.approx(peer.logpdf(x).sum())


def test_a_discrete_network_is_its_counts():
    a, b, flip = np.random.default_rng(0).integers([3, 2, 4], size=(400, 3)).T
    table = pd.DataFrame({"a": a, "b": b, "c": (a + b + (flip == 0)) % 3})
    options = {"graph": Graph([("a", "c"), ("b", "c")]), "discrete": list(table)}

    def count(*names):
        return table.groupby(list(names))["a"].transform("size")

    for prior in 0, 2:
        child = (count("a", "b", "c") + prior * count("c") / 400) / (count("a", "b") + prior)
        model = Density.fit(table, "bayesian_network", prior_count=prior, **options)
        assert_allclose(np.exp(model.log_density(table)), count("a") * count("b") * child / 400**2)
    assert model.log_density([0, 0, 9]) == model.log_density([9, 0, 0]) == -np.inf
    with pytest.raises(causant.Error, match="no probability to c=9"):
        model.sample(1, given={"c": 9})
    with pytest.raises(causant.Error, match="no probability to 9"):
        model.predict({"c": [9]}, "a")


def test_a_mixed_network(mixed):
    model = Density.fit(mixed, "bayesian_network", discrete="sold")
    edges = set(zip(model.edges["from"], model.edges["to"], strict=True))
    assert edges == {("kind", "size"), ("size", "sold"), ("size", "price")}
    line = np.arange(-8, 16, 0.1)
    levels = {"size": line, "price": line, "sold": [0, 7], "kind": list("abc")}
    grid = pd.MultiIndex.from_product(levels.values(), names=levels).to_frame(index=False)
    grid = grid.astype({"kind": "category"})
    mass = np.exp(model.log_density(grid)) / 100
    assert mass.sum() == pytest.approx(1, abs=1e-4)

    posterior = pd.Series(mass * (grid.sold == 7)).groupby(grid.kind, observed=True).sum()
    posterior /= posterior.sum()
    found = model.predict({"sold": [7]}, "kind", draws=20000)
    assert_allclose(np.ravel([found[f"p_{label}"] for label in "abc"]), posterior, atol=0.01)
    rows, report = model.draw(5000, given={"sold": 7})
    assert not report.exact
    assert_allclose(pd.Series(rows[:, 3]).value_counts(True).sort_index(), posterior, atol=0.03)
    assert model.draw(1, given={"kind": "b", "size": 1})[1].exact

    sizes = np.array([-1.0, 1, 3])
    assert_allclose(model.predict({"size": sizes}, "price")["mean"], sizes**2 / 4, atol=0.15)
    sold = model.predict({"size": sizes}, "sold")["mean"] / 7
    assert_allclose(sold, special.expit(sizes - 1), atol=0.06)
    assert_array_equal(causant.load(model.to_bytes()).sample(30), model.sample(30))
    with pytest.raises(causant.Error, match="'d', a label that the model has not seen"):
        model.log_density(mixed.assign(kind="d"))


def test_the_graph_of_a_network(mixed, run, tmp_path):
    def fit(edges):
        return Density.fit(mixed[:300], "bayesian_network", graph=Graph(edges), components=1)

    notes = " ".join(fit([("size", "---", "price"), ("kind", "-->", "size")]).warnings)
    assert "'sold' is not in the graph" in notes
    assert "one DAG of its class" in notes
    for edges, message in [
        ([("size", "<->", "price")], "cannot have the edge"),
        ([("size", "prize")], "'prize' is not a column"),
        ([("size", "price"), ("price", "kind"), ("kind", "size")], "cycle"),
    ]:
        with pytest.raises(causant.Error, match=message):
            fit(edges)
    mixed[:300].to_csv(tmp_path / "table.csv", index=False)
    (tmp_path / "graph.csv").write_text("from,to\nprice,kind\nsold,kind\n")
    words = [
        "fit",
        "table.csv",
        "--method",
        "bayesian_network",
        "--graph",
        "graph.csv",
        "--output",
        "model",
    ]
    assert "price, sold" in run(*words, cwd=tmp_path).stdout
    (tmp_path / "graph.csv").unlink()
    assert causant.load(tmp_path / "model").edges["to"] == ["kind", "kind"]
