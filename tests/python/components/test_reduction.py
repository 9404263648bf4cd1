"""Independent components and supervised directions."""

import numpy as np
import pytest
from scipy.linalg import eigh, subspace_angles
from scipy.spatial.distance import cdist, pdist, squareform
from sklearn import cross_decomposition, datasets, decomposition, discriminant_analysis
from test_principal import assert_equal_up_to_sign, mixed

import causant
from causant import DataWarning, Transform


def gaussian_gram(a, bandwidth):
    a = a.reshape(len(a), -1)
    return np.exp(-cdist(a, a, "sqeuclidean") / 2 / bandwidth**2)


def centred(gram):
    return gram - gram.mean(axis=0) - gram.mean(axis=1)[:, None] + gram.mean()


def mixture(rows=600):
    random = np.random.default_rng(0)
    draws = random.uniform(-1, 1, rows), random.laplace(size=rows), random.exponential(size=rows)
    sources = np.column_stack(draws)
    return sources, sources @ random.normal(size=(3, 3))


def worst_match(found, sources):
    count = sources.shape[1]
    return np.abs(np.corrcoef(found.T, sources.T)[:count, count:]).max(axis=0).min()


@pytest.mark.parametrize(
    ("contrast", "name"), [("log_cosh", "logcosh"), ("gaussian", "exp"), ("kurtosis", "cube")]
)
def test_fast_ica(contrast, name):
    x = mixture()[1]
    fitted = Transform.fit(x, method="fast_ica", contrast=contrast)
    peer = decomposition.FastICA(fun=name, tol=1e-15, max_iter=2000, random_state=0)
    ours, theirs = fitted.apply(x), peer.fit_transform(x)
    assert_equal_up_to_sign(ours, theirs[:, np.abs(ours.T @ theirs).argmax(axis=1)])
    np.testing.assert_allclose(ours @ fitted.loadings.T + x.mean(axis=0), x, atol=1e-9)
    np.testing.assert_allclose(fitted.reconstruct(x), x, atol=1e-9)


def test_kernel_ica_minimises_the_sum_of_pairwise_hsic():
    x = mixture(400)[1]
    fitted = Transform.fit(x, method="kernel_ica")
    found = fitted.apply(x)
    pairs = [(0, 1), (0, 2), (1, 2)]

    def criterion(s):
        return sum(causant.measure(s[:, a], s[:, b], method="hsic", bandwidth=1) for a, b in pairs)

    assert fitted.hsic == pytest.approx(criterion(found), rel=1e-7)
    np.testing.assert_allclose(np.cov(found.T, ddof=0), np.eye(3), atol=1e-9)
    for a, b in pairs:
        for angle in (-1e-3, 1e-3):
            turn = np.eye(3)
            turn[[a, a, b, b], [a, b, a, b]] = np.cos(angle), angle, -angle, np.cos(angle)
            assert criterion(found @ turn) > fitted.hsic


def test_kernel_ica_separates_skewed_sources_with_no_excess_kurtosis():
    random = np.random.default_rng(0)
    sources = (random.uniform(size=(1000, 3)) < 0.21) + 0.25 * random.normal(size=(1000, 3))
    x = sources @ random.normal(size=(3, 3))
    for seed in range(3):
        found = Transform.fit(x, method="kernel_ica", contrast="kurtosis", seed=seed).apply(x)
        assert worst_match(found, sources) > 0.99


@pytest.mark.parametrize("method", ["fast_ica", "kernel_ica"])
def test_ica_of_fewer_sources_than_columns(method):
    sources, x = mixture()
    wide = np.column_stack([x, x[:, 0] - x[:, 1]])
    assert worst_match(Transform.fit(wide, method=method).apply(wide), sources) > 0.99
    leading = Transform.fit(x, method=method, components=2)
    assert subspace_angles(leading.weights, Transform.fit(x).weights).max() < 1e-7
    assert Transform.fit(x, method=method, components=1).apply(x).std() == pytest.approx(1)
    with pytest.warns(DataWarning, match="did not converge"):
        assert not Transform.fit(x, method=method, steps=1).converged


@pytest.mark.parametrize("targets", [1, 3])
@pytest.mark.parametrize("standardise", [True, False])
def test_partial_least_squares(targets, standardise):
    both = mixed(200, 5 + targets)
    x, y = both[:, :5], both[:, 5:]
    fitted = Transform.fit(x, y, "pls", components=3, standardise=standardise)
    peer = cross_decomposition.PLSRegression(3, scale=standardise, tol=1e-24, max_iter=10000)
    scores = peer.fit(x, y).transform(x)
    assert_equal_up_to_sign(fitted.apply(x), scores)
    np.testing.assert_allclose(fitted.reconstruct(x), peer.inverse_transform(scores), atol=1e-6)
    if targets == 1:
        assert fitted.explained_variance_ratio_y.sum() == pytest.approx(peer.score(x, y))


