"""Kernels, with their Gram matrices, random features and mean embeddings."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from causant._arguments import as_variable
from causant._callbacks import callback_kernel
from causant._calls import perform, run
from causant._library import Error, Function, Handle, encode, library
from causant._methods import documented
from causant._models import Array
from causant._options import HandleOption, Options, OptionsHandle
from causant._result import Result, plain_result


def _rows(data: Handle) -> int:
    return int(library.data_row_count(data))


@documented("kernel", call="kernel")
class Kernel(HandleOption):
    """A kernel: a name, a formula, or a function from two matrices to their Gram matrix.

        Kernel("matern", nu=2.5), Kernel("gaussian+0.5*linear"), Kernel(lambda a, b: a @ b.T)

    Any of the three also serves as the option `kernel`. A bandwidth that is left open is the median
    distance of `x`: use `fit` to keep one bandwidth for several tables.
    """

    # A copy is made from the formula, which does not say how its bandwidth was chosen.
    _description: Result | None = None
    _function: Callable[[Array, Array], ArrayLike] | None = None

    def __init__(
        self, kernel: str | Callable[[Array, Array], ArrayLike] = "gaussian", **parameters: object
    ) -> None:
        if isinstance(kernel, str):
            arguments = encode(kernel), OptionsHandle(parameters)
            self._handle = Handle(library.kernel_free, library.kernel_create, *arguments)
        elif not callable(kernel):
            raise Error(f"a kernel is a name, a formula or a function, not {kernel!r}")
        elif parameters:
            raise Error("a kernel that is a function takes no parameters")
        else:
            self._handle, self._function = callback_kernel(kernel), kernel

    def _as_option(self) -> tuple[Function, Handle]:
        return library.options_set_kernel, self._handle

    def describe(self) -> Result:
        """`formula` and, once fitted, `bandwidth_rule`."""
        if self._description is not None:
            return self._description
        return plain_result(library.kernel_describe, self._handle)

    def fit(self, x: Any, **options: object) -> "Kernel":
        """A copy whose bandwidths are set from `x`."""
        arguments = self._handle, as_variable(x, "x")
        fitted = Kernel.__new__(Kernel)
        fitted._handle = run(library.kernel_free, library.kernel_fit, options, *arguments)
        fitted._function = self._function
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
        function: Function,
        arguments: tuple[object, ...],
        shape: tuple[int, ...],
        options: Options,
    ) -> Array:
        values = np.empty(shape, order="F")
        layout = values.ctypes, *(1, shape[0])[: len(shape)]
        perform(function, options, self._handle, *arguments, then=layout)
        return values

    def __reduce__(self) -> tuple[type["Kernel"], tuple[object], dict[str, Result]]:
        description = self.describe()
        return Kernel, (self._function or description.formula,), {"_description": description}

    def __repr__(self) -> str:
        return f"Kernel({self.describe().formula!r})"
