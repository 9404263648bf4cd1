"""What fitted models share, and loading saved models of any kind."""

import contextlib
import functools
import os
from collections.abc import Callable, Mapping
from typing import Any, ClassVar, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from causant._arguments import as_table
from causant._calls import brief_result_of, result_of, run
from causant._library import (
    Error,
    FilePath,
    Function,
    Handle,
    buffer_bytes,
    call,
    decode,
    encode_choice,
    encode_path,
    library,
    warn,
)
from causant._options import Options, as_texts, assignments
from causant._printing import Block, Printable
from causant._result import Result, plain_result
from causant._table import Table

Array = NDArray[np.float64]
_Loader = Callable[[Handle], Any]
_LOADERS: dict[str, _Loader] = {}


def loads(kind: str) -> Callable[[_Loader], _Loader]:
    """Marks the function that turns a loaded model of this kind into its object."""
    return lambda loader: _LOADERS.setdefault(kind, loader)


def load(source: FilePath | bytes) -> Any:
    """The model in the file at this path, or in these bytes."""
    if isinstance(source, (bytes, bytearray, memoryview)):
        saved = bytes(source)
        model = Handle(library.model_free, library.model_from_bytes, saved, len(saved))
    else:
        model = Handle(library.model_free, library.model_load, encode_path(source))
    return _LOADERS[decode(library.model_kind(model))](model)


def model_table(values: Any, options: Options) -> tuple[Table, Options]:
    """As `as_table`, with warnings of what the reader assumed: a model has no place for them."""
    table, remaining = as_table(values, options)
    if isinstance(values, (str, os.PathLike)):
        warn(table._notes())
    return table, remaining


def fit_table(values: Any, options: Options) -> tuple[Table, Options]:
    """As `model_table`, but a file's `na` codes stay among the options, for the model to keep."""
    table, remaining = model_table(values, options)
    given = options.get("na")
    if given is None or "na" in remaining:
        return table, remaining
    starts = tuple(f"{name}=".replace(" ", "") for name in table.names)
    entries = assignments("na", given) if isinstance(given, Mapping) else as_texts(given)
    kept = [each for each in entries if "=" not in each or each.replace(" ", "").startswith(starts)]
    return table, {**remaining, "na": kept or None}


class Described(Printable):
    """Has the keys of `describe()` as attributes, and prints them."""

    def describe(self) -> Result:
        """What it holds."""
        raise NotImplementedError

    def __getattr__(self, key: str) -> Any:
        if key.startswith("_"):
            raise AttributeError(key)
        description = self.describe()
        if key == "warnings":
            return description.warnings
        if key not in description:
            known = ", ".join(description)
            raise AttributeError(f"this {type(self).__name__} has no {key!r}; it describes {known}")
        return description[key]

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self.describe(), "warnings"]

    def _blocks(self) -> list[Block]:
        return self.describe()._blocks()


class Verbs(NamedTuple):
    """The C functions that each kind of model has."""

    free: Function
    describe: Function
    save: Function
    to_bytes: Function
    from_model: Function


class Saved(Described):
    """What has a model file."""

    _verbs: ClassVar[Verbs]
    # The methods that make one, if the class itself does not.
    _makers: ClassVar[str] = "fit"
    _handle: Handle
    _lock: contextlib.AbstractContextManager[Any] = contextlib.nullcontext()

    def __init__(self, *refused: object, **also_refused: object) -> None:
        name = type(self).__name__
        raise Error(f"make a {name.lower()} with {name}.{self._makers}, or with causant.load")

    @classmethod
    def _of(cls, handle: Handle) -> Self:
        model = cls.__new__(cls)
        model._handle = handle
        return model

    @classmethod
    def _in(cls, model: Handle) -> Self:
        return cls._of(Handle(cls._verbs.free, cls._verbs.from_model, model))

    @classmethod
    def _made(cls, function: Function, options: Options, *arguments: object) -> Self:
        return cls._of(run(cls._verbs.free, function, options, *arguments))

    def _warned(self) -> Self:
        warn(self.describe().warnings)
        return self

    def describe(self) -> Result:
        """Its method, settings and fitted values, with the warnings of its fit."""
        with self._lock:
            return plain_result(self._verbs.describe, self._handle)

    def save(self, path: FilePath) -> None:
        """Writes a model file. If that fails, a file already at `path` is left whole."""
        with self._lock:
            call(self._verbs.save, self._handle, encode_path(path))

    def to_bytes(self) -> bytes:
        """The bytes of its model file, which `causant.load` takes too."""
        with self._lock:
            return buffer_bytes(self._verbs.to_bytes, self._handle)

    def __reduce__(self) -> tuple[Any, ...]:
        return load, (self.to_bytes(),)


class Model(Saved):
    """A model that does not change once it is made."""

    @functools.cached_property
    def _description(self) -> Result:
        return super().describe()

    def describe(self) -> Result:
        """Its method, settings and fitted values, with the warnings of its fit."""
        return self._description


class RowModel(Model):
    """A model whose operations give some numbers for each row of a table."""

    # The C functions that name an operation's outputs, and that write them.
    _operations: ClassVar[tuple[Function, Function]]

    def output_names(self, operation: str | None = None, **options: object) -> list[str]:
        """The names of the columns that `apply` gives."""
        return list(self._outputs(operation, options)["names"])

    def _outputs(self, operation: str | None, options: Options) -> Result:
        return brief_result_of(self._operations[0], options, self._handle, encode_choice(operation))

    def _filled(
        self, table: Table, operation: str | None, options: Options
    ) -> tuple[Array, Result]:
        """The library's own numbers, in which a label is its position; and what they are."""
        outputs = self._outputs(operation, options)
        width = len(outputs["names"])
        values = np.empty((len(table), width))
        arguments = self._handle, table._handle, encode_choice(operation)
        layout = values.ctypes, width, width, 1
        warn(result_of(self._operations[1], options, *arguments, then=layout).warnings)
        return values, outputs
