"""Kernels against their plain definitions and scikit-learn."""

import pickle
from collections import Counter

import numpy as np
import pytest
from scipy.spatial.distance import cdist, pdist
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.gaussian_process.kernels import RBF, Matern, RationalQuadratic
from sklearn.metrics.pairwise import polynomial_kernel

import causant
from causant import Kernel

X, Y = np.random.default_rng(0).normal(size=(2, 300, 3)) + 0.5


def arccos(degree):
    def kernel(a, b):
        lengths = np.outer(np.linalg.norm(a, axis=1), np.linalg.norm(b, axis=1))
        units = [rows / np.linalg.norm(rows, axis=1, keepdims=True) for rows in (a, b)]
        angle = 2 * np.arcsin(cdist(*units) / 2)
        rest, sin, cos = np.pi - angle, np.sin(angle), np.cos(angle)
        shape = [rest, sin + rest * cos, 3 * sin * cos + rest * (1 + 2 * cos**2)][degree]
        return lengths**degree * shape / np.pi

    return kernel


def distance(a, b):
    lengths = [np.linalg.norm(rows, axis=1) ** 0.7 for rows in (a, b)]
    return (np.add.outer(*lengths) - cdist(a, b) ** 0.7) / 2


PLAIN = {
    "gaussian(bandwidth=2)": RBF(2),
    "gaussian(bandwidth=1,2,3)": RBF([1, 2, 3]),
    "laplacian(bandwidth=2)": Matern(2, nu=0.5),
    "matern(bandwidth=2)": Matern(2, nu=1.5),
    "matern(bandwidth=1,scale=2,nu=2.5)": Matern(2, nu=2.5),
    "cauchy(bandwidth=2)": RationalQuadratic(2**0.5, alpha=1),
    "linear": lambda a, b: a @ b.T,
    "polynomial(degree=3,offset=2)": lambda a, b: polynomial_kernel(a, b, 3, 1, 2),
    "arccos(degree=0)": arccos(0),
    "arccos": arccos(1),
    "arccos(degree=2)": arccos(2),
    "distance(exponent=0.7)": distance,
    "gaussian(bandwidth=1) + 5e-1*linear * laplacian(bandwidth=3)": lambda a, b: (
        RBF(1)(a, b) + 0.5 * (a @ b.T) * Matern(3, nu=0.5)(a, b)
    ),
}


def hsic(a, b):
    centring = np.eye(len(a)) - 1 / len(a)
    return np.vdot(centring @ a @ centring, b) / len(a) ** 2


def error_of(features, gram):
    return np.linalg.norm(features @ features.T - gram) / np.linalg.norm(gram)


@pytest.mark.parametrize("formula", PLAIN)
def test_gram_embedding_and_hsic(formula):
    kernel, plain = Kernel(formula), PLAIN[formula]
    np.testing.assert_allclose(kernel.gram(X, Y[:7]), plain(X, Y[:7]), rtol=1e-9, atol=1e-11)
    np.testing.assert_allclose(kernel.embedding(X, Y), plain(X, Y).mean(0), rtol=1e-9, atol=1e-11)
    assert np.array_equal(pickle.loads(pickle.dumps(kernel)).gram(X), kernel.gram(X))
    expected = hsic(plain(X, X), plain(X + Y, X + Y))
    for option in (formula, kernel, plain):
        value = causant.measure(X, X + Y, method="hsic", kernel=option)
        assert value == pytest.approx(expected, rel=1e-8)
    grams = plain(X, X), plain(X + Y, X + Y)
    value = causant.measure(*grams, method="hsic", kernel="precomputed")
    assert value == pytest.approx(expected, rel=1e-8)


@pytest.mark.parametrize("formula", [name for name in PLAIN if "distance" not in name])
def test_features_approach_the_kernel(formula):
    features = Kernel(formula).features(X[:60], 40_000)
    assert error_of(features, PLAIN[formula](X[:60], X[:60])) < 0.06


@pytest.mark.parametrize("feature_map", ["fourier", "orthogonal", "fastfood"])
def test_a_feature_map_is_one_function_of_a_row(feature_map):
    kernel = Kernel("matern").fit(X)
    features = kernel.features(X, 8001, feature_map=feature_map, seed=2)
    assert error_of(features, kernel.gram(X)) < 0.05
    alone = kernel.features(X[5:6], 8001, feature_map=feature_map, seed=2)
    np.testing.assert_allclose(alone[0], features[5], atol=1e-11)
    means = kernel.mean_features(X, 8001, feature_map=feature_map, seed=2)
    np.testing.assert_allclose(means, features.mean(0), atol=1e-13)


