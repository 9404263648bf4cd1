"""What the estimators share: parameters as options, checked arrays, and scikit-learn's errors."""

from collections.abc import Iterator
from contextlib import contextmanager
from numbers import Integral
from typing import Any

import numpy as np

from causant._library import Error

try:
    from sklearn.base import BaseEstimator
    from sklearn.utils import check_random_state
    from sklearn.utils.validation import check_is_fitted, validate_data
except ImportError as failure:
    raise ImportError("causant.sklearn needs scikit-learn 1.6 or later") from failure


class InputError(Error, ValueError):
    """A refusal by the library, which scikit-learn's tools know as a ValueError."""


@contextmanager
def value_errors() -> Iterator[None]:
    """Wraps calls of the library, so that bad data and bad parameters raise ValueError."""
    try:
        yield
    except Error as failure:
        if failure.status not in ("invalid_argument", "bad_data"):
            raise
        raise InputError(str(failure), failure.status) from None


class Estimator(BaseEstimator):  # type: ignore[misc]
    """An estimator whose parameters are the library's options; None leaves the library's default.

    `random_state` is the seed and `n_jobs` the threads. `options` is a dict of any others.
    """

    def _keep(self, parameters: dict[str, Any]) -> None:
        """Stores the `locals()` of `__init__` untouched, as scikit-learn asks."""
        for name in self._get_param_names():
            setattr(self, name, parameters[name])

    def _options(self, *left_out: str, **renamed: str) -> dict[str, Any]:
        """The parameters as options. `renamed` gives their keys: n_components="components"."""
        given = self.get_params(deep=False)
        options = dict(given.pop("options", None) or {})
        state = given.pop("random_state", None)
        if state is not None:
            is_seed = isinstance(state, Integral)
            options["seed"] = state if is_seed else check_random_state(state).randint(2**31 - 1)
        given.pop("n_jobs", None)
        for name, value in given.items():
            if value is not None and name not in left_out:
                options[renamed.get(name, name)] = value
        return self._threads() | options

    def _threads(self) -> dict[str, Any]:
        """The option `threads`, for calls on the fitted model too."""
        jobs = getattr(self, "n_jobs", None)
        return {} if jobs is None else {"threads": max(jobs, 0)}

    def _fit_rows(self, X: Any, y: Any = "no_validation", **checks: Any) -> Any:
        """X, or X and y, as checked arrays. It notes `n_features_in_` and `feature_names_in_`."""
        return validate_data(self, X, y, **{"dtype": np.float64, "ensure_min_samples": 2, **checks})

    def _new_rows(self, X: Any, **checks: Any) -> Any:
        """X as an array, checked against the columns of the fit."""
        check_is_fitted(self)
        return validate_data(self, X, reset=False, **{"dtype": np.float64, **checks})
