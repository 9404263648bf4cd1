"""Keyword arguments as the library's options."""

import os
from collections.abc import Iterable, Iterator, Mapping
from ctypes import c_double, c_int64
from typing import Any

import numpy as np

from causant._callbacks import callback_kernel, progress_callback
from causant._interrupt import Cancel
from causant._library import Error, Function, Handle, call, encode, library, text_array

Options = Mapping[str, object]

# Where they differ from the library's own.
_DEFAULTS = b"threads=0"
# What every step of a call obeys, reading its file too.
STEERING_KEYS = ("threads", "cancel", "progress")
COMMON_KEYS = ("seed", "memory_limit", "missing", *STEERING_KEYS)


class HandleOption:
    """A value that an option takes as a handle."""

    def _as_option(self) -> tuple[Function, Handle]:
        """The function that sets such an option, and the handle."""
        raise NotImplementedError


def split(options: Options, keys: Iterable[str]) -> tuple[dict[str, object], dict[str, object]]:
    """The options with these keys, and the others."""
    chosen = {key: options[key] for key in keys if key in options}
    return chosen, {key: value for key, value in options.items() if key not in chosen}


def names_of(columns: Any) -> list[str]:
    """Of one column or node, or of a list of them."""
    return [str(column) for column in _items(columns)]


def is_list(value: object) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, (str, bytes))


def _items(value: Any) -> list[Any]:
    return list(value) if is_list(value) else [value]


def _text(value: object) -> str:
    # A float32 must keep its exact value to match the cells that hold it.
    return str(float(value) if isinstance(value, np.floating) else value)


def as_texts(value: object) -> list[str]:
    return [_text(item) for item in _items(value)]


def assignments(key: str, by_column: Mapping[object, object]) -> list[str]:
    """{"Insulin": 0} as "Insulin=0", and an ordinal column's labels as "size=low<high"."""
    if key == "ordinal":
        return [f"{name}={'<'.join(as_texts(order))}" for name, order in by_column.items()]
    return [f"{name}={text}" for name, value in by_column.items() for text in as_texts(value)]


def _joined(separator: str, columns: Any) -> str:
    """An edge or a tier as text. A list's names are quoted where they hold a sign."""
    if isinstance(columns, str) and separator == "->":
        return columns
    return separator.join(
        '"' + name.replace('"', '""') + '"' if set(name) & set('"<>,- ') else name
        for name in names_of(columns)
    )


def _flattened(options: Options, prefix: str = "") -> Iterator[tuple[str, object]]:
    """Each dotted key, with a value, a list of them, or a tuple from `_as_option`."""
    for key, value in options.items():
        if value is None:
            continue
        if key == "graph" and not isinstance(value, (str, os.PathLike)):
            from causant._graph import as_graph

            value = as_graph(value)
        if isinstance(value, HandleOption):
            yield prefix + key, value._as_option()
        elif key in ("required", "forbidden") and is_list(value):
            yield prefix + key, [_joined("->", edge) for edge in _items(value)]
        elif key == "tiers" and is_list(value):
            yield prefix + key, "<".join(_joined(",", tier) for tier in _items(value))
        elif callable(value):
            yield prefix + key, (library.options_set_kernel, callback_kernel(value))
        elif key == "groups" and (is_list(value) or hasattr(value, "__array__")):
            labels = as_texts(np.asarray(value, dtype=object))
            yield prefix + key, ["" if text in ("nan", "None", "<NA>") else text for text in labels]
        elif isinstance(value, bool):
            yield prefix + key, "yes" if value else "no"
        elif not isinstance(value, Mapping):
            yield prefix + key, _items(value) if is_list(value) else value
        elif key.endswith("_options"):
            yield from _flattened(value, f"{prefix}{key.removesuffix('_options')}.")
        else:
            yield prefix + key, assignments(key, value)


def entries(options: Options) -> dict[str, list[str]]:
    """Options that are lists, as the texts that the library makes of them."""
    return {
        key: [text.strip() for text in value.split(",")]
        if isinstance(value, str)
        else as_texts(value)
        for key, value in _flattened(options)
    }


def _is_integer(value: object) -> bool:
    is_whole = isinstance(value, (int, np.integer)) and not isinstance(value, bool)
    return is_whole and -(2**63) <= int(value) < 2**63  # type: ignore[call-overload]


def _is_real(value: object) -> bool:
    return isinstance(value, (float, np.floating))


def _typed(value: Any) -> tuple[Any, ...]:
    """The function that sets the value, and its arguments. The library checks and converts it."""
    if isinstance(value, tuple):
        return value
    if _is_integer(value):
        return library.options_set_integer, int(value)
    if _is_real(value):
        return library.options_set_real, float(value)
    if not isinstance(value, list):
        return library.options_set_text, encode(str(value))
    count = len(value)
    if count and all(map(_is_integer, value)):
        return library.options_set_integers, (c_int64 * count)(*value), count
    if count and all(map(_is_real, value)):
        return library.options_set_reals, (c_double * count)(*value), count
    return library.options_set_texts, text_array(as_texts(value)), count


class OptionsHandle(Handle):
    """The options of one call, with the token that stops it."""

    __slots__ = ("cancel",)

    def __init__(self, options: Options) -> None:
        super().__init__(library.options_free, library.options_create)
        values = dict(options)
        cancel, progress = values.pop("cancel", None), values.pop("progress", None)
        if not isinstance(cancel, (Cancel, type(None))):
            raise Error(f"cancel must be a causant.Cancel, not a {type(cancel).__name__}")
        self.cancel = cancel or Cancel()
        call(library.options_set_cancel, self, self.cancel._handle)
        if progress is not None:
            self.kept.append(callback := progress_callback(progress))
            call(library.options_set_progress, self, callback, None, None)
        call(library.options_parse, self, _DEFAULTS)
        if values.get("threads") is None:
            values["threads"] = os.environ.get("CAUSANT_THREADS") or None
        for key, value in _flattened(values):
            setter, given, *count = _typed(value)
            call(setter, self, encode(key), given, *count)
            if isinstance(given, Handle):
                self.kept += given.kept
