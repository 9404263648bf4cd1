"""Sketches: sums over rows that stream, merge and travel."""

import os
import threading
import warnings
from collections.abc import Callable, Hashable, Iterable
from typing import Any

from causant._causal import GraphResult
from causant._columns import append_all
from causant._dependence import method_name
from causant._direction import run
from causant._interrupt import interruptible
from causant._library import (
    DataWarning,
    Error,
    Handle,
    buffer_bytes,
    call,
    encode,
    library,
    text_array,
)
from causant._methods import add_help, reader_keys
from causant._models import load, loads
from causant._options import Options, _flattened, options_handle
from causant._predictor import Predictor
from causant._result import Result
from causant._table import Table, as_table
from causant._transform import Transform

Columns = Hashable | Iterable[Hashable]
COMMON_KEYS = ("seed", "threads", "memory_limit", "missing")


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
    handle = Handle(library.data_free, library.data_create)
    append_all(handle, values, "batch", numbered=True)
    return handle


def _lasting_declarations(options: Options, names: list[str]) -> dict[str, list[str]]:
    """What a reader has applied to these columns, and their plan must know too."""
    declared = {key: options.get(key) for key in ("categorical", "na")}
    lasting = {}
    for key, texts in _flattened(declared):
        entries = [text.strip() for text in texts.split(",")] if isinstance(texts, str) else texts
        lasting[key] = [e for e in map(str, entries) if _bears_on(names, e, key == "na")]
    return {key: entries for key, entries in lasting.items() if entries}


def _bears_on(names: list[str], entry: str, is_code: bool) -> bool:
    if not is_code:
        return entry in names
    starts = [entry[:k].strip() for k, letter in enumerate(entry) if letter == "="]
    return not starts or any(start in names for start in starts)


def _sketch_of(sketch: object, argument: str) -> Handle:
    if not isinstance(sketch, Sketch):
        raise Error(f"{argument} must be a Sketch, not a {type(sketch).__name__}")
    return sketch._handle


