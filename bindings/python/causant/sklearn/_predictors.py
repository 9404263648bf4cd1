"""Regressors and classifiers."""

from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray
from sklearn.base import ClassifierMixin, MultiOutputMixin, RegressorMixin
from sklearn.utils.multiclass import check_classification_targets

from causant._predictor import Predictor
from causant.sklearn._base import Estimator, value_errors

__all__ = [
    "BoostingClassifier",
    "BoostingRegressor",
    "ForestClassifier",
    "ForestRegressor",
    "GaussianProcessRegressor",
    "LogisticClassifier",
    "NetworkClassifier",
    "NetworkRegressor",
    "RidgeClassifier",
    "RidgeRegressor",
]


class _Supervised(Estimator):
    _method: ClassVar[str]

    def _fit(self, X: Any, y: Any, task: str) -> None:
        with value_errors():
            self.model_ = Predictor.fit(X, y, self._method, task=task, **self._options())

    def _apply(self, X: Any, operation: str) -> NDArray[Any]:
        rows = self._new_rows(X)
        with value_errors():
            return self.model_.apply(rows, operation, **self._threads())


class _Regressor(RegressorMixin, _Supervised):  # type: ignore[misc]
    def fit(self, X: Any, y: Any) -> Any:
        """Fits it. `model_` is then the `causant.Predictor`."""
        X, y = self._fit_rows(X, y, y_numeric=True, multi_output=isinstance(self, MultiOutputMixin))
        self._target_shape = y.shape[1:]
        self._fit(X, np.asarray(y, dtype=np.float64), "regression")
        return self

    def predict(self, X: Any) -> Any:
        """The targets of each row, shaped as in the fit."""
        return self._apply(X, "predict").reshape(-1, *self._target_shape)


class _Classifier(ClassifierMixin, _Supervised):  # type: ignore[misc]
    def fit(self, X: Any, y: Any) -> Any:
        """Fits it. `model_` is then the `causant.Predictor` of positions in `classes_`."""
        X, y = self._fit_rows(X, y)
        check_classification_targets(y)
        self.classes_, codes = np.unique(y, return_inverse=True)
        if len(self.classes_) < 2:
            raise ValueError(f"y has only one class, {y[0]}; a classifier needs two")
        self._fit(X, codes, "classes")
        return self

    def predict(self, X: Any) -> Any:
        """The likeliest class of each row."""
        codes = self._apply(X, "predict")
        return self.classes_[codes]

    def predict_proba(self, X: Any) -> NDArray[np.float64]:
        """One column for each of `classes_`."""
        return self._apply(X, "probabilities")


class _KernelModel(_Supervised):
    def __init__(
        self,
        *,
        penalty: Any = None,
        kernel: Any = None,
        bandwidth: Any = None,
        features: int | None = None,
        feature_map: str | None = None,
        intercept: bool = True,
        standardise: bool = False,
        random_state: Any = None,
        n_jobs: int | None = None,
        options: dict[str, Any] | None = None,
    ) -> None:
        self._keep(locals())


class _Trees(_Supervised):
    def __init__(
        self,
        *,
        trees: int | None = None,
        depth: int | None = None,
        least_leaf: float | None = None,
        candidates: int | None = None,
        random_state: Any = None,
        n_jobs: int | None = None,
    ) -> None:
        self._keep(locals())


class _Boosting(_Supervised):
    _method = "boosting"

    def __init__(
        self,
        *,
        rate: float | None = None,
        trees: int | None = None,
        depth: int | None = None,
        least_leaf: float | None = None,
        candidates: int | None = None,
        random_state: Any = None,
        n_jobs: int | None = None,
    ) -> None:
        self._keep(locals())


class _Network(_Supervised):
    _method = "network"

    def __init__(
        self,
        *,
        layers: int | None = None,
        width: int | None = None,
        steps: int | None = None,
        batch: int | None = None,
        rate: float | None = None,
        decay: float | None = None,
        random_state: Any = None,
        n_jobs: int | None = None,
    ) -> None:
        self._keep(locals())


class RidgeRegressor(MultiOutputMixin, _Regressor, _KernelModel):  # type: ignore[misc]
    """Kernel ridge regression. Unless it is set, leave-one-out chooses the penalty."""

    _method = "ridge"


class RidgeClassifier(_Classifier, _KernelModel):
    """Kernel ridge regression on the indicators of the classes."""

    _method = "ridge"


class LogisticClassifier(_Classifier, _KernelModel):
    """Logistic regression, linear unless a kernel is named. The penalty is 1 / C."""

    _method = "logistic"


class GaussianProcessRegressor(_Regressor):
    """Gaussian-process regression. The marginal likelihood chooses what is not set."""

    _method = "gaussian_process"

    def __init__(
        self,
        *,
        signal_variance: float | None = None,
        noise_variance: float | None = None,
        kernel: Any = None,
        bandwidth: Any = None,
        features: int | None = None,
        feature_map: str | None = None,
        intercept: bool = True,
        standardise: bool = False,
        random_state: Any = None,
        n_jobs: int | None = None,
        options: dict[str, Any] | None = None,
    ) -> None:
        self._keep(locals())

    def predict(self, X: Any, return_std: bool = False) -> Any:
        """The mean at each row and, if asked, the standard deviation of a new observation there."""
        means = super().predict(X)
        return (means, np.sqrt(self._apply(X, "variance"))) if return_std else means


class ForestRegressor(MultiOutputMixin, _Regressor, _Trees):  # type: ignore[misc]
    """A random forest."""

    _method = "forest"


class ForestClassifier(_Classifier, _Trees):
    """A random forest."""

    _method = "forest"


class BoostingRegressor(MultiOutputMixin, _Regressor, _Boosting):  # type: ignore[misc]
    """Gradient boosting of trees on squared error."""


class BoostingClassifier(_Classifier, _Boosting):
    """Gradient boosting of trees on cross-entropy."""


class NetworkRegressor(MultiOutputMixin, _Regressor, _Network):  # type: ignore[misc]
    """A multilayer network on squared error."""


class NetworkClassifier(_Classifier, _Network):
    """A multilayer network on cross-entropy."""
