"""Keyword arguments as the library's options."""

import os
from collections.abc import Iterable, Iterator, Mapping

import numpy as np

from causant._library import Handle, call, encode, library, text_array

Options = Mapping[str, object]


def _is_list(value: object) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, (str, bytes))


def _text(value: object) -> str:
    # A float32 must keep its exact value to match the cells that hold it.
    return str(float(value) if isinstance(value, np.floating) else value)


def _texts(value: object) -> list[str]:
    if isinstance(value, Iterable) and _is_list(value):
        return [_text(item) for item in value]
    return [_text(value)]


def _assignments(key: str, by_column: Mapping[object, object]) -> list[str]:
    """{"Insulin": 0} as "Insulin=0", and an ordinal column's labels as "size=low<high"."""
    if key == "ordinal":
        return [f"{name}={'<'.join(_texts(order))}" for name, order in by_column.items()]
    return [f"{name}={text}" for name, value in by_column.items() for text in _texts(value)]


def _flattened(options: Options, prefix: str = "") -> Iterator[tuple[str, str | list[str]]]:
    for key, value in options.items():
        if value is None:
            continue
        if isinstance(value, bool):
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
    """The library checks and converts each value, so all of them travel as text."""
    handle = Handle(library.options_free, library.options_create)
    if options.get("threads") is None:
        options = {**options, "threads": os.environ.get("CAUSANT_THREADS") or 0}
    for key, value in _flattened(options):
        if isinstance(value, str):
            call(library.options_set_text, handle, encode(key), encode(value))
        else:
            call(library.options_set_texts, handle, encode(key), text_array(value), len(value))
    return handle
