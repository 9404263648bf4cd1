"""The tables inside results."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from causant._printing import Block, Grid, Printable


class Records(Printable, dict[str, Any]):
    """A table, as a dict of its columns: arrays of numbers, and lists of texts."""

    def rows(self) -> Iterator[dict[str, Any]]:
        """Each row as a dict."""
        columns = [
            each.tolist() if isinstance(each, np.ndarray) else each for each in self.values()
        ]
        return (dict(zip(self, row, strict=True)) for row in zip(*columns, strict=True))

    def to_pandas(self) -> Any:
        """As a pandas DataFrame."""
        import pandas

        # A cell may hold a list, such as an edge's parameters.
        columns = self._typed().items()
        return pandas.DataFrame(
            {key: list(each) if getattr(each, "ndim", 1) > 1 else each for key, each in columns}
        )

    def to_polars(self) -> Any:
        """As a Polars DataFrame."""
        import polars

        return polars.DataFrame(self._typed())

    def _typed(self) -> dict[str, Any]:
        """An empty list would not say that its column holds texts."""
        return {
            key: np.array([], str) if isinstance(column, list) and not column else column
            for key, column in self.items()
        }

    def _blocks(self) -> list[Block]:
        return [Grid("", self)]
