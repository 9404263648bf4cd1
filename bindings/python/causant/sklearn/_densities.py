"""Density estimators."""

from typing import Any, ClassVar, TypeVar

import numpy as np
from sklearn.base import DensityMixin, TransformerMixin
from sklearn.base import OneToOneFeatureMixin as KeepsNames
from sklearn.utils import check_array, check_random_state
from sklearn.utils.validation import check_is_fitted

from causant._density import Density
from causant._models import Array
from causant.sklearn._base import Estimator, value_errors

__all__ = [
    "BayesianNetwork",
    "GaussianMixture",
    "Gaussianization",
    "KernelDensity",
    "MultivariateNormal",
]

Self = TypeVar("Self", bound="_Density")


class _Density(DensityMixin, Estimator):  # type: ignore[misc]
    """`density_` is the fitted `causant.Density`. `_shown` are its keys that become attributes."""

    _method: ClassVar[str]
    _shown: ClassVar[tuple[str, ...]]

    def fit(self: Self, X: Any, y: Any = None) -> Self:
        """Fits the rows of X; y is ignored."""
        columns = self._named(self._fit_rows(X))
        options = self._options(n_components="components", max_iter="steps", tol="tolerance")
        with value_errors():
            self.density_ = Density.fit(columns, self._method, **options)
        for key in self._shown:
            setattr(self, f"{key}_", self.density_.describe()[key])
        return self

    def _named(self, rows: Array) -> Any:
        """With the names of the fit, which options such as `graph` refer to."""
        names = getattr(self, "feature_names_in_", None)
        return rows if names is None else dict(zip(names, rows.T, strict=True))

    def _apply(self, X: Any, operation: str) -> Array:
        rows = self._new_rows(X)
        with value_errors():
            return self.density_._apply(self._named(rows), operation, self._threads())[0]

    def score_samples(self, X: Any) -> Array:
        """The log density of each row."""
        return self._apply(X, "log_density")[:, 0]

    def score(self, X: Any, y: Any = None) -> float:
        """The mean log density; y is ignored."""
        return float(self.score_samples(X).mean())

    def sample(self, n_samples: int = 1, random_state: Any = None) -> Array:
        """Draws rows. Without a `random_state` it takes the estimator's."""
        check_is_fitted(self)
        state = getattr(self, "random_state", None) if random_state is None else random_state
        seed = check_random_state(state).randint(2**31 - 1)
        with value_errors():
            return self.density_.draw(n_samples, seed=seed, **self._threads())[0]


class MultivariateNormal(_Density):
    """The Gaussian distribution, with `mean_` and `covariance_`."""

    _method = "multivariate_normal"
    _shown = ("mean", "covariance")

    def __init__(self, *, regulariser: float | None = None, n_jobs: int | None = None) -> None:
        self._keep(locals())


class GaussianMixture(_Density):
    """A Gaussian mixture by EM. Without `n_components`, BIC chooses `n_components_`.

    It has `weights_`, `means_`, `converged_`, and `covariances_`, which are always whole matrices.
    """

    _method = "gaussian_mixture"
    _shown = ("weights", "means", "covariances", "converged")

    def __init__(
        self,
        n_components: int | None = None,
        *,
        max_components: int | None = None,
        covariance: str | None = None,
        regulariser: float | None = None,
        starts: int | None = None,
        tol: float | None = None,
        max_iter: int | None = None,
        random_state: Any = None,
        n_jobs: int | None = None,
    ) -> None:
        self._keep(locals())

    def fit(self, X: Any, y: Any = None) -> "GaussianMixture":
        """Fits the rows of X; y is ignored."""
        super().fit(X)
        self.n_components_, width = self.means_.shape
        self.covariances_: Array = self.covariances_.reshape(self.n_components_, width, width)
        self.n_iter_ = max(self.density_.steps, 1)
        return self

    def predict_proba(self, X: Any) -> Array:
        """That each row came from each component."""
        return self._apply(X, "component_probabilities")

    def predict(self, X: Any) -> Any:
        """Each row's most probable component."""
        return self.predict_proba(X).argmax(axis=1)

    def fit_predict(self, X: Any, y: Any = None) -> Any:
        """Fits X, and gives each of its rows' most probable component."""
        return self.fit(X).predict(X)

    def aic(self, X: Any) -> float:
        """Akaike's criterion on these rows."""
        return float(2 * self.density_.parameter_count - 2 * self.score_samples(X).sum())

    def bic(self, X: Any) -> float:
        """The Bayesian information criterion on these rows."""
        logs = self.score_samples(X)
        return float(np.log(len(logs)) * self.density_.parameter_count - 2 * logs.sum())


class KernelDensity(_Density):
    """A Gaussian kernel estimate, with `bandwidths_`. `engine_` is "exact" or "binned"."""

    _method = "kde"
    _shown = ("bandwidths", "engine")

    def __init__(
        self,
        *,
        bandwidth: Any = None,
        rule: str | None = None,
        engine: str | None = None,
        n_jobs: int | None = None,
    ) -> None:
        self._keep(locals())


class Gaussianization(KeepsNames, TransformerMixin, _Density):  # type: ignore[misc]
    """An invertible map to independent standard normals, of `layers_` layers, and its density."""

    _method = "gaussianization"
    _shown = ("layers",)

    def __init__(
        self, *, layers: int | None = None, random_state: Any = None, n_jobs: int | None = None
    ) -> None:
        self._keep(locals())

    def transform(self, X: Any) -> Array:
        """The rows as normals."""
        return self._apply(X, "gaussianize")

    def inverse_transform(self, X: Any) -> Array:
        """The rows that these normals stand for."""
        check_is_fitted(self)
        with value_errors():
            return self.density_._apply(check_array(X), "inverse_gaussianize", self._threads())[0]


class BayesianNetwork(_Density):
    """A fitted factor for each column given its parents in `graph`, or in Chow and Liu's tree.

    `graph` is a `causant.Graph` or a graph file, and `discrete` lists the columns that hold codes.
    """

    _method = "bayesian_network"
    _shown = ("edges",)

    def __init__(
        self,
        graph: Any = None,
        *,
        discrete: Any = None,
        n_components: int | None = None,
        max_components: int | None = None,
        prior_count: float | None = None,
        random_state: Any = None,
        n_jobs: int | None = None,
    ) -> None:
        self._keep(locals())
