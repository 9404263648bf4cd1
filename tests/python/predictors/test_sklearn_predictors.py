import subprocess
import sys

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.datasets import make_moons
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import check_estimator

from causant import sklearn as ours

QUICK = {"steps": 60, "width": 8, "rate": 0.05}


@pytest.mark.filterwarnings("ignore::causant.DataWarning")
@pytest.mark.parametrize(
    "estimator",
    [
        ours.RidgeRegressor(),
        ours.RidgeClassifier(features=30),
        ours.GaussianProcessRegressor(options={"scale": 1}),
        ours.LogisticClassifier(),
        ours.ForestRegressor(trees=5),
        ours.ForestClassifier(trees=5),
        ours.BoostingRegressor(trees=10),
        ours.BoostingClassifier(trees=10),
        ours.NetworkRegressor(**QUICK),
        ours.NetworkClassifier(**QUICK),
    ],
    ids=repr,
)
def test_estimator_checks(estimator):
    check_estimator(estimator, on_skip=None)


def test_pipeline_in_a_grid_search():
    x, y = make_moons(200, noise=0.15, random_state=0)
    pipeline = make_pipeline(StandardScaler(), ours.LogisticClassifier(penalty=0.01))
    grid = {"logisticclassifier__kernel": ["linear", "gaussian"]}
    search = GridSearchCV(pipeline, grid, cv=3).fit(x, np.array(["a", "b"])[y])
    assert search.best_params_ == {"logisticclassifier__kernel": "gaussian"}
    assert search.best_score_ > 0.95


def test_deviations_and_bad_parameters():
    x = np.linspace(0, 6, 50)[:, None]
    process = ours.GaussianProcessRegressor(signal_variance=3, noise_variance=1, bandwidth=1)
    assert_allclose(process.fit(x, np.sin(x[:, 0])).predict([[99]], return_std=True)[1], 2)
    with pytest.raises(ValueError, match="'trees' must be at least 1"):
        ours.ForestRegressor(trees=0).fit(x, x[:, 0])


def test_causant_imports_without_scikit_learn():
    script = "import sys; sys.modules['sklearn'] = None; import causant; import causant.sklearn"
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert "ImportError: causant.sklearn needs scikit-learn" in done.stderr
