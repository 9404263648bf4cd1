"""Kernels, with their Gram matrices, random features and mean embeddings."""

from collections.abc import Callable
from ctypes import c_void_p
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from causant._interrupt import interruptible
from causant._library import Error, Handle, call, encode, library
from causant._options import HandleOption, Options, callback_kernel, options_handle
from causant._result import Result
from causant._table import as_variable

Array = NDArray[np.float64]


def _rows(data: Handle) -> int:
    return int(library.data_row_count(data))


class Kernel(HandleOption):
    """A kernel: a name, a formula, or a function from two matrices to their Gram matrix.

        Kernel("matern", nu=2.5), Kernel("gaussian+0.5*linear"), Kernel(lambda a, b: a @ b.T)

    Any of the three also serves as the option `kernel`. A bandwidth that is left open is the median
    distance of `x`: use `fit` to keep one bandwidth for several tables.
    """

    _kind = "kernel"
    # A copy is made from the formula, which does not say how its bandwidth was chosen.
    _description: Result | None = None

    def __init__(
        self, kernel: str | Callable[[Array, Array], ArrayLike] = "gaussian", **parameters: object
    ) -> None:
        if isinstance(kernel, str):
            arguments = encode(kernel), options_handle(parameters)
            self._handle = Handle(library.kernel_free, library.kernel_create, *arguments)
        elif parameters:
            raise Error("a kernel that is a function takes no parameters")
        else:
            self._handle = callback_kernel(kernel)

    def describe(self) -> Result:
        """`formula` and, once fitted, `bandwidth_rule`."""
        if self._description is not None:
            return self._description
        return Result(Handle(library.result_free, library.kernel_describe, self._handle))

    def fit(self, x: Any, **options: object) -> "Kernel":
        """A copy whose bandwidths are set from `x`."""
        data, settings = as_variable(x, "x"), options_handle(options)
        fitted = Kernel.__new__(Kernel)
        fitted._handle = interruptible(
            lambda: Handle(library.kernel_free, library.kernel_fit, self._handle, data, settings),
            settings,
        )
        fitted._handle.kept = self._handle.kept
        return fitted

    def gram(self, x: Any, y: Any = None, **options: object) -> Array:
        """The kernel of each row of `x` with each row of `y`, or of `x`."""
        left = as_variable(x, "x")
        right = None if y is None else as_variable(y, "y")
        shape = _rows(left), _rows(right or left)
        return self._filled(library.kernel_gram, (left, right), shape, options)

    def features(self, x: Any, count: int, **options: object) -> Array:
        """Random features whose inner products approximate the kernel. See `feature_map`."""
        data = as_variable(x, "x")
        shape = _rows(data), max(count, 0)
        return self._filled(library.kernel_features, (data, count), shape, options)

    def mean_features(self, x: Any, count: int, **options: object) -> Array:
        """The means of those features: the mean embedding of `x`, as a vector."""
        arguments = as_variable(x, "x"), count
        return self._filled(library.kernel_mean_features, arguments, (max(count, 0),), options)

    def embedding(self, x: Any, at: Any, **options: object) -> Array:
        """The mean embedding of `x`, as a function, at each row of `at`."""
        data, points = as_variable(x, "x"), as_variable(at, "at")
        return self._filled(library.kernel_embedding, (data, points), (_rows(points),), options)

    def _filled(
        self,
        function: Callable[..., int],
        arguments: tuple[object, ...],
        shape: tuple[int, ...],
        options: Options,
    ) -> Array:
        values, settings = np.empty(shape, order="F"), options_handle(options)
        strides = (1, shape[0])[: len(shape)]

        def work() -> Handle:
            call(
                function, self._handle, *arguments, settings, c_void_p(values.ctypes.data), *strides
            )
            return settings

        interruptible(work, settings)
        return values

    def __reduce__(self) -> tuple[type["Kernel"], tuple[object], dict[str, Result]]:
        description = self.describe()
        source = self._handle.kept[0] if self._handle.kept else description.formula
        return Kernel, (source,), {"_description": description}

    def __repr__(self) -> str:
        return f"Kernel({self.describe().formula!r})"
