"""Principal and canonical components, beside scikit-learn and their plain definitions."""

import numpy as np
import pytest
from scipy.spatial.distance import cdist, pdist
from sklearn import cross_decomposition, decomposition
from sklearn.linear_model import LogisticRegression

from causant import DataWarning, Transform


def assert_equal_up_to_sign(ours, theirs, tolerance=1e-6):
    signs = np.sign(np.sum(ours * theirs, axis=0))
    np.testing.assert_allclose(ours * signs, theirs, rtol=0, atol=tolerance)


def mixed(rows, columns, seed=0):
    random = np.random.default_rng(seed)
    return random.normal(size=(rows, columns)) @ random.normal(size=(columns, columns)) + 3


def views(rows, seed=0):
    """Two views of an angle, which share nothing linear."""
    random = np.random.default_rng(seed)
    angle = random.uniform(-np.pi, np.pi, rows)
    x = np.column_stack([angle, random.normal(size=rows)])
    y = np.column_stack([np.cos(2 * angle), random.normal(size=rows)])
    return x, y + 0.1 * random.normal(size=y.shape)


def paired_correlations(a, b):
    return np.array([np.corrcoef(u, v)[0, 1] for u, v in zip(a.T, b.T, strict=True)])


@pytest.mark.parametrize("shape", [(300, 6), (20, 150), (700, 400)])
def test_linear_pca(shape):
    x, new = np.split(mixed(2 * shape[0], shape[1]), 2)
    ours, theirs = Transform.fit(x, components=4), decomposition.PCA(4, svd_solver="full").fit(x)
    np.testing.assert_allclose(ours.apply(new), theirs.transform(new), rtol=0, atol=1e-6)
    np.testing.assert_allclose(ours.explained_variance, theirs.explained_variance_)
    np.testing.assert_allclose(ours.explained_variance_ratio, theirs.explained_variance_ratio_)
    np.testing.assert_allclose(ours.weights, theirs.components_.T, atol=1e-7)
    restored = theirs.inverse_transform(theirs.transform(new))
    np.testing.assert_allclose(ours.reconstruct(new), restored, atol=1e-6)
    np.testing.assert_allclose(ours.inverse(ours.apply(new)), restored, atol=1e-6)


@pytest.mark.parametrize(
    ("shape", "ours", "theirs", "engine"),
    [
        ((60, 3), {"bandwidth": 2}, {"kernel": "rbf", "gamma": 1 / 8}, "tiles"),
        ((700, 5), {"bandwidth": 2}, {"kernel": "rbf", "gamma": 1 / 8}, "tiles"),
        ((700, 5), {"bandwidth": 0.25}, {"kernel": "rbf", "gamma": 8}, "tiles"),
        ((1300, 1), {"bandwidth": 0.25}, {"kernel": "rbf", "gamma": 8}, "factor"),
        (
            (400, 3),
            {"kernel": "polynomial", "degree": 2, "offset": 1},
            {"kernel": "poly", "degree": 2, "gamma": 1},
            "tiles",
        ),
    ],
)
def test_exact_kernel_pca(shape, ours, theirs, engine):
    x, new = np.split(mixed(2 * shape[0], shape[1]), 2)
    fitted = Transform.fit(x, components=5, **ours)
    peer = decomposition.KernelPCA(5, eigen_solver="dense", **theirs).fit(x)
    assert fitted.engine == engine
    assert_equal_up_to_sign(fitted.apply(new), peer.transform(new))
    np.testing.assert_allclose(fitted.explained_variance, peer.eigenvalues_ / (len(x) - 1))
    gram = peer._get_kernel(x)
    total = np.trace(gram) - gram.sum() / len(x)
    np.testing.assert_allclose(fitted.explained_variance_ratio, peer.eigenvalues_ / total)


def test_repeated_eigenvalues_are_all_found():
    angles = np.linspace(0, 2 * np.pi, 600, endpoint=False)
    circle = np.column_stack([np.cos(angles), np.sin(angles)])
    variances = Transform.fit(circle, bandwidth=0.3, components=6).explained_variance
    spectrum = np.fft.rfft(np.exp(-cdist(circle[:1], circle, "sqeuclidean")[0] / 0.18)).real
    np.testing.assert_allclose(variances, np.repeat(spectrum[1:4], 2) / 599)


