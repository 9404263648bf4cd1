"""Components as scikit-learn transformers."""

from typing import Any, ClassVar

import numpy as np
from sklearn.base import ClassNamePrefixFeaturesOutMixin, TransformerMixin
from sklearn.utils import check_array
from sklearn.utils.validation import check_is_fitted

from causant._models import Array
from causant._table import Table
from causant._transform import Transform
from causant.sklearn._base import Estimator, value_errors

__all__ = [
    "GKDR",
    "KDR",
    "PCA",
    "PLS",
    "SIR",
    "Autoencoder",
    "CanonicalCorrelation",
    "FastICA",
    "KernelICA",
    "PrivilegedFeatures",
]


class _Components(ClassNamePrefixFeaturesOutMixin, TransformerMixin, Estimator):  # type: ignore[misc]
    """Once fitted, `transform_` is the `causant.Transform`."""

    _method: ClassVar[str]

    def __init__(
        self,
        n_components: int | None = None,
        *,
        options: dict[str, Any] | None = None,
        random_state: Any = None,
        n_jobs: int | None = None,
    ) -> None:
        self.n_components = n_components
        self.options = options
        self.random_state = random_state
        self.n_jobs = n_jobs

    def _fit(self, x: Any, y: Any = None, **more: object) -> None:
        options = self._options(n_components="components") | more
        with value_errors():
            self.transform_ = Transform.fit(x, y, self._method, **options)
        description = self.transform_.describe()
        self.n_components_ = self._n_features_out = description.components
        for key in ("explained_variance", "explained_variance_ratio", "correlations"):
            if key in description:
                setattr(self, f"{key}_", description[key])

    def _apply(self, rows: Any, operation: str | None = None) -> Array:
        with value_errors():
            return self.transform_.apply(rows, operation, **self._threads())

    def fit(self, X: Any, y: Any = None) -> "_Components":
        """Fits the components. y is not used."""
        self._fit(self._fit_rows(X))
        return self

    def transform(self, X: Any) -> Array:
        """The components of each row."""
        return self._apply(self._new_rows(X))


class _Kernelised(_Components):
    def __init__(
        self,
        n_components: int | None = None,
        *,
        kernel: Any = None,
        bandwidth: float | None = None,
        features: int | None = None,
        feature_map: str | None = None,
        options: dict[str, Any] | None = None,
        random_state: Any = None,
        n_jobs: int | None = None,
    ) -> None:
        super().__init__(n_components, options=options, random_state=random_state, n_jobs=n_jobs)
        self.kernel = kernel
        self.bandwidth = bandwidth
        self.features = features
        self.feature_map = feature_map


class _Invertible(_Components):
    def inverse_transform(self, X: Any) -> Array:
        """The rows that these components stand for."""
        check_is_fitted(self)
        return self._apply(check_array(X, dtype=np.float64), "inverse")


class _Supervised(_Components):
    # Whether whole numbers in y are classes. Texts always are.
    _reads_classes: ClassVar[bool] = True

    def fit(self, X: Any, y: Any = None) -> "_Supervised":
        """Fits the components of X that bear on y."""
        self._fit(*self._fit_pair(X, y))
        return self

    def _fit_pair(self, X: Any, y: Any) -> tuple[Array, Any]:
        X, y = self._fit_rows(X, y, multi_output=True)
        is_coded = y.ndim == 1 and y.dtype.kind in "iu" and self._reads_classes
        # Counts and years are whole numbers too, but few rows share one.
        if is_coded and 4 * len(np.unique(y)) <= len(y):
            return X, Table(y, categorical=["0"])
        return X, y

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.target_tags.required = True
        return tags


class PCA(_Kernelised, _Invertible):
    """Principal components: linear, of a `kernel`, or of that many random `features` of it.

    Only linear ones have an inverse; for the others, use `Autoencoder`.
    """

    _method = "pca"


class Autoencoder(_Kernelised, _Invertible):
    """Kernel principal components, with a regression that maps them back."""

    _method = "autoencoder"


class FastICA(_Invertible):
    """Independent components by a fixed-point iteration."""

    _method = "fast_ica"


class KernelICA(_Invertible):
    """Independent components that minimise HSIC."""

    _method = "kernel_ica"


class CanonicalCorrelation(_Kernelised, _Supervised):
    """Canonical variates of X with y: linear, of a `kernel`, or of its random `features`."""

    _method = "cca"
    _reads_classes = False

    def transform(self, X: Any, y: Any = None) -> Any:
        """The variates of X or, given y, the pair of both sides' variates."""
        variates = super().transform(X)
        return variates if y is None else (variates, self._apply(np.asarray(y), "components_y"))


class PrivilegedFeatures(_Kernelised, _Supervised):
    """Features of X that follow y and columns which only the training rows have."""

    _method = "privileged"

    def fit(self, X: Any, y: Any = None, privileged: Any = None) -> "PrivilegedFeatures":
        """`privileged` has a row for each row of X. Without it, the features follow y alone."""
        X, y = self._fit_pair(X, y)
        if privileged is None:
            self._fit(X, y)
            return self
        columns = np.asarray(privileged).reshape(len(privileged), -1).T
        named: dict[str, Any] = {f"privileged_{j}": column for j, column in enumerate(columns)}
        named["y"] = np.asarray(y).astype(str) if isinstance(y, Table) else y
        self._fit(X, named, target="y")
        return self


class KDR(_Supervised):
    """Kernel dimension reduction."""

    _method = "kdr"


class GKDR(_Supervised):
    """Gradient-based kernel dimension reduction."""

    _method = "gkdr"


class SIR(_Supervised):
    """Sliced inverse regression."""

    _method = "sir"


class PLS(_Supervised, _Invertible):
    """Partial least squares."""

    _method = "pls"
    _reads_classes = False
