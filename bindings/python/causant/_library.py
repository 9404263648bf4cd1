"""The shared library: its functions' types, its errors, and the ownership of its handles."""

import ctypes
import os
import threading
from collections.abc import Callable
from ctypes import byref, c_char_p, c_double, c_int32, c_int64, c_void_p
from pathlib import Path
from typing import Any, NoReturn

from causant._signatures import SIGNATURES

_TYPES: dict[str, Any] = {
    "p": c_void_p,
    "s": c_char_p,
    "i": c_int32,
    "l": c_int64,
    "d": c_double,
    "v": None,
}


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
        returned, arguments = SIGNATURES[name].split(":")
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
