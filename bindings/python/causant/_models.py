"""Loading saved models of any kind."""

import os
from collections.abc import Callable
from typing import Any

from causant._library import Handle, decode, encode, library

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
