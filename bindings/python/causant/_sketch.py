"""Sketches: sums over rows that stream, merge and travel."""

import os
import threading
from collections.abc import Callable, Hashable, Iterable
from typing import Any, Literal, Self, overload

from causant._arguments import as_table
from causant._calls import perform, result_of, run
from causant._causal import GraphResult, analyzed, searched
from causant._columns import Data, append_all
from causant._dependence import measured
from causant._library import (
    Error,
    FilePath,
    Function,
    Handle,
    call,
    encode_choice,
    encode_path,
    library,
    text_array,
)
from causant._methods import documented, reader_keys
from causant._models import Saved, Verbs, load, loads
from causant._options import COMMON_KEYS, Options, entries, split
from causant._predictor import Predictor
from causant._result import Result, plain_result
from causant._table import Table
from causant._transform import Transform

Columns = Hashable | Iterable[Hashable]


def _is_path(value: object) -> bool:
    return isinstance(value, (str, os.PathLike))


def _names(columns: Any, argument: str) -> tuple[object, int]:
    if columns is None:
        return None, 0
    is_list = isinstance(columns, Iterable) and not isinstance(columns, str)
    listed = list(columns) if is_list else [columns]
    if isinstance(columns, Table) or any(isinstance(name, float) for name in listed):
        raise Error(f"{argument} must name columns of the sketch, not hold values")
    return text_array([str(name) for name in listed]), len(listed)


def _batch(values: Any) -> Handle:
    if isinstance(values, Table):
        return values._handle
    handle = Data()
    append_all(handle, values, "batch", numbered=True)
    return handle


def _lasting_declarations(options: Options, names: list[str]) -> dict[str, list[str]]:
    """What a reader has applied to these columns, and their plan must know too."""
    declared = entries(split(options, ("categorical", "na"))[0])
    lasting = {
        key: [entry for entry in listed if _bears_on(names, entry, key == "na")]
        for key, listed in declared.items()
    }
    return {key: listed for key, listed in lasting.items() if listed}


def _bears_on(names: list[str], entry: str, is_code: bool) -> bool:
    if not is_code:
        return entry in names
    starts = [entry[:k].strip() for k, letter in enumerate(entry) if letter == "="]
    return not starts or any(start in names for start in starts)


def _sketch_of(sketch: object, argument: str) -> Handle:
    if not isinstance(sketch, Sketch):
        raise Error(f"{argument} must be a Sketch, not a {type(sketch).__name__}")
    return sketch._handle


