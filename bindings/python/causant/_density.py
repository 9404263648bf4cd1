"""Joint distributions: what copulas, mixtures, kernel estimates and networks share."""

import warnings
from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import Any, ClassVar, TypeVar

import numpy as np
from numpy.typing import NDArray

from causant._columns import append_column
from causant._dependence import method_name
from causant._direction import run
from causant._library import (
    DataWarning,
    Error,
    Handle,
    buffer_text,
    decode,
    encode,
    library,
)
from causant._models import Model, fit_table
from causant._options import Options
from causant._result import Result
from causant._table import Table, as_table

Array = NDArray[np.float64]
Conditions = Mapping[Hashable, Any] | Sequence[str] | None
Self = TypeVar("Self", bound="Density")

_INTERVAL_KEYS = ("given", "given_quantiles", "bounds")


def _entry(value: Any) -> Any:
    """(low, high) as "low:high", with None for an open end."""
    if isinstance(value, (bool, np.bool_)):
        return str(value).lower()
    if not isinstance(value, (tuple, list, np.ndarray)):
        return value
    if len(value) != 2:
        raise Error(f"an interval is (low, high), not {value!r}")
    return ":".join("" if end is None else str(end) for end in value)


def spelled(options: Options) -> dict[str, object]:
    """The options, with intervals and edges in the library's spelling."""
    texts: dict[str, Any] = dict(options)
    for key in _INTERVAL_KEYS:
        if isinstance(texts.get(key), Mapping):
            texts[key] = {name: _entry(value) for name, value in texts[key].items()}
    if not isinstance(texts.get("edges"), (str, type(None))):
        edges = texts["edges"]
        texts["edges"] = [e if isinstance(e, str) else ":".join(map(str, e)) for e in edges]
    return texts


def _warn(result: Result) -> None:
    for message in result.warnings:
        warnings.warn(message, DataWarning, stacklevel=4)


