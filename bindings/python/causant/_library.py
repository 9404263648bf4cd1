"""The shared library: its functions' types, its errors, and the ownership of its handles."""

import ctypes
import os
import threading
from collections.abc import Callable
from ctypes import byref, c_char_p, c_double, c_int32, c_int64, c_void_p
from pathlib import Path
from typing import Any, NoReturn

_TYPES: dict[str, Any] = {
    "p": c_void_p,
    "s": c_char_p,
    "i": c_int32,
    "l": c_int64,
    "d": c_double,
    "v": None,
}

# Each function's return type and its arguments' types, in the letters above.
_SIGNATURES = {
    "buffer_data": "p:p",
    "buffer_free": "v:p",
    "buffer_size": "l:p",
    "cancel_create": "i:pp",
    "cancel_free": "v:p",
    "cancel_set": "v:p",
    "classifier_apply": "i:pplppp",
    "classifier_describe": "i:ppp",
    "classifier_features": "i:ppppp",
    "classifier_free": "v:p",
    "classifier_pretrained": "i:spp",
    "classifier_save": "i:psp",
    "classifier_to_bytes": "i:ppp",
    "classifier_train": "i:pplsppp",
    "data_analyze": "i:pppp",
    "data_append_f64": "i:pppllllip",
    "data_append_i64": "i:pppllllip",
    "data_append_labels": "i:pspllplip",
    "data_column_count": "l:p",
    "data_create": "i:pp",
    "data_declare": "i:pppp",
    "data_describe": "i:ppp",
    "data_find": "i:pspp",
    "data_free": "v:p",
    "data_label": "s:pll",
    "data_label_count": "l:pl",
    "data_name": "s:pl",
    "data_read": "i:sppp",
    "data_row_count": "l:p",
    "data_values": "i:plplp",
    "dependence_interval": "i:pppsppp",
    "dependence_joint": "i:plsppp",
    "density_adapt": "i:pppppp",
    "density_apply": "i:ppspplllpp",
    "density_column_count": "l:p",
    "density_create": "i:sppp",
    "density_describe": "i:ppp",
    "density_edge": "i:plpp",
    "density_fit": "i:psppp",
    "density_free": "v:p",
    "density_from_vinecopulib": "i:slpp",
    "density_label": "s:pll",
    "density_name": "s:pl",
    "density_outputs": "i:psppp",
    "density_sample": "i:plppllpp",
    "density_save": "i:psp",
    "density_scenario": "i:pppp",
    "density_summary": "i:ppp",
    "density_test": "i:ppppp",
    "density_to_bytes": "i:ppp",
    "density_to_vinecopulib": "i:ppp",
    "dependence_measure": "i:pppsppp",
    "dependence_screen": "i:psppp",
    "dependence_select": "i:psppp",
    "dependence_test": "i:pppsppp",
    "direction_generate": "i:sppp",
    "direction_pair": "i:ppsppp",
    "direction_pairs": "i:plsppp",
    "direction_table": "i:psppp",
    "direction_time": "i:psppp",
    "error_free": "v:p",
    "error_message": "s:p",
    "graph_describe": "i:ppp",
    "graph_discover": "i:psppp",
    "graph_free": "v:p",
    "kernel_create": "i:sppp",
    "kernel_describe": "i:ppp",
    "kernel_embedding": "i:ppppplp",
    "kernel_features": "i:pplppllp",
    "kernel_fit": "i:ppppp",
    "kernel_free": "v:p",
    "kernel_from_callback": "i:pppp",
    "kernel_gram": "i:pppppllp",
    "kernel_mean_features": "i:pplpplp",
    "library_methods": "i:pp",
    "library_version": "s:",
    "model_classifier": "i:ppp",
    "model_density": "i:ppp",
    "model_free": "v:p",
    "model_from_bytes": "i:slpp",
    "model_kind": "s:p",
    "model_load": "i:spp",
    "options_create": "i:pp",
    "options_free": "v:p",
    "options_set_cancel": "i:ppp",
    "options_set_kernel": "i:pspp",
    "options_set_text": "i:pssp",
    "options_set_texts": "i:psplp",
    "result_free": "v:p",
    "result_graph": "i:pspp",
    "result_inner": "i:pspp",
    "result_integer": "i:pspp",
    "result_integers": "i:psppp",
    "result_key": "s:pl",
    "result_key_count": "l:p",
    "result_real": "i:pspp",
    "result_reals": "i:psppp",
    "result_shape": "i:psppp",
    "result_text": "i:pspp",
    "result_text_at": "i:pslpp",
    "result_to_json": "i:ppp",
    "result_type": "i:pspp",
    "result_warning": "s:pl",
    "result_warning_count": "l:p",
    "samples_test": "i:plsppp",
    "samples_witness": "i:plpsppp",
    "status_name": "s:i",
}