class Sketch(Saved):
    """Sums over rows under a fixed plan. Its size does not depend on the number of rows.

        sketch = Sketch.plan(pilot)
        for batch in batches:
            sketch.add(batch)
        sketch.screen()

    The analyses name their columns, and give the results of the functions of the same names, with
    `source` and `approximation`.

    The plan keeps raw rows of the pilot, 2,000 unless `kept_rows` says otherwise. They are in every
    copy, file and pickle of the sketch, even of an empty one: guard those as you do the data.
    """

    _verbs = Verbs(
        library.sketch_free,
        library.sketch_describe,
        library.sketch_save,
        library.sketch_to_bytes,
        library.model_sketch,
    )
    _makers = "plan or Sketch.of"
    # The user's own objects, by their names.
    _keys: dict[str, Hashable]
    # The handle is replaced, never changed, so that other threads may go on reading the old one.
    _replacing: threading.Lock

    @classmethod
    def _of(cls, handle: Handle, keys: dict[str, Hashable] | None = None) -> Self:
        sketch = super()._of(handle)
        sketch._keys, sketch._replacing = keys or {}, threading.Lock()
        return sketch

    @classmethod
    @documented(call="sketch")
    def plan(cls, pilot: Any, **options: object) -> "Sketch":
        """A sketch of no rows, planned from a fair sample of them. The pilot is not added."""
        table, remaining = as_table(pilot, options)
        if _is_path(pilot):
            remaining = {**remaining, **_lasting_declarations(options, table.names)}
        handle = run(library.sketch_free, library.sketch_plan, remaining, table._handle)
        return cls._of(handle, table._keys)

    @classmethod
    @documented(call="sketch")
    def of(cls, table: Any, plan: "Sketch | None" = None, **options: object) -> "Sketch":
        """The sketch of a table, under the plan of `plan` or else one of its own.

        A file or a pipe, given by its path, is read in batches and may have a `checkpoint`.
        """
        planned = None if plan is None else _sketch_of(plan, "plan")
        if _is_path(table):
            return cls._of(_read(table, planned, options), plan._keys if plan else None)
        if plan is not None:
            return plan.empty().add(table, **options)
        rows = as_table(table, options)[0]
        return cls.plan(rows, **options).add(rows, **split(options, COMMON_KEYS)[0])

    def add(self, batch: Any, **options: object) -> "Sketch":
        """Adds rows, and returns this sketch. A batch that is refused leaves it as it was."""
        if _is_path(batch):
            return self.merge(Sketch.of(batch, self, **options))
        data = _batch(batch)
        with self._replacing:
            grown = self._copied()
            perform(library.sketch_add, options, grown, data)
            self._handle = grown
        return self

    def merge(self, *others: "Sketch") -> "Sketch":
        """Adds the rows of other sketches of the same plan, and returns this one."""
        with self._replacing:
            grown = self._copied()
            for other in others:
                call(library.sketch_merge, grown, _sketch_of(other, "what is merged"))
            self._handle = grown
        return self

    def empty(self) -> "Sketch":
        """A sketch of no rows, with this one's plan, and so with the raw rows that it keeps."""
        empty = Handle(library.sketch_free, library.sketch_empty, self._handle)
        return Sketch._of(empty, self._keys)

    def copy(self) -> "Sketch":
        """A sketch of the same rows, which changes on its own."""
        return Sketch._of(self._handle, self._keys)

    @property
    def n(self) -> int:
        """How many rows it holds."""
        return int(library.sketch_row_count(self._handle))

    def describe(self) -> Result:
        """`n`, the table `columns` and the plan's `settings`; and warnings about its rows."""
        return super().describe()

    def moments(self) -> Result:
        """The `means` and centred `products` of the features, and each one's column in `names`."""
        return plain_result(library.sketch_moments, self._handle)

    @overload
    def measure(
        self,
        x: Columns,
        y: Columns,
        given: Columns | None = None,
        method: str | None = None,
        *,
        as_result: Literal[False] = False,
        **options: Any,
    ) -> float: ...
    @overload
    def measure(
        self,
        x: Columns,
        y: Columns,
        given: Columns | None = None,
        method: str | None = None,
        *,
        as_result: Literal[True],
        **options: Any,
    ) -> Result: ...
    @documented("sketch_measure")
    def measure(
        self,
        x: Columns,
        y: Columns,
        given: Columns | None = None,
        method: str | None = None,
        *,
        as_result: bool = False,
        **options: Any,
    ) -> float | Result:
        """As `causant.measure`."""
        result = self._of_pair(library.sketch_measure, (x, y, given), method, options)
        return measured(result, as_result)

    @documented("sketch_measure", "sketch_conditional_test")
    def test(
        self,
        x: Columns,
        y: Columns,
        given: Columns | None = None,
        method: str | None = None,
        **options: object,
    ) -> Result:
        """As `causant.test`."""
        return self._of_pair(library.sketch_test, (x, y, given), method, options)

    @documented("sketch_measure", call="sketch_screen")
    def screen(self, method: str | None = None, **options: object) -> Result:
        """As `causant.screen`."""
        return self._result(library.sketch_screen, options, encode_choice(method))

    @documented("sketch_two_sample_test")
    def two_sample(self, other: "Sketch", method: str | None = None, **options: object) -> Result:
        """As `causant.two_sample`, against a sketch of the same plan."""
        arguments = _sketch_of(other, "other"), encode_choice(method)
        return self._result(library.sketch_two_sample, options, *arguments)

    @documented("sketch_search")
    def discover(self, method: str | None = None, **options: object) -> GraphResult:
        """As `causant.discover`."""
        return searched(library.sketch_discover, options, self._handle, method, self._keys)

    @documented(call="sketch_analyze")
    def analyze(self, **options: object) -> GraphResult:
        """As `causant.analyze`. Its checks and suggestions see the rows that the plan keeps."""
        return analyzed(library.sketch_analyze, options, self._handle, self._keys)

    @documented("sketch_transform")
    def transform(self, method: str | None = None, **options: object) -> Transform:
        """Fits "pca" to the plan's features of rows, or "cca" to those and its `target`'s."""
        arguments = self._handle, encode_choice(method)
        return Transform._made(library.sketch_transform, options, *arguments)

    @documented("sketch_predictor")
    def predictor(self, method: str | None = None, **options: object) -> Predictor:
        """Fits "ridge", which predicts the plan's `target` from the other columns."""
        arguments = self._handle, encode_choice(method)
        return Predictor._made(library.sketch_predictor, options, *arguments)

    def _copied(self) -> Handle:
        return Handle(library.sketch_free, library.sketch_copy, self._handle)

    def _result(self, function: Function, options: Options, *arguments: object) -> Result:
        return result_of(function, options, self._handle, *arguments)

    def _of_pair(
        self,
        function: Function,
        variables: tuple[Columns, Columns, Columns | None],
        method: str | None,
        options: Options,
    ) -> Result:
        named = zip(variables, ("x", "y", "given"), strict=True)
        lists = [part for columns, argument in named for part in _names(columns, argument)]
        return self._result(function, options, *lists, encode_choice(method))

    def __reduce__(self) -> tuple[Callable[[bytes], "Sketch"], tuple[bytes], dict[str, object]]:
        return load, (self.to_bytes(),), {"_keys": self._keys}


def _read(path: FilePath, plan: Handle | None, options: Options) -> Handle:
    reading, own = split(options, reader_keys())
    reading |= split(own, COMMON_KEYS)[0]
    reader = run(library.reader_free, library.reader_open, reading, encode_path(path))
    return run(library.sketch_free, library.sketch_read, own, reader, plan)


loads("sketch")(Sketch._in)
