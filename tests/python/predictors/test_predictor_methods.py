"""Each method against scikit-learn, or against its definition."""

from functools import partial

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn import ensemble, gaussian_process, linear_model
from sklearn.gaussian_process import kernels
from sklearn.kernel_ridge import KernelRidge
from sklearn.metrics import log_loss
from sklearn.metrics.pairwise import rbf_kernel

from causant import Predictor

random = np.random.default_rng(0)
x, new = random.normal(size=(2, 150, 4))


def truth(rows):
    return np.sin(2 * rows[:, 0]) + rows[:, 1] * rows[:, 2]


y = 3 + truth(x) + 0.1 * random.normal(size=len(x))
three = np.digitize(x[:, 0] + x[:, 1] + random.normal(size=len(x)), [-1, 1])


def same(ours, theirs):
    assert_allclose(ours, theirs, rtol=0, atol=1e-6)


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        ({"bandwidth": 2}, {"kernel": "rbf", "gamma": 1 / 8}),
        ({"kernel": "polynomial(degree=3)"}, {"kernel": "poly", "gamma": 1}),
        ({"kernel": "linear"}, {"kernel": "linear"}),
        (
            {"bandwidth": 2, "features": 150, "feature_map": "nystrom"},
            {"kernel": "rbf", "gamma": 1 / 8},
        ),
    ],
)
def test_kernel_ridge(ours, theirs):
    targets = np.column_stack([y, x[:, 0] ** 2])
    model = Predictor.fit(x, targets, penalty=0.1, intercept=False, standardise=False, **ours)
    same(model.predict(new), KernelRidge(alpha=0.1, **theirs).fit(x, targets).predict(new))


def test_linear_ridge_is_tuned_as_by_ridge_cv():
    penalties = np.logspace(-2, 3, 11)
    model = Predictor.fit(x, y, kernel="linear", penalty=penalties, standardise=False)
    peer = linear_model.RidgeCV(alphas=penalties).fit(x, y)
    assert model.penalty == peer.alpha_
    same(model.validation_errors**2, -peer.best_score_)
    same(model.coefficients[0], peer.coef_)
    same(model.predict(new), peer.predict(new))


def test_coefficients_are_in_the_units_of_the_data():
    scaled = x * [1, 1e3, 1e-3, 5] + 7
    model = Predictor.fit(scaled, y, kernel="linear", penalty=0)
    peer = linear_model.LinearRegression().fit(scaled, y)
    same(model.coefficients[0], peer.coef_)
    same(model.intercepts, peer.intercept_)


@pytest.mark.parametrize("columns", [1, 4])  # With one, the Gram matrix has a thin factor.
@pytest.mark.parametrize("features", [None, 300])
def test_leave_one_out_is_that_of_refitting(columns, features):
    rows, targets = x[:60, :columns], y[:60]
    options = {"bandwidth": 1.5, "penalty": 0.05, "features": features}
    errors = [
        Predictor.fit(np.delete(rows, i, 0), np.delete(targets, i), **options).predict(rows[[i]])[0]
        - targets[i]
        for i in range(60)
    ]
    model = Predictor.fit(rows, targets, tuning="loo", **options)
    same(model.validation_errors, np.sqrt(np.mean(np.square(errors))))


def test_generalised_cross_validation():
    centring = np.eye(len(x)) - 1 / len(x)
    gram = centring @ rbf_kernel(x, gamma=0.5) @ centring
    left = centring - gram @ np.linalg.inv(gram + 0.3 * np.eye(len(x)))
    model = Predictor.fit(x, y, bandwidth=1, penalty=0.3, tuning="gcv")
    same(model.validation_errors**2, np.mean((left @ y) ** 2) / np.mean(np.diag(left)) ** 2)


@pytest.mark.parametrize("feature_map", ["fourier", "orthogonal", "fastfood"])
def test_random_features_approach_the_exact_fit(feature_map):
    options = {"bandwidth": [2, 2, 3, 4], "penalty": 1}
    exact = Predictor.fit(x, y, **options).predict(new)
    few, many = (
        np.std(
            Predictor.fit(x, y, features=m, feature_map=feature_map, **options).predict(new) - exact
        )
        for m in (101, 1601)
    )
    # Sixteen times the features should leave a quarter of the error.
    assert many < few / 2


