"""Components and dimension reduction."""

import warnings
from typing import Any

import numpy as np
from numpy.typing import NDArray

from causant._dependence import method_name
from causant._interrupt import interruptible
from causant._library import DataWarning, Handle, call, library
from causant._methods import add_help, reader_keys
from causant._models import Model, loads
from causant._options import Options, options_handle
from causant._result import Result
from causant._table import Table

Array = NDArray[np.float64]


def _read(values: Any, options: Options) -> tuple[Table, Options]:
    """The table, read or declared by the reader's options, and the other options."""
    reading = {key: value for key, value in options.items() if key in reader_keys()}
    return Table(values, **reading), {key: options[key] for key in options if key not in reading}


class Transform(Model):
    """A fitted map from rows to components. Get one from `fit` or `causant.load`.

    New rows are matched to its columns by name, or by position if they have none. The keys of
    `describe()`, such as `explained_variance` and `correlations`, are attributes too.
    """

    _kind = "transform"

    @staticmethod
    def fit(x: Any, y: Any = None, method: str | None = None, **options: object) -> "Transform":
        """Fits components of `x`; by default, its two linear principal components.

        `y` is a second table with the same rows, or the name of a column to take out of `x`.
        """
        table, remaining = _read(x, options)
        if isinstance(y, str):
            table, y = Table(table, exclude=[y]), table[y]
        arguments = table._handle, None if y is None else Table(y)._handle, method_name(method)
        settings = options_handle(remaining)
        handle = interruptible(
            lambda: Handle(library.transform_free, library.transform_fit, *arguments, settings),
            settings,
        )
        handle.kept = settings.kept  # A kernel that is a function.
        fitted = Transform(handle)
        for message in fitted.describe().warnings:
            warnings.warn(message, DataWarning, stacklevel=2)
        return fitted

    def apply(self, x: Any, operation: str | None = None, **options: object) -> Array:
        """The components of each row, or the outputs of another operation."""
        table, remaining = _read(x, options)
        width = len(self.output_names(operation))
        values, settings = np.empty((len(table), width)), options_handle(remaining)
        arguments = self._handle, table._handle, method_name(operation), settings

        def work() -> Handle:
            call(library.transform_apply, *arguments, values.ctypes.data, width, width, 1, None)
            return settings

        interruptible(work, settings)
        return values

    def apply_y(self, y: Any, **options: object) -> Array:
        """The canonical variates of rows of y."""
        return self.apply(y, "components_y", **options)

    def inverse(self, components: Any, **options: object) -> Array:
        """The rows that these components stand for, with a score for each label."""
        return self.apply(components, "inverse", **options)

    def reconstruct(self, x: Any, **options: object) -> Array:
        """Each row, from its own components."""
        return self.apply(x, "reconstruct", **options)

    def output_names(self, operation: str | None = None) -> list[str]:
        """The names of the columns that `apply` gives."""
        arguments = self._handle, method_name(operation), None
        return list(
            Result(Handle(library.result_free, library.transform_outputs, *arguments)).names
        )

    def __repr__(self) -> str:
        return f"Transform({self.method!r}, components={self.components}, n={self.n})"


@loads("transform")
def _transform_in(model: Handle) -> Transform:
    return Transform(Handle(library.transform_free, library.model_transform, model))


add_help(Transform.fit, "", "transform")