def test_tiles_that_memory_cannot_keep_give_the_same_bits():
    x = mixed(900, 6)
    kept = Transform.fit(x, kernel="gaussian").apply(x)
    recomputed = Transform.fit(x, kernel="gaussian", memory_limit="2MB").apply(x)
    np.testing.assert_array_equal(kept, recomputed)


@pytest.mark.parametrize("feature_map", ["fourier", "orthogonal", "nystrom"])
def test_randomised_pca_nears_the_exact(feature_map):
    x = np.random.default_rng(0).normal(size=(500, 3)) * [3, 1.5, 0.5]
    exact = Transform.fit(x, kernel="gaussian").apply(x)

    def error(features):
        near = Transform.fit(x, features=features, feature_map=feature_map).apply(x)
        return np.linalg.norm(near @ near.T - exact @ exact.T) / np.linalg.norm(exact @ exact.T)

    assert error(3000) < min(0.08, error(10) / 3)


def test_single_precision_is_within_its_stated_error():
    x = mixed(3000, 4)
    single, double = (Transform.fit(x, features=300, precision=p) for p in ("single", "double"))
    assert (single.precision, double.precision) == ("single", "double")
    gap = np.abs(single.explained_variance / double.explained_variance - 1).max()
    assert 0 < gap < single.rounding_error


def test_linear_cca():
    both = mixed(500, 7)
    x, y = both[:, :4], both[:, 4:]
    ours = Transform.fit(x, y, "cca", components=3)
    peer = cross_decomposition.CCA(3, tol=1e-22, max_iter=100000).fit(x, y)
    a, b = peer.transform(x, y)
    assert_equal_up_to_sign(ours.apply(x), a / a.std(axis=0, ddof=1))
    assert_equal_up_to_sign(ours.apply_y(y), b / b.std(axis=0, ddof=1))
    np.testing.assert_allclose(ours.correlations, paired_correlations(a, b), atol=1e-9)
    np.testing.assert_allclose((y - y.mean(axis=0)) @ ours.weights_y, ours.apply_y(y), atol=1e-9)


def test_linear_cca_ignores_units_and_redundant_columns():
    both = mixed(200, 5)
    x, y = both[:, :3], both[:, 3:]
    hard = np.column_stack([x[:, 0] * 1e200, x[:, 1] * 1e-200, x[:, 2], x.sum(1), np.ones(200)])
    plain = Transform.fit(x, y, "cca")
    np.testing.assert_allclose(Transform.fit(hard, y, "cca").correlations, plain.correlations)


@pytest.mark.parametrize("regulariser", [1e-2, 1e-5])
def test_exact_kernel_cca_is_its_definition(regulariser):
    (x, y), n = views(300), 300
    new = views(50, seed=1)[0]
    fitted = Transform.fit(x, y, "cca", kernel="gaussian", regulariser=regulariser)

    def gram(a, b):
        return np.exp(-cdist(a, b, "sqeuclidean") / 2 / np.median(pdist(b)) ** 2)

    centring = np.eye(n) - 1 / n
    gx, gy = (centring @ gram(v, v) @ centring for v in (x, y))
    ridge = n * regulariser * np.eye(n)
    rx, ry = np.linalg.solve(gx + ridge, gx), np.linalg.solve(gy + ridge, gy)
    values, vectors = np.linalg.eig(rx @ ry)
    top = np.argsort(-values.real)[:2]
    np.testing.assert_allclose(fitted.regularised_correlations**2, values.real[top], atol=1e-7)
    dual = np.linalg.solve(gx + ridge, ry @ vectors.real[:, top])
    dual /= (gx @ dual).std(axis=0, ddof=1)
    expected = (gram(new, x) - gram(x, x).mean(axis=0)) @ centring @ dual
    assert_equal_up_to_sign(fitted.apply(new), expected)
    found = paired_correlations(fitted.apply(x), fitted.apply_y(y))
    np.testing.assert_allclose(fitted.correlations, found, atol=1e-8)