def declare(**signatures: str) -> None:
    """Adds functions to those above."""
    _SIGNATURES.update(signatures)


class Error(Exception):
    """A refused or failed call. `status` names the kind, such as "bad_data"."""

    def __init__(self, message: str, status: str = "invalid_argument") -> None:
        super().__init__(message)
        self.status = status


class DataWarning(UserWarning):
    """A warning about the data, from a call whose value has no `warnings` to hold it."""


class _Library:
    """The C functions without their prefix, each bound when it is first used."""

    def __init__(self) -> None:
        path = os.environ.get("CAUSANT_LIBRARY") or Path(__file__).with_name("libcausant.so.1")
        try:
            self._shared = ctypes.CDLL(str(path))
        except OSError as failure:
            advice = "install the package with pip, or set CAUSANT_LIBRARY to the library's path"
            raise ImportError(f"{failure}; {advice}") from failure

    def __getattr__(self, name: str) -> Callable[..., Any]:
        function = getattr(self._shared, f"causant_{name}")
        returned, arguments = _SIGNATURES[name].split(":")
        function.restype = _TYPES[returned]
        function.argtypes = [_TYPES[letter] for letter in arguments]
        setattr(self, name, function)
        return function  # type: ignore[no-any-return]


library = _Library()

# A callback runs on its caller's thread, and leaves here what it raised.
raised = threading.local()


def encode(text: str) -> bytes:
    if "\0" in text:
        raise Error(f"{text!r} holds a zero byte, which no name, label or option may")
    return text.encode(errors="surrogateescape")


def decode(text: bytes) -> str:
    return text.decode(errors="replace")


def text_array(texts: list[str]) -> "ctypes.Array[c_char_p]":
    return (c_char_p * len(texts))(*map(encode, texts))


def call(function: Callable[..., int], *arguments: object) -> None:
    """Calls a fallible function, whose last argument is its error."""
    error = c_void_p()
    if status := function(*arguments, byref(error)):
        message = decode(library.error_message(error))
        library.error_free(error)
        failure = Error(message, decode(library.status_name(status)))
        raise vars(raised).pop("failure", failure)


class Handle:
    """Owns what `create(*arguments)` makes, and stands for it in calls."""

    __slots__ = ("_as_parameter_", "_free", "kept")

    def __init__(
        self, free: Callable[..., None], create: Callable[..., int], *arguments: object
    ) -> None:
        self._free = free
        # What the C object points to.
        self.kept: list[object] = []
        self._as_parameter_ = c_void_p()
        call(create, *arguments, byref(self._as_parameter_))

    def __del__(self) -> None:
        self._free(self._as_parameter_)

    def __reduce__(self) -> NoReturn:
        raise TypeError("a handle of the C library cannot be copied")


def buffer_text(create: Callable[..., int], *arguments: object) -> str:
    buffer = Handle(library.buffer_free, create, *arguments)
    return decode(ctypes.string_at(library.buffer_data(buffer)))


def buffer_bytes(create: Callable[..., int], *arguments: object) -> bytes:
    buffer = Handle(library.buffer_free, create, *arguments)
    return ctypes.string_at(library.buffer_data(buffer), library.buffer_size(buffer))


def version() -> str:
    return decode(library.library_version())