class Sketch:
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

    def __init__(self, handle: Handle, keys: dict[str, Hashable] | None = None) -> None:
        if not isinstance(handle, Handle):
            raise Error("make a sketch with Sketch.plan, Sketch.of or causant.load")
        # Never changed, but replaced, so that other threads may go on reading the old one.
        self._handle = handle
        self._keys = keys or {}
        self._lock = threading.Lock()

    @classmethod
    def plan(cls, pilot: Any, **options: object) -> "Sketch":
        """A sketch of no rows, planned from a fair sample of them. The pilot is not added."""
        table, remaining = as_table(pilot, options)
        if _is_path(pilot):
            remaining = {**remaining, **_lasting_declarations(options, table.names)}
        handle = run(library.sketch_free, library.sketch_plan, remaining, table._handle)
        return cls(handle, table._keys)

    @classmethod
    def of(cls, table: Any, plan: "Sketch | None" = None, **options: object) -> "Sketch":
        """The sketch of a table, under the plan of `plan` or else one of its own.

        A file or a pipe, given by its path, is read in batches and may have a `checkpoint`.
        """
        planned = None if plan is None else _sketch_of(plan, "plan")
        if _is_path(table):
            return cls(_read(table, planned, options), plan._keys if plan else None)
        if plan is not None:
            return plan.empty().add(table, **options)
        rows = as_table(table, options)[0]
        common = {key: options[key] for key in COMMON_KEYS if key in options}
        return cls.plan(rows, **options).add(rows, **common)

    def add(self, batch: Any, **options: object) -> "Sketch":
        """Adds rows, and returns this sketch. A batch that is refused leaves it as it was."""
        if _is_path(batch):
            return self.merge(Sketch.of(batch, self, **options))
        data, settings = _batch(batch), options_handle(options)

        def work() -> Handle:
            grown = self._copied()
            call(library.sketch_add, grown, data, settings)
            return grown

        with self._lock:
            self._handle = interruptible(work, settings)
        return self

    def merge(self, *others: "Sketch") -> "Sketch":
        """Adds the rows of other sketches of the same plan, and returns this one."""
        with self._lock:
            grown = self._copied()
            for other in others:
                call(library.sketch_merge, grown, _sketch_of(other, "what is merged"))
            self._handle = grown
        return self

    def empty(self) -> "Sketch":
        """A sketch of no rows, with this one's plan, and so with the raw rows that it keeps."""
        return Sketch(Handle(library.sketch_free, library.sketch_empty, self._handle), self._keys)

    def copy(self) -> "Sketch":
        """A sketch of the same rows, which changes on its own."""
        return Sketch(self._handle, self._keys)

    @property
    def n(self) -> int:
        """How many rows it holds."""
        return int(library.sketch_row_count(self._handle))

    def describe(self) -> Result:
        """`n`, the table `columns` and the plan's `settings`; and warnings about its rows."""
        return Result(Handle(library.result_free, library.sketch_describe, self._handle))

    def moments(self) -> Result:
        """The `means` and centred `products` of the features, and each one's column in `names`."""
        return Result(Handle(library.result_free, library.sketch_moments, self._handle))

    def measure(
        self,
        x: Columns,
        y: Columns,
        given: Columns | None = None,
        method: str | None = None,
        **options: object,
    ) -> float:
        """As `causant.measure`."""
        result = self._of_pair(library.sketch_measure, (x, y, given), method, options)
        for message in result.warnings:
            warnings.warn(message, DataWarning, stacklevel=2)
        return float(result["value"])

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

    def screen(self, method: str | None = None, **options: object) -> Result:
        """As `causant.screen`."""
        return self._result(library.sketch_screen, options, method_name(method))

    def two_sample(self, other: "Sketch", method: str | None = None, **options: object) -> Result:
        """As `causant.two_sample`, against a sketch of the same plan."""
        arguments = _sketch_of(other, "other"), method_name(method)
        return self._result(library.sketch_two_sample, options, *arguments)

    def discover(self, method: str | None = None, **options: object) -> GraphResult:
        """As `causant.discover`."""
        arguments = self._handle, method_name(method)
        graph = run(library.graph_free, library.sketch_discover, options, *arguments)
        return self._with_graph(Handle(library.result_free, library.graph_describe, graph), graph)

    def analyze(self, **options: object) -> GraphResult:
        """As `causant.analyze`. Its checks and suggestions see the rows that the plan keeps."""
        result = run(library.result_free, library.sketch_analyze, options, self._handle)
        graph = Handle(library.graph_free, library.result_graph, result, b"graph")
        return self._with_graph(result, graph)

    def transform(self, method: str | None = None, **options: object) -> Transform:
        """Fits "pca" to the plan's features of rows, or "cca" to those and its `target`'s."""
        arguments = self._handle, method_name(method)
        return Transform(run(library.transform_free, library.sketch_transform, options, *arguments))

    def predictor(self, method: str | None = None, **options: object) -> Predictor:
        """Fits "ridge", which predicts the plan's `target` from the other columns."""
        arguments = self._handle, method_name(method)
        return Predictor(run(library.predictor_free, library.sketch_predictor, options, *arguments))

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes a model file, with the kept raw rows. A failure leaves an older file whole."""
        call(library.sketch_save, self._handle, encode(os.fspath(path)))

    def to_bytes(self) -> bytes:
        """The bytes of its model file, which `causant.load` takes too."""
        return buffer_bytes(library.sketch_to_bytes, self._handle)

    def _copied(self) -> Handle:
        return Handle(library.sketch_free, library.sketch_copy, self._handle)

    def _result(self, function: Callable[..., int], options: Options, *arguments: object) -> Result:
        return Result(run(library.result_free, function, options, self._handle, *arguments))

    def _with_graph(self, result: Handle, graph: Handle) -> GraphResult:
        no_rows = Table._of(Handle(library.data_free, library.data_create), self._keys)
        return GraphResult(result, graph, no_rows)

    def _of_pair(
        self,
        function: Callable[..., int],
        variables: tuple[Columns, Columns, Columns | None],
        method: str | None,
        options: Options,
    ) -> Result:
        named = zip(variables, ("x", "y", "given"), strict=True)
        lists = [part for columns, argument in named for part in _names(columns, argument)]
        return self._result(function, options, *lists, method_name(method))

    def __reduce__(self) -> tuple[Callable[[bytes], "Sketch"], tuple[bytes], dict[str, object]]:
        return load, (self.to_bytes(),), {"_keys": self._keys}

    def __repr__(self) -> str:
        return repr(self.describe())


def _read(path: str | os.PathLike[str], plan: Handle | None, options: Options) -> Handle:
    own = {key: value for key, value in options.items() if key not in reader_keys()}
    reading = {key: options[key] for key in options if key in COMMON_KEYS or key not in own}
    reader = run(library.reader_free, library.reader_open, reading, encode(os.fspath(path)))
    return run(library.sketch_free, library.sketch_read, own, reader, plan)


@loads("sketch")
def _sketch_in(model: Handle) -> Sketch:
    return Sketch(Handle(library.sketch_free, library.model_sketch, model))


add_help(Sketch.plan.__func__, "sketch")  # type: ignore[attr-defined]
add_help(Sketch.of.__func__, "sketch")  # type: ignore[attr-defined]
add_help(Sketch.test, "", "sketch_measure", "sketch_conditional_test")
add_help(Sketch.screen, "sketch_screen", "sketch_measure")
add_help(Sketch.discover, "", "sketch_search")
add_help(Sketch.analyze, "sketch_analyze")
add_help(Sketch.transform, "", "sketch_transform")
add_help(Sketch.predictor, "", "sketch_predictor")