@pytest.mark.parametrize(
    "options",
    [
        {"kernel": "gaussian"},
        {"features": 200},
        {"features": 60, "feature_map": "nystrom"},
        {"kernel_x": "gaussian", "kernel_y": "linear"},
        {"kernel_y": "linear", "features": 200},
    ],
)
def test_kernel_cca_finds_what_linear_cca_misses(options):
    (x, y), (new_x, new_y) = views(600), views(600, seed=1)

    def held_out(**options):
        fitted = Transform.fit(x, y, "cca", components=1, **options)
        return paired_correlations(fitted.apply(new_x), fitted.apply_y(new_y))[0]

    assert held_out() < 0.2
    assert held_out(**options) > 0.9


def test_cca_warns_when_correlations_must_be_perfect():
    both = mixed(8, 10)
    with pytest.warns(DataWarning, match="set 'regulariser'"):
        Transform.fit(both[:, :5], both[:, 5:], "cca")


@pytest.mark.parametrize(
    "options", [{}, {"features": 300}, {"features": 80, "feature_map": "nystrom"}]
)
def test_autoencoder_restores_a_curve_that_linear_components_cannot(options):
    angle = np.random.default_rng(0).uniform(0, 2 * np.pi, 800)
    curve = np.column_stack([f(k * angle) / k for k in (1, 2, 3) for f in (np.sin, np.cos)]) + 5
    x, new = np.split(curve, 2)
    fitted = Transform.fit(x, method="autoencoder", **options)
    linear = np.mean((Transform.fit(x).reconstruct(new) - new) ** 2)
    assert np.mean((fitted.reconstruct(new) - new) ** 2) < linear / 50
    np.testing.assert_array_equal(fitted.inverse(fitted.apply(new)), fitted.reconstruct(new))
    share = np.sum((fitted.reconstruct(x) - x) ** 2) / np.sum((x - x.mean(axis=0)) ** 2)
    assert fitted.reconstruction_error == pytest.approx(share, rel=1e-4)


def test_exact_autoencoder_is_kernel_ridge_on_the_components():
    x = mixed(150, 3)
    fitted = Transform.fit(x, method="autoencoder", regulariser=1e-3)
    z = fitted.apply(x)
    centring = np.eye(150) - 1 / 150
    gram = np.exp(-cdist(z, z, "sqeuclidean") / 2 / np.median(pdist(z)) ** 2)
    gram = centring @ gram @ centring
    expected = gram @ np.linalg.solve(gram + 0.15 * np.eye(150), centring @ x) + x.mean(axis=0)
    np.testing.assert_allclose(fitted.reconstruct(x), expected, atol=1e-6)


def test_privileged_features_are_the_variates_with_each_column_and_the_target():
    x, y = views(200)
    labels = np.where(x[:, 0] > 0, "right", "left")
    extra = {"a": y[:, 0], "b": y[:, 1] + x[:, 1], "side": labels}
    fitted = Transform.fit(x, extra, "privileged", target="side", components=3)
    assert fitted.sources == ["a"] * 3 + ["b"] * 3
    for k, name in enumerate("ab"):
        pair = {name: extra[name] / extra[name].std(), "side": labels}
        alone = Transform.fit(x, pair, "cca", kernel="gaussian", components=3)
        np.testing.assert_allclose(fitted.apply(x)[:, 3 * k : 3 * k + 3], alone.apply(x), atol=1e-6)


def test_privileged_features_help_a_linear_classifier():
    random = np.random.default_rng(0)
    x = random.normal(size=(3000, 4))
    traits = np.column_stack([x[:, 0] ** 2, np.abs(x[:, 1]), x[:, 2]])
    labels = traits @ [1, 2, 1] + random.normal(size=3000) > 2.4
    known = {"a": traits[:300, 0], "b": traits[:300, 1], "c": traits[:300, 2], "y": labels[:300]}
    fitted = Transform.fit(x[:300], known, "privileged", target="y", features=300)

    def accuracy(rows):
        return LogisticRegression().fit(rows[:300], labels[:300]).score(rows[300:], labels[300:])

    assert accuracy(fitted.apply(x)) > accuracy(x) + 0.1
