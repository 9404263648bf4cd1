"""The shared library: its functions' types, its errors, and the ownership of its handles."""

import ctypes
import os
import sys
import threading
import warnings
from collections.abc import Callable, Iterable, Sequence
from ctypes import byref, c_char_p, c_double, c_int32, c_int64, c_void_p
from typing import Any, NoReturn

from causant._signatures import SIGNATURES

Function = Callable[..., Any]
FilePath = str | os.PathLike[str]

_FOLDER = os.path.dirname(__file__) + os.sep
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

    # As a traceback names it.
    __module__ = "causant"

    def __init__(self, message: str, status: str = "invalid_argument") -> None:
        super().__init__(message)
        self.status = status


class DataWarning(UserWarning):
    """A warning about the data, from a call whose value has no `warnings` to hold it."""

    __module__ = "causant"


def warn(messages: Iterable[str]) -> None:
    """Issues each as a DataWarning, at the line that called into the package."""
    for message in messages:
        frame, level = sys._getframe(), 1
        while frame.f_back and frame.f_code.co_filename.startswith(_FOLDER):
            frame, level = frame.f_back, level + 1
        warnings.warn(message, DataWarning, stacklevel=level)


class _Library:
    """The C functions without their prefix, each bound when it is first used."""

    def __init__(self) -> None:
        path = os.environ.get("CAUSANT_LIBRARY") or _FOLDER + "libcausant.so.1"
        try:
            self._shared = ctypes.CDLL(path)
        except OSError as failure:
            advice = "install the package with pip, or set CAUSANT_LIBRARY to the library's path"
            raise ImportError(f"{failure}; {advice}") from failure

    def __getattr__(self, name: str) -> Function:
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


def encode_path(path: FilePath) -> bytes:
    return encode(os.fspath(path))


def encode_choice(name: str | None) -> bytes | None:
    """A method, an operation or a format; None is the default one."""
    if name is not None and not isinstance(name, str):
        raise Error(f"expected a name, such as that of a method, not {name!r:.40}")
    return None if name is None else encode(name)


def decode(text: bytes) -> str:
    return text.decode(errors="replace")


def text_array(texts: list[str]) -> "ctypes.Array[c_char_p]":
    return (c_char_p * len(texts))(*map(encode, texts))


def call(function: Function, *arguments: object) -> None:
    """Calls a fallible function, whose last argument is its error."""
    error = c_void_p()
    try:
        has_failed = function(*arguments, byref(error))
    except ctypes.ArgumentError as wrong:
        raise TypeError("a count or a position must be a whole number") from wrong
    if has_failed:
        status = library.status_name(library.error_status(error))
        failure = Error(decode(library.error_message(error)), decode(status))
        library.error_free(error)
        raise vars(raised).pop("failure", failure)


class Handle:
    """Owns what `create(*arguments)` makes, and stands for it in calls."""

    __slots__ = ("_as_parameter_", "_free", "kept")

    def __init__(self, free: Function, create: Function, *arguments: object) -> None:
        self._free = free
        # The callbacks that the C object points to.
        self.kept: list[object] = []
        self._as_parameter_ = c_void_p()
        call(create, *arguments, byref(self._as_parameter_))

    def __del__(self) -> None:
        self._free(self._as_parameter_)

    def __reduce__(self) -> NoReturn:
        raise TypeError("a handle of the C library cannot be copied")


class HandleArray:
    """An array of handles, which it keeps alive."""

    def __init__(self, handles: Sequence[Handle]) -> None:
        self._handles = handles
        self._as_parameter_ = (c_void_p * len(handles))(*(each._as_parameter_ for each in handles))

    def __len__(self) -> int:
        return len(self._handles)


def texts_of(count: Function, text: Function, *where: object) -> list[str]:
    """A handle's names or labels, from the functions that count them and give one."""
    return [decode(text(*where, index)) for index in range(count(*where))]


def buffer_text(create: Function, *arguments: object) -> str:
    buffer = Handle(library.buffer_free, create, *arguments)
    return decode(ctypes.string_at(library.buffer_data(buffer)))


def buffer_bytes(create: Function, *arguments: object) -> bytes:
    buffer = Handle(library.buffer_free, create, *arguments)
    return ctypes.string_at(library.buffer_data(buffer), library.buffer_size(buffer))
