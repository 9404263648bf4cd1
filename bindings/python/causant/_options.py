"""Keyword arguments as the library's options."""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from ctypes import CFUNCTYPE, POINTER, c_double, c_int32, c_int64, c_void_p
from typing import Any

import numpy as np

from causant._library import Error, Handle, call, encode, library, raised, text_array

Options = Mapping[str, object]

_Numbers = POINTER(c_double)
_KernelCallback = CFUNCTYPE(
    c_int32, c_void_p, _Numbers, c_int64, _Numbers, c_int64, c_int64, _Numbers
)


class HandleOption:
    """A value that an option takes as a handle. `_kind` is the noun of that."""

    _handle: Any
    _kind: str

    def _option_handle(self) -> Handle:
        handle: Handle = self._handle
        return handle


def names_of(columns: Any) -> list[str]:
    """Of one column or node, or of a list of them."""
    return [str(column) for column in _items(columns)]


def callback_kernel(function: Callable[[Any, Any], Any]) -> Handle:
    def fill(_: object, a: Any, a_rows: int, b: Any, b_rows: int, columns: int, tile: Any) -> int:
        def matrix(pointer: Any, rows: int, width: int) -> Any:
            return np.ctypeslib.as_array(pointer, (width, rows)).T

        try:
            rows = matrix(a, a_rows, columns).copy(), matrix(b, b_rows, columns).copy()
            values = np.asarray(function(*rows), dtype=float)
            if values.shape != (a_rows, b_rows):
                raise Error(
                    f"kernel: the function gave the shape {values.shape}, not {(a_rows, b_rows)}"
                )
            matrix(tile, a_rows, b_rows)[:] = values
        except BaseException as failure:
            raised.failure = failure
            return 1
        return 0

    callback = _KernelCallback(fill)
    handle = Handle(library.kernel_free, library.kernel_from_callback, callback, None, None)
    handle.kept = [function, callback]
    return handle


def _is_list(value: object) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, (str, bytes))


def _items(value: Any) -> list[Any]:
    return list(value) if _is_list(value) else [value]


def _text(value: object) -> str:
    # A float32 must keep its exact value to match the cells that hold it.
    return str(float(value) if isinstance(value, np.floating) else value)


def _texts(value: object) -> list[str]:
    return [_text(item) for item in _items(value)]


def _assignments(key: str, by_column: Mapping[object, object]) -> list[str]:
    """{"Insulin": 0} as "Insulin=0", and an ordinal column's labels as "size=low<high"."""
    if key == "ordinal":
        return [f"{name}={'<'.join(_texts(order))}" for name, order in by_column.items()]
    return [f"{name}={text}" for name, value in by_column.items() for text in _texts(value)]


def _joined(separator: str, columns: Any) -> str:
    """An edge or a tier as text. A list's names are quoted where they hold a sign."""
    if isinstance(columns, str) and separator == "->":
        return columns
    return separator.join(
        '"' + name.replace('"', '""') + '"' if set(name) & set('"<>,- ') else name
        for name in names_of(columns)
    )


def _flattened(
    options: Options, prefix: str = ""
) -> Iterator[tuple[str, str | list[str] | tuple[str, Handle]]]:
    for key, value in options.items():
        if value is None:
            continue
        if key == "graph" and not isinstance(value, (str, os.PathLike)):
            from causant._graph import as_graph

            value = as_graph(value)
        if isinstance(value, HandleOption):
            yield prefix + key, (value._kind, value._option_handle())
        elif key in ("required", "forbidden") and _is_list(value):
            yield prefix + key, [_joined("->", edge) for edge in _items(value)]
        elif key == "tiers" and _is_list(value):
            yield prefix + key, "<".join(_joined(",", tier) for tier in _items(value))
        elif callable(value):
            yield prefix + key, ("kernel", callback_kernel(value))
        elif key == "groups" and (_is_list(value) or hasattr(value, "__array__")):
            labels = _texts(np.asarray(value, dtype=object))
            yield prefix + key, ["" if text in ("nan", "None", "<NA>") else text for text in labels]
        elif isinstance(value, bool):
            yield prefix + key, "yes" if value else "no"
        elif not _is_list(value):
            yield prefix + key, _text(value)
        elif not isinstance(value, Mapping):
            yield prefix + key, _texts(value)
        elif key.endswith("_options"):
            yield from _flattened(value, f"{prefix}{key.removesuffix('_options')}.")
        else:
            yield prefix + key, _assignments(key, value)


def options_handle(options: Options) -> Handle:
    """The library checks and converts each value, so all but handles travel as text."""
    handle = Handle(library.options_free, library.options_create)
    if options.get("threads") is None:
        options = {**options, "threads": os.environ.get("CAUSANT_THREADS") or 0}
    for key, value in _flattened(options):
        if isinstance(value, tuple):
            kind, given = value
            call(getattr(library, f"options_set_{kind}"), handle, encode(key), given)
            handle.kept.append(given)
        elif isinstance(value, str):
            call(library.options_set_text, handle, encode(key), encode(value))
        else:
            call(library.options_set_texts, handle, encode(key), text_array(value), len(value))
    return handle
