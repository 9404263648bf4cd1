"""Components and dimension reduction."""

from typing import Any

from causant._arguments import as_declared_table
from causant._library import encode_choice, library
from causant._methods import documented
from causant._models import Array, RowModel, Verbs, loads
from causant._table import Table


class Transform(RowModel):
    """A fitted map from rows to components. Get one from `fit` or `causant.load`.

    New rows are matched to its columns by name, or by position if they have none. The keys of
    `describe()`, such as `explained_variance` and `correlations`, are attributes too.
    """

    _verbs = Verbs(
        library.transform_free,
        library.transform_describe,
        library.transform_save,
        library.transform_to_bytes,
        library.model_transform,
    )
    _operations = library.transform_outputs, library.transform_apply

    @classmethod
    @documented("transform")
    def fit(
        cls, x: Any, y: Any = None, method: str | None = None, **options: object
    ) -> "Transform":
        """Fits components of `x`; by default, its two linear principal components.

        `y` is a second table with the same rows, or the name of a column to take out of `x`.
        """
        table, remaining = as_declared_table(x, options)
        if isinstance(y, str):
            table, y = Table(table, exclude=[y]), table[y]
        arguments = table._handle, None if y is None else Table(y)._handle, encode_choice(method)
        return cls._made(library.transform_fit, remaining, *arguments)._warned()

    @property
    def components(self) -> int:
        """How many it has."""
        return int(library.transform_component_count(self._handle))

    @documented("transform_operation")
    def apply(self, x: Any, operation: str | None = None, **options: object) -> Array:
        """The components of each row, or the outputs of another operation."""
        table, remaining = as_declared_table(x, options)
        return self._filled(table, operation, remaining)[0]

    def apply_y(self, y: Any, **options: object) -> Array:
        """The canonical variates of rows of y."""
        return self.apply(y, "components_y", **options)

    def inverse(self, components: Any, **options: object) -> Array:
        """The rows that these components stand for, with a score for each label."""
        return self.apply(components, "inverse", **options)

    def reconstruct(self, x: Any, **options: object) -> Array:
        """Each row, from its own components."""
        return self.apply(x, "reconstruct", **options)


loads("transform")(Transform._in)