class Density(Model):
    """A distribution of a table's rows: margins and a copula, or a model without one.

    `causant.Copula`, `Vine` and `Margin` are the common kinds with a copula. The methods
    "multivariate_normal", "gaussian_mixture", "kde", "gaussianization" and "bayesian_network"
    have none.

    Data are matched to its columns by name, or by position if they have none. The keys of
    `describe()`, such as `aic` and `edges`, are attributes too.
    """

    _kind = "density"
    _usual_method: ClassVar[str | None] = None

    @classmethod
    def _of(cls: type[Self], handle: Handle) -> Self:
        density = cls.__new__(cls)
        density._handle = handle
        return density

    @classmethod
    def fit(cls: type[Self], data: Any, method: str | None = None, **options: Any) -> Self:
        """Fits a model. A copula's `weights` is a column's name, or a number for each row."""
        table, remaining = fit_table(data, options)
        remaining = spelled(remaining)
        if np.ndim(options.get("weights", 0)) > 0:
            table, remaining["weights"] = _with_weights(table, options["weights"])
        name = method_name(method or cls._usual_method)
        fitted = cls._of(
            run(library.density_free, library.density_fit, remaining, table._handle, name)
        )
        _warn(fitted.describe())
        return fitted

    @classmethod
    def _create(cls, method: str, options: Options) -> Handle:
        return run(library.density_free, library.density_create, spelled(options), encode(method))

    @staticmethod
    def gaussian(correlation: Any, **options: object) -> "Density":
        """The Gaussian copula with this correlation matrix."""
        return Density(
            Density._create("gaussian", {"correlation": np.ravel(correlation), **options})
        )

    @staticmethod
    def student(correlation: Any, nu: float, **options: object) -> "Density":
        """Student's copula with this correlation matrix and `nu` degrees of freedom."""
        given = {"correlation": np.ravel(correlation), "nu": nu, **options}
        return Density(Density._create("student", given))

    @property
    def names(self) -> list[str]:
        count = library.density_column_count(self._handle)
        return [decode(library.density_column_name(self._handle, j)) for j in range(count)]

    def _table(self, data: Any, options: Options) -> tuple[Table, Options]:
        width = library.density_column_count(self._handle)
        is_plain = isinstance(data, (list, tuple, np.ndarray, float, int))
        is_one_row = is_plain and np.shape(data) == ((width,) if width > 1 else ())
        return as_table(np.reshape(data, (1, width)) if is_one_row else data, options)

    def _labelled(self, values: Array) -> NDArray[Any]:
        columns = range(values.shape[1])
        labelled = [j for j in columns if library.density_label(self._handle, j, 0) is not None]
        cells: NDArray[Any] = values.astype(object) if labelled else values
        for j in labelled:
            labels = self.describe()["labels"][self.names[j]]
            cells[:, j] = [None if np.isnan(code) else labels[int(code)] for code in values[:, j]]
        return cells

    def apply(self, data: Any, operation: str | None = None, **options: object) -> NDArray[Any]:
        """An operation's outputs for each row; a single output is one-dimensional."""
        values, outputs = self._apply(data, operation, options)
        cells = self._labelled(values) if outputs["in_units"] else values
        return cells[:, 0] if cells.shape[1] == 1 else cells

    def _apply(self, data: Any, operation: str | None, options: Options) -> tuple[Array, Result]:
        table, remaining = self._table(data, options)
        name = method_name(operation)
        outputs = Result(
            run(library.result_free, library.density_outputs, remaining, self._handle, name)
        )
        values = np.empty((len(table), len(outputs["names"])))

        def write(settings: Handle, *rest: object) -> int:
            layout = values.ctypes.data, values.shape[1], values.shape[1], 1
            return int(
                library.density_apply(self._handle, table._handle, name, settings, *layout, *rest)
            )

        _warn(Result(run(library.result_free, write, remaining)))
        return values, outputs

    def log_density(self, data: Any, **options: object) -> Array:
        """Of each row. An empirical margin has no density, and is left out with a warning."""
        return self.apply(data, "log_density", **options)

    def cdf(self, data: Any, **options: object) -> Array:
        """The distribution function of a margin, a pair, or the empirical copula."""
        return self.apply(data, "cdf", **options)

    def uniforms(self, data: Any, **options: object) -> Array:
        """Each value through its margin."""
        return self.apply(data, "uniforms", **options)

    def quantiles(self, levels: Any, **options: object) -> NDArray[Any]:
        """Each margin's quantile at each of its column's levels."""
        return self.apply(levels, "quantiles", **options)

    def rosenblatt(self, data: Any, **options: object) -> Array:
        """Independent uniforms, if the rows come from the model."""
        return self.apply(data, "rosenblatt", **options)

    def inverse_rosenblatt(self, uniforms: Any, **options: object) -> NDArray[Any]:
        """Rows of the model from independent uniforms."""
        return self.apply(uniforms, "inverse_rosenblatt", **options)

    def component_probabilities(self, data: Any, **options: object) -> Array:
        """That each row came from each component of a mixture."""
        return self._apply(data, "component_probabilities", options)[0]

    def gaussianize(self, data: Any, **options: object) -> Array:
        """Independent standard normals, if the rows come from this Gaussianization."""
        return self.apply(data, "gaussianize", **options)

    def inverse_gaussianize(self, normals: Any, **options: object) -> Array:
        """Rows of this Gaussianization from independent standard normals."""
        return self.apply(normals, "inverse_gaussianize", **options)

    def condition(self, given: Conditions = None, **options: object) -> "Density":
        """A Gaussian's or a mixture's distribution of the other columns, or of those in `keep`."""
        settings = spelled({"given": given, **options})
        return Density(run(library.density_free, library.density_condition, settings, self._handle))

    def predict(self, data: Any, target: Hashable, **options: object) -> dict[str, Array]:
        """The target's "mean" given each row's other columns; with `levels=[0.9]`, also "q0.9"."""
        values, outputs = self._apply(data, "predict", {"target": target, **options})
        return dict(zip(outputs["names"], values.T, strict=True))

    def local_tau(
        self, data: Any, edge: int | None = None, **options: object
    ) -> tuple[Array, Array]:
        """An edge's Kendall's tau at each row, and its posterior deviation; by default the last."""
        values = self._apply(data, "tau", {"edge": edge, **options})[0]
        return values[:, 0], values[:, 1]

    def draw(
        self, n: int, given: Conditions = None, **options: object
    ) -> tuple[NDArray[Any], Result]:
        """As `sample`, with a result in place of warnings: `exact`, `effective_sample_size`."""
        if not isinstance(n, (int, np.integer)) or n < 0:
            raise Error(f"n must be a whole number from 0, not {n!r}")
        values = np.empty((n, library.density_column_count(self._handle)))

        def write(settings: Handle, *rest: object) -> int:
            layout = values.ctypes.data, values.shape[1], 1
            return int(library.density_sample(self._handle, n, settings, *layout, *rest))

        result = Result(run(library.result_free, write, spelled({"given": given, **options})))
        return self._labelled(values), result

    def sample(self, n: int, given: Conditions = None, **options: object) -> NDArray[Any]:
        """Draws rows. `given={"a": 3, "b": (10, None)}` fixes a value and an interval."""
        values, result = self.draw(n, given, **options)
        _warn(result)
        return values[:, 0] if values.shape[1] == 1 else values

    def scenario(self, given: Conditions = None, **options: object) -> Result:
        """The `probability` of the intervals, and a sum's `quantile` and `expected_shortfall`."""
        settings = spelled({"given": given, **options})
        return Result(run(library.result_free, library.density_scenario, settings, self._handle))

    @classmethod
    def from_vinecopulib(cls: type[Self], json: str) -> Self:
        """The copula in the text that vinecopulib's `to_json` gives."""
        text = encode(json)
        density = cls._of(
            Handle(library.density_free, library.density_from_vinecopulib, text, len(text))
        )
        _warn(density.describe())
        return density

    def to_vinecopulib(self) -> str:
        """Its copula, as the text that vinecopulib's `from_json` takes."""
        return buffer_text(library.density_to_vinecopulib, self._handle)

    def __reduce__(self) -> tuple[Callable[..., "Density"], tuple[object, ...]]:
        return _restored, (type(self), self.to_bytes())

    def __repr__(self) -> str:
        return buffer_text(library.density_summary, self._handle).rstrip()


def _with_weights(table: Table, weights: Any) -> tuple[Table, str]:
    """A table of its own with the weights as a further column, and that column's name."""
    name = "weights"
    while name in table.names:
        name += "_"
    widened = table[table.names]
    append_column(widened._handle, name, np.asarray(weights, dtype=float))
    return widened, name


def _restored(kind: type[Density], saved: bytes) -> Density:
    model = Handle(library.model_free, library.model_from_bytes, saved, len(saved))
    return kind._of(Handle(library.density_free, library.model_density, model))
