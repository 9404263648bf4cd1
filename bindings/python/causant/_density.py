"""Joint distributions: what copulas, mixtures, kernel estimates and networks share."""

from collections.abc import Hashable, Mapping, Sequence
from typing import Any, ClassVar, Self

import numpy as np
from numpy.typing import NDArray

from causant._arguments import as_table
from causant._calls import result_of, run
from causant._library import (
    Error,
    Handle,
    buffer_text,
    encode,
    encode_choice,
    library,
    texts_of,
    warn,
)
from causant._methods import documented
from causant._models import Array, RowModel, Verbs, fit_table, loads
from causant._options import Options
from causant._printing import Block, Verbatim
from causant._result import Result
from causant._table import Table

Conditions = Mapping[Hashable, Any] | Sequence[str] | None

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


class Density(RowModel):
    """A distribution of a table's rows: margins and a copula, or a model without one.

    `causant.Copula`, `Vine` and `Margin` are the common kinds with a copula. The methods
    "multivariate_normal", "gaussian_mixture", "kde", "gaussianization" and "bayesian_network"
    have none.

    A table's columns are matched to its own by name, or by position if they have none.
    The keys of `describe()`, such as `aic` and `edges`, are attributes too.
    """

    _verbs = Verbs(
        library.density_free,
        library.density_describe,
        library.density_save,
        library.density_to_bytes,
        library.model_density,
    )
    _operations = library.density_outputs, library.density_apply
    _usual_method: ClassVar[str | None] = None

    @classmethod
    def _of(cls, handle: Handle) -> Self:
        density = super()._of(handle)
        if cls is Density:
            kinds = (kind for kind in cls.__subclasses__() if kind._covers(density.describe()))
            density.__class__ = next(kinds, cls)
        return density

    @staticmethod
    def _covers(description: Result) -> bool:
        """Whether a density that is fitted or loaded as a plain `Density` is of this class."""
        return False

    @classmethod
    @documented("density", "margin", "pair_copula", call="fit")
    def fit(cls, table: Any, method: str | None = None, **options: Any) -> Self:
        """Fits a model. A copula's `weights` is a column's name, or a number for each row."""
        rows, remaining = fit_table(table, options)
        arguments = rows._handle, encode_choice(method or cls._usual_method)
        return cls._made(library.density_fit, spelled(remaining), *arguments)._warned()

    @classmethod
    def _create(cls, method: str, options: Options) -> Handle:
        return run(library.density_free, library.density_create, spelled(options), encode(method))

    @staticmethod
    def gaussian(correlation: Any, **options: object) -> "Density":
        """The Gaussian copula with this correlation matrix."""
        given = {"correlation": np.ravel(correlation), **options}
        return Density._of(Density._create("gaussian", given))

    @staticmethod
    def student(correlation: Any, nu: float, **options: object) -> "Density":
        """Student's copula with this correlation matrix and `nu` degrees of freedom."""
        given = {"correlation": np.ravel(correlation), "nu": nu, **options}
        return Density._of(Density._create("student", given))

    @property
    def names(self) -> list[str]:
        """Of its columns."""
        return texts_of(library.density_column_count, library.density_column_name, self._handle)

    def labels(self, name: Hashable) -> list[str]:
        """The labels of a column, in the order of their codes; none if it holds numbers."""
        if str(name) not in self.names:
            raise Error(f"the density has no column {name!r}")
        return self._labels(self.names.index(str(name)))

    def _labels(self, column: int) -> list[str]:
        return texts_of(library.density_label_count, library.density_label, self._handle, column)

    def _table(self, table: Any, options: Options) -> tuple[Table, Options]:
        width = library.density_column_count(self._handle)
        is_plain = isinstance(table, (list, tuple, np.ndarray, float, int))
        is_one_row = is_plain and np.shape(table) == ((width,) if width > 1 else ())
        return as_table(np.reshape(table, (1, width)) if is_one_row else table, options)

    def _labelled(self, values: Array) -> NDArray[Any]:
        labelled = {j: labels for j in range(values.shape[1]) if (labels := self._labels(j))}
        cells: NDArray[Any] = values.astype(object) if labelled else values
        for j, labels in labelled.items():
            cells[:, j] = [None if np.isnan(code) else labels[int(code)] for code in values[:, j]]
        return cells

    @documented("operation")
    def apply(self, table: Any, operation: str | None = None, **options: object) -> NDArray[Any]:
        """An operation's outputs for each row; a single output is one-dimensional."""
        values, outputs = self._apply(table, operation, options)
        cells = self._labelled(values) if outputs["in_units"] else values
        return cells[:, 0] if cells.shape[1] == 1 else cells

    def _apply(self, table: Any, operation: str | None, options: Options) -> tuple[Array, Result]:
        rows, remaining = self._table(table, options)
        return self._filled(rows, operation, remaining)

    def log_density(self, table: Any, **options: object) -> Array:
        """Of each row. An empirical margin has no density, and is left out with a warning."""
        return self.apply(table, "log_density", **options)

    def cdf(self, table: Any, **options: object) -> Array:
        """The distribution function of a margin, a pair, or the empirical copula."""
        return self.apply(table, "cdf", **options)

    def uniforms(self, table: Any, **options: object) -> Array:
        """Each value through its margin."""
        return self.apply(table, "uniforms", **options)

    def quantiles(self, levels: Any, **options: object) -> NDArray[Any]:
        """Each margin's quantile at each of its column's levels."""
        return self.apply(levels, "quantiles", **options)

    def rosenblatt(self, table: Any, **options: object) -> Array:
        """Independent uniforms, if the rows come from the model."""
        return self.apply(table, "rosenblatt", **options)

    def inverse_rosenblatt(self, uniforms: Any, **options: object) -> NDArray[Any]:
        """Rows of the model from independent uniforms."""
        return self.apply(uniforms, "inverse_rosenblatt", **options)

    def component_probabilities(self, table: Any, **options: object) -> Array:
        """That each row came from each component of a mixture."""
        return self._apply(table, "component_probabilities", options)[0]

    def gaussianize(self, table: Any, **options: object) -> Array:
        """Independent standard normals, if the rows come from this Gaussianization."""
        return self.apply(table, "gaussianize", **options)

    def inverse_gaussianize(self, normals: Any, **options: object) -> Array:
        """Rows of this Gaussianization from independent standard normals."""
        return self.apply(normals, "inverse_gaussianize", **options)

    @documented(call="condition")
    def condition(self, given: Conditions = None, **options: object) -> "Density":
        """A Gaussian's or a mixture's distribution of the other columns, or of those in `keep`."""
        settings = spelled({"given": given, **options})
        return Density._made(library.density_condition, settings, self._handle)

    def predict(self, table: Any, target: Hashable, **options: object) -> dict[str, Array]:
        """The target's "mean" given each row's other columns; with `levels=[0.9]`, also "q0.9"."""
        values, outputs = self._apply(table, "predict", {"target": target, **options})
        return dict(zip(outputs["names"], values.T, strict=True))

    def local_tau(
        self, table: Any, edge: int | None = None, **options: object
    ) -> tuple[Array, Array]:
        """An edge's Kendall's tau at each row, and its posterior deviation; by default the last."""
        values = self._apply(table, "tau", {"edge": edge, **options})[0]
        return values[:, 0], values[:, 1]

    def draw(
        self, n: int, given: Conditions = None, **options: object
    ) -> tuple[NDArray[Any], Result]:
        """As `sample`, with a result in place of warnings: `exact`, `effective_sample_size`."""
        if not isinstance(n, (int, np.integer)) or n < 0:
            raise Error(f"n must be a whole number from 0, not {n!r}")
        values = np.empty((n, library.density_column_count(self._handle)))
        settings, layout = spelled({"given": given, **options}), (values.ctypes, values.shape[1], 1)
        result = result_of(library.density_sample, settings, self._handle, n, then=layout)
        return self._labelled(values), result

    @documented(call="sample")
    def sample(self, n: int, given: Conditions = None, **options: object) -> NDArray[Any]:
        """Draws rows. `given={"a": 3, "b": (10, None)}` fixes a value and an interval."""
        values, result = self.draw(n, given, **options)
        warn(result.warnings)
        return values[:, 0] if values.shape[1] == 1 else values

    @documented(call="scenario")
    def scenario(self, given: Conditions = None, **options: object) -> Result:
        """The `probability` of the intervals, and a sum's `quantile` and `expected_shortfall`."""
        settings = spelled({"given": given, **options})
        return result_of(library.density_scenario, settings, self._handle)

    @classmethod
    def from_vinecopulib(cls, json: str) -> Self:
        """The copula in the text that vinecopulib's `to_json` gives."""
        text = encode(json)
        handle = Handle(library.density_free, library.density_from_vinecopulib, text, len(text))
        return cls._of(handle)._warned()

    def to_vinecopulib(self) -> str:
        """Its copula, as the text that vinecopulib's `from_json` takes."""
        return buffer_text(library.density_to_vinecopulib, self._handle)

    def _blocks(self) -> list[Block]:
        return [Verbatim(buffer_text(library.density_summary, self._handle))]


loads("density")(Density._in)