def test_single_precision_is_reported_and_close():
    rows = np.random.default_rng(1).normal(size=(3000, 4))
    options = {"features": 300, "penalty": 0.1}
    single = Predictor.fit(rows, truth(rows), precision="single", **options)
    double = Predictor.fit(rows, truth(rows), **options)
    assert (single.precision, double.precision) == ("single", "double")
    assert single.rounding_error == 1e-6
    assert 0 < np.abs(single.predict(new) - double.predict(new)).max() < 1e-3
    threaded = Predictor.fit(rows, truth(rows), precision="single", threads=3, **options)
    assert threaded.to_bytes() == single.to_bytes()


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        ({"bandwidth": [1, 2, 3, 4]}, kernels.RBF([1, 2, 3, 4])),
        ({"kernel": "matern", "bandwidth": 2}, kernels.Matern(2)),
        ({"kernel": "linear"}, kernels.DotProduct(0, "fixed")),
        (
            {"kernel": "gaussian(bandwidth=2)+linear"},
            kernels.RBF(2) + kernels.DotProduct(0, "fixed"),
        ),
    ],
)
def test_gaussian_process(ours, theirs):
    given = {"signal_variance": 2, "noise_variance": 0.05, "standardise": False}
    model = Predictor.fit(x, y, "gaussian_process", **given, **ours)
    peer = gaussian_process.GaussianProcessRegressor(2 * theirs, alpha=0.05, optimizer=None)
    means, deviations = peer.fit(x, y - y.mean()).predict(new, return_std=True)
    same(model.predict(new), means + y.mean())
    same(model.latent_variance(new), deviations**2)
    same(model.variance(new), deviations**2 + 0.05)
    same(model.log_likelihood, peer.log_marginal_likelihood_value_)


def test_gaussian_process_finds_the_likeliest_parameters():
    model = Predictor.fit(x, y, "gaussian_process", standardise=False)
    kernel = kernels.ConstantKernel() * kernels.RBF() + kernels.WhiteKernel(0.1)
    peer = gaussian_process.GaussianProcessRegressor(kernel).fit(x, y - y.mean())
    assert model.log_likelihood == pytest.approx(peer.log_marginal_likelihood_value_, abs=0.05)
    found = [model.signal_variance, model.bandwidth, model.noise_variance]
    assert_allclose(found, np.exp(peer.kernel_.theta), rtol=0.1)


@pytest.mark.parametrize("intercept", [True, False])
@pytest.mark.parametrize("labels", [three, three > 0])
def test_logistic(labels, intercept):
    model = Predictor.fit(x, labels, "logistic", penalty=2, standardise=False, intercept=intercept)
    peer = linear_model.LogisticRegression(
        C=0.5, solver="newton-cholesky", tol=1e-12, fit_intercept=intercept
    ).fit(x, labels)
    same(model.probabilities(new), peer.predict_proba(new))
    slopes = model.coefficients
    same(slopes if len(slopes) > 2 else np.diff(slopes, axis=0), peer.coef_)
    assert model.predict(new).tolist() == peer.predict(new).tolist()


def test_kernel_logistic():
    values, vectors = np.linalg.eigh(rbf_kernel(x, gamma=0.5))
    mixing = vectors / np.sqrt(values)
    peer = linear_model.LogisticRegression(solver="newton-cholesky", tol=1e-12)
    peer.fit(vectors * np.sqrt(values), three)
    model = Predictor.fit(x, three, "logistic", kernel="gaussian", bandwidth=1)
    same(model.probabilities(new), peer.predict_proba(rbf_kernel(new, x, gamma=0.5) @ mixing))


def test_ridge_classifier():
    model = Predictor.fit(x, three, task="classes", kernel="linear", penalty=1, standardise=False)
    assert (model.predict(new) == linear_model.RidgeClassifier().fit(x, three).predict(new)).all()
    same(model.probabilities(new).sum(axis=1), 1)
    assert (model.probabilities(new).argmax(axis=1) == model.predict(new)).all()


def test_boosting_grows_the_same_trees():
    model = Predictor.fit(x, y, "boosting", trees=30, depth=3, least_leaf=5)
    peer = ensemble.GradientBoostingRegressor(n_estimators=30, min_samples_leaf=5).fit(x, y)
    same(model.predict(x), peer.predict(x))


@pytest.mark.parametrize(
    ("method", "regressor", "classifier"),
    [
        (
            "forest",
            partial(ensemble.RandomForestRegressor, 30, max_features=2),
            ensemble.RandomForestClassifier,
        ),
        ("boosting", ensemble.GradientBoostingRegressor, ensemble.GradientBoostingClassifier),
        ("network", ensemble.GradientBoostingRegressor, ensemble.RandomForestClassifier),
    ],
)
def test_flexible_methods_predict_as_well_as_peers(method, regressor, classifier):
    train, test = np.random.default_rng(2).normal(size=(2, 600, 4))
    peer = regressor(random_state=0)
    ours, theirs = Predictor.fit(train, truth(train), method), peer.fit(train, truth(train))
    assert np.std(ours.predict(test) - truth(test)) < 1.1 * np.std(
        theirs.predict(test) - truth(test)
    )
    for edges in ([0], [-0.5, 0.5]):
        labels, held_out = np.digitize(truth(train), edges), np.digitize(truth(test), edges)
        ours = Predictor.fit(train, labels, method, task="classes").probabilities(test)
        theirs = classifier(n_estimators=30, random_state=0).fit(train, labels).predict_proba(test)
        assert log_loss(held_out, ours) < 1.1 * log_loss(held_out, theirs)
