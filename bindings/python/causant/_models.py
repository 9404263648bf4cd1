"""What fitted models share, and loading saved models of any kind."""

import functools
import os
from collections.abc import Callable, Mapping
from typing import Any, ClassVar

from causant._library import Handle, buffer_bytes, call, decode, encode, library
from causant._options import Options, _assignments, _texts
from causant._result import Result
from causant._table import Table, as_table

_Loader = Callable[[Handle], Any]
_LOADERS: dict[str, _Loader] = {}


def loads(kind: str) -> Callable[[_Loader], _Loader]:
    """Marks the function that turns a loaded model of this kind into its object."""
    return lambda loader: _LOADERS.setdefault(kind, loader)


def load(source: str | os.PathLike[str] | bytes) -> Any:
    """The model in the file at this path, or in these bytes."""
    if isinstance(source, bytes):
        model = Handle(library.model_free, library.model_from_bytes, source, len(source))
    else:
        model = Handle(library.model_free, library.model_load, encode(os.fspath(source)))
    return _LOADERS[decode(library.model_kind(model))](model)


def fit_table(values: Any, options: Options) -> tuple[Table, Options]:
    """As `as_table`, but a file's `na` codes stay among the options, for the model to keep."""
    table, remaining = as_table(values, options)
    given = options.get("na")
    if given is None or "na" in remaining:
        return table, remaining
    starts = tuple(f"{name}=".replace(" ", "") for name in table.names)
    entries = _assignments("na", given) if isinstance(given, Mapping) else _texts(given)
    kept = [each for each in entries if "=" not in each or each.replace(" ", "").startswith(starts)]
    return table, {**remaining, "na": kept or None}


class Model:
    """A model that does not change once it is made. `_kind` is the noun of its C handle."""

    _kind: ClassVar[str]

    def __init__(self, handle: Handle) -> None:
        self._handle = handle

    def _function(self, verb: str) -> Callable[..., int]:
        function: Callable[..., int] = getattr(library, f"{self._kind}_{verb}")
        return function

    @functools.cached_property
    def _description(self) -> Result:
        return Result(Handle(library.result_free, self._function("describe"), self._handle))

    def describe(self) -> Result:
        """Its method, settings and fitted values, with the warnings of its fit."""
        return self._description

    def __getattr__(self, key: str) -> Any:
        if key.startswith("_"):
            raise AttributeError(key)
        return getattr(self._description, key)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes a model file. If that fails, a file already at `path` is left whole."""
        call(self._function("save"), self._handle, encode(os.fspath(path)))

    def to_bytes(self) -> bytes:
        """The bytes of its model file, which `causant.load` takes too."""
        return buffer_bytes(self._function("to_bytes"), self._handle)

    def __reduce__(self) -> tuple[Callable[..., Any], tuple[object, ...]]:
        return load, (self.to_bytes(),)

    def __repr__(self) -> str:
        return repr(self.describe())