def test_sir_is_its_definition():
    x = mixed(400, 4)
    y = x[:, 0] / (1 + (x[:, 1] - 2) ** 2)
    fitted = Transform.fit(x, y, "sir", slices=8)
    means = (x - x.mean(axis=0))[np.argsort(y)].reshape(8, 50, 4).mean(axis=1)
    values, vectors = eigh(means.T @ means / 8, np.cov(x.T, ddof=0))
    np.testing.assert_allclose(fitted.eigenvalues, values[:-3:-1])
    assert_equal_up_to_sign(fitted.weights, vectors[:, :-3:-1] * np.sqrt(399 / 400))


def test_sir_of_classes_is_discriminant_analysis():
    x = mixed(300, 4)
    labels = np.array(["a", "b", "c"])[np.digitize(x[:, 0] + x[:, 1] ** 2 / 4, [4, 7])]
    theirs = discriminant_analysis.LinearDiscriminantAnalysis().fit_transform(x, labels)
    ours = Transform.fit(x, labels, "sir").apply(x)
    assert_equal_up_to_sign(ours, theirs / theirs.std(axis=0, ddof=1))


def symmetric_response(rows, columns=5):
    """y depends on the first two columns, and on the first through its square alone."""
    random = np.random.default_rng(0)
    x = random.normal(size=(rows, columns))
    return x, x[:, 0] ** 2 + 2 * np.sin(x[:, 1]) + 0.2 * random.normal(size=rows)


def test_gkdr_is_its_definition():
    (x, y), n = symmetric_response(120), 120
    fitted = Transform.fit(x, y, "gkdr", standardise=False, regulariser=1e-3)
    bandwidth = np.median(pdist(x))
    gram = gaussian_gram(x, bandwidth)
    inverse = np.linalg.inv(gram + n * 1e-3 * np.eye(n))
    middle = inverse @ gaussian_gram(y, np.median(pdist(y[:, None]))) @ inverse
    gradients = [(x - x[i]) * gram[:, [i]] / bandwidth**2 for i in range(n)]
    values, vectors = eigh(sum(d.T @ middle @ d for d in gradients) / n)
    np.testing.assert_allclose(fitted.eigenvalues, values[:-3:-1], rtol=1e-7)
    assert_equal_up_to_sign(fitted.weights, vectors[:, :-3:-1])


# The second has few enough dimensions for its rows to take the factor, not the whole matrix.
@pytest.mark.parametrize(("rows", "components"), [(120, 2), (300, 1)])
def test_kdr_minimises_its_criterion(rows, components):
    x, y = symmetric_response(rows)
    fitted = Transform.fit(x, y, "kdr", components=components, standardise=False, bandwidth=2)
    of_y = centred(gaussian_gram(y, np.median(pdist(y[:, None]))))

    def criterion(frame):
        ridged = centred(gaussian_gram(x @ frame, 2)) / (rows * 1e-3) + np.eye(rows)
        return np.trace(np.linalg.solve(ridged, of_y)) / np.trace(of_y)

    frame = fitted.weights
    np.testing.assert_allclose(frame.T @ frame, np.eye(components), atol=1e-12)
    assert fitted.unexplained == pytest.approx(criterion(frame), rel=1e-7)
    for step in 1e-3 * np.random.default_rng(1).normal(size=(4, *frame.shape)):
        for moved in (frame + step, frame - step):
            assert criterion(np.linalg.qr(moved)[0]) > fitted.unexplained


def test_kernel_reductions_find_the_direction_that_sir_misses():
    x, y = symmetric_response(300)

    def angle(method):
        return subspace_angles(Transform.fit(x, y, method).weights, np.eye(5)[:, :2]).max()

    assert angle("kdr") < 0.1
    assert angle("gkdr") < 0.2
    assert angle("sir") > 0.5


def test_kdr_separates_the_wines():
    x, labels = datasets.load_wine(return_X_y=True)
    fitted = Transform.fit(x, labels, "kdr")
    assert fitted.bandwidth_rule == "twice the median distance"
    distances = squareform(pdist(fitted.apply(x))) + np.diag(np.full(len(x), np.inf))
    assert np.mean(labels[distances.argmin(axis=1)] == labels) > 0.98