def test_orthogonal_features_err_less():
    rows = np.random.default_rng(1).normal(size=(100, 16))
    gram = Kernel().gram(rows)

    def mean_error(name):
        draws = [Kernel().features(rows, 64, feature_map=name, seed=seed) for seed in range(20)]
        return np.mean([error_of(features, gram) for features in draws])

    assert mean_error("orthogonal") < 0.8 * mean_error("fourier")


def test_fitting_writes_the_bandwidths_in():
    assert Kernel().fit(X).describe().bandwidth == pytest.approx(np.median(pdist(X)))
    each = [np.median(pdist(column[:, None])) * 3**0.5 for column in X.T]
    np.testing.assert_allclose(Kernel(per_column=True).fit(X).gram(Y), RBF(each)(Y), atol=1e-12)
    value = causant.measure(X, Y, method="hsic", per_column=True)
    assert causant.measure(X * [1, 1e6, 1e-6], Y, method="hsic", per_column=True) == pytest.approx(
        value
    )


def test_string_kernels():
    texts = ["The cat, the hat.", "a cat", "été éteint", "ab", "THE end"]
    words = CountVectorizer(token_pattern=r"\w+").fit_transform(texts).toarray()
    assert np.array_equal(Kernel("words").gram(texts), words @ words.T)
    counts = [Counter(text[k : k + 3] for k in range(len(text) - 2)) for text in texts]
    gram = np.array([[sum(a[key] * b[key] for key in a) for b in counts] for a in counts])
    assert np.array_equal(Kernel("spectrum").gram(texts[:2], texts[1:]), gram[:2, 1:])
    assert np.allclose(Kernel("spectrum", normalised=True).gram(texts).diagonal(), [1, 1, 1, 0, 1])
    options = {"kernel_x": "spectrum", "kernel_y": "words"}
    value = causant.measure(texts, texts, method="hsic", **options)
    assert value == pytest.approx(hsic(gram, words @ words.T))


@pytest.mark.parametrize(
    ("gram", "reason"),
    [(X, "not square"), (X @ Y.T, "not symmetric"), (cdist(X, X), "not positive semidefinite")],
)
def test_a_bad_gram_matrix_is_refused_with_the_reason(gram, reason):
    with pytest.raises(causant.Error, match=reason):
        causant.test(gram, Y, kernel_x="precomputed")


def test_a_gram_matrix_in_single_precision_is_taken():
    single = causant.measure(np.float32(X @ X.T), Y, method="hsic", kernel_x="precomputed")
    assert single == pytest.approx(
        causant.measure(X, Y, method="hsic", kernel_x="linear"), rel=1e-5
    )


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"kernel": "gausian"}, "the nearest is 'gaussian'"),
        ({"kernel": "matern(nu=2)"}, "0.5, 1.5 or 2.5"),
        ({"kernel": "matern(mu=2)"}, "the nearest is 'nu'"),
        ({"kernel": "matern(nu=1.5"}, "bracket"),
        ({"kernel": "-1*linear"}, "positive"),
        ({"kernel": "linear+"}, "must name a kernel"),
        ({"kernel": "words"}, "not text"),
        ({"bandwidth": 1e8}, "rounds to a constant"),
        ({"kernel": Kernel(bandwidth=1), "bandwidth": 2}, "no use"),
        ({"per_column": True, "bandwidth": 2}, "no use"),
        ({"degree": 3}, "no use with the kernel gaussian"),
        ({"bandwidth": [1, 2]}, "2 numbers, for 3"),
        ({"kernel": "distance", "features": 9}, "nystrom"),
        ({"kernel": "polynomial(offset=1e300)"}, "too large"),
        ({"kernel": lambda a, b: np.nan * a @ b.T}, "NaN"),
        ({"kernel": lambda a, b: a}, "shape"),
        ({"seed": Kernel()}, "does not take a kernel"),
    ],
)
def test_refusals(options, message):
    with pytest.raises(causant.Error, match=message):
        causant.test(X, Y, **options)


def test_a_callbacks_exception_reaches_the_caller():
    with pytest.raises(ZeroDivisionError):
        causant.test(X, Y, kernel=lambda a, b: 1 / 0, threads=4)
    assert causant.test(X, X).p_value < 1e-9


def test_columns_match_by_name():
    a, b = [1.0, 2.0], [10.0, 20.0]
    gram = Kernel("linear").gram({"a": a, "b": b}, {"b": b, "a": a})
    assert gram.tolist() == [[101, 202], [202, 404]]


def test_two_samples_refuse_a_kernel_that_rounds_to_a_constant():
    with pytest.raises(causant.Error, match="rounds to a constant"):
        causant.two_sample(3e-9 * X, 3e-9 * Y, bandwidth=1)
